import { changesSince } from "../../review/changes.ts";
import { baseCommit, snapshotsGoneElsewhere } from "../../review/git.ts";
import { reviewReport } from "../../review/report.ts";
import { staleSnapshots } from "../../review/stale_snapshots.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../io.ts";
import { ownWorkspace } from "../lookup.ts";

export async function review(call: Invocation, [base]: string[]): Promise<number> {
  // Never the shipped corpus: its history is not the user's.
  const workspace = ownWorkspace(call) ?? process.cwd();
  const { commit, doubt } = baseCommit(workspace, base);
  print(
    ...(await reviewReport(changesSince(workspace, commit), {
      commit,
      doubt,
      behind: staleSnapshots(workspace),
      moved: snapshotsGoneElsewhere(workspace, commit),
    })),
  );
  return ALL_WELL;
}

import { changesSince } from "../../cases/changes.ts";
import { baseCommit } from "../../cases/history.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../io.ts";
import { ownWorkspace } from "../lookup.ts";
import { reviewReport } from "../reports/review.ts";

export async function review(call: Invocation, [base]: string[]): Promise<number> {
  // Never the shipped corpus: its history is not the user's.
  const workspace = ownWorkspace(call) ?? process.cwd();
  const commit = await baseCommit(workspace, base);
  print(...(await reviewReport(await changesSince(workspace, commit), commit)));
  return ALL_WELL;
}

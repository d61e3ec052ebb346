import { changesSince } from "../../cases/changes.ts";
import { baseCommit } from "../../cases/history.ts";
import { findWorkspace } from "../../cases/workspace.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../io.ts";
import { reviewReport } from "../reports/review.ts";

export async function review(_: Invocation, [base]: string[]): Promise<number> {
  // Never the shipped corpus: its history is not the user's.
  const workspace = findWorkspace(process.cwd()) ?? process.cwd();
  const commit = await baseCommit(workspace, base);
  print(...(await reviewReport(await changesSince(workspace, commit), commit)));
  return ALL_WELL;
}

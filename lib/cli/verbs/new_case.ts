import { checkNewName, createCase } from "../../cases/create.ts";
import { readInput } from "../../machine/likeness.ts";
import { sourceOf } from "../../text/source.ts";
import { ALL_WELL, CHECK_FAILED, UsageError } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { openInput, print, readWhole, warn } from "../io.ts";
import { casePath, problemNamed, workspaceToWrite } from "../lookup.ts";
import { faultLines } from "../reports/fault_lines.ts";

export async function newCase(
  call: Invocation,
  [problemName, name, path = "-"]: string[],
  flags: { expected?: string; why?: string },
): Promise<number> {
  const problem = await problemNamed(call, problemName);
  const workspace = workspaceToWrite(call);
  checkNewName(workspace, problem, name);
  if (path === "-" && flags.expected === "-")
    throw new UsageError("only one file can be standard input");
  const expected = flags.expected ? readWhole(openInput(flags.expected)) : undefined;
  const given = openInput(path);
  const input = readWhole(given);
  // Read here first, so that a fault is reported in the user's file, not in an input.txt to be.
  Array.from(readInput(problem, sourceOf(input), { file: given.file, warn, others: call.shipped }));

  const entry = await createCase(workspace, { problem, name, input, expected, why: flags.why });
  if (typeof entry !== "string") {
    warn([...faultLines(entry), "Nothing was written."].join("\n"));
    return CHECK_FAILED;
  }
  print(`Added ${casePath(workspace, problem, name)} and its snapshot entry:`, "", entry);
  return ALL_WELL;
}

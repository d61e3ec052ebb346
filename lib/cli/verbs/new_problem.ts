import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { PROBLEM_NAME, problemFiles, PROBLEMS } from "../../loader/problem_files.ts";
import { UsageError } from "../../machine/errors.ts";
import { isFile } from "../../programs/command_line.ts";
import { isReservedOnWindows } from "../../system/files.ts";
import { escaped, quoted } from "../../text/visible.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../io.ts";
import { workspaceToWrite } from "../lookup.ts";
import { columns } from "../reports/table.ts";
import { problemTemplate } from "../reports/templates.ts";

export function newProblem(
  call: Invocation,
  [name]: string[],
  { solution }: { solution?: string },
): number {
  if (!PROBLEM_NAME.test(name) || isReservedOnWindows(name)) {
    const rule = "up to 60 letters, digits, '-' and '_', that Windows can check out too";
    throw new UsageError(`expected a problem name of ${rule}; found ${quoted(name)}`);
  }
  if (solution !== undefined && !isFile(solution))
    throw new UsageError(`--solution ${escaped(solution)}: there is no such file`);
  const workspace = workspaceToWrite(call);
  // Names that differ only in letter case are one file on macOS and Windows.
  const taken = [...problemFiles(workspace)].find(
    ([other]) => other.toLowerCase() === name.toLowerCase(),
  );
  if (taken)
    throw new UsageError(
      `${escaped(relative(".", taken[1][0]))} exists already; edit it, or choose another name`,
    );

  const path = join(workspace, PROBLEMS, `${name}.ts`);
  const reference = solution && relative(dirname(path), solution).replaceAll(sep, "/");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, problemTemplate(reference), { flag: "wx" });
  const isShipped = call.shipped.some((problem) => problem.name === name);
  print(
    `Wrote ${escaped(relative(".", path))}.${isShipped ? " Here it takes the place of the shipped problem." : ""}`,
    `Edit its input function to say what the input looks like${solution ? "" : ", and its rules"}. Then:`,
    ...columns([
      ["  see an input:", call.hint("generate", name, "--shape", "tiny")],
      ["  hunt a bug:", call.hint("stress", name, "-c", "mine.cpp")],
    ]),
  );
  return ALL_WELL;
}

import { join } from "node:path";
import { caseNames } from "../../cases/case.ts";
import { isFolder } from "../../cases/files.ts";
import { type Row, rowsFor } from "../../judge/rows.ts";
import { corpusSuite, dataSuite, type Suite } from "../../judge/suite.ts";
import type { Problem } from "../../machine/problem.ts";
import { Interrupted, programOf } from "../../programs/program.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { contestant, type ProgramFlags } from "../contestant.ts";
import { ALL_WELL, CHECK_FAILED, INTERRUPTED, UsageError } from "../exit.ts";
import { interruptible } from "../interrupt.ts";
import type { Invocation } from "../invocation.ts";
import { print, printJson, warn } from "../io.ts";
import { problemNamed, workspaceToRead } from "../lookup.ts";
import { printRow, skippedNote } from "../reports/judge.ts";

interface JudgeFlags extends ProgramFlags {
  dir?: string;
  jobs?: number;
}

async function suiteFor(
  call: Invocation,
  problem: Problem,
  { dir, extreme = false }: JudgeFlags,
): Promise<Suite> {
  if (dir !== undefined) {
    if (!isFolder(dir)) throw new UsageError(`-d ${escaped(dir)}: there is no such folder`);
    const suite = await dataSuite(dir, problem);
    if (suite.tests.length === 0)
      throw new UsageError(`there is no NAME.in file in or below ${escaped(dir)}`);
    return suite;
  }
  const own = workspaceToRead(call);
  const hasCases = caseNames(own, problem).length > 0;
  if (!hasCases) warn(`There is no ${problem.name} case here, so these are the shipped ones.`);
  else if (own !== call.home)
    warn(
      "These are only your own cases. For the shipped ones, run this from a folder outside your corpus.",
    );
  const suite = await corpusSuite(hasCases ? own : call.home, problem, extreme);
  if (suite.tests.length === 0)
    throw new UsageError(`no case is left to run. ${skippedNote(suite).join("")}`);
  return suite;
}

/** The stress command that holds the program to the same rules. */
function stressHint(
  { hint }: Invocation,
  problem: Problem,
  flags: JudgeFlags,
  failure: Row,
): string {
  const args = [
    ...(flags.dir && !failure.notStrict ? [join(flags.dir, `${failure.name}.in`)] : []),
    ...(flags["time-limit"] ? ["-t", String(flags["time-limit"])] : []),
    ...(flags.tokens ? ["--tokens"] : []),
    ...(failure.extreme ? ["--extreme"] : []),
  ];
  return escaped(hint("stress", problem.name, "-c", flags.command ?? "", ...args));
}

export async function judge(
  call: Invocation,
  [name]: string[],
  flags: JudgeFlags,
): Promise<number> {
  const problem = await problemNamed(call, name);
  const { command, rules } = contestant(flags);
  const suite = await suiteFor(call, problem, flags);
  const rows: Row[] = [];
  try {
    await interruptible(async (interrupt) => {
      const program = programOf(command, interrupt);
      for await (const row of rowsFor(problem, suite.tests, program, rules, flags.jobs ?? 1)) {
        rows.push(row);
        if (!flags.json) printRow(row);
      }
    });
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    warn(`Interrupted after ${rows.length} of ${counted(suite.tests.length, "case")}.`);
    return INTERRUPTED;
  }

  const failure = rows.find(({ verdict }) => verdict !== "AC" && verdict !== "DATA");
  const verdict = (failure ?? rows.find((row) => row.verdict === "DATA"))?.verdict ?? "AC";
  const count = (wanted: Row["verdict"]): number =>
    rows.filter((row) => row.verdict === wanted).length;
  if (flags.json)
    printJson({
      verdict,
      passed: count("AC"),
      failed: rows.length - count("AC"),
      skipped: suite.skipped,
      cases: rows,
    });
  else {
    const tally = [...new Set(rows.map((row) => row.verdict))].map(
      (each) => `${count(each)} ${each}`,
    );
    const next = failure
      ? [`Find the smallest failing input: ${stressHint(call, problem, flags, failure)}`]
      : [];
    print(
      "",
      `${counted(rows.length, "case")}: ${tally.join(", ")}`,
      ...skippedNote(suite),
      ...next,
    );
  }
  return verdict === "AC" ? ALL_WELL : CHECK_FAILED;
}

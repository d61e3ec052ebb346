import { caseNames } from "../cases/case.ts";
import { isFolder } from "../cases/files.ts";
import { Interrupted, type Program, programOf } from "../judge/program.ts";
import { corpusSuite, dataSuite, type Suite, type Test } from "../judge/suite.ts";
import { type Judgement, judgeRun, limitsFor, type Rules, type Verdict } from "../judge/verdict.ts";
import type { Problem } from "../machine/problem.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { dim, green, red } from "./colour.ts";
import { contestant, endOfStderr, excerpt, extremeNote, type ProgramFlags } from "./contestant.ts";
import { ALL_WELL, CHECK_FAILED, INTERRUPTED, UsageError } from "./exit.ts";
import { interruptible } from "./interrupt.ts";
import type { Invocation } from "./invocation.ts";
import { print, printJson, warn } from "./io.ts";
import { problemNamed, workspaceToRead } from "./lookup.ts";
import { columns, indented } from "./table.ts";

interface JudgeFlags extends ProgramFlags {
  dir?: string;
  jobs?: number;
}

/** One test's result, as `--json` prints it. DATA means that the test itself is at fault. */
interface Row extends Omit<Judgement, "verdict"> {
  name: string;
  verdict: Verdict | "DATA";
  seconds: number;
  /** The text of the dataset that differs. */
  input?: string;
  stderr?: string;
  extreme?: string;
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
  const suite = await corpusSuite(hasCases ? own : call.home, problem, extreme);
  if (suite.tests.length === 0)
    throw new UsageError(`no case is left to run. ${skippedNote(suite).join("")}`);
  return suite;
}

async function rowFor(problem: Problem, test: Test, program: Program, rules: Rules): Promise<Row> {
  const { name, extreme, flaw, answers } = test;
  const withInput = (row: Row): Row =>
    row.difference?.dataset
      ? { ...row, input: problem.write(test.datasets[row.difference.dataset - 1]) }
      : row;
  if (flaw) return withInput({ name, verdict: "DATA", seconds: 0, ...flaw });

  const execution = await program(test.input, limitsFor(answers, rules.seconds));
  const judgement = judgeRun(answers, execution, rules.tokens);
  const stderr = judgement.verdict === "RTE" ? execution.stderr : undefined;
  return withInput({
    name,
    ...judgement,
    seconds: Number(execution.seconds.toFixed(3)),
    stderr,
    extreme,
  });
}

function details({ verdict, difference, input, stderr = "", extreme }: Row): string[] {
  const lines = endOfStderr(stderr);
  if (difference) {
    const [right, wrong] = verdict === "DATA" ? ["simulator:", "file:"] : ["expected:", "actual:"];
    if (input) lines.push(`Dataset ${difference.dataset}:`, ...indented(excerpt(input, 16, 120)));
    const both = columns(
      [
        [right, difference.expected],
        [wrong, difference.actual],
      ],
      " ",
    );
    lines.push(`Line ${difference.line} of the output:`, ...indented(both));
  }
  return extreme && verdict !== "AC" ? [...lines, extremeNote(extreme)] : lines;
}

function printRow(row: Row): void {
  const verdict = (row.verdict === "AC" ? green : red)(row.verdict.padEnd(4));
  const time = row.verdict === "DATA" ? "" : `${Math.round(row.seconds * 1000)} ms`;
  const cause = row.cause ? `: ${row.cause}` : "";
  print(
    `${verdict} ${dim(time.padStart(7))}  ${escaped(row.name)}${cause}`,
    ...indented(details(row), " ".repeat(16)),
  );
}

function skippedNote({ skipped }: Suite): string[] {
  const reasons = [
    ...(skipped.notStrict > 0
      ? [`${counted(skipped.notStrict, "case")} that --strict refuses`]
      : []),
    ...(skipped.extreme > 0 ? [`${counted(skipped.extreme, "extreme case")} (add --extreme)`] : []),
  ];
  return reasons.length > 0 ? [`Left out: ${reasons.join(", ")}.`] : [];
}

/** Runs up to `jobs` tests at once, and hands over their rows in order. */
async function inOrder(
  tests: Test[],
  jobs: number,
  run: (test: Test) => Promise<Row>,
  take: (row: Row) => void,
): Promise<void> {
  const finished = new Map<number, Row>();
  const queue = tests.entries();
  let taken = 0;
  const work = async (): Promise<void> => {
    for (const [index, test] of queue) {
      finished.set(index, await run(test));
      for (let row = finished.get(taken); row; row = finished.get(++taken)) take(row);
    }
  };
  await Promise.all(Array.from({ length: Math.min(jobs, tests.length) }, work));
}

export async function judge(
  call: Invocation,
  [name]: string[],
  flags: JudgeFlags,
): Promise<number> {
  const problem = problemNamed(name);
  const { command, rules } = contestant(flags);
  const suite = await suiteFor(call, problem, flags);
  const rows: Row[] = [];
  try {
    await interruptible((interrupt) => {
      const program = programOf(command, interrupt);
      return inOrder(
        suite.tests,
        flags.jobs ?? 1,
        (test) => rowFor(problem, test, program, rules),
        (row) => {
          rows.push(row);
          if (!flags.json) printRow(row);
        },
      );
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
    const same = [
      ...(flags.tokens ? ["--tokens"] : []),
      ...(failure?.extreme ? ["--extreme"] : []),
    ];
    const next = `Find the smallest failing input: ${escaped(call.hint("stress", problem.name, "-c", command.text, ...same))}`;
    print(
      "",
      `${counted(rows.length, "case")}: ${tally.join(", ")}`,
      ...skippedNote(suite),
      ...(failure ? [next] : []),
    );
  }
  return verdict === "AC" ? ALL_WELL : CHECK_FAILED;
}

import { readFileSync } from "node:fs";
import { CASE_LIMIT_MB } from "../../cases/case.ts";
import { type Bench, type Judged, judgeTest, judgeTests, type TestRow } from "../../judge/rows.ts";
import { autopsy } from "../../judge/sanitize.ts";
import { caseTests, dataTest, sizeOf, type Test } from "../../judge/suite.ts";
import { Tally } from "../../judge/tally.ts";
import { UsageError } from "../../machine/errors.ts";
import type { Problem } from "../../machine/problem.ts";
import { toStrictInput } from "../../machine/strict_input.ts";
import type { CommandLine } from "../../programs/command_line.ts";
import { programOf } from "../../programs/program.ts";
import { outputClues } from "../../stress/hints.ts";
import { explainedFault } from "../../stress/reference_fault.ts";
import { ReferenceFault, searchable } from "../../stress/submission.ts";
import { Interrupted, interruptible } from "../../system/interrupt.ts";
import { type JudgeData, withData } from "../../testdata/judge_data.ts";
import { InputError } from "../../text/input_error.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { compiled, type ProgramFlags, rulesFor, warnOfLetterCase } from "../contestant.ts";
import { ALL_WELL, CHECK_FAILED } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print, printJson, warn, warnOfLeftOut } from "../io.ts";
import { corporaOf, problemNamed } from "../lookup.ts";
import { wrapped } from "../reports/fit.ts";
import { type Examined, failureScreen, rowLine, skippedNote, tally } from "../reports/judge.ts";

interface JudgeFlags extends ProgramFlags {
  jobs?: number;
}

/** Without a problem, only a test with an answer file can be judged. */
function dataTests(data: JudgeData, problem?: Problem): Test[] {
  const unanswered = problem ? [] : data.tests.filter(({ answer }) => !answer);
  if (unanswered.length === data.tests.length)
    throw new UsageError("PROBLEM is missing, and the data has no answer file to go by");
  warnOfLeftOut([
    ...data.leftOut,
    ...unanswered.map(({ input }) => `Left out ${escaped(input.name)}: it has no answer file.`),
  ]);
  return data.tests.filter(({ answer }) => problem ?? answer).map(dataTest);
}

/** The stress command that holds the program to the same rules. */
function stressHint(
  { hint }: Invocation,
  problem: Problem,
  flags: JudgeFlags,
  { extreme }: TestRow,
): string {
  const args = [
    ...(flags.dir ? ["-d", flags.dir] : []),
    ...(flags["time-limit"] ? ["-t", String(flags["time-limit"])] : []),
    ...(flags.memory ? ["-m", String(flags.memory)] : []),
    ...(flags.tokens ? ["--tokens"] : []),
    ...(extreme ? ["--extreme"] : []),
  ];
  return escaped(hint("stress", problem.name, "-c", flags.command ?? "", ...args));
}

async function passesInLayout(bench: Bench, { row, test }: Judged): Promise<boolean> {
  const { problem } = bench;
  if (!problem || !row.notStrict || !("path" in test.input) || sizeOf(test) > CASE_LIMIT_MB * 1e6)
    return false;
  const strict = toStrictInput(problem, readFileSync(test.input.path), test.file);
  return (
    !(strict instanceof InputError) &&
    (await judgeTest(bench, { ...test, input: Buffer.from(strict.text) })).row.verdict === "AC"
  );
}

async function examine(
  bench: Bench,
  command: CommandLine,
  { sightings }: Tally,
  worst: Judged,
  interrupt: AbortSignal,
): Promise<Examined> {
  const { row, test, sighting, log } = worst;
  const failure = { verdict: row.verdict, stderr: log, input: test.input };
  return {
    ...worst,
    autopsy: await autopsy(command, failure, bench.rules.seconds, interrupt),
    clues: sighting ? outputClues(sighting, sightings) : [],
    isLayoutAtFault: row.verdict !== "AC" && (await passesInLayout(bench, worst)),
  };
}

export async function judge(
  call: Invocation,
  operands: string[],
  flags: JudgeFlags,
): Promise<number> {
  const { dir, jobs = 1, json = false, extreme = false } = flags;
  if (operands.length === 0 && dir === undefined)
    throw new UsageError("PROBLEM is missing; it may be left out only with -d");
  const problem = operands.length > 0 ? await problemNamed(call, operands[0]) : undefined;
  const rules = rulesFor(flags, problem);
  const command = compiled(flags);
  const results = new Tally();
  const skipped = { notStrict: 0, extreme: 0 };

  async function run(tests: Iterable<Test>, interrupt: AbortSignal): Promise<void> {
    const bench = { problem, program: programOf(command, interrupt), rules, checksLayout: json };
    for await (const judged of judgeTests(bench, tests, jobs)) {
      results.add(judged);
      if (!json) print(rowLine(judged.row));
    }
    const { rows, worst, verdict } = results;
    if (rows.length === 0) {
      const start = `Add one with ${call.hint("new-case")}, give judge data with -d, or draw inputs with ${call.hint("stress")}.`;
      throw new UsageError(
        [`there is no case to run. ${start}`, ...skippedNote(skipped)].join("\n"),
      );
    }
    if (rows.some((row) => row.caseDiffers)) warnOfLetterCase();
    const passed = rows.filter((row) => row.verdict === "AC").length;
    if (json) {
      printJson({ verdict, passed, failed: rows.length - passed, skipped, cases: rows });
      return;
    }
    const isWrong = problem && worst && verdict !== "AC" && verdict !== "DATA";
    const next = isWrong
      ? [`Find the smallest failing input: ${stressHint(call, problem, flags, worst.row)}`]
      : [];
    const ending = [...wrapped([`${tally(rows)}.`, ...skippedNote(skipped)].join(" ")), ...next];
    print(
      "",
      ...(worst
        ? failureScreen(await examine(bench, command, results, worst, interrupt), rules, ending)
        : ending),
    );
  }

  try {
    await interruptible((interrupt) =>
      dir === undefined && problem
        ? run(caseTests(corporaOf(call, problem), problem, extreme, skipped), interrupt)
        : withData(dir ?? "", interrupt, (data) => run(dataTests(data, problem), interrupt)),
    );
  } catch (error) {
    if (error instanceof Interrupted)
      warn(`Interrupted after ${counted(results.rows.length, "case")}.`);
    if (!(error instanceof ReferenceFault) || !problem) throw error;
    throw await explainedFault(searchable(problem), error);
  }
  return results.verdict === "AC" ? ALL_WELL : CHECK_FAILED;
}

// The one place where a verdict is decided. `judge` and `stress` are both loops around it.
import { checkAnswerFile } from "../machine/compare.ts";
import type { Compared } from "../machine/problem.ts";
import { checkInput } from "../machine/read_input.ts";
import { datasetAnswering } from "../machine/solve.ts";
import { crashIdentity } from "../programs/jury_program.ts";
import type { Execution, Program } from "../programs/program.ts";
import { Spool } from "../system/spool.ts";
import type { Difference } from "../text/difference.ts";
import { InputError } from "../text/input_error.ts";
import { splitLines } from "../text/lines.ts";
import { textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Jury } from "./jury.ts";
import { datasetsOf, inputOf, type Test } from "./test.ts";

/** DATA means that the test itself is at fault, and that the program was not run. */
export type Verdict = "AC" | "WA" | "PE" | "TLE" | "MLE" | "RTE" | "OLE" | "DATA";

export const VERDICT_NAMES: Record<Verdict, string> = {
  AC: "Accepted",
  WA: "Wrong Answer",
  PE: "Presentation Error",
  TLE: "Time Limit Exceeded",
  MLE: "Memory Limit Exceeded",
  RTE: "Runtime Error",
  OLE: "Output Limit Exceeded",
  DATA: "The data is at fault",
};

/** True if the verdict counts against the program. */
export function isRejection({ verdict }: { verdict: Verdict }): boolean {
  return verdict !== "AC" && verdict !== "DATA";
}

/** A failure's verdict, kind and place, without the values that differ from input to input. */
function identityOf({ verdict, cause, difference, execution }: TestResult): string {
  // A checker may word its reason anew for each input.
  if (verdict === "WA" || (verdict === "PE" && !difference)) return verdict;
  return [verdict, cause, verdict === "RTE" ? crashIdentity(execution) : ""].join("\n");
}

export function failsAlike(a: TestResult, b: TestResult): boolean {
  return identityOf(a) === identityOf(b);
}

export interface Judgement extends Omit<Compared, "verdict"> {
  verdict: Verdict;
  /** The first wrong line, with the number of its dataset if that is known. */
  difference?: Difference & { dataset?: number };
}

/** One program's run on one test, judged. */
export interface TestResult extends Judgement {
  test: Test;
  /** The dataset that `difference` is in. */
  wrongDataset?: unknown;
  /** Where the right answer came from. If this is unset, AC means only that the run did not fail. */
  answeredBy?: "reference" | "file";
  /** The two outputs, each cut to `keep` characters. */
  expected: string;
  actual: string;
  execution: Execution;
}

export interface JudgeOptions {
  /** A time limit for this run alone. */
  seconds?: number;
  cancel?: AbortSignal;
  /** How many characters of each output the result keeps. A whole output may not fit in memory. */
  keep: number;
}

/** Output beyond twice the answer's size and this much more is OLE. */
const SPARE_MIB = 4;
/** The output limit when no answer is known. It is high, so that only endless output is OLE. */
const UNANSWERED_MIB = 128;

const NOT_RUN: Execution = {
  stdout: Buffer.alloc(0),
  stderr: "",
  files: [],
  threadDied: false,
  seconds: 0,
  wallSeconds: 0,
};

/** How a run ended matters more than what it printed: a wrong line and then a hang is TLE. */
function failureToFinish(
  { stopped, crash, whySlow }: Execution,
  outputLimit: string,
): Judgement | undefined {
  if (stopped === "time") return { verdict: "TLE", cause: whySlow };
  if (stopped === "memory") return { verdict: "MLE" };
  if (stopped === "output") return { verdict: "OLE", cause: `over ${outputLimit}` };
  return crash ? { verdict: "RTE", cause: crash } : undefined;
}

/** The most that a program may print: in bytes, and as a phrase for the report. */
function outputLimitOf({ outputMegabytes }: Jury, answerBytes?: number): [number, string] {
  if (outputMegabytes === undefined && answerBytes !== undefined)
    return [2 * answerBytes + (SPARE_MIB << 20), `${SPARE_MIB} MiB more than twice the answer`];
  const megabytes = outputMegabytes ?? UNANSWERED_MIB;
  return [megabytes * 2 ** 20, `${megabytes} MiB`];
}

function withDataset({ problem }: Jury, result: TestResult): TestResult {
  const { test, difference, expected } = result;
  if (!problem || !difference) return result;
  const lines = problem.solution && splitLines(expected).length;
  const found = datasetAnswering(problem, datasetsOf(problem, test), difference.line, lines);
  if (!found) return result;
  return {
    ...result,
    difference: { ...difference, dataset: found.number },
    wrongDataset: found.dataset,
  };
}

function faultyTest(test: Test, cause: string, difference?: Difference): TestResult {
  return { verdict: "DATA", cause, difference, test, expected: "", actual: "", execution: NOT_RUN };
}

async function judgeAgainst(
  answer: Spool | undefined,
  program: Program,
  test: Test,
  jury: Jury,
  { seconds = jury.seconds, cancel, keep }: JudgeOptions,
): Promise<TestResult> {
  const { problem, checker, megabytes, inputFile, evidence } = jury;
  const input = inputOf(test);
  const datasets = (): unknown[] => (problem ? [...datasetsOf(problem, test)] : []);
  const hint = jury.takesHints && test.answer && { answer: test.answer.content(), isHint: true };
  if (answer && test.answer) {
    const outputs = { input, datasets, answer: answer.content, output: test.answer.content() };
    const { verdict, cause, difference } = await (hint
      ? evidence.compare({ ...outputs, ...hint, output: answer.content })
      : checkAnswerFile(checker, outputs));
    if (verdict !== "AC")
      return faultyTest(
        test,
        `${escaped(test.answer.file)} disagrees with the reference${cause ? `: ${cause}` : ""}`,
        difference,
      );
  }

  const expected = answer?.content ?? test.answer?.content();
  const size = (answer ?? test.answer)?.size;
  const [outputBytes, outputLimit] = outputLimitOf(jury, size);
  const output = new Spool();
  try {
    const execution = await program(test.input, {
      seconds,
      megabytes,
      outputBytes,
      inputFile,
      cancel,
      sink: output.write,
    });
    const judgement =
      failureToFinish(execution, outputLimit) ??
      (expected &&
        (await evidence.compare({
          input,
          datasets,
          answer: expected,
          output: output.content,
          ...hint,
        })));
    return {
      verdict: "AC",
      ...judgement,
      test,
      execution,
      answeredBy: answer ? "reference" : expected && "file",
      expected: expected ? textIn(expected, keep) : "",
      actual: textIn(output.content, Math.min(keep, (size ?? 0) + (SPARE_MIB << 20))),
    };
  } finally {
    output.close();
  }
}

/** Gets the right answer to a test, runs a program on it, and checks what that printed. */
export async function judge(
  program: Program,
  test: Test,
  jury: Jury,
  options: JudgeOptions,
): Promise<TestResult> {
  if (test.flaw !== undefined) return faultyTest(test, test.flaw);
  let answer: Spool | undefined;
  try {
    if (jury.problem && !jury.reference && !test.datasets)
      checkInput(jury.problem, inputOf(test)(), { file: test.file });
    answer = await jury.reference?.(test, { cancel: options.cancel, inputFile: jury.inputFile });
    return withDataset(jury, await judgeAgainst(answer, program, test, jury, options));
  } catch (error) {
    if (error instanceof InputError) return faultyTest(test, error.message);
    throw error;
  } finally {
    answer?.close();
  }
}

/** The end of standard error, for a run that failed or that a sanitizer complained of. */
export function stderrWorthShowing({
  verdict,
  execution: { stderr, crashReport },
}: TestResult): string | undefined {
  const isWorth = stderr.trim() !== "" && (verdict !== "AC" || crashReport?.isSanitizer);
  return isWorth ? stderr.slice(-4096) : undefined;
}

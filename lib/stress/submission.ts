import { type Judgement, judgeRun, limitsFor, type Rules } from "../judge/verdict.ts";
import { compareOutput } from "../machine/compare.ts";
import { ProblemError, SolutionTimeout } from "../machine/errors.ts";
import { datasetRange, writeInput } from "../machine/input_builder.ts";
import { having, type Inputs, type Problem } from "../machine/problem.ts";
import { solved } from "../machine/solve.ts";
import { parseCrashReport } from "../programs/crash_report.ts";
import type { Execution, Program } from "../programs/program.ts";
import { splitLines } from "../text/lines.ts";
import { contentOf, textIn } from "../text/source.ts";
import type { Range } from "../text/terms.ts";

/** One run of a program on some datasets, judged. */
export interface Trial extends Judgement {
  datasets: readonly unknown[];
  input: string;
  expected: string;
  actual: string;
  execution: Execution;
}

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<Inputs, "write" | "shapes" | "simpler" | "weight">>;

export function searchable(problem: Problem): Searchable {
  return having(problem, "write", "shapes", "simpler", "weight");
}

export function failsAlike(a: Judgement, b: Judgement): boolean {
  // A problem's own comparison may word its reason anew for each input.
  return a.verdict === b.verdict && (a.verdict === "WA" || a.cause === b.cause);
}

/** The right answer to these datasets cannot be had. That is never the contestant's fault. */
export class ReferenceFault extends ProblemError {
  readonly datasets: readonly unknown[];
  readonly isTimeout: boolean;

  constructor(cause: ProblemError, datasets: readonly unknown[]) {
    super(cause.message);
    this.datasets = datasets;
    this.isTimeout = cause instanceof SolutionTimeout;
  }
}

export async function rightAnswers(
  problem: Problem,
  datasets: readonly unknown[],
  seconds?: number,
): Promise<string[]> {
  try {
    return await solved(problem, datasets, seconds);
  } catch (error) {
    throw error instanceof ProblemError ? new ReferenceFault(error, datasets) : error;
  }
}

/** The dataset that a line of the output answers. A program's lines count if it gave one for each. */
function datasetAt(answers: string[], count: number, line: number): number | undefined {
  const each = answers.length === count ? answers : splitLines(answers.join(""));
  if (each.length !== count) return undefined;
  let lines = 0;
  return each.findIndex((answer) => (lines += splitLines(answer).length) >= line) + 1 || count;
}

/** One input is kept this small, so that a slow but right program does not run out of time on it. */
const BATCH = { bytes: 1 << 16, datasets: 300 };
/** How many trials of each kind, passed and failed, are kept as evidence, and how large they may be. */
const EVIDENCE = { trials: 60, bytes: 1 << 18 };

/** A contestant's program, and what has been seen of it. */
export class Contestant {
  readonly problem: Searchable;
  readonly rules: Rules;
  runs = 0;
  datasetsTried = 0;
  /** The seconds of the quickest run that ended by itself: about the program's start-up time. */
  quickest = Infinity;
  /** The fewest and the most datasets that an input of ours holds. */
  readonly room: Range;
  readonly failures: Trial[] = [];
  readonly passes: Trial[] = [];
  /** The first right output with something to say of it. */
  sanitizerPass: Trial | undefined;
  caseDiffered = false;
  private readonly program: Program;

  constructor(problem: Searchable, program: Program, rules: Rules) {
    this.problem = problem;
    this.program = program;
    this.rules = rules;
    const { min, max } = datasetRange(problem.framing);
    this.room = { min, max: Math.max(min, Math.min(max, BATCH.datasets)) };
  }

  /** A run that does not count until it is noted, since it may have been started too early. */
  async run(
    datasets: readonly unknown[],
    seconds = this.rules.seconds,
    cancel?: AbortSignal,
  ): Promise<Trial> {
    const input = writeInput(this.problem, datasets);
    const right = await rightAnswers(this.problem, datasets);
    const expected = right.join("");
    const execution = await this.program(Buffer.from(input), {
      ...limitsFor(expected.length, this.rules),
      seconds,
      cancel,
    });
    const output = contentOf(execution.stdout);
    const judgement = judgeRun(execution, () =>
      compareOutput(contentOf(expected), output, this.rules.compare, () => datasets),
    );
    if (judgement.difference)
      judgement.difference.dataset = datasetAt(right, datasets.length, judgement.difference.line);
    return { ...judgement, datasets, input, expected, actual: textIn(output), execution };
  }

  note(trial: Trial): Trial {
    const { input, execution, verdict } = trial;
    this.runs++;
    this.datasetsTried += trial.datasets.length;
    this.caseDiffered ||= trial.caseDiffers ?? false;
    if (execution.stopped) return trial;
    this.quickest = Math.min(this.quickest, execution.seconds);
    if (verdict === "AC" && !this.sanitizerPass && parseCrashReport(execution.stderr)?.isSanitizer)
      this.sanitizerPass = trial;
    const evidence = verdict === "AC" || verdict === "PE" ? this.passes : this.failures;
    if (
      evidence.length < EVIDENCE.trials &&
      input.length < EVIDENCE.bytes &&
      !evidence.some((seen) => seen.input === input)
    )
      evidence.push(trial);
    return trial;
  }

  async try(datasets: readonly unknown[], seconds?: number): Promise<Trial> {
    return this.note(await this.run(datasets, seconds));
  }

  /** A limit for a run that is expected to hang. Waiting out the full one each time would be slow. */
  shortLimit(usual = Number.isFinite(this.quickest) ? this.quickest : 0): number {
    return Math.min(this.rules.seconds, 0.25 + 4 * usual);
  }

  /** Takes as many datasets as one input should hold, up to `most`. */
  batch(datasets: Iterator<unknown>, most = Infinity): unknown[] {
    const { min, max } = this.room;
    const batch: unknown[] = [];
    for (
      let bytes = 0;
      batch.length < min || (batch.length < Math.min(most, max) && bytes < BATCH.bytes);
    ) {
      const next = datasets.next();
      if (next.done) break;
      batch.push(next.value);
      bytes += this.problem.write(next.value).length;
    }
    return batch;
  }
}

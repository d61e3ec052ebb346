import { writeInput } from "../machine/datasets.ts";
import type { Problem } from "../machine/problem.ts";
import { answers } from "../machine/run.ts";
import type { Execution, Program } from "../programs/program.ts";
import { type Judgement, judgeRun, limitsFor, type Rules, textOf } from "./verdict.ts";

/** One run of a program on some datasets, judged. */
export interface Trial extends Judgement {
  datasets: readonly unknown[];
  input: string;
  expected: string;
  actual: string;
  execution: Execution;
}

export function failsAlike(a: Judgement, b: Judgement): boolean {
  return a.verdict === b.verdict && a.cause === b.cause;
}

/** One input is kept this small, so that a slow but right program does not run out of time on it. */
const BATCH = { bytes: 1 << 16, datasets: 300 };
/** How many trials of each kind, passed and failed, are kept as evidence for a diagnosis. */
const EVIDENCE = 60;

/** A problem with all that `stress` needs. */
export type Searchable = Problem &
  Required<Pick<Problem, "write" | "shapes" | "simpler" | "weight">>;

/** A program under test, and what has been seen of it. */
export class Subject {
  readonly problem: Searchable;
  readonly rules: Rules;
  runs = 0;
  datasetsTried = 0;
  /** The seconds of the quickest run that ended by itself: about the program's start-up time. */
  quickest = Infinity;
  readonly failures: Trial[] = [];
  readonly passes: Trial[] = [];
  private readonly program: Program;

  constructor(problem: Searchable, program: Program, rules: Rules) {
    this.problem = problem;
    this.program = program;
    this.rules = rules;
  }

  async try(datasets: readonly unknown[], seconds = this.rules.seconds): Promise<Trial> {
    const input = writeInput(this.problem, datasets);
    const right = answers(this.problem, datasets);
    const execution = await this.program(Buffer.from(input), limitsFor(right, seconds));
    const judgement = judgeRun(right, execution, this.rules.tokens);
    const trial = {
      ...judgement,
      datasets,
      input,
      expected: right.join(""),
      actual: textOf(execution.stdout),
      execution,
    };

    this.runs++;
    this.datasetsTried += datasets.length;
    if (!execution.stopped) {
      this.quickest = Math.min(this.quickest, execution.seconds);
      const evidence =
        trial.verdict === "AC" || trial.verdict === "PE" ? this.passes : this.failures;
      if (evidence.length < EVIDENCE && !evidence.some((seen) => seen.input === input))
        evidence.push(trial);
    }
    return trial;
  }

  /** Takes as many datasets as one input should hold, up to `most`. */
  batch(datasets: Iterator<unknown>, most = BATCH.datasets): unknown[] {
    const room = this.problem.framing.kind === "single" ? 1 : Math.min(most, BATCH.datasets);
    const batch: unknown[] = [];
    for (let bytes = 0; batch.length < room && bytes < BATCH.bytes;) {
      const next = datasets.next();
      if (next.done) break;
      batch.push(next.value);
      bytes += this.problem.write(next.value).length;
    }
    return batch;
  }
}

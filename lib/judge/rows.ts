import { pMapIterable } from "p-map";
import { compareAnswerFile, compareOutput } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { datasetAnswering, printSolved } from "../machine/solve.ts";
import type { Program } from "../programs/program.ts";
import type { Sighting } from "../stress/hints.ts";
import { ReferenceFault } from "../stress/submission.ts";
import { Spool } from "../system/spool.ts";
import type { Difference } from "../text/difference.ts";
import { InputError } from "../text/input_error.ts";
import { Output } from "../text/output.ts";
import { type Content, textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { inputOf, type Test } from "./suite.ts";
import {
  type Judgement,
  judgeRun,
  limitsFor,
  type Rules,
  stderrWorthShowing,
  type Verdict,
} from "./verdict.ts";

/** One test's result, as `--json` prints it. DATA means that the test itself is at fault. */
export interface TestRow extends Omit<Judgement, "verdict"> {
  name: string;
  verdict: Verdict | "DATA";
  seconds: number;
  peakMegabytes?: number;
  /** The text of the dataset that differs. */
  input?: string;
  stderr?: string;
  extreme?: string;
  notStrict?: string;
}

/** A row, and what a report may want besides. */
export interface Judged {
  row: TestRow;
  test: Test;
  /** The two outputs, unless they are large. */
  sighting?: Sighting;
  /** All that was kept of standard error. */
  log: string;
}

export interface Bench {
  /** With none, the answer files alone say what is right. */
  problem?: Problem;
  program: Program;
  rules: Rules;
  /** Whether to say of every test if --strict refuses it, which takes another reading. */
  checksLayout: boolean;
}

const SMALL_OUTPUT = 1 << 16;

function layoutFault(problem: Problem, content: Content, file: string): string | undefined {
  try {
    for (
      const datasets = readInput(problem, content(), { file, rigour: "strict" });
      !datasets.next().done;
    );
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Prints the right output into a spool, and returns why the input is extreme if it is. */
async function solveInto(
  spool: Spool,
  problem: Problem,
  content: Content,
  file: string,
): Promise<string | undefined> {
  let extreme: string | undefined;
  function* watching(): Generator<unknown, void> {
    for (const dataset of readInput(problem, content(), { file, isForAnswerOnly: true })) {
      extreme ??= problem.extreme?.(dataset);
      yield dataset;
    }
  }
  const output = new Output(spool.write, 1 << 13);
  try {
    await printSolved(problem, watching(), output);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    throw new ReferenceFault(error, [...readInput(problem, content())]);
  }
  output.flush();
  return extreme;
}

async function judgeWith(
  { problem, program, rules, checksLayout }: Bench,
  test: Test,
  right: Spool,
  actual: Spool,
): Promise<Judged> {
  const { name, file, answer } = test;
  const content = inputOf(test);
  const datasets = (): unknown[] => (problem ? [...readInput(problem, content())] : []);
  const located = (row: TestRow): TestRow => {
    const found =
      problem &&
      row.difference &&
      datasetAnswering(problem, readInput(problem, content()), row.difference.line);
    if (!found || !row.difference) return row;
    return {
      ...row,
      difference: { ...row.difference, dataset: found.number },
      input: problem.write?.(found.dataset),
    };
  };
  const flawed = (cause: string, difference?: Difference): Judged => ({
    test,
    log: "",
    row: located({ name, verdict: "DATA", seconds: 0, cause, difference }),
  });
  if (test.flaw !== undefined) return flawed(test.flaw);

  let extreme: string | undefined;
  if (problem) {
    try {
      extreme = await solveInto(right, problem, content, file);
    } catch (error) {
      if (error instanceof InputError) return flawed(error.message);
      throw error;
    }
    const agreement =
      answer && compareAnswerFile(right.content, answer.content(), problem.compare, datasets);
    if (agreement && agreement.verdict !== "AC") {
      const reference = problem.solution ? "the solution" : "the simulator";
      return flawed(
        `${escaped(answer.file)} disagrees with ${reference}${agreement.cause ? `: ${agreement.cause}` : ""}`,
        agreement.difference,
      );
    }
  } else if (answer) {
    const source = answer.content()();
    for (let chunk = source(); chunk; chunk = source()) right.write(chunk);
  }

  const execution = await program(test.input, {
    ...limitsFor(right.size, rules),
    sink: actual.write,
  });
  const judgement = judgeRun(execution, () =>
    compareOutput(right.content, actual.content, rules.compare, datasets),
  );
  const { verdict } = judgement;
  const row = located({
    ...{ name, ...judgement, seconds: Number(execution.seconds.toFixed(3)) },
    peakMegabytes: execution.megabytes && Math.ceil(execution.megabytes),
    stderr: stderrWorthShowing(judgement, execution),
    extreme,
    notStrict:
      problem && "path" in test.input && (checksLayout || verdict !== "AC")
        ? layoutFault(problem, content, file)
        : undefined,
  });
  const isSmall = right.size + actual.size < SMALL_OUTPUT;
  const sighting = isSmall
    ? { verdict, expected: textIn(right.content), actual: textIn(actual.content) }
    : undefined;
  return { row, test, sighting, log: execution.stderr };
}

/** Neither output need fit in memory. */
export async function judgeTest(bench: Bench, test: Test): Promise<Judged> {
  const [right, actual] = [new Spool(), new Spool()];
  try {
    return await judgeWith(bench, test, right, actual);
  } finally {
    right.close();
    actual.close();
  }
}

/** Runs up to `jobs` tests at once, and gives their results in order. */
export function judgeTests(
  bench: Bench,
  tests: Iterable<Test>,
  jobs: number,
): AsyncIterable<Judged> {
  return pMapIterable(tests, (test) => judgeTest(bench, test), {
    concurrency: jobs,
    backpressure: 4 * jobs,
  });
}

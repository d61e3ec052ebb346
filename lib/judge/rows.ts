import { pMapIterable } from "p-map";
import type { Problem } from "../machine/problem.ts";
import type { Execution, Program } from "../programs/program.ts";
import type { Test } from "./suite.ts";
import { type Judgement, judgeRun, limitsFor, type Rules, type Verdict } from "./verdict.ts";

/** One test's result, as `--json` prints it. DATA means that the test itself is at fault. */
export interface Row extends Omit<Judgement, "verdict"> {
  name: string;
  verdict: Verdict | "DATA";
  seconds: number;
  /** The text of the dataset that differs. */
  input?: string;
  stderr?: string;
  extreme?: string;
  notStrict?: string;
}

async function rowFor(problem: Problem, test: Test, program: Program, rules: Rules): Promise<Row> {
  const { name, extreme, notStrict, flaw, answers } = test;
  const withInput = (row: Row): Row =>
    row.difference?.dataset
      ? { ...row, input: problem.write?.(test.datasets[row.difference.dataset - 1]) }
      : row;
  if (flaw) return withInput({ name, verdict: "DATA", seconds: 0, ...flaw });

  const execution = await program(test.input, limitsFor(answers, rules.seconds));
  const judgement = judgeRun(answers, execution, rules.tokens);
  const stderr = needsStderr(judgement, execution) ? execution.stderr : undefined;
  return withInput({
    name,
    ...judgement,
    seconds: Number(execution.seconds.toFixed(3)),
    stderr,
    extreme,
    notStrict,
  });
}

/** Standard error helps after a crash, and when there is no output to go by. */
export function needsStderr({ verdict }: Judgement, { stdout, stderr }: Execution): boolean {
  return stderr.trim() !== "" && (verdict === "RTE" || (verdict === "WA" && stdout.length === 0));
}

/** Runs up to `jobs` tests at once, and gives their rows in order. */
export function rowsFor(
  problem: Problem,
  tests: Test[],
  program: Program,
  rules: Rules,
  jobs: number,
): AsyncIterable<Row> {
  return pMapIterable(tests, (test) => rowFor(problem, test, program, rules), {
    concurrency: jobs,
  });
}

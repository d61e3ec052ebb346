import { caseNames, EXPECTED, INPUT, loadCase } from "../cases/case.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import { digestOf } from "../system/digest.ts";
import { fileContent } from "../system/files.ts";
import type { DataFile, DataTest, JudgeData } from "../testdata/judge_data.ts";
import { InputError } from "../text/input_error.ts";
import { type Content, contentOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Jury } from "./jury.ts";

/** An input to judge a program on. */
export interface Test {
  name: string;
  /** The input's name in messages. */
  file: string;
  input: Buffer | DataFile;
  /** The input's datasets, if they have been read already. */
  datasets?: readonly unknown[];
  /** The answer file. */
  answer?: { file: string; size: number; content: () => Content };
  /** Why it cannot be run, which is not the program's fault. */
  flaw?: string;
}

/** How many cases were left out, for each reason. */
export interface Skipped {
  notStrict: number;
  extreme: number;
}

/** Why an input is extreme, if it is. */
export function extremeIn({ extreme }: Problem, datasets: Iterable<unknown>): string | undefined {
  if (!extreme) return undefined;
  for (const dataset of datasets) {
    const reason = extreme(dataset);
    if (reason) return reason;
  }
  return undefined;
}

export function sizeOf({ input }: Test): number {
  return "path" in input ? input.size : input.length;
}

export function inputOf({ input }: Test): Content {
  return "path" in input ? fileContent(input.path, input.size) : contentOf(input);
}

/** The datasets are read one at a time, unless the test has them at hand. */
export function datasetsOf(
  problem: Problem,
  test: Test,
  isForAnswerOnly = false,
): Iterable<unknown> {
  return test.datasets ?? readInput(problem, inputOf(test)(), { file: test.file, isForAnswerOnly });
}

export function dataTest({ name, input, answer }: DataTest): Test {
  return {
    name,
    file: input.name,
    input,
    answer: answer && {
      file: answer.name,
      size: answer.size,
      content: () => fileContent(answer.path, answer.size),
    },
  };
}

/**
 * The cases that keep to the statement, in the strict layout, from each workspace in turn. A later
 * workspace's case is left out if an earlier one has it, and marked if only the name is the same.
 */
export function* caseTests(
  workspaces: readonly string[],
  problem: Problem,
  withExtreme: boolean,
  skipped: Skipped = { notStrict: 0, extreme: 0 },
): Generator<Test, void> {
  const earlier = new Map<string, string>();
  for (const workspace of problem.hasNoFormat ? [] : workspaces) {
    for (const name of caseNames(workspace, problem)) {
      const test = { name: earlier.has(name) ? `shipped/${name}` : name, file: INPUT };
      try {
        const loaded = loadCase(workspace, problem, name);
        const hash = digestOf(loaded.input);
        if (earlier.get(name) === hash) continue;
        earlier.set(name, hash);
        const strict = toStrictInput(problem, loaded.input, INPUT);
        const { expected } = loaded;
        const answer =
          expected === undefined
            ? undefined
            : { file: EXPECTED, size: expected.length, content: () => contentOf(expected) };
        if (strict instanceof InputError) skipped.notStrict++;
        else if (strict.extreme && !withExtreme) skipped.extreme++;
        else yield { ...test, input: Buffer.from(strict.text), answer };
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        yield { ...test, input: Buffer.alloc(0), flaw: error.message };
      }
    }
  }
}

/** The judge data, or else the cases. Without a reference, only those that have an answer file. */
export function testsToJudge(
  { problem, reference }: Jury,
  data: JudgeData | undefined,
  cases: Iterable<Test>,
  onLeftOut: (notes: string[]) => void,
): Iterable<Test> {
  const tests = data?.tests.map(dataTest) ?? cases;
  if (reference) return tests;
  const all = [...tests];
  const unanswered = all.filter(({ answer }) => !answer);
  if (unanswered.length === all.length) {
    const missing = problem
      ? `${problem.name} has neither solution nor answer`
      : "PROBLEM is missing";
    const why = data?.package?.whyNoAnswers;
    if (why) throw new UsageError(`there is no answer file to go by: ${why}`);
    throw new UsageError(`${missing}, and there is no answer file to go by`);
  }
  onLeftOut(
    unanswered.map(
      ({ name, file }) => `Left out ${escaped(data ? file : name)}: it has no answer file.`,
    ),
  );
  return all.filter(({ answer }) => answer);
}

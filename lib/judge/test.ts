import type { Problem } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { fileContent } from "../system/files.ts";
import type { DataFile, DataTest } from "../testdata/judge_data.ts";
import { type Content, contentOf } from "../text/source.ts";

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
  /** Why the test cannot be used. That is never the program's fault. */
  flaw?: string;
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

/** The test's datasets. Unless it holds them already, they are read one at a time. */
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

/** With no reference, a test can be judged only by its answer file, so it must have one. */
export function needingAnswerFile(test: Test): Test {
  return test.answer ? test : { ...test, flaw: test.flaw ?? "it has no answer file" };
}

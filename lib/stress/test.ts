import type { Test } from "../judge/test.ts";
import { writeInput } from "../machine/input_builder.ts";
import type { Problem } from "../machine/problem.ts";
import { encode } from "../text/encoding.ts";

/** A test that is in memory, in the strict layout. */
export interface StressTest extends Test {
  input: Buffer;
  datasets: readonly unknown[];
  /** What made it: a shape's name, or a phrase such as "from the generator". */
  origin?: string;
  /** True if any reference can answer it at once, so that one that does not is stuck. */
  isTiny?: boolean;
  /** True if we chose how many datasets it holds, with no total to say how many a judge would. */
  isBatch?: boolean;
}

export function testOf(problem: Problem, datasets: readonly unknown[], name = ""): StressTest {
  const bytes = encode(writeInput(problem, datasets));
  return {
    name,
    file: name,
    datasets,
    input: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
  };
}

import type { Test } from "../judge/test.ts";
import { writeInput } from "../machine/input_builder.ts";
import type { Problem } from "../machine/problem.ts";
import { encode } from "../text/encoding.ts";
import type { Edit } from "./generator_constants.ts";

/** A test that is in memory. With a problem, it is in the strict layout. */
export interface StressTest extends Test {
  input: Buffer;
  /** The input's datasets. The list is empty if there is no problem file to read the input with. */
  datasets: readonly unknown[];
  /** What made it: a shape's name, or a phrase such as "from the generator". */
  origin?: string;
  /** True if even a brute force should answer it at once. A reference that does not is stuck. */
  isTiny?: boolean;
  /** True if the reference is known to be unable to answer it. */
  isBeyondReference?: boolean;
  /**
   * True if we chose how many datasets it holds, and the statement does not limit their total size.
   * A timeout on such an input may be unfair.
   */
  isBatch?: boolean;
  /** Set if the user's generator printed it: with which seed, and with which constants lowered. */
  generated?: { seed: bigint; edits: readonly Edit[] };
}

export function textTest(text: string, name = ""): StressTest {
  const bytes = encode(text);
  const input = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return { name, file: name, datasets: [], input };
}

export function testOf(problem: Problem, datasets: readonly unknown[], name = ""): StressTest {
  return { ...textTest(writeInput(problem, datasets), name), datasets };
}

// The inputs that exist already, which `stress` tries before it draws any.
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { inputOf, sizeOf, type Test } from "../judge/test.ts";
import type { Problem } from "../machine/problem.ts";
import { type InputOptions, readInput } from "../machine/read_input.ts";
import { InputError } from "../text/input_error.ts";
import { type Content, textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { type StressTest, testOf } from "./test.ts";

export interface StoredTest {
  kind: "last" | "file" | "data" | "case";
  name: string;
  /** It is read only when its turn comes. Nothing, if it turns out not to be fit to try. */
  read: () => StressTest | undefined | Promise<StressTest | undefined>;
}

/** A counterexample is worth something only within the contest's bounds, and in the strict layout. */
export function readTest(problem: Problem, content: Content, options: InputOptions): StressTest {
  const datasets = problem.hasNoFormat
    ? [{ text: textIn(content) }]
    : readInput(problem, content(), { ...options, rigour: "bounds" });
  return testOf(problem, [...datasets], options.file);
}

function readOrRefuse(problem: Problem, test: Test): StressTest | string {
  const { name, file, answer, flaw } = test;
  if (flaw !== undefined) return flaw;
  if (sizeOf(test) > CASE_LIMIT_MB * 1e6)
    return `${escaped(file)} is past the limit of ${CASE_LIMIT_MB} MB`;
  try {
    return { ...readTest(problem, inputOf(test), { file }), name, answer };
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** The smallest first. `warn` hears once of each test that is not fit to try. */
export function storedTests(
  problem: Problem,
  kind: StoredTest["kind"],
  tests: Iterable<Test>,
  warn: (warning: string) => void,
): StoredTest[] {
  const leftOut = new Set<Test>();
  function read(test: Test): StressTest | undefined {
    if (leftOut.has(test)) return undefined;
    const result = readOrRefuse(problem, test);
    if (typeof result !== "string") return result.datasets.length > 0 ? result : undefined;
    leftOut.add(test);
    warn(`Left out ${escaped(test.name)}: ${result}`);
    return undefined;
  }
  return [...tests]
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .map((test) => ({ kind, name: test.name, read: () => read(test) }));
}

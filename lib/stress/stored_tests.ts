// The inputs that exist already, which `stress` tries before it draws any.
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { inputOf, sizeOf, type Test } from "../judge/test.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput, type InputOptions, readInput } from "../machine/read_input.ts";
import { InputError } from "../text/input_error.ts";
import { type Content, textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { type StressTest, testOf, textTest } from "./test.ts";

export interface StoredTest {
  kind: "last" | "file" | "data" | "case";
  name: string;
  /** In bytes, if it is known before the test is read. */
  size?: number;
  /** Reads the test, when its turn comes. Gives nothing if it is damaged or out of bounds. */
  read: () => StressTest | undefined | Promise<StressTest | undefined>;
}

/** One of these is called once for each test that is not run, with a sentence that names the test. */
export interface UnfitListeners {
  onOutOfBounds: (why: string) => void;
  onUnusable: (why: string) => void;
}

/**
 * Reads a test and rewrites it in the strict layout. It throws if the input is outside the
 * contest's bounds, since a failure there would prove nothing.
 */
export function readTest(
  problem: Problem | undefined,
  content: Content,
  options: InputOptions,
): StressTest {
  if (!problem) return textTest(textIn(content), options.file);
  const datasets = readInput(problem, content(), { ...options, rigour: "bounds" });
  return testOf(problem, [...datasets], options.file);
}

/** Gives the InputError that `read` throws, if it does. */
function orRefusal<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function readIfFit(
  problem: Problem | undefined,
  test: Test,
  { onOutOfBounds, onUnusable }: UnfitListeners,
): StressTest | undefined {
  const { name, file, answer } = test;
  const isTooLarge = sizeOf(test) > CASE_LIMIT_MB * 1e6;
  const flaw = isTooLarge ? `it is past the limit of ${CASE_LIMIT_MB} MB` : test.flaw;
  const read = flaw ?? orRefusal(() => readTest(problem, inputOf(test), { file }));
  if (typeof read === "string") onUnusable(`${escaped(name)}: ${read}`);
  else if (!(read instanceof InputError)) return { ...read, name, answer };
  else {
    const damage = problem && orRefusal(() => checkInput(problem, inputOf(test)(), { file }));
    if (damage) onUnusable(`${escaped(name)}: ${damage.message}`);
    else onOutOfBounds(`Left out ${escaped(name)}: ${read.message}`);
  }
  return undefined;
}

/** Prepares tests to be read when their turn comes, with the smallest first. */
export function storedTests(
  problem: Problem | undefined,
  kind: StoredTest["kind"],
  tests: Iterable<Test>,
  listeners: UnfitListeners,
): StoredTest[] {
  const unfit = new Set<Test>();
  function read(test: Test): StressTest | undefined {
    const result = unfit.has(test) ? undefined : readIfFit(problem, test, listeners);
    if (!result) unfit.add(test);
    // An input with no dataset tests nothing, and could not be shrunk.
    return problem && result?.datasets.length === 0 ? undefined : result;
  }
  return [...tests]
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .map((test) => ({ kind, name: test.name, size: sizeOf(test), read: () => read(test) }));
}

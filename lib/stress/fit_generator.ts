// Lowers the constants of a generator whose inputs are too large for the brute force.
import type { Jury } from "../judge/jury.ts";
import { ReferenceFault } from "../judge/reference.ts";
import { ProblemError } from "../machine/errors.ts";
import { CannotRun } from "../programs/command_line.ts";
import { type InputGenerator, seedFor } from "./generator.ts";
import { type Constant, type LoweredValues } from "./generator_constants.ts";
import { FIRST_ANSWER_SECONDS } from "./slow_reference.ts";
import type { StartedGenerator } from "./start_generator.ts";
import type { StressTest } from "./test.ts";

/** The brute force is tried on the smallest of so many inputs, or of those that come in this time. */
const SAMPLES = { most: 8, milliseconds: 500 };
/** Lowering goes on until the brute force is this quick, since a search needs many answers. */
const QUICK_SECONDS = 0.1;
/** No constant is lowered past this, so that the inputs can still hold a bug. */
const LEAST_VALUE = 5;
/** A number with no name is taken for a size only from here up. */
const LEAST_UNNAMED = 100;

async function smallestFirst(generator: InputGenerator, seconds?: number): Promise<StressTest[]> {
  const until = performance.now() + SAMPLES.milliseconds;
  const tests: StressTest[] = [];
  do tests.push(await generator.test(seedFor(0, tests.length), undefined, seconds));
  while (tests.length < SAMPLES.most && performance.now() < until);
  return tests.sort((a, b) => a.input.length - b.input.length);
}

/** The reference's first fault, unless it answers one of the tests. After a timeout no more are tried. */
async function faultOnAll(
  { reference, inputFile }: Jury,
  tests: StressTest[],
  seconds: number,
): Promise<ReferenceFault | undefined> {
  let first: ReferenceFault | undefined;
  for (const test of tests) {
    try {
      (await reference?.(test, { seconds, inputFile, mayUseWorker: true }))?.close();
      return undefined;
    } catch (error) {
      if (!(error instanceof ReferenceFault)) throw error;
      first ??= error;
      if (error.reason === "time") break;
    }
  }
  return first;
}

/** Every constant divided by ten, then by a hundred, and so on until none can be lowered further. */
function dividedByTens(constants: Constant[]): LoweredValues[] {
  const sizes = constants.filter(
    ({ kind, value }) => value > (kind === "other" ? LEAST_UNNAMED - 1 : LEAST_VALUE),
  );
  const steps: LoweredValues[] = [];
  for (let by = 10; sizes.some(({ value }) => (10 * value) / by > LEAST_VALUE); by *= 10)
    steps.push(
      new Map(sizes.map((each) => [each, Math.max(LEAST_VALUE, Math.floor(each.value / by))])),
    );
  return steps;
}

/**
 * Returns lower values for the generator's constants with which the reference can answer its inputs,
 * or nothing if it answers them as they are. Throws if no values help.
 */
export async function fitGenerator(
  { generator, constants, lowered }: StartedGenerator,
  jury: Jury,
): Promise<LoweredValues | undefined> {
  if (!jury.reference) return undefined;
  // Most brute forces answer the first input at once, and then no more time is spent here.
  if (!(await faultOnAll(jury, [await generator.test(seedFor(0, 0))], QUICK_SECONDS)))
    return undefined;
  const seconds = Math.max(FIRST_ANSWER_SECONDS, jury.seconds);
  const fault = await faultOnAll(jury, await smallestFirst(generator), seconds);
  if (!fault) return undefined;

  let lowest: { values: LoweredValues; tests: StressTest[] } | undefined;
  // A number that is neither named nor a loop's bound may be no size at all, as in chr(randint(97, 122)).
  const likely = constants.filter(({ kind }) => kind !== "other");
  const hasOthers = constants.some(({ kind, value }) => kind === "other" && value >= LEAST_UNNAMED);
  for (const values of [...dividedByTens(likely), ...(hasOthers ? dividedByTens(constants) : [])]) {
    const tests = await smallestFirst(lowered(values), 2).catch((error: unknown) => {
      // With these values the copy may not build, or may look for ever for distinct numbers.
      if (!(error instanceof ProblemError || error instanceof CannotRun)) throw error;
    });
    if (!tests) continue;
    if (!(await faultOnAll(jury, tests, QUICK_SECONDS))) return values;
    lowest = { values, tests };
  }
  if (lowest && !(await faultOnAll(jury, lowest.tests, seconds))) return lowest.values;
  if (fault.reason === undefined) throw fault;
  throw new ProblemError(
    `${fault.message}, on the smallest input that was tried, and lowering the generator's constants did not help.\nMake the generator print inputs that are small enough for it, for example by giving its sizes names, as in n = 10.`,
  );
}

// Builds the user's generator, and tries it out to learn how it gets its randomness and gives its input.
import { times } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { sourceText } from "../programs/source_text.ts";
import { isFile } from "../system/files.ts";
import { decode } from "../text/encoding.ts";
import { escaped } from "../text/visible.ts";
import { runsProgramsHint } from "./file_hints.ts";
import { InputGenerator, seedFor } from "./generator.ts";
import {
  type Constant,
  constantsOf,
  editsOf,
  type GeneratorText,
  type LoweredValues,
  numbersIn,
  withValues,
} from "./generator_constants.ts";

/** The seeds of `rand` and of `mt19937` where none is set. */
const DEFAULT_SEEDS = [1, 5489];
const MOST_FIXED_SEEDS = 200;
/** Short inputs may be equal by chance, so a generator of those is tried with more seeds. */
const SEEDS = { long: 2, short: 8 };
const SHORT_BYTES = 50;
const RETRY_SECONDS = 3;

export interface StartedGenerator {
  generator: InputGenerator;
  constants: Constant[];
  /** The file that it writes its input to, if it does not print it. */
  fileName?: string;
  /** A copy with other values for some constants. It is built when it is first run. */
  lowered: (values: LoweredValues) => InputGenerator;
}

const PROBE_SEEDS = times(SEEDS.short, (index) => seedFor(0, index));
const FIRST_SEEDS = PROBE_SEEDS.slice(0, SEEDS.long);

async function printAll(generator: InputGenerator, seeds: bigint[]): Promise<string[]> {
  return Promise.all(seeds.map(async (seed) => (await generator.run(seed)).text));
}

/** Two seeds for which it prints different inputs, and those inputs. Nothing, if it prints only one. */
async function findVariation(
  generator: InputGenerator,
  firstTexts?: string[],
): Promise<{ seeds: bigint[]; texts: string[] } | undefined> {
  const texts = [...(firstTexts ?? (await printAll(generator, FIRST_SEEDS)))];
  if (texts[0] === texts[1] && texts[0].length <= SHORT_BYTES)
    texts.push(...(await printAll(generator, PROBE_SEEDS.slice(SEEDS.long))));
  const other = texts.findIndex((text) => text !== texts[0]);
  if (other < 0) return undefined;
  return { seeds: [PROBE_SEEDS[0], PROBE_SEEDS[other]], texts: [texts[0], texts[other]] };
}

/**
 * The generator as it is, if its argument decides what it prints. Otherwise its seeds are replaced:
 * first those that are not written in its source, and all of them if it still prints only one input.
 * `firstTexts` are its inputs for the first seeds, if they are known already.
 */
export async function withVariedSeeds(
  generator: InputGenerator,
  firstTexts?: string[],
): Promise<InputGenerator> {
  const replacing = generator.with({ replacesSeeds: true });
  const variation = await findVariation(generator, firstTexts);
  if (!variation)
    return (await findVariation(replacing)) ? replacing : replacing.with({ fixedSeeds: [] });
  // The two inputs may differ only because the clock ticked between them, so both seeds are run again.
  const again = await printAll(generator, variation.seeds);
  return again.every((text, index) => text === variation.texts[index]) ? generator : replacing;
}

/**
 * Finds out if the input is what the generator prints, or a file that it writes. It may do both: it
 * may print "done" beside its file, or keep a log or the next seed in a file beside the input that it prints.
 */
async function findInput(
  generator: InputGenerator,
): Promise<Pick<StartedGenerator, "generator" | "fileName"> & { texts?: string[] }> {
  const toFile = generator.with({ prefersFile: true });
  const runs = await Promise.all(FIRST_SEEDS.map((seed) => toFile.run(seed)));
  const [{ outputFile: fileName, text: written }] = runs;
  const texts = runs.map(({ text }) => text);
  if (fileName === undefined) return { generator, texts };
  const isOneNumber = (text: string): boolean => /^\s*\d+\s*$/.test(text);
  const looksLikeInput = (text: string): boolean => /^\s*-?\d/.test(text) && !isOneNumber(text);
  if (!looksLikeInput(written)) {
    const { text: printed } = await generator.run(FIRST_SEEDS[0]);
    if (looksLikeInput(printed)) return { generator };
  }
  return { generator: toFile, fileName, texts };
}

/** For a generator that has failed: the same with no seed among its arguments, if it works that way. */
async function withoutSeedArgument(
  generator: InputGenerator,
  typed: string,
  fault: unknown,
): Promise<InputGenerator> {
  if (!(fault instanceof ProblemError) || typed.includes("{seed}")) throw fault;
  const unseeded = generator.with({ refusesSeed: true });
  try {
    await unseeded.run(FIRST_SEEDS[0], { seconds: RETRY_SECONDS });
    return unseeded;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const advice = `If it needs arguments of its own, such as a size, give them: --gen "${escaped(typed)} 10".`;
    throw new ProblemError(`${fault.message}\n${advice}`);
  }
}

export async function startGenerator(typed: string): Promise<StartedGenerator> {
  const programOf = (text: GeneratorText, code?: string): JuryProgram =>
    new JuryProgram("generator", text.typed, typed, { variant: "choices", code });
  const program = programOf({ typed });
  const command = await program.build();
  const { source: file } = command;
  const source =
    file !== undefined && isFile(file) ? { file, code: decode(sourceText(file)) } : undefined;
  const text = { typed, source };

  const fixedSeeds = [...DEFAULT_SEEDS, ...(source ? numbersIn(source) : [])];
  const plain = new InputGenerator(program, {
    replacesSeeds: false,
    fixedSeeds: fixedSeeds.slice(0, MOST_FIXED_SEEDS),
    prefersFile: false,
    hints: runsProgramsHint(command),
  });
  const {
    generator: found,
    fileName,
    texts,
  } = await findInput(plain).catch(async (error: unknown) =>
    findInput(await withoutSeedArgument(plain, typed, error)),
  );
  const generator = command.variant ? await withVariedSeeds(found, texts) : found;

  function lowered(values: LoweredValues): InputGenerator {
    const copy = withValues(text, values);
    const code = copy.source?.code === source?.code ? undefined : copy.source?.code;
    return new InputGenerator(programOf(copy, code), generator.setup, editsOf(text, values));
  }
  return { generator, constants: constantsOf(text), fileName, lowered };
}

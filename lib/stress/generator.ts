// Runs the user's own generator. A search uses its real output, and only shrinking sets its choices.
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { ProblemError } from "../machine/errors.ts";
import type { JuryProgram, JuryRunOptions } from "../programs/jury_program.ts";
import type { Execution } from "../programs/program.ts";
import { type Seeding, seedSettings, withChoices } from "../programs/random_choices.ts";
import { encode } from "../text/encoding.ts";
import { contentOf, textIn } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import type { Edit } from "./generator_constants.ts";
import { randomFor } from "./random_tests.ts";
import { type StressTest, textTest } from "./test.ts";

export const GENERATED = "from the generator";

/**
 * The seed that a generator gets as its argument, followed by those of its random choices that are
 * set.
 */
export type Choices = readonly bigint[];

/** An input, and the seed and the random choices that made the generator print it. */
export interface Printed {
  text: string;
  choices: Choices;
}

/** How a generator has to be run to give varied inputs. start_generator.ts finds that out. */
export interface GeneratorSetup extends Omit<Seeding, "seed"> {
  /** True if the one file that it writes is the input, even if it prints something too. */
  prefersFile: boolean;
  /** True if it fails when it gets a seed as an argument, as when it takes that for its size. */
  refusesSeed?: boolean;
  /** Guesses at what is wrong with the generator, to add to any error about it. */
  hints: string[];
}

export function seedFor(seed: number, index: number): bigint {
  return BigInt(randomFor(seed, index).int(1, 2 ** 31 - 1));
}

export class InputGenerator {
  readonly title: string;
  readonly setup: GeneratorSetup;
  /** The constants that were lowered, if this is a copy of the user's generator. */
  readonly edits: readonly Edit[];
  private readonly program: Pick<JuryProgram, "title" | "runToSuccess">;

  constructor(program: InputGenerator["program"], setup: GeneratorSetup, edits: Edit[] = []) {
    this.title = program.title;
    this.program = program;
    this.setup = setup;
    this.edits = edits;
  }

  /** The same program, to be run in another way. */
  with(changes: Partial<GeneratorSetup>): InputGenerator {
    return new InputGenerator(this.program, { ...this.setup, ...changes }, [...this.edits]);
  }

  /** What it prints for a seed, and the file that it wrote that to if it did. */
  async run(
    seed: bigint,
    options: JuryRunOptions = {},
  ): Promise<Pick<Execution, "files" | "outputFile"> & { text: string }> {
    const { replacesSeeds, prefersFile } = this.setup;
    const isHooked = replacesSeeds || options.settings !== undefined;
    const settings = isHooked
      ? { ...seedSettings({ ...this.setup, seed }), ...options.settings }
      : undefined;
    try {
      const { stdout, files, outputFile } = await this.program.runToSuccess(encode(`${seed}\n`), {
        ...options,
        seed: this.setup.refusesSeed ? undefined : String(seed),
        settings,
        prefersFile,
      });
      this.checkOneInput(stdout, files);
      return { text: textIn(contentOf(stdout)), files, outputFile };
    } catch (error) {
      throw error instanceof ProblemError ? this.fault(error, seed) : error;
    }
  }

  /** The input that the generator prints for a seed. Its random choices are not recorded. */
  async printed(seed: bigint, seconds?: number, cancel?: AbortSignal): Promise<Printed> {
    const { text } = await this.run(seed, { cancel, seconds, mayUseWorker: true });
    return { text, choices: [seed] };
  }

  async test(seed: bigint, cancel?: AbortSignal, seconds?: number): Promise<StressTest> {
    return this.testOf(await this.printed(seed, seconds, cancel));
  }

  testOf({ text, choices: [seed] }: Printed): StressTest {
    const test = textTest(text, `the generator's seed ${seed}`);
    return { ...test, origin: GENERATED, generated: { seed, edits: this.edits } };
  }

  /**
   * Runs the generator with its first choices set, if any are given, and records every choice that
   * it makes.
   */
  async record([seed, ...given]: Choices, seconds?: number): Promise<Printed> {
    const { result, taken } = await withChoices(given, (settings) =>
      this.run(seed, { seconds, settings, mayUseWorker: true }),
    );
    return { text: result.text, choices: [seed, ...taken] };
  }

  /** Adds the seed to an error, so that the user can reproduce it. */
  fault({ message, reason }: ProblemError, seed: bigint): ProblemError {
    const where = this.setup.refusesSeed
      ? "on standard input"
      : "as an argument and on standard input";
    const given = `The generator's seed was ${seed}, given ${where}.`;
    const advice = reason ? ["Make it print one input in each run, and a smaller one."] : [];
    return new ProblemError([message, given, ...advice, ...this.setup.hints].join("\n"), reason);
  }

  private checkOneInput(output: Buffer, files: string[]): void {
    if (files.length > 1)
      throw new ProblemError(
        `${this.title} wrote ${files.length} files (${escaped(clipped(files.join(", "), 60))}). Make it write one input in each run, or print that.`,
      );
    if (output.every((byte) => byte <= 0x20))
      throw new ProblemError(`${this.title} printed nothing, and wrote no file in its own folder`);
    if (output.length > CASE_LIMIT_MB * 1e6)
      throw new ProblemError(`${this.title} printed over ${CASE_LIMIT_MB} MB, the limit`, "room");
  }
}

// Tests from the user's own generator, which takes its random choices from us where it can.
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem, WaitOptions } from "../machine/problem.ts";
import { requestFor } from "../programs/random_choices.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { readIfFile } from "../system/files.ts";
import { uniqueName } from "../system/temp_file.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf } from "../text/source.ts";
import { randomFor } from "./random_tests.ts";
import type { TextDataset } from "./searchable.ts";
import { readTest } from "./stored_tests.ts";
import { type StressTest, testOf } from "./test.ts";

export const GENERATED = "from the generator";

/** A generator's input of up to so many bytes is one that its writer's brute force can answer. */
const TINY_BYTES = 1000;
/** How many seeds may give one input before the generator is taken to ignore them. */
const ALIKE_SEEDS = 8;

/** The seed that a generator gets as its argument, and then its random choices as far as they are set. */
export type Choices = readonly bigint[];

export function seedFor(seed: number, index: number): bigint {
  return BigInt(randomFor(seed, index).int(1, 2 ** 31 - 1));
}

export class InputGenerator {
  /** Why its random choices are not ours, if they are not. */
  whyNotSupplied: string | undefined = "that takes source in Python, C or C++";
  /** False if a seed does not decide what it prints. */
  isRepeatable = true;

  private readonly program: Pick<JuryProgram, "title" | "outputFor">;
  private takesChoices = false;

  constructor(program: InputGenerator["program"]) {
    this.program = program;
  }

  /** Finds out where its randomness comes from. Returns a warning if its seed is of no use. */
  async examine(takesChoices: boolean): Promise<string | undefined> {
    this.takesChoices = takesChoices;
    const seed = seedFor(0, 0);
    const first = await this.blaming(seed, this.record([seed]));
    if (takesChoices && !first.choices)
      this.whyNotSupplied = "it does not build with our stand-in for rand";
    else if (takesChoices && first.choices?.length === 1)
      this.whyNotSupplied = "they come from no standard source";
    else if (takesChoices) this.whyNotSupplied = undefined;

    const isSame = async (other: bigint): Promise<boolean> =>
      (await this.blaming(other, this.print([other]))) === first.text;
    let seeds = 1;
    while (seeds < ALIKE_SEEDS && (await isSame(seedFor(0, seeds)))) seeds++;
    // These come last, so that a seed that is the clock's second has not passed for ours.
    const repeats = (await Promise.all([isSame(seed), isSame(seed)])).every(Boolean);
    this.isRepeatable = repeats && seeds < ALIKE_SEEDS;
    if (this.isRepeatable) return undefined;
    if (!repeats) this.whyNotSupplied ??= "some come from no standard source";
    const what = repeats ? `one input for ${ALIKE_SEEDS} seeds` : "other inputs for one seed";
    return `${this.program.title} printed ${what}. Does it seed its randomness with its last argument?`;
  }

  /** Its input, with all the choices that it took if it says. It is stopped after `most` of them. */
  async record(choices: Choices, most?: number, wait?: WaitOptions): Promise<TextDataset> {
    const file = join(tmpdir(), `stackgrid-${uniqueName()}`);
    try {
      const text = await this.print(choices, wait, file, most);
      const taken = readIfFile(file)?.toString().match(/\w+|$/g)?.slice(0, -1);
      return { text, choices: taken && [choices[0], ...taken.map((hex) => BigInt(`0x${hex}`))] };
    } finally {
      rmSync(file, { force: true });
    }
  }

  /** What it prints has to keep to the problem's format. */
  test(problem: Problem, choices: Choices, cancel?: AbortSignal): Promise<StressTest> {
    const { title } = this.program;
    const warn = (warning: string): never => {
      throw new ProblemError(`${title} printed more or less than an input:\n${warning}`);
    };
    const read = (text: string): StressTest => {
      const named = { name: `the generator's seed ${choices[0]}`, origin: GENERATED };
      if (problem.hasNoFormat)
        return {
          ...testOf(problem, [{ text, choices }]),
          ...named,
          isTiny: text.length <= TINY_BYTES,
        };
      const test = readTest(problem, contentOf(text), { file: "its output", warn });
      if (test.datasets.length === 0) throw new ProblemError(`${title} printed no dataset`);
      return { ...test, ...named };
    };
    return this.blaming(choices[0], this.print(choices, { cancel }).then(read));
  }

  private async print(
    [seed, ...given]: Choices,
    wait?: WaitOptions,
    record?: string,
    most = Number.MAX_SAFE_INTEGER,
  ): Promise<string> {
    const { program } = this;
    const request = this.takesChoices ? requestFor(record, [seed, BigInt(most), ...given]) : "";
    const text = await program.outputFor(request, { ...wait, seed: String(seed) });
    if (text.trim() === "") throw new ProblemError(`${program.title} printed nothing`);
    if (text.length > CASE_LIMIT_MB * 1e6)
      throw new ProblemError(`${program.title} printed over ${CASE_LIMIT_MB} MB, the limit`);
    return text;
  }

  private blaming<T>(seed: bigint, work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => {
      if (!(error instanceof InputError || error instanceof ProblemError)) throw error;
      const what =
        error instanceof InputError
          ? `${this.program.title} printed what the format refuses:\n${error.message}\n${error.excerpt}`
          : error.message;
      const ours = this.takesChoices ? ", and stackgrid made its random choices" : "";
      throw new ProblemError(`${what}\nThe generator's seed was ${seed}${ours}.`);
    });
  }
}

/** Builds a generator, and tries it out. */
export async function startGenerator(
  typed: string,
  warn: (text: string) => void,
): Promise<InputGenerator> {
  const program = new JuryProgram("generator", typed, typed, "choices");
  const generator = new InputGenerator(program);
  const warning = await generator.examine((await program.build()).variant !== undefined);
  if (warning) warn(`warning: ${warning}`);
  return generator;
}

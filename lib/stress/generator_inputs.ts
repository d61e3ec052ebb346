// The inputs of a search that has no problem file: what the user's generator prints.
import type { Jury } from "../judge/jury.ts";
import { fitGenerator } from "./fit_generator.ts";
import { type InputGenerator, seedFor } from "./generator.ts";
import type { LoweredValues } from "./generator_constants.ts";
import type { DrawContext, Goal, InputSource, Shrinking, Size } from "./input_source.ts";
import { shrinkGenerated } from "./shrink_generated.ts";
import type { StartedGenerator } from "./start_generator.ts";
import type { StressTest } from "./test.ts";

export class GeneratorInputs implements InputSource {
  readonly sizes: Size[];
  /** The generator whose inputs are compared with the reference's answers. */
  readonly compared: InputGenerator;
  private readonly started: StartedGenerator;
  private readonly seed: number;
  private readonly values: LoweredValues;

  /**
   * With `values`, the small inputs come from a copy with those lowered constants, and the large
   * ones from the original generator.
   */
  constructor(started: StartedGenerator, seed: number, values: LoweredValues = new Map()) {
    this.started = started;
    this.seed = seed;
    this.values = values;
    this.sizes = values.size > 0 ? ["small", "large"] : ["small"];
    this.compared = values.size > 0 ? started.lowered(values) : started.generator;
  }

  static async fittedTo(
    jury: Jury,
    started: StartedGenerator,
    seed: number,
  ): Promise<GeneratorInputs> {
    return new GeneratorInputs(started, seed, await fitGenerator(started, jury));
  }

  async draw(size: Size, index: number, { cancel }: DrawContext): Promise<StressTest> {
    const seed = seedFor(this.seed, index);
    if (size === "small") return this.compared.test(seed, cancel);
    return { ...(await this.started.generator.test(seed, cancel)), isBeyondReference: true };
  }

  shrink(start: StressTest, goal: Goal): Promise<Shrinking> {
    const { started, compared, values } = this;
    if (!start.generated) return Promise.resolve("no source");
    const from =
      start.generated.edits === compared.edits ? { generator: compared, values } : undefined;
    const printed = { text: start.input.toString(), choices: [start.generated.seed] };
    const original = { generator: started.generator, values: new Map() };
    return shrinkGenerated(started, { ...(from ?? original), printed }, goal);
  }
}

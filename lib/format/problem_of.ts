import { ProblemError } from "../machine/errors.ts";
import { ANY_NUMBER, datasetRange } from "../machine/input_builder.ts";
import type {
  Checker,
  Problem,
  ProblemBase,
  ProblemWithSolution,
  Shape,
  Total,
  Workload,
} from "../machine/problem.ts";
import { decodeUtf8, encode } from "../text/encoding.ts";
import { InputError } from "../text/input_error.ts";
import type { Scanner } from "../text/scanner.ts";
import { type Content, textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { checkDefinition, framingOf } from "./check_definition.ts";
import type { Definition } from "./definition.ts";
import { DefinitionError, refuseValue, Rejected } from "./errors.ts";
import { DatasetGenerator } from "./generate/dataset_generator.ts";
import { structuresIn } from "./generate/describe.ts";
import { nudgerOf } from "./generate/nudges.ts";
import { largeOwnShape, ownShape } from "./generate/own_shapes.ts";
import { type FormatDataset, InputFormat, unlessRejected } from "./input_format.ts";
import { EmptyRange } from "./read/reader.ts";
import { shrinkPassesOf } from "./shrink/passes.ts";
import { weightOf } from "./shrink/weight.ts";
import { type Running, stateMachineOf } from "./state_machine.ts";

/** What a definition needs from outside, since nothing here can see a file or a clock. */
export interface Setting {
  name: string;
  /** Turns whatever went wrong in the user's code into one message with its place. */
  blame?: (error: unknown) => Error;
  /** Stops work that never ends. */
  withTimeLimit?: ProblemBase["withTimeLimit"];
  /** Ties the paths in `solution` and `compare` to programs. */
  solutionOf?: (
    path: string,
  ) => Pick<ProblemWithSolution, "solution" | "solutionFile" | "buildSolution">;
  checkerOf?: (path: string) => Pick<ProblemBase, "compare" | "checkerFile" | "buildChecker">;
}

const NO_TOTALS = new Map<string, Total>();

export function checkerFrom(
  compare: Extract<Definition["compare"], (...args: never[]) => unknown>,
  format: InputFormat,
): Checker {
  // The user's function gets well-formed text, with U+FFFD for what is not UTF-8.
  const unicodeIn = (content: Content): string => decodeUtf8(encode(textIn(content)));
  return ({ output, answer, datasets }) => {
    const values = datasets().map((dataset) => format.valueFor(dataset as FormatDataset));
    const result: unknown = compare(unicodeIn(output), unicodeIn(answer), values);
    if (result === true) return { verdict: "AC" };
    if (result !== false && typeof result !== "string")
      refuseValue("the result of compare", "true, or the reason why not", result, "compare");
    return { verdict: "WA", cause: escaped(result || "compare refuses it") };
  };
}

function shapesOf(
  definition: Definition,
  format: InputFormat,
  generator: DatasetGenerator,
): Shape<FormatDataset>[] {
  const written = Object.entries(definition.shapes ?? {});
  const own = written.map(([name, write]) => ownShape(format, name, write));
  const ownLarge = written.map(([name, write]) => largeOwnShape(format, name, write));
  const derived = generator
    .shapes()
    .filter(({ name }) => !own.some((shape) => shape.name === name));
  const orOwn = (shape: Shape<FormatDataset>): Shape<FormatDataset> => ({
    ...shape,
    make(random, size, datasets) {
      try {
        return shape.make(random, size, datasets);
      } catch (error) {
        if (!(error instanceof Rejected) || own.length === 0) throw error;
        return random.pick(own).make(random, size, datasets);
      }
    },
  });
  // The user's shapes come before the large ones, since a slow program may fail on those first.
  return derived
    .map(orOwn)
    .toSpliced(2, 0, ...own)
    .concat(ownLarge);
}

function plainBlame(error: unknown): Error {
  const isOurs = error instanceof DefinitionError || error instanceof Rejected;
  return isOurs ? new ProblemError(error.message) : (error as Error);
}

/** Wraps a function, so that whatever the user's code throws becomes one message with its place. */
type Guard = <Args extends unknown[], T>(work: (...args: Args) => T) => (...args: Args) => T;

function guardOf(blame: (error: unknown) => Error): Guard {
  return (work) =>
    (...args) => {
      try {
        return work(...args);
      } catch (error) {
        throw error instanceof InputError || error instanceof ProblemError ? error : blame(error);
      }
    };
}

/** Makes a definition the same kind of Problem as a hand-tuned one. */
export function problemOf(
  definition: unknown,
  { name, blame = plainBlame, withTimeLimit = (work) => work(), solutionOf, checkerOf }: Setting,
): Problem {
  const guard = guardOf(blame);
  const guardWithTimeout: Guard = (work) => guard((...args) => withTimeLimit(() => work(...args)));

  function comparisonOf(
    { compare }: Definition,
    format: InputFormat,
  ): Partial<ProblemBase<FormatDataset>> {
    if (compare === undefined) return { compare: {}, comparesByDefault: true };
    if (typeof compare === "function")
      return { compare: guardWithTimeout(checkerFrom(compare, format)) };
    // The API compares nothing, so it does without the checker.
    return typeof compare === "object" && "checker" in compare
      ? (checkerOf?.(compare.checker) ?? {})
      : { compare };
  }

  function build(): Problem<FormatDataset, Running> {
    checkDefinition(definition);
    const framing = framingOf(definition.datasets);
    const format = new InputFormat((f) => definition.input(f), framing);
    const generator = new DatasetGenerator(format);

    const read = (scanner: Scanner): FormatDataset => {
      try {
        return format.read(scanner, !scanner.isForAnswerOnly);
      } catch (error) {
        // If the range is empty for every input, the format is at fault. `roles` then throws to say so.
        if (error instanceof EmptyRange && !definition.shapes) generator.roles();
        throw error;
      }
    };
    const counts = guardWithTimeout(() => unlessRejected(() => generator.roles().counts) ?? []);
    // Each run has a limit of its own, since a pass may run `input` on a large dataset many times.
    const timedFormat = new InputFormat((f) => withTimeLimit(() => definition.input(f)), framing);
    const workloads: Workload[] = [{ shape: "max" }];
    if (datasetRange(framing).max > 1e6) workloads.push({ shape: "mixed", megabytes: 20 });

    const inputs: ProblemBase<FormatDataset> = {
      name,
      title: definition.title,
      framing,
      limits: definition.limits,
      ...comparisonOf(definition, format),
      withTimeLimit: (work, seconds) => guard(() => withTimeLimit(work, seconds))(),
      read: guard(read),
      write: ({ text }) => text,
      size: {
        what: "what each count is to be, as far as its bounds allow",
        contest: ANY_NUMBER,
        limit: ANY_NUMBER,
      },
      shapes: shapesOf(definition, format, generator).map((shape) => ({
        ...shape,
        make: guardWithTimeout(shape.make),
      })),
      totals: ({ totals = NO_TOTALS }) => totals,
      hasTotals: guardWithTimeout(() =>
        Boolean(unlessRejected(() => generator.roles().totals.size)),
      ),
      mutate: guardWithTimeout((dataset, random) => generator.mutate(dataset, random)),
      nudge: guardWithTimeout(nudgerOf(format, counts)),
      addSamples: (datasets) => generator.addSamples(datasets),
      shortfall: (dataset) => generator.shortfall(dataset),
      bounds: guard((dataset) => generator.bounds(dataset)),
      structures: guard((dataset) => structuresIn(format.describe(dataset))),
      workloads,
      shrinkPasses: shrinkPassesOf(timedFormat, counts, (work) => guard(work)()),
      weight: guard((dataset) => weightOf(format, dataset)),
    };

    if (definition.solution !== undefined) {
      if (!solutionOf)
        throw new DefinitionError(
          "a problem with a solution runs only through the stackgrid command",
        );
      return { ...inputs, ...solutionOf(definition.solution) };
    }
    if (definition.answer === undefined) {
      const missing = `${name} has no right answers to give: its file has neither solution nor answer`;
      return {
        ...inputs,
        hasNoReference: true,
        solution: () => Promise.reject(new ProblemError(missing)),
      };
    }
    const { start, step, answer, scene } = stateMachineOf(definition, format);
    return {
      ...inputs,
      start: guard(start),
      step: guard(step),
      answer: guard(answer),
      scene: scene && guard(scene),
    };
  }
  return guard(build)();
}

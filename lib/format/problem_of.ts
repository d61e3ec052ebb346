import { ProblemError } from "../machine/errors.ts";
import { ANY_NUMBER, datasetRange } from "../machine/input_builder.ts";
import type {
  Comparison,
  Delegate,
  Inputs,
  Problem,
  TextComparison,
  Shape,
  Total,
  Workload,
} from "../machine/problem.ts";
import { InputError } from "../text/input_error.ts";
import type { Scanner } from "../text/scanner.ts";
import { escaped, excerpt } from "../text/visible.ts";
import { checkDefinition, framingOf } from "./check_definition.ts";
import type { Definition } from "./definition.ts";
import { DefinitionError, refuseValue, Rejected } from "./errors.ts";
import { DatasetGenerator, ownShape } from "./generate/shapes.ts";
import { type FormatDataset, InputFormat, unlessRejected } from "./input_format.ts";
import { EmptyRange } from "./read/reader.ts";
import { simplerDatasets, weighed } from "./shrink/passes.ts";
import { type Running, stateMachineOf } from "./state_machine.ts";

/** What a definition needs from outside, since nothing here can see a file or a clock. */
export interface Setting {
  name: string;
  /** Turns whatever went wrong in the user's code into one message with its place. */
  blame?: (error: unknown) => Error;
  /** Stops work that never ends. */
  watch?: <T>(work: () => T) => T;
  /** Ties `solution` to a program. */
  solutionOf?: (path: string) => Delegate["solution"];
}

const NO_TOTALS = new Map<string, Total>();

function compareOf({ compare = "loose" }: Definition, format: InputFormat): Comparison {
  if (typeof compare === "object" && "checker" in compare)
    throw new DefinitionError("a checker program cannot be run here", "checker");
  if (typeof compare !== "function") return compare;
  return (output, expected, datasets) => {
    const values = datasets.map((dataset) => format.valueFor(dataset as FormatDataset));
    const result: unknown = compare(output, expected, values);
    if (result === true) return true;
    if (result !== false && typeof result !== "string")
      refuseValue("the result of compare", "true, or the reason why not", result, "compare");
    return escaped(result || "compare refuses it");
  };
}

/** A comparison that fails has most likely met an output that its writer did not expect. */
function withOutputsInErrors(compare: Exclude<Comparison, TextComparison>): Comparison {
  return (output, expected, datasets) => {
    try {
      return compare(output, expected, datasets);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const input = datasets.map((dataset) => (dataset as FormatDataset).text).join("");
      const parts = Object.entries({
        "The input": input,
        "The expected output": expected,
        "The output that compare was given": output,
      });
      const shown = parts.flatMap(([title, text]) => [
        `${title}:`,
        ...excerpt(text, 5, 76).map((line) => `  ${line}`),
      ]);
      throw new ProblemError([error.message, ...shown].join("\n"));
    }
  };
}

function shapesOf(
  definition: Definition,
  format: InputFormat,
  generator: DatasetGenerator,
): Shape<FormatDataset>[] {
  const own = Object.entries(definition.shapes ?? {}).map(([name, write]) =>
    ownShape(format, name, write),
  );
  const derived = generator
    .shapes()
    .filter(({ name }) => !own.some((shape) => shape.name === name));
  const orOwn = (shape: Shape<FormatDataset>): Shape<FormatDataset> => ({
    ...shape,
    make(random, size, sharing) {
      try {
        return shape.make(random, size, sharing);
      } catch (error) {
        if (!(error instanceof Rejected) || own.length === 0) throw error;
        return random.pick(own).make(random, size, sharing);
      }
    },
  });
  // The user's come before the large ones, which a slow program may not get past.
  return derived.map(orOwn).toSpliced(2, 0, ...own);
}

function plainBlame(error: unknown): Error {
  const isOurs = error instanceof DefinitionError || error instanceof Rejected;
  return isOurs ? new ProblemError(error.message) : (error as Error);
}

/** The same function, but that what the user's code throws becomes one message with its place. */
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
  { name, blame = plainBlame, watch = (work) => work(), solutionOf }: Setting,
): Problem {
  const guard = guardOf(blame);
  const guardWithTimeout: Guard = (work) => guard((...args) => watch(() => work(...args)));

  function build(): Problem<FormatDataset, Running> {
    checkDefinition(definition);
    const framing = framingOf(definition.datasets);
    const format = new InputFormat((f) => definition.input(f), framing);
    const generator = new DatasetGenerator(format);
    const compare = compareOf(definition, format);

    const read = (scanner: Scanner): FormatDataset => {
      try {
        return format.read(scanner, !scanner.isForAnswerOnly || definition.solution !== undefined);
      } catch (error) {
        // If no input at all gets past that range, the format is wrong, and drawing says so.
        if (error instanceof EmptyRange && !definition.shapes) generator.counts();
        throw error;
      }
    };
    function* simpler(dataset: FormatDataset): Generator<FormatDataset, void> {
      const counts = guard(unlessRejected)(() => generator.counts()) ?? [];
      const candidates = simplerDatasets(format, dataset, counts);
      const next = guard(() => candidates.next());
      for (let each = next(); !each.done; each = next()) yield each.value;
    }
    const workloads: Workload[] = [{ shape: "max" }];
    if (datasetRange(framing).max > 1e6) workloads.push({ shape: "mixed", megabytes: 20 });

    const inputs: Inputs<FormatDataset> = {
      name,
      title: definition.title,
      framing,
      compare:
        typeof compare === "function" ? withOutputsInErrors(guardWithTimeout(compare)) : compare,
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
      hasTotals: guardWithTimeout(() => generator.hasTotals()),
      workloads,
      simpler,
      resumesSimpler: true,
      weight: guard((dataset) => weighed(format, dataset)),
    };

    if (definition.solution !== undefined) {
      if (!solutionOf)
        throw new DefinitionError(
          "a problem with a solution runs only through the stackgrid command",
        );
      return { ...inputs, solution: solutionOf(definition.solution) };
    }
    if (definition.answer === undefined)
      throw new DefinitionError(
        "neither solution nor answer is given; one of them has to give the right output",
        "defineProblem",
      );
    const { start, step, answer, scene } = stateMachineOf(definition, format);
    return {
      ...inputs,
      start: guard(start),
      step: guard(step),
      answer: guard(answer),
      scene: scene && guard(scene),
      watch: (work) => guardWithTimeout(work)(),
    };
  }
  return guard(build)();
}

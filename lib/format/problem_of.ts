import { ProblemError } from "../machine/errors.ts";
import { datasetRange } from "../machine/input_builder.ts";
import type { Comparison, Delegate, Problem, Rule, Shape } from "../machine/problem.ts";
import { InputError } from "../text/input_error.ts";
import type { Scanner } from "../text/scanner.ts";
import { escaped, excerpt } from "../text/visible.ts";
import { checkDefinition, framingOf } from "./check_definition.ts";
import type { Definition } from "./definition.ts";
import { DefinitionError, misuse } from "./errors.ts";
import { Drawer, ownShape, Undrawable } from "./generate/shapes.ts";
import { InputFormat, type Written } from "./input_format.ts";
import { EmptyRange } from "./read/reader.ts";
import { simplerDatasets, weighed } from "./shrink/passes.ts";
import { rulesOf, type Running } from "./state_machine.ts";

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

const ANY_SIZE = { min: 0, max: 1_000_000_000 };

function compareOf({ compare = "loose" }: Definition, format: InputFormat): Comparison {
  if (typeof compare === "object" && "checker" in compare)
    throw new DefinitionError("a checker program cannot be run here", "checker");
  if (typeof compare !== "function") return compare;
  return (output, expected, datasets) => {
    const values = datasets.map((dataset) => format.valueFor(dataset as Written));
    const result: unknown = compare(output, expected, values);
    if (result === true) return true;
    if (result !== false && typeof result !== "string")
      misuse("the result of compare", "true, or the reason why not", result, "compare");
    return escaped(result || "compare refuses it");
  };
}

/** A comparison that fails has most likely met an output that its writer did not expect. */
function showingWhat(compare: Exclude<Comparison, Rule>): Comparison {
  return (output, expected, datasets) => {
    try {
      return compare(output, expected, datasets);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const input = datasets.map((dataset) => (dataset as Written).text).join("");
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

/** What the format alone can draw, or else why it cannot. */
function tried<T>(draw: () => T): T | Undrawable {
  try {
    return draw();
  } catch (error) {
    if (error instanceof Undrawable) return error;
    throw error;
  }
}

function shapesOf(definition: Definition, format: InputFormat, drawer: Drawer): Shape<Written>[] {
  const own = Object.entries(definition.shapes ?? {}).map(([name, write]) =>
    ownShape(format, name, write),
  );
  const derived = drawer.shapes().filter(({ name }) => !own.some((shape) => shape.name === name));
  const orOwn = (shape: Shape<Written>): Shape<Written> => ({
    ...shape,
    make(random, size) {
      const dataset = tried(() => shape.make(random, size));
      if (!(dataset instanceof Undrawable)) return dataset;
      if (own.length === 0) throw dataset;
      return random.pick(own).make(random, size);
    },
  });
  // The user's come before the large ones, which a slow program may not get past.
  return derived.map(orOwn).toSpliced(2, 0, ...own);
}

function plainBlame(error: unknown): Error {
  const isOurs = error instanceof DefinitionError || error instanceof Undrawable;
  return isOurs ? new ProblemError(error.message) : (error as Error);
}

/** Makes a definition the same kind of Problem as a hand-tuned one. */
export function problemOf(
  definition: unknown,
  { name, blame = plainBlame, watch = (work) => work(), solutionOf }: Setting,
): Problem {
  const rethrow = (error: unknown): never => {
    throw error instanceof InputError || error instanceof ProblemError ? error : blame(error);
  };
  const blaming =
    <Args extends unknown[], T>(work: (...args: Args) => T) =>
    (...args: Args): T => {
      try {
        return work(...args);
      } catch (error) {
        return rethrow(error);
      }
    };
  const watching = <Args extends unknown[], T>(
    work: (...args: Args) => T,
  ): ((...args: Args) => T) => blaming((...args: Args) => watch(() => work(...args)));

  return blaming((): Problem<Written, Running> => {
    checkDefinition(definition);
    const framing = framingOf(definition.datasets);
    const format = new InputFormat((f) => definition.input(f), framing);
    const drawer = new Drawer(format);
    const compare = compareOf(definition, format);

    const read = (scanner: Scanner): Written => {
      try {
        return format.read(scanner, !scanner.isForAnswerOnly || definition.solution !== undefined);
      } catch (error) {
        // If no input at all gets past that range, it is the format that is wrong.
        const counts = error instanceof EmptyRange ? tried(() => drawer.counts()) : undefined;
        return rethrow(counts instanceof Undrawable && !definition.shapes ? counts : error);
      }
    };
    function* simpler(dataset: Written): Generator<Written, void> {
      try {
        const counts = tried(() => drawer.counts());
        yield* simplerDatasets(format, dataset, counts instanceof Undrawable ? [] : counts);
      } catch (error) {
        rethrow(error);
      }
    }
    const common = {
      ...{ name, title: definition.title, framing, read, simpler, resumesSimpler: true },
      write: ({ text }: Written) => text,
      weight: blaming((dataset: Written) => weighed(format, dataset)),
      compare: typeof compare === "function" ? showingWhat(watching(compare)) : compare,
      size: {
        what: "what each count is to be, as far as its bounds allow",
        contest: ANY_SIZE,
        limit: ANY_SIZE,
      },
      shapes: shapesOf(definition, format, drawer).map((shape) => ({
        ...shape,
        make: watching(shape.make),
      })),
      workloads: [
        { shape: "max" },
        ...(datasetRange(framing).max > 1e6 ? [{ shape: "mixed", megabytes: 20 }] : []),
      ],
    };

    if (definition.solution !== undefined) {
      if (!solutionOf)
        throw new DefinitionError(
          "a problem with a solution runs only through the stackgrid command",
        );
      return { ...common, solution: solutionOf(definition.solution) };
    }
    if (definition.answer === undefined)
      throw new DefinitionError(
        "neither solution nor answer is given; one of them has to give the right output",
        "defineProblem",
      );
    const { start, step, answer, scene } = rulesOf(definition, format);
    return {
      ...common,
      ...{
        start: blaming(start),
        step: blaming(step),
        answer: blaming(answer),
        scene: scene && blaming(scene),
      },
      watch: <T>(work: () => T) => watching(work)(),
    };
  })();
}

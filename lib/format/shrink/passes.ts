// The shrink passes that follow from a format alone.
import type { ProblemBase } from "../../machine/problem.ts";
import { type ShrinkPass, SKIPPED, using } from "../../machine/shrink_pass.ts";
import type { Bound, Range } from "../../text/bound.ts";
import { InputError } from "../../text/input_error.ts";
import type { Format } from "../definition.ts";
import { type FormatDataset, InputFormat, scannerOf } from "../input_format.ts";
import { contractEdges, removeVertices } from "./graph_passes.ts";
import { deleteSpans, keepMiddle, keepStart, mergeItems, redistribute } from "./list_passes.ts";
import { ParsedDataset, type Step } from "./parsed_dataset.ts";
import { type Edit, replay } from "./replayer.ts";
import {
  clearCharacters,
  lowerTogether,
  minimizeDuplicates,
  minimizeEach,
  replaceCharacters,
  sortPermutations,
} from "./value_passes.ts";

/** In the order to try them: what makes a dataset shorter, and then what makes its values simpler. */
const PASSES: Record<string, (dataset: ParsedDataset) => Iterable<Step>> = {
  "contract edges": contractEdges,
  "remove vertices": removeVertices,
  "keep the start": keepStart,
  "keep the middle": keepMiddle,
  "delete spans": deleteSpans,
  redistribute,
  "lower together": lowerTogether,
  "minimize duplicates": minimizeDuplicates,
  "minimize each": minimizeEach,
  "clear characters": clearCharacters,
  "replace characters": replaceCharacters,
  "sort permutations": sortPermutations,
  "merge items": mergeItems,
};

/** `guard` runs whatever calls the format's `input` function. */
export function shrinkPassesOf(
  format: InputFormat,
  knownCounts: () => Iterable<string>,
  guard = <T>(work: () => T): T => work(),
): ShrinkPass<FormatDataset>[] {
  // Pass after pass asks about the same dataset. Only the last is kept, since a tree is large.
  let last: { text: string; parsed: ParsedDataset } | undefined;
  function parse(dataset: FormatDataset): ParsedDataset {
    if (last?.text === dataset.text) return last.parsed;
    last = undefined;
    const parsed = guard(() => new ParsedDataset(format, dataset, knownCounts()));
    last = { text: dataset.text, parsed };
    return parsed;
  }
  return Object.entries(PASSES).map(([name, pass]) => ({
    name,
    *steps(dataset) {
      const parsed = parse(dataset);
      // An invalid edit gives the dataset itself, which the loop skips after a look at the clock.
      const apply = (edit: Edit): FormatDataset =>
        guard(() => replay(format, parsed.tree, edit)) ?? dataset;
      for (const step of pass(parsed)) yield step === SKIPPED ? SKIPPED : using(step, apply);
    },
  }));
}

/** `f.int` for a number with a declared bound. */
export type Bounded = (name: string, bound: Bound) => number;

/** From the narrowest. A dataset shrinks within the first that it is in, so it gets no more extreme. */
const RANGES: ((bound: Bound) => Range)[] = [
  ({ contest }) => contest,
  ({ contest, limit }) => ({ min: contest.min, max: limit.max }),
  ({ limit }) => limit,
];

function describes(format: InputFormat, text: string): boolean {
  try {
    format.valueFor({ text });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * The same passes for a problem that has its own `read` and `write`. `input` describes what those
 * take, and `counts` names the numbers that are to be cut as counts are, though they count no items.
 */
export function derivePasses<Dataset>(
  { read, write }: Required<Pick<ProblemBase<Dataset>, "read" | "write">>,
  input: (f: Format, bounded: Bounded) => unknown,
  counts: string[] = [],
): ShrinkPass<Dataset>[] {
  const formats = RANGES.map(
    (rangeOf) =>
      new InputFormat(
        (f) => input(f, (name, bound) => f.int(name, rangeOf(bound).min, rangeOf(bound).max)),
        { kind: "single" },
      ),
  );
  const passes = formats.map((format) => shrinkPassesOf(format, () => counts));
  return Object.keys(PASSES).map((name, index) => ({
    name,
    *steps(dataset) {
      const text = write(dataset);
      const { steps } = passes[formats.findIndex((format) => describes(format, text))][index];
      for (const step of steps({ text }))
        yield step === SKIPPED ? SKIPPED : using(step, (smaller) => read(scannerOf(smaller.text)));
    },
  }));
}

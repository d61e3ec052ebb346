// Counts need no declaring: a number is one if lowering it shortens the dataset.
import { isOutOfTime } from "../errors.ts";
import type { InputFormat } from "../input_format.ts";
import { type List, type NumberToken, type Part, partsIn, type Token } from "../read/parse_tree.ts";
import { type Passed, Replayer } from "./replayer.ts";

/** What lowering a count by one takes out of a parse tree. */
export interface Effect {
  /** How many positions there are to cut from. */
  length: number;
  lists: List[];
  loops: Passed[];
}

/** Each name costs a replay, and a format may make up a name for every item. */
export const MOST_NAMES = 30;

/** Replays the tree with a number lower, or a string shorter, by so much. */
export function replayLowered(
  format: InputFormat,
  tree: Part[],
  lowered: Token,
  by: number,
): { replayer: Replayer; isValid: boolean } {
  const value = lowered.kind === "chars" ? lowered.value.slice(by) : Number(lowered.value) - by;
  const replayer = new Replayer(tree, {
    valueFor: (token) => (token === lowered ? value : undefined),
    cut: { from: Infinity, count: by, shifts: false },
  });
  try {
    format.input(replayer.f);
    replayer.leave();
    return { replayer, isValid: true };
  } catch (error) {
    // This replay only probes, so an error is put down to the edit. A real fault shows in reading.
    if (isOutOfTime(error)) throw error;
    return { replayer, isValid: false };
  }
}

export function effectOf(
  format: InputFormat,
  tree: Part[],
  count: NumberToken,
): Effect | undefined {
  const { longestCut, cutLists, passed } = replayLowered(format, tree, count, 1).replayer;
  if (longestCut === 0 && passed.length === 0) return undefined;
  return { length: longestCut || Number(count.value), lists: cutLists, loops: passed };
}

/** The names of the counts that a parse tree shows. The largest token of each name is tried. */
export function countsIn(
  format: InputFormat,
  tree: Part[],
  known = new Set<string>(),
  parts = partsIn(tree),
): string[] {
  const largest = new Map<string, NumberToken>();
  for (const part of parts) {
    if (part.kind !== "number" || typeof part.value !== "number") continue;
    if (part.value > part.min && part.value > (largest.get(part.name)?.value ?? 0))
      largest.set(part.name, part);
  }
  const tokens = [...largest.values()].slice(0, MOST_NAMES);
  return tokens
    .filter((token) => known.has(token.name) || effectOf(format, tree, token))
    .map(({ name }) => name);
}

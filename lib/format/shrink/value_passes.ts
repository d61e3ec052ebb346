// The passes that keep a dataset's length and make its values simpler.
import { groupedBy } from "../../machine/collections.ts";
import { lazily, SKIPPED } from "../../machine/shrink_pass.ts";
import { simplest, symbolsOf, type Whole } from "../fields.ts";
import { type List, type NumberToken, orderOf, type Part, type Token } from "../read/parse_tree.ts";
import { EXACT_BITS, numbersBelow } from "./binary_search.ts";
import { type ParsedDataset, pieceSteps, setValues, type Step } from "./parsed_dataset.ts";
import type { Edit } from "./replayer.ts";
import { lastPlaceOf } from "./weight.ts";

/** With more tokens than this, values change only in bulk, since one by one each costs runs. */
const MOST_SINGLES = 150;

function groupsOf<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  return [...groupedBy(items, keyOf).values()];
}

/** The steps for each of the first groups. A format may make up a name for every item. */
function* stepsForEach<T>(
  groups: T[],
  stepsFor: (group: T) => Iterable<Step>,
): Generator<Step, void, void> {
  for (const group of groups.slice(0, MOST_SINGLES)) yield* stepsFor(group);
  if (groups.length > MOST_SINGLES) yield SKIPPED;
}

function distanceOf({ min, max, value }: NumberToken): bigint {
  const distance = BigInt(value) - BigInt(simplest(min, max));
  return distance < 0n ? -distance : distance;
}

/** The numbers and words that are not yet the simplest of their range. */
function reducible(dataset: ParsedDataset): NumberToken[] {
  return dataset.values().filter(({ min, max, value }) => value !== simplest(min, max));
}

/** Puts each token at a new distance from its simplest value, on the same side. */
function setDistances(tokens: NumberToken[], distance: (token: NumberToken) => bigint): Edit {
  const chosen = new Set<Token>(tokens);
  return {
    valueFor(token) {
      if (token.kind === "chars" || !chosen.has(token)) return undefined;
      const zero = BigInt(simplest(token.min, token.max));
      return token.value < zero ? zero - distance(token) : zero + distance(token);
    },
  };
}

function* stepsTogether(tokens: NumberToken[]): Generator<Step, void, void> {
  if (tokens.length < 2) return;
  yield lazily(() => [setDistances(tokens, () => 0n)]);
  yield lazily(() => {
    const values = [...new Set(tokens.map(({ value }) => value))].sort((a, b) => (a < b ? -1 : 1));
    const ranks = new Map(values.map((value, rank) => [value, rank]));
    return [
      setDistances(tokens, ({ value, unit }) => BigInt(ranks.get(value) ?? 0) * BigInt(unit)),
    ];
  });
  yield lazily(() => {
    const least = tokens.map(distanceOf).reduce((a, b) => (a < b ? a : b));
    return [setDistances(tokens, (token) => distanceOf(token) - least)];
  });
  yield lazily(() => {
    if (tokens.every((token) => distanceOf(token) <= 7 * token.unit)) return [];
    return [1000n, 10n, 2n].map((by) => setDistances(tokens, (token) => distanceOf(token) / by));
  });
}

/**
 * Hypothesis's "lower together": all numbers, or one field's, keep their order, differences or ratios.
 * For a bug that needs a descent, `3 / 700 90 5` becomes `3 / 3 2 1`.
 */
export function* lowerTogether(dataset: ParsedDataset): Generator<Step, void, void> {
  const values = dataset.values();
  const fields = groupsOf(values, ({ name }) => name);
  if (fields.length > 1) yield* stepsTogether(values);
  yield* stepsForEach(fields, stepsTogether);
}

/** Binary search for one value, which all the tokens take. */
function* minimize(tokens: NumberToken[]): Step {
  const [first] = tokens;
  const zero = BigInt(simplest(first.min, first.max));
  const setAll = (value: Whole): Edit => setValues(tokens.map((token) => [token, value]));
  const place = lastPlaceOf(first.value, first.unit);
  // A decimal loses places first, since 1.5 reads better than 0.0058.
  for (let coarse = first.unit; coarse > place; coarse /= 10)
    for (const round of [Math.floor, Math.ceil])
      yield setAll(round(Number(first.value) / coarse) * coarse);
  const steps = distanceOf(first) / BigInt(place);
  for (const left of numbersBelow(steps)) {
    const fall = (steps - left) * BigInt(place);
    yield setAll(BigInt(first.value) + (first.value < zero ? fall : -fall));
  }
  if (first.value < 0) yield setAll(-first.value);
}

/**
 * Hypothesis's "minimize duplicated". For a bug that needs equal numbers, `2 / 83 83` becomes `2 /
 * 1 1`.
 */
export function* minimizeDuplicates(dataset: ParsedDataset): Generator<Step, void, void> {
  const tokens = reducible(dataset);
  if (tokens.length > MOST_SINGLES) return yield SKIPPED;
  for (const equals of groupsOf(tokens, ({ value }) => value))
    if (equals.length > 1) yield minimize(equals);
}

/** Binary search on each number. For a bug that needs more than 40, `977` becomes `41`. */
export function* minimizeEach(dataset: ParsedDataset): Generator<Step, void, void> {
  const tokens = reducible(dataset);
  if (tokens.length > MOST_SINGLES) return yield SKIPPED;
  for (const token of tokens) yield minimize([token]);
  if (tokens.some((token) => distanceOf(token) >> BigInt(EXACT_BITS) > 0n)) yield SKIPPED;
}

/** The strings of one field, as one long string, so that a grid is cleared by halves. */
interface JoinedStrings {
  text: string;
  symbols: string;
  /** The characters of a grid that have to stay. */
  once: string;
  setText: (text: string) => Edit;
}

function joinStrings({ parts }: ParsedDataset): JoinedStrings[] {
  const strings = parts.filter((part) => part.kind === "chars");
  return groupsOf(strings, ({ name }) => name).map((tokens) => ({
    text: tokens.map(({ value }) => value).join(""),
    symbols: symbolsOf(tokens[0].alphabet),
    once: tokens[0].once ?? "",
    setText(text) {
      let at = 0;
      return setValues(tokens.map((token) => [token, text.slice(at, (at += token.value.length))]));
    },
  }));
}

/** Delta debugging of characters. For a bug that needs the last wall, `#S#.#` becomes `.S..#`. */
export function clearCharacters(dataset: ParsedDataset): Iterable<Step> {
  return stepsForEach(joinStrings(dataset), ({ text, symbols, once, setText }) => {
    const clear = (symbol: string): string => (once.includes(symbol) ? symbol : symbols[0]);
    const unclear = Array.from(text).flatMap((symbol, at) => (symbol === clear(symbol) ? [] : at));
    return pieceSteps(unclear.length, (from, count) => {
      const start = unclear[from];
      const end = unclear[from + count - 1] + 1;
      const cleared = Array.from(text.slice(start, end), clear).join("");
      return [setText(text.slice(0, start) + cleared + text.slice(end))];
    });
  });
}

/**
 * "Minimize duplicated" for characters: every copy of one becomes the alphabet's first or second.
 * For a bug that needs a palindrome, `xyx` becomes `aya`.
 */
export function replaceCharacters(dataset: ParsedDataset): Iterable<Step> {
  return stepsForEach(joinStrings(dataset), ({ text, symbols, setText }) =>
    Array.from(new Set(text), (symbol) => {
      const earlier = symbols.slice(0, Math.min(2, symbols.indexOf(symbol)));
      return lazily(() => Array.from(earlier, (other) => setText(text.split(symbol).join(other))));
    }),
  );
}

/**
 * Hypothesis's "reorder": sorts a permutation, at once or by swaps.
 * For a bug that needs a descent, `3 1 2` becomes `2 1 3`.
 */
export function sortPermutations({ parts }: ParsedDataset): Iterable<Step> {
  const lists = parts.filter((part): part is List => part.kind === "permutation");
  return stepsForEach(lists, function* (list): Generator<Step, void, void> {
    const { items } = list;
    const setItems = (edited: Part[][]): Edit[] => [{ items: new Map([[list, edited]]) }];
    yield setItems([]);
    if (items.length > MOST_SINGLES) return yield SKIPPED;
    for (const [index, value] of orderOf(items).entries()) {
      if (value !== index + 1)
        yield lazily(() =>
          setItems(items.with(index, items[value - 1]).with(value - 1, items[index])),
        );
    }
  });
}

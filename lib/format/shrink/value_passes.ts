// The moves that keep a record's length and make its values simpler.
import { groupedBy } from "../../machine/lists.ts";
import { simplest, symbolsOf, type Whole } from "../fields.ts";
import {
  type CharsToken,
  grainOf,
  type List,
  type NumberToken,
  orderOf,
  type Part,
  type Token,
} from "../read/parse_tree.ts";
import { type Move, pieces, smaller } from "./binary_search.ts";
import type { Edit } from "./replayer.ts";

/** With more tokens than this, values change only in bulk, since one by one each costs runs. */
const MOST_SINGLES = 150;

function distanceOf({ min, max, value }: NumberToken): bigint {
  const distance = BigInt(value) - BigInt(simplest(min, max));
  return distance < 0n ? -distance : distance;
}

/** Puts each token at a new distance from its simplest value, on the same side. */
function moving(tokens: NumberToken[], distance: (token: NumberToken) => bigint): Edit {
  const chosen = new Set<Token>(tokens);
  return {
    valueFor(token) {
      if (token.kind === "chars" || !chosen.has(token)) return undefined;
      const zero = BigInt(simplest(token.min, token.max));
      return token.value < zero ? zero - distance(token) : zero + distance(token);
    },
  };
}

function setting(values: Map<Token, Token["value"]>): Edit {
  return { valueFor: (token) => values.get(token) };
}

/** Keeps the order of the values, or their differences, or their ratios. */
function* together(tokens: NumberToken[]): Generator<Move, void> {
  if (tokens.length < 2) return;
  yield () => [moving(tokens, () => 0n)];
  yield () => {
    const values = [...new Set(tokens.map(({ value }) => value))].sort((a, b) => (a < b ? -1 : 1));
    const ranks = new Map(values.map((value, rank) => [value, BigInt(rank)]));
    return [moving(tokens, ({ value, unit }) => (ranks.get(value) ?? 0n) * BigInt(unit))];
  };
  yield () => {
    const least = tokens.map(distanceOf).reduce((a, b) => (a < b ? a : b));
    return [moving(tokens, (token) => distanceOf(token) - least)];
  };
  if (tokens.some((token) => distanceOf(token) > 7 * token.unit))
    yield () => [1000n, 10n, 2n].map((by) => moving(tokens, (token) => distanceOf(token) / by));
}

function* single(tokens: NumberToken[]): Generator<Edit, void> {
  const [first] = tokens;
  const zero = BigInt(simplest(first.min, first.max));
  const becoming = (value: Whole): Edit => setting(new Map(tokens.map((token) => [token, value])));
  const grain = grainOf(first);
  // A decimal loses places first, since 1.5 reads better than 0.0058.
  for (let coarse = first.unit; coarse > grain; coarse /= 10)
    for (const round of [Math.floor, Math.ceil])
      yield becoming(round(Number(first.value) / coarse) * coarse);
  const steps = distanceOf(first) / BigInt(grain);
  for (const left of smaller(steps)) {
    const fall = (steps - left) * BigInt(grain);
    yield becoming(BigInt(first.value) + (first.value < zero ? fall : -fall));
  }
  if (first.value < 0) yield becoming(-first.value);
}

function grouping<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  return [...groupedBy(items, keyOf).values()];
}

function* plainerNumbers(all: NumberToken[]): Generator<Move, void> {
  const fields = grouping(all, ({ name }) => name);
  if (fields.length > 1) yield* together(all);
  for (const field of fields.slice(0, MOST_SINGLES)) yield* together(field);
  const tokens = all.filter((token) => distanceOf(token) > 0n);
  if (tokens.length > 6) {
    for (const [from, count] of pieces(tokens.length))
      if (count > 2) yield () => [moving(tokens.slice(from, from + count), () => 0n)];
  }
  if (tokens.length > MOST_SINGLES) return;
  // Equal values may have to stay equal.
  for (const equals of grouping(tokens, ({ value }) => value))
    if (equals.length > 1) yield () => single(equals);
  for (const token of tokens) yield () => single([token]);
}

/** The strings of one field count as one long string, so that a grid is cleared by halves. */
function* plainerStrings(tokens: CharsToken[]): Generator<Move, void> {
  const symbols = symbolsOf(tokens[0].alphabet);
  const whole = tokens.map(({ value }) => value).join("");
  const becoming = (text: string): Edit => {
    let at = 0;
    return setting(
      new Map(tokens.map((token) => [token, text.slice(at, (at += token.value.length))])),
    );
  };
  const odd = Array.from(whole).flatMap((symbol, at) => (symbol === symbols[0] ? [] : at));
  for (const [from, count] of pieces(odd.length)) {
    const [start, end] = [odd[from], odd[from + count - 1] + 1];
    yield () => [
      becoming(whole.slice(0, start) + symbols[0].repeat(end - start) + whole.slice(end)),
    ];
  }
  // Every copy of a symbol becomes the first or the second of the alphabet.
  for (const symbol of new Set(whole))
    yield () =>
      Array.from(symbols.slice(0, Math.min(2, symbols.indexOf(symbol))), (plain) =>
        becoming(whole.split(symbol).join(plain)),
      );
}

function* plainerOrder(list: List): Generator<Move, void> {
  const order = orderOf(list);
  const becoming = (items: Part[][]): Edit[] => [{ items: new Map([[list, items]]) }];
  yield () => becoming([]);
  if (order.length > MOST_SINGLES) return;
  for (const [index, value] of order.entries()) {
    if (value !== index + 1)
      yield () =>
        becoming(list.items.with(index, list.items[value - 1]).with(value - 1, list.items[index]));
  }
}

export function* plainerValues(all: Part[], counts: Set<string>): Generator<Move, void> {
  const isValue = (part: Part): part is NumberToken =>
    part.kind === "word" || (part.kind === "number" && !counts.has(part.name));
  yield* plainerNumbers(all.filter(isValue));
  const strings = all.filter((part) => part.kind === "chars");
  for (const field of grouping(strings, ({ name }) => name).slice(0, MOST_SINGLES))
    yield* plainerStrings(field);
  const orders = all.filter((part): part is List => part.kind === "permutation");
  for (const list of orders.slice(0, MOST_SINGLES)) yield* plainerOrder(list);
}

import { times } from "../../machine/lists.ts";
import type { Random } from "../../machine/random.ts";
import { TOKEN_LIMIT } from "../../text/window.ts";
import { type Characters, clamped, type Graph, type GridField } from "../fields.ts";
import type { Items } from "../interpreter.ts";
import { compareItems } from "../items.ts";
import {
  type CharsToken,
  isList,
  LIST,
  type List,
  type NumberToken,
  type Part,
  type Token,
} from "../read/parse_tree.ts";
import { type DrawOptions, RandomWriter, ROOM } from "./random_writer.ts";

/** Makes `length` items out of a list's or a string's old ones. A gap is drawn afresh. */
export type Arrangement = <T>(items: T[], length: number, random: Random) => (T | undefined)[];

/** Ways to lengthen, of which one is likely to keep a requirement that the old items meet. */
export const GROWTHS: Arrangement[] = [
  // All new.
  () => [],
  // abc → abcabcabc
  (items, length) => times(length, (index) => items[index % items.length]),
  // abc → aaabbbccc
  (items, length) => times(length, (index) => items[Math.floor((index * items.length) / length)]),
  // abc → aaaabcccc, which nests brackets.
  (items, length) => {
    const before = (length - items.length) >> 1;
    return times(length, (index) => items[clamped(index - before, 0, items.length - 1)]);
  },
  // abc → ababababc
  (items, length, random) => {
    const start = random.int(0, items.length - 1);
    const stretch = items.slice(start, start + random.pick([1, 2, 2, random.int(1, items.length)]));
    const added = times(length - items.length, (index) => stretch[index % stretch.length]);
    return items.slice(0, start).concat(added, items.slice(start));
  },
  // abc → abccabacb
  (items, length, random) => times(length, (index) => items[index] ?? random.pick(items)),
];

/** Some of a list: often the whole. */
function anyStretch(length: number, random: Random): [start: number, end: number] {
  if (random.chance(40)) return [0, length];
  const start = random.int(0, length - 1);
  return [start, random.int(start + 1, length)];
}

export const repeatStretch: Arrangement = (items, _, random) => {
  const [start, end] = anyStretch(items.length, random);
  const period = random.pick([1, 1, 2, 3, 10]);
  return items.map((item, index) =>
    index >= start && index < end ? items[start + ((index - start) % period)] : item,
  );
};

/** Sorts characters, or items by their field of this name. */
export function sortStretch(name: string): Arrangement {
  const keyOf = (item: unknown): unknown =>
    typeof item === "string"
      ? item
      : ((item as Token[]).find((token) => token.name === name)?.value ?? 0);
  return (items, _, random) => {
    const [start, end] = anyStretch(items.length, random);
    const stretch = items.slice(start, end).sort((a, b) => compareItems(keyOf(a), keyOf(b)));
    if (random.chance(50)) stretch.reverse();
    return items.slice(0, start).concat(stretch, items.slice(end));
  };
}

/** A change to a dataset. What it does not name stays as it is, as far as the bounds allow. */
export interface Mutation {
  /** Gives a higher value for a number, or for the length of a string or of an "until" list. */
  raise?: (name: string, old: number, isCount: boolean) => number;
  /** How to fill whatever becomes longer. */
  growth: Arrangement;
  /** The field that is drawn afresh, or else rearranged. */
  field?: string;
  rearrangement?: Arrangement;
}

/** Writes a dataset again with a mutation. What the old one lacks, or has refused, is drawn. */
export class MutatingWriter extends RandomWriter {
  /** The first count that is below what it would be in a full dataset. */
  shortCount: { name: string; value: number; full: number } | undefined;

  private readonly mutation: Mutation;
  /** The parts of the old dataset or item, and how far they have been used. */
  private parts: Part[];
  private at = 0;
  /** The names that `parts` lacks, since a plain loop can make it too long to search often. */
  private lacking: Set<string> | undefined;
  private items: (Part[] | undefined)[] = [];

  constructor(random: Random, options: DrawOptions, tree: Part[], mutation: Mutation) {
    super(random, options);
    this.parts = tree;
    this.mutation = mutation;
  }

  protected override number(name: string, min: number, max: number, unit: number): number {
    const token = this.nextToken(name);
    if (!token || token.kind === "chars") return super.number(name, min, max, unit);
    this.work++;
    const old = Number(token.value);
    if (this.isCount(name, min, max)) return this.raiseCount(name, old, min, max);
    return clamped(this.mutation.raise?.(name, old, false) ?? old, min, max);
  }

  protected override bigNumber(name: string, min: bigint, max: bigint): bigint {
    const token = this.nextToken(name);
    if (token?.kind !== "number") return super.bigNumber(name, min, max);
    this.work++;
    const isPushed = this.mutation.raise?.(name, 0, false) === Infinity;
    return isPushed ? max : clamped(BigInt(token.value), min, max);
  }

  protected override wordIndex(name: string, count: number): number {
    const token = this.nextToken(name);
    if (token?.kind !== "word" || token.value >= count) return super.wordIndex(name, count);
    this.work++;
    return Number(token.value);
  }

  protected override string(field: Characters): string {
    const { name, alphabet, min, max } = field;
    const token = this.next(name);
    if (token?.kind !== "chars") return super.string(field);
    const length = this.raiseCount(name, token.value.length, min, Math.min(max, TOKEN_LIMIT), 8);
    const symbols = this.arrange(Array.from(token.value), length, name === this.mutation.field);
    if (symbols.length < length || this.isRedrawn(name))
      return super.string({ ...field, min: length, max: length });
    this.work += length;
    return symbols
      .map((symbol) => (symbol && alphabet.includes(symbol) ? symbol : alphabet[0]))
      .join("");
  }

  protected override order(name: string, n: number): number[] {
    const list = this.next(LIST);
    const isKept = list?.kind === "permutation" && list.items.length === n;
    if (!isKept || this.isRedrawn(name)) return super.order(name, n);
    this.work += n;
    const items = this.arrange(list.items, n, name === this.mutation.field) as NumberToken[][];
    return items.map(([{ value, min }]) => Number(value) - Number(min) + 1);
  }

  protected override untilLength(max: number): number {
    const list = this.peekList();
    return list ? this.raiseCount(LIST, list.items.length, 0, max) : super.untilLength(max);
  }

  protected override pairs(n: number, m: number, graph: Graph): number[][] {
    const items = (this.peekList()?.items ?? []) as NumberToken[][];
    const first = items.at(0)?.at(0);
    const isSameSize = items.length === m && first?.max === n - 1 + graph.base;
    if (!isSameSize || this.isRedrawn(first.name) || this.isRedrawn(items[0][1].name))
      return super.pairs(n, m, graph);
    return items.map(([u, v]) => [u, v].map(({ value }) => Number(value) + 1 - graph.base));
  }

  protected override grid(field: GridField): string[] {
    const rows = (this.peekList()?.items ?? []) as CharsToken[][];
    const isSameSize = rows.length === field.rows && rows[0]?.[0].value.length === field.columns;
    if (!isSameSize || field.name === this.mutation.field) return super.grid(field);
    // The characters that stand once stay where they are.
    return super.grid({ ...field, alphabet: field.alphabet + field.once, once: "" });
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const list = this.next(LIST);
    const old = list && isList(list) ? list.items : [];
    const { field } = this.mutation;
    const hasField = old.some((item) => item.some(({ name }) => name === field));
    const outer = { parts: this.parts, at: this.at, lacking: this.lacking, items: this.items };
    // A list that is too long is refused before its items are arranged.
    this.items = n > ROOM ? [] : this.arrange(old, n, hasField);
    try {
      return super.list(n, items);
    } finally {
      Object.assign(this, outer);
    }
  }

  protected override beginItem(): void {
    super.beginItem();
    this.parts = (this.progress.tries === 0 && this.items[this.progress.index]) || [];
    this.at = 0;
    this.lacking = undefined;
  }

  private raiseCount(name: string, old: number, min: number, max: number, perToken = 1): number {
    const full = this.fullCount(name, min, max, perToken);
    const raised = Math.min(full, this.mutation.raise?.(name, old, true) ?? old);
    const value = clamped(Math.max(old, raised), min, max);
    if (value < full) this.shortCount ??= { name, value, full };
    return value;
  }

  private arrange<T>(items: T[], length: number, hasField: boolean): (T | undefined)[] {
    const { growth, rearrangement } = this.mutation;
    if (items.length === 0) return [];
    if (length > items.length) return growth(items, length, this.random);
    const arranged = hasField && rearrangement ? rearrangement(items, length, this.random) : items;
    return arranged.slice(0, length);
  }

  private isRedrawn(name: string): boolean {
    return name === this.mutation.field && !this.mutation.rearrangement;
  }

  /** The next part of this name. The search goes round, so a longer plain loop repeats itself. */
  private next(name: string): Part | undefined {
    const { parts } = this;
    if (parts.length === 0 || this.lacking?.has(name)) return undefined;
    for (let looked = 0; looked < parts.length; looked++) {
      const part = parts[this.at++ % parts.length];
      if (part.name === name) return part;
    }
    (this.lacking ??= new Set()).add(name);
    return undefined;
  }

  private nextToken(name: string): Token | undefined {
    const part = this.next(name);
    return part && !isList(part) && !this.isRedrawn(name) ? part : undefined;
  }

  private peekList(): List | undefined {
    const { at } = this;
    const part = this.next(LIST);
    this.at = at;
    return part && isList(part) ? part : undefined;
  }
}

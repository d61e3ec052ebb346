// A record is a dataset as a tree of tokens and lists, which is what shrinking edits.
import { type Characters, symbolsOf, type Whole } from "../fields.ts";
import type { Items } from "../interpreter.ts";
import { Reader } from "./reader.ts";

/** A number, a decimal in units of its last place, or the index of a word. */
export interface NumberToken {
  kind: "number" | "word";
  name: string;
  min: Whole;
  max: Whole;
  value: Whole;
  /** What 1 is: more than 1 only for a decimal. */
  unit: number;
}

export interface CharsToken extends Characters {
  kind: "chars";
  value: string;
}

export interface List {
  /** No earlier value says how long an "until" list is. */
  kind: "list" | "until" | "permutation";
  name: typeof LIST;
  items: Part[][];
}

export const LIST = "[]";

export type Token = NumberToken | CharsToken;
export type Part = Token | List;

export function isList(part: Part): part is List {
  return "items" in part;
}

/** Reads text, and keeps its record. */
export class TreeReader extends Reader {
  /** Of the item being read, and in the end of the dataset. */
  parts: Part[] = [];
  private items: Part[][] = [];

  protected override int(name: string, min: number, max: number): number {
    return this.kept("number", name, min, max, super.int(name, min, max));
  }

  protected override bigint(name: string, min: bigint, max: bigint): bigint {
    return this.kept("number", name, min, max, super.bigint(name, min, max));
  }

  protected override decimal(name: string, min: number, max: number, places: number): number {
    return this.kept("number", name, min, max, super.decimal(name, min, max, places), 10 ** places);
  }

  protected override word(name: string, words: readonly string[]): number {
    return this.kept("word", name, 0, words.length - 1, super.word(name, words));
  }

  protected override characters(field: Characters): string {
    const value = super.characters(field);
    this.parts.push({ kind: "chars", ...field, value });
    return value;
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    return this.keptList("list", () => super.list(n, items));
  }

  protected override until<T>(word: string, max: number, items: Items<T>): T[] {
    return this.keptList("until", () => super.until(word, max, items));
  }

  protected override permutation(name: string, n: number, base: number): number[] {
    const values = super.permutation(name, n, base);
    this.parts[this.parts.length - 1].kind = "permutation";
    return values;
  }

  protected override item<T>(index: number, items: Items<T>): T {
    const from = this.parts.length;
    const value = super.item(index, items);
    this.items.push(this.parts.splice(from));
    return value;
  }

  protected override onNothing(read: () => unknown): boolean {
    const { parts, items } = this;
    this.parts = [];
    const reads = super.onNothing(read);
    Object.assign(this, { parts, items });
    return reads;
  }

  private kept<T extends Whole>(
    kind: NumberToken["kind"],
    name: string,
    min: T,
    max: T,
    value: T,
    unit = 1,
  ): T {
    this.parts.push({ kind, name, min, max, value, unit });
    return value;
  }

  private keptList<T>(kind: List["kind"], read: () => T): T {
    const outer = this.items;
    this.items = [];
    const values = read();
    this.parts.push({ kind, name: LIST, items: this.items });
    this.items = outer;
    return values;
  }
}

/** Every token and list in the order of the input. A permutation's numbers only make sense together. */
export function partsIn(record: readonly Part[], all: Part[] = []): Part[] {
  for (const part of record) {
    all.push(part);
    if (isList(part) && part.kind !== "permutation")
      for (const item of part.items) partsIn(item, all);
  }
  return all;
}

export function orderOf({ items }: List): number[] {
  return items.map(([token]) => Number((token as NumberToken).value));
}

/** The last place that a number uses, in its units: 100 for 2.50 with three places. */
export function grainOf({ value, unit }: NumberToken): number {
  let grain = unit;
  while (grain > 1 && Number(value) % grain !== 0) grain /= 10;
  return grain;
}

/** How many tokens and characters there are; their decimal places; how far they are from the simplest. */
export function weightOf(record: readonly Part[]): number[] {
  let [size, places] = [0, 0];
  // Exact, so that shrinking can tell 2⁶³ from 2⁶³ + 1.
  let [small, large] = [0, 0n];
  for (const part of partsIn(record)) {
    if (part.kind === "permutation") {
      size += part.items.length;
      small += orderOf(part).filter((value, index) => value !== index + 1).length;
    } else if (part.kind === "chars") {
      const symbols = symbolsOf(part.alphabet);
      size += part.value.length;
      for (const symbol of part.value) small += symbols.indexOf(symbol);
    } else if (!isList(part)) {
      const distance = part.value < 0 ? -part.value : part.value;
      size++;
      places += Math.round(Math.log10(part.unit / grainOf(part)));
      small += Number(part.value < 0);
      if (distance < 1e8) small += Number(distance);
      else large += BigInt(distance);
    }
  }
  const digits = String(large + BigInt(small));
  return [size, places, digits.length, ...(digits.match(/.{1,15}/g) ?? []).map(Number)];
}

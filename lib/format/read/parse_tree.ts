// A dataset as a tree of tokens and lists, which is what shrinking edits.
import type { Edge } from "../definition.ts";
import type { Characters, Graph, GridField, Whole } from "../fields.ts";
import type { Items } from "../interpreter.ts";
import { Reader } from "./reader.ts";

/** A number, a decimal in units of its last place, or the index of a word. */
export interface NumberToken {
  kind: "number" | "word";
  name: string;
  min: Whole;
  max: Whole;
  value: Whole;
  /** The value that stands for 1: 100 for a decimal of two places, and 1 for a whole number. */
  unit: number;
  /** True for an end of an edge of `f.edges`. */
  isVertex?: boolean;
  /** For a token of `f.oneOf`, the word that its index stands for. */
  word?: string;
}

export interface CharsToken extends Characters {
  kind: "chars";
  value: string;
  /** In a row of a grid: the characters that the grid holds exactly once. */
  once?: string;
}

export interface List {
  /** No earlier value says how long an "until" list is. */
  kind: "list" | "until" | "permutation";
  name: typeof LIST;
  items: Part[][];
  /** The options of `f.edges`, if the items are its edges. */
  graph?: Graph & { vertices: number };
}

export const LIST = "[]";

export type Token = NumberToken | CharsToken;
export type Part = Token | List;

export function isList(part: Part): part is List {
  return "items" in part;
}

/** True for a token that the problem file has named itself. */
export function isField(part: Part): part is Token {
  return !isList(part) && !("isVertex" in part);
}

/** A number's value, or a string's length. */
export function sizeOf({ value }: Token): number {
  return typeof value === "string" ? value.length : Number(value);
}

/**
 * A number that differs from an earlier token only in its value, kept in about half the memory.
 * Spread syntax does not copy its getters.
 */
class RepeatedNumber implements NumberToken {
  readonly value: Whole;
  private readonly earlier: NumberToken;

  constructor(earlier: NumberToken, value: Whole) {
    this.earlier = earlier;
    this.value = value;
  }

  get kind(): NumberToken["kind"] {
    return this.earlier.kind;
  }
  get name(): string {
    return this.earlier.name;
  }
  get min(): Whole {
    return this.earlier.min;
  }
  get max(): Whole {
    return this.earlier.max;
  }
  get unit(): number {
    return this.earlier.unit;
  }
}

/** Reads text, and keeps its parse tree. */
export class TreeReader extends Reader {
  /** The parts read so far. Once the dataset has been read, this is its tree. */
  parts: Part[] = [];
  private items: Part[][] = [];
  /** For each name, the last number that did not repeat the bounds of the one before. */
  private readonly numbers = new Map<string, NumberToken>();

  protected override int(name: string, min: number, max: number): number {
    return this.keep(name, min, max, super.int(name, min, max));
  }

  protected override vertex(name: string, min: number, max: number): number {
    const value = super.int(name, min, max);
    this.parts.push({ kind: "number", name, min, max, value, unit: 1, isVertex: true });
    return value;
  }

  protected override bigint(name: string, min: bigint, max: bigint): bigint {
    return this.keep(name, min, max, super.bigint(name, min, max));
  }

  protected override decimal(name: string, min: number, max: number, places: number): number {
    return this.keep(name, min, max, super.decimal(name, min, max, places), 10 ** places);
  }

  protected override word(name: string, words: readonly string[]): number {
    const value = super.word(name, words);
    const max = words.length - 1;
    this.parts.push({ kind: "word", name, min: 0, max, value, unit: 1, word: words[value] });
    return value;
  }

  protected override characters(field: Characters): string {
    const value = super.characters(field);
    this.parts.push({ kind: "chars", ...field, value });
    return value;
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    return this.keepList("list", () => super.list(n, items));
  }

  protected override until<T>(word: string, max: number, items: Items<T>): T[] {
    return this.keepList("until", () => super.until(word, max, items));
  }

  protected override permutation(name: string, n: number, base: number): number[] {
    const values = super.permutation(name, n, base);
    this.parts[this.parts.length - 1].kind = "permutation";
    return values;
  }

  protected override edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    const edges = super.edges(n, m, graph);
    (this.parts.at(-1) as List).graph = { ...graph, vertices: n };
    return edges;
  }

  protected override grid(field: GridField): string[] {
    const rows = super.grid(field);
    for (const [row] of (this.parts.at(-1) as List).items) (row as CharsToken).once = field.once;
    return rows;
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

  private keep<T extends Whole>(name: string, min: T, max: T, value: T, unit = 1): T {
    const earlier = this.numbers.get(name);
    if (earlier?.min === min && earlier.max === max && earlier.unit === unit)
      this.parts.push(new RepeatedNumber(earlier, value));
    else {
      const token = { kind: "number", name, min, max, value, unit } as const;
      this.numbers.set(name, token);
      this.parts.push(token);
    }
    return value;
  }

  private keepList<T>(kind: List["kind"], read: () => T): T {
    const outer = this.items;
    this.items = [];
    const values = read();
    this.parts.push({ kind, name: LIST, items: this.items });
    this.items = outer;
    return values;
  }
}

/** Every token and list in the order of the input. A permutation's numbers only make sense together. */
export function partsIn(tree: readonly Part[], all: Part[] = []): Part[] {
  for (const part of tree) {
    all.push(part);
    if (isList(part) && part.kind !== "permutation")
      for (const item of part.items) partsIn(item, all);
  }
  return all;
}

/** A permutation's values, counted from 1 whatever its base. */
export function orderOf(items: readonly Part[][]): number[] {
  return (items as NumberToken[][]).map(([{ value, min }]) => Number(value) - Number(min) + 1);
}

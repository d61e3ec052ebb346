import type { Random } from "../../machine/random.ts";
import { TOKEN_LIMIT } from "../../text/input_window.ts";
import { type Characters, clamped, type Graph, type GridField } from "../fields.ts";
import type { Items } from "../interpreter.ts";
import {
  isList,
  LIST,
  type List,
  type NumberToken,
  orderOf,
  type Part,
  type Token,
} from "../read/parse_tree.ts";
import type { Mutation } from "./mutations.ts";
import { type DrawOptions, isCount, RandomWriter, ROOM } from "./random_writer.ts";

/** A count that is below what it would be in a full dataset. */
export interface ShortCount {
  name: string;
  value: number;
  full: number;
}

/** Writes a dataset again with a mutation. What the old one lacks, or has refused, is drawn. */
export class MutatingWriter extends RandomWriter {
  /** The first that there is. */
  shortCount: ShortCount | undefined;
  /** True if a list, a string or a graph has become larger. */
  hasGrown = false;
  /** True if a field was asked for more often than before, as by a longer plain loop. */
  hasRepeated = false;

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
    if (isCount(this.options.roles.counts, name, min, max))
      return this.raiseCount(name, old, min, max);
    return clamped(name === this.mutation.raised ? this.raise(old) : old, min, max);
  }

  protected override bigNumber(name: string, min: bigint, max: bigint): bigint {
    const token = this.nextToken(name);
    if (token?.kind !== "number") return super.bigNumber(name, min, max);
    this.work++;
    const isPushed = name === this.mutation.raised && this.mutation.factor === Infinity;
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
    this.hasGrown ||= list?.kind === "permutation" && n > list.items.length;
    const isKept = list?.kind === "permutation" && list.items.length === n;
    if (!isKept || this.isRedrawn(name)) return super.order(name, n);
    this.work += n;
    return orderOf(list.items);
  }

  protected override untilLength(max: number): number {
    const list = this.peekList();
    return list ? this.raiseCount(LIST, list.items.length, 0, max) : super.untilLength(max);
  }

  protected override pairs(n: number, m: number, graph: Graph): number[][] {
    const list = this.peekList();
    const items = (list?.graph ? list.items : []) as NumberToken[][];
    const first = items.at(0)?.at(0);
    const isSameSize = items.length === m && first?.max === n - 1 + graph.base;
    this.hasGrown ||= first !== undefined && first.max < n - 1 + graph.base;
    if (!isSameSize || this.isRedrawn(first.name) || this.isRedrawn(items[0][1].name))
      return super.pairs(n, m, graph);
    return items.map(([u, v]) => [u, v].map(({ value }) => Number(value) + 1 - graph.base));
  }

  protected override grid(field: GridField): string[] {
    const rows = this.peekList()?.items ?? [];
    const row = rows.at(0)?.at(0);
    const isSameSize =
      rows.length === field.rows && row?.kind === "chars" && row.value.length === field.columns;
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

  private raise(old: number): number {
    const { factor, extra = 0 } = this.mutation;
    return (factor === 1 ? old : Math.ceil(Math.max(old, 0.5) * factor)) + extra;
  }

  private raiseCount(name: string, old: number, min: number, max: number, perToken = 1): number {
    const full = this.fullCount(name, min, max, perToken);
    const raised = (this.mutation.raised ?? name) === name ? Math.min(full, this.raise(old)) : old;
    const value = clamped(Math.max(old, raised), min, max);
    if (value < full) this.shortCount ??= { name, value, full };
    return value;
  }

  private arrange<T>(items: T[], length: number, hasField: boolean): (T | undefined)[] {
    const { growth, rearrangement } = this.mutation;
    if (items.length === 0) return [];
    this.hasGrown ||= length > items.length;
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
      const part = parts[(this.at + looked) % parts.length];
      if (part.name !== name) continue;
      this.at += looked + 1;
      this.hasRepeated ||= this.at > parts.length;
      return part;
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

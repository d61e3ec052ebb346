import { times } from "../../machine/lists.ts";
import { type Characters, clamped, simplest, symbolsOf } from "../fields.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import type { Items } from "../interpreter.ts";
import { isList, type List, LIST, orderOf, type Part, type Token } from "../read/parse_tree.ts";
import { type Progress, Writer } from "../writer.ts";

/** Positions `from` up to `from + count` of whatever is now asked for shorter. */
export interface Cut {
  from: number;
  count: number;
  /** What refers to a position follows it down. Otherwise it is only clamped. */
  shifts: boolean;
}

/** A change to a record. Whatever it leaves out of range or too long, the replay mends. */
export interface Edit {
  /** A token's new value, or nothing to keep the old. */
  valueFor?: (token: Token) => Token["value"] | undefined;
  /** The items that stay in some lists. */
  items?: Map<List, Part[][]>;
  /** The parts that stay of a plain loop's, which are in no list. */
  parts?: Map<Part[], Part[]>;
  cut?: Cut;
}

/** Parts that a replay passed over, up to `end`. After a count is lowered by one: a loop's last turn. */
export interface Passed {
  parts: Part[];
  end: number;
  count: number;
}

/** Takes each value from an edited record, or takes the simplest where that has none. */
export class Replayer extends Writer {
  /** The most positions of any list or string that had to be cut. */
  longestCut = 0;
  readonly passed: Passed[] = [];

  private readonly edit: Edit;
  private parts: Part[] = [];
  private at = 0;
  private items: Part[][] = [];
  private untilItems: Part[][] | undefined;
  /** True until the first number of an item that is being tried again. */
  private isMending = false;
  /** What the first permutation lost, so that a second one of the same things can lose the same. */
  private lost: Set<number> | undefined;

  constructor(record: Part[], edit: Edit) {
    super();
    this.edit = edit;
    this.enter(record);
  }

  /** Notes what is left of the dataset, or of an item. */
  leave(): void {
    this.passOver(this.parts.length);
  }

  protected number(name: string, min: number, max: number): number {
    const token = this.next(name);
    if (this.isMending) return this.mended(min, max);
    if (!token || isList(token) || token.kind === "chars") return Number(simplest(min, max));
    const value = Number(this.edit.valueFor?.(token) ?? token.value);
    const { cut } = this.edit;
    const fall = Number(token.max) - max;
    if (!cut?.shifts || fall <= 0) return clamped(value, min, max);
    const firstCut = cut.from + (token.min === 0 ? 0 : 1);
    return clamped(value <= firstCut ? value : Math.max(firstCut, value - fall), min, max);
  }

  protected bigNumber(name: string, min: bigint, max: bigint): bigint {
    const token = this.next(name);
    const value = token?.kind === "number" ? (this.edit.valueFor?.(token) ?? token.value) : 0n;
    return clamped(BigInt(value), min, max);
  }

  protected wordIndex(name: string, count: number): number {
    return this.number(name, 0, count - 1);
  }

  protected string({ name, alphabet, min, max }: Characters): string {
    const token = this.next(name);
    const old = token?.kind === "chars" ? token.value : "";
    const edited = token?.kind === "chars" ? String(this.edit.valueFor?.(token) ?? old) : "";
    const [first] = symbolsOf(alphabet);
    const symbols = this.cutTo(Array.from(edited), max).map((symbol) =>
      alphabet.includes(symbol) ? symbol : first,
    );
    const text = symbols.join("").padEnd(min, first);
    if (text.trim() !== text && old.trim() === old) this.broken("no new space at an end of a line");
    return text;
  }

  protected order(_: string, n: number): number[] {
    const list = this.nextList();
    const old = list?.kind === "permutation" ? orderOf({ ...list, items: this.itemsOf(list) }) : [];
    const { lost } = this;
    const same = lost && this.edit.cut?.shifts ? old.filter((value) => !lost.has(value)) : [];
    const kept = same.length === n ? same : this.cutTo(old, n);
    const ranks = new Map(kept.toSorted((a, b) => a - b).map((value, index) => [value, index + 1]));
    this.lost ??= new Set(old.filter((value) => !ranks.has(value)));
    return times(n, (index) => ranks.get(kept[index]) ?? index + 1);
  }

  protected untilLength(max: number): number {
    this.untilItems = this.cutTo(this.itemsOf(this.nextList()), max);
    return this.untilItems.length;
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const kept = this.untilItems ?? this.cutTo(this.itemsOf(this.nextList()), n);
    // A lower value can ask for a longer list, and that is no simpler.
    if (n > kept.length + 1000) this.broken("no longer list");
    const outer = { parts: this.parts, at: this.at, items: this.items };
    [this.items, this.parts, this.untilItems] = [kept, [], undefined];
    try {
      const values = super.list(n, items);
      this.leave();
      return values;
    } finally {
      Object.assign(this, outer);
    }
  }

  protected beginItem(index: number): void {
    this.isMending = this.progress.tries > 0;
    if (!this.isMending) this.leave();
    this.enter(this.items.at(index) ?? []);
  }

  protected mayRetry({ tries, retries, length, isRepeat }: Progress): boolean {
    return isRepeat ? retries <= 2 * length : tries < 3;
  }

  /** The values from the simplest up: one not yet used for a repeat, or else the first few. */
  private mended(min: number, max: number): number {
    const { isRepeat, retries, tries } = this.progress;
    this.isMending = false;
    return Math.min(max, Number(simplest(min, max)) + (isRepeat ? retries : tries) - 1);
  }

  private cutTo<T>(items: T[], length: number): T[] {
    const excess = items.length - length;
    if (excess <= 0) return items;
    const { from = length, count = excess } = this.edit.cut ?? {};
    // A list of r × c items loses c of them for each row.
    const each = Math.max(1, Math.floor(excess / count));
    this.longestCut = Math.max(this.longestCut, Math.ceil(items.length / each));
    return items.toSpliced(Math.min(from * each, length), excess);
  }

  private itemsOf(list: List | undefined): Part[][] {
    return list ? (this.edit.items?.get(list) ?? list.items) : [];
  }

  private enter(parts: Part[]): void {
    this.parts = this.edit.parts?.get(parts) ?? parts;
    this.at = 0;
  }

  private passOver(end: number): void {
    if (end > this.at) this.passed.push({ parts: this.parts, end, count: end - this.at });
    this.at = end;
  }

  private next(name: string): Part | undefined {
    let index = this.at;
    while (index < this.parts.length && this.parts[index].name !== name) index++;
    if (index === this.parts.length) return undefined;
    this.passOver(index);
    return this.parts[this.at++];
  }

  private nextList(): List | undefined {
    const part = this.next(LIST);
    return part && isList(part) ? part : undefined;
  }
}

/** The edited parse tree as a dataset, if it is a valid one. */
export function replay(format: InputFormat, tree: Part[], edit: Edit): FormatDataset | undefined {
  return unlessRejected(() => format.write(new Replayer(tree, edit)));
}

import { times } from "../../machine/collections.ts";
import { grouped } from "../../text/words.ts";
import type { Edge } from "../definition.ts";
import { Rejected } from "../errors.ts";
import {
  type Characters,
  clamped,
  type Graph,
  type GridField,
  indexOfWord,
  simplest,
  symbolsOf,
} from "../fields.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import type { Items } from "../interpreter.ts";
import {
  type CharsToken,
  isList,
  type List,
  LIST,
  type NumberToken,
  orderOf,
  type Part,
  type Token,
} from "../read/parse_tree.ts";
import { type Progress, ROOM, Writer } from "../writer.ts";

/** Where to remove items from any list or string that the edit has made too long. */
export interface Cut {
  from: number;
  count: number;
  /**
   * True if numbers that refer to later positions are lowered to match. Otherwise they are only
   * clamped.
   */
  shifts: boolean;
}

/**
 * A change to a parse tree. The replay clamps values that it leaves out of range, and cuts lists
 * that are too long.
 */
export interface Edit {
  /** A token's new value, or nothing to keep the old. */
  valueFor?: (token: Token) => Token["value"] | undefined;
  /** The items that stay in some lists. */
  items?: Map<List, Part[][]>;
  /** The parts that stay where a plain loop read them, so that they belong to no list. */
  parts?: Map<Part[], Part[]>;
  cut?: Cut;
  /** Lengthens a list or a string that is now asked for longer. Without it, the simplest is added. */
  grow?: <T>(items: T[], length: number) => T[];
}

/**
 * Parts that a replay skipped, up to `end`. If a count was lowered by one, they are a loop's last
 * turn.
 */
export interface Passed {
  parts: Part[];
  end: number;
  count: number;
}

/** An edit may make `input` ask for parts that the tree lacks. A replay makes up at most this many. */
const MOST_MISSING = 1000;

/** Takes each value from an edited parse tree, or takes the simplest where that has none. */
export class Replayer extends Writer {
  /** The most positions of any list or string that had to be cut. */
  longestCut = 0;
  hasFewerVertices = false;
  /** True if some list was asked for more items than the tree has. */
  hasLongerList = false;
  readonly cutLists: List[] = [];
  readonly passed: Passed[] = [];

  private readonly edit: Edit;
  private parts: Part[] = [];
  private at = 0;
  private missing = 0;
  private items: Part[][] = [];
  private untilItems: Part[][] | undefined;
  /** True until the first number of an item that is being tried again. */
  private isMending = false;
  /** What the first permutation lost, so that a second one of the same things can lose the same. */
  private lost: Set<number> | undefined;

  constructor(tree: Part[], edit: Edit) {
    super();
    this.edit = edit;
    this.enter(tree);
  }

  /** Records the unread rest of the dataset, or of an item, as skipped. */
  leave(): void {
    this.passOver(this.parts.length);
  }

  protected number(name: string, min: number, max: number): number {
    const token = this.next(name, "number");
    if (this.isMending) return this.mended(min, max);
    if (!token) return Number(simplest(min, max));
    return clamped(Number(this.edit.valueFor?.(token) ?? this.shift(token, max)), min, max);
  }

  /** A number whose bound fell by the size of the cut is a position, and follows what it points at. */
  private shift(token: NumberToken, max: number): number {
    const { cut } = this.edit;
    const value = Number(token.value);
    if (!cut?.shifts || Number(token.max) - max !== cut.count) return value;
    const firstCut = cut.from + (token.min === 0 ? 0 : 1);
    return value <= firstCut ? value : Math.max(firstCut, value - cut.count);
  }

  protected bigNumber(name: string, min: bigint, max: bigint): bigint {
    const token = this.next(name, "number");
    const value = token ? (this.edit.valueFor?.(token) ?? token.value) : 0n;
    return clamped(BigInt(value), min, max);
  }

  protected wordIndex(name: string, words: readonly string[]): number {
    const token = this.next(name, "word");
    if (this.isMending) return this.mended(0, words.length - 1);
    if (!token) return 0;
    // The choices may be earlier values that the edit has moved, so an unedited word is looked up.
    const index = Number(this.edit.valueFor?.(token) ?? indexOfWord(words, token.word ?? ""));
    return clamped(index < 0 ? this.shift(token, words.length - 1) : index, 0, words.length - 1);
  }

  protected string({ name, alphabet, min, max, isDistinct }: Characters): string {
    const token = this.next(name, "chars");
    const old = token?.value ?? "";
    const edited = token ? String(this.edit.valueFor?.(token) ?? old) : "";
    const [first] = symbolsOf(alphabet);
    const symbols = this.cutTo(this.grownTo(Array.from(edited), min), max).map((symbol) =>
      alphabet.includes(symbol) ? symbol : first,
    );
    const text = symbols.join("").padEnd(min, first);
    if (text.trim() !== text && old.trim() === old) this.broken("no new space at an end of a line");
    if (isDistinct && new Set(text).size < text.length)
      this.broken(`no character twice in ${name}`);
    return text;
  }

  protected order(_: string, n: number): number[] {
    const list = this.nextList();
    const old = list?.kind === "permutation" ? orderOf(this.itemsOf(list)) : [];
    const { lost } = this;
    const same = lost && this.edit.cut?.shifts ? old.filter((value) => !lost.has(value)) : [];
    const kept = same.length === n ? same : this.cutTo(old, n);
    const ranks = new Map(kept.toSorted((a, b) => a - b).map((value, index) => [value, index + 1]));
    this.lost ??= new Set(old.filter((value) => !ranks.has(value)));
    return times(n, (index) => ranks.get(kept[index]) ?? index + 1);
  }

  /** A start or a goal that was in the cut moves to its edge, since the grid has to have one. */
  protected override grid(field: GridField): string[] {
    const { alphabet, once, rows, columns } = field;
    if (once === "") return super.grid(field);
    const tokens = this.itemsOf(this.nextList())
      .flat()
      .filter((part) => part.kind === "chars");
    const old = tokens.map((token) => String(this.edit.valueFor?.(token) ?? token.value));
    if (old.length < rows || old.some((row) => row.length < columns)) this.broken("no larger grid");
    const cells = this.cutTo(old, rows).map((row) => this.cutTo(Array.from(row), columns));
    const place = (at: number, before: number, after: number): number =>
      Math.min(after - 1, before > after ? Math.min(at, this.edit.cut?.from ?? at) : at);
    for (const symbol of once) {
      const row = old.findIndex((text) => text.includes(symbol));
      if (row < 0 || cells.some((each) => each.includes(symbol))) continue;
      const column = place(old[row].indexOf(symbol), old[row].length, columns);
      cells[place(row, old.length, rows)][column] = symbol;
    }
    const lines = cells.map((row) => row.join(""));
    const marks = Array.from(lines.join("")).filter((symbol) => !alphabet.includes(symbol));
    if (marks.sort().join("") !== Array.from(once).sort().join(""))
      this.broken(`each of ${once} once`);
    for (const line of lines) {
      this.buffer.token(line);
      this.endLine();
    }
    return lines;
  }

  protected override edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    this.hasFewerVertices ||= n < (this.parts.slice(this.at).find(isList)?.graph?.vertices ?? 0);
    return super.edges(n, m, graph);
  }

  protected untilLength(max: number): number {
    this.untilItems = this.cutTo(this.itemsOf(this.nextList()), max);
    return this.untilItems.length;
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const list = this.untilItems ? undefined : this.nextList();
    if (list && list.items.length > n) this.cutLists.push(list);
    const kept = this.untilItems ?? this.cutTo(this.grownTo(this.itemsOf(list), n), n);
    this.hasLongerList ||= n > kept.length;
    if (n > kept.length + MOST_MISSING) this.broken("no longer list");
    const outer = { parts: this.parts, at: this.at, items: this.items };
    this.items = kept;
    this.parts = [];
    this.untilItems = undefined;
    try {
      const values = super.list(n, items);
      this.leave();
      return values;
    } finally {
      Object.assign(this, outer);
      this.isMending = false;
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

  /**
   * A new value for a rejected item, counting up from the simplest. After a repeat, one not yet
   * tried.
   */
  private mended(min: number, max: number): number {
    const { isRepeat, retries, tries } = this.progress;
    this.isMending = false;
    return Math.min(max, Number(simplest(min, max)) + (isRepeat ? retries : tries) - 1);
  }

  private grownTo<T>(items: T[], length: number): T[] {
    if (!this.edit.grow || items.length >= length) return items;
    if (this.work + length > ROOM)
      throw new Rejected("too large", `a dataset may have ${grouped(ROOM)} tokens`);
    return this.edit.grow(items, length);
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

  /** The next part of this name and kind. Another branch may use the name for another kind of field. */
  private next(name: string, kind: "chars"): CharsToken | undefined;
  private next(name: string, kind: "number" | "word"): NumberToken | undefined;
  private next(name: string, kind: "list"): List | undefined;
  private next(name: string, kind: Token["kind"] | "list"): Part | undefined {
    const matches = (part: Part): boolean =>
      part.name === name && (isList(part) ? "list" : part.kind) === kind;
    let index = this.at;
    while (index < this.parts.length && !matches(this.parts[index])) index++;
    if (index === this.parts.length) {
      // A loop that runs up to a closing value never ends once that value has been edited.
      if (++this.missing > MOST_MISSING) this.broken("no longer dataset");
      return undefined;
    }
    this.passOver(index);
    return this.parts[this.at++];
  }

  private nextList(): List | undefined {
    return this.next(LIST, "list");
  }
}

/** The edited parse tree as a dataset, if it is a valid one. */
export function replay(format: InputFormat, tree: Part[], edit: Edit): FormatDataset | undefined {
  return unlessRejected(() => format.write(new Replayer(tree, edit)));
}

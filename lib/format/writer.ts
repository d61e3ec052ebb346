import { heartbeat } from "../machine/time_limit.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { Rejected } from "./errors.ts";
import { type Characters, checkWord, decimalText, type Whole } from "./fields.ts";
import { Interpreter, type Items } from "./interpreter.ts";
import { compareItems, keyFor } from "./items.ts";
import { TokenBuffer } from "./token_buffer.ts";

/** The most tokens that a made-up dataset has. Eight characters count as one. */
export const ROOM = 3_000_000;

/** Where a list has got to. */
export interface Progress {
  length: number;
  isDistinct?: boolean;
  index: number;
  /** How often this item has been refused, and whether the last time was for being a repeat. */
  tries: number;
  isRepeat: boolean;
  /** How often any item of the list has been refused. */
  retries: number;
}

/** Makes a dataset up, by drawing or by replaying. An item that breaks a rule is chosen again. */
export abstract class Writer extends Interpreter {
  override buffer = new TokenBuffer();
  /** How many numbers and characters were written, in refused items too. */
  work = 0;
  /** The progress of the innermost list. */
  protected progress: Progress = { length: 1, index: 0, tries: 0, isRepeat: false, retries: 0 };

  /** One error for each requirement, since taking a stack costs more than drawing an item. */
  private readonly rejections = new Map<string, Rejected>();

  /** A decimal is chosen in units of its last place, so that `unit` is 100 for two places. */
  protected abstract number(name: string, min: number, max: number, unit: number): number;
  protected abstract bigNumber(name: string, min: bigint, max: bigint): bigint;
  protected abstract wordIndex(name: string, words: readonly string[]): number;
  protected abstract string(field: Characters): string;
  protected abstract order(name: string, n: number): number[];
  protected abstract untilLength(max: number): number;
  protected abstract mayRetry(progress: Progress): boolean;
  /** Called before each try at an item. */
  protected abstract beginItem(index: number): void;

  protected int(name: string, min: number, max: number): number {
    return this.writeNumber(this.number(name, min, max, 1));
  }

  protected bigint(name: string, min: bigint, max: bigint): bigint {
    return this.writeNumber(this.bigNumber(name, min, max));
  }

  protected decimal(name: string, min: number, max: number, places: number): number {
    const value = this.number(name, min, max, 10 ** places);
    this.writeString(decimalText(value, places), false);
    return value;
  }

  protected word(name: string, words: readonly string[]): number {
    const index = this.wordIndex(name, words);
    checkWord(name, words[index]);
    this.writeString(words[index], false);
    return index;
  }

  protected characters(field: Characters): string {
    return this.writeString(this.string(field), field.isText);
  }

  protected override permutation(name: string, n: number, base: number): number[] {
    return this.order(name, n).map((value) => this.writeNumber(value - 1 + base));
  }

  protected until<T>(word: string, max: number, { item, endsLines }: Items<T>): T[] {
    const unlikeWord = (index: number): T => {
      const from = this.buffer.length;
      const value = item(index);
      if (this.buffer.startsWith(word, from))
        this.broken(`no item that starts like the closing ${word}`);
      return value;
    };
    return this.list(this.untilLength(max), { item: unlikeWord, endsLines });
  }

  protected list<T>(n: number, items: Items<T>): T[] {
    const { options = {} } = items;
    const outer = this.progress;
    const key = keyFor(options);
    const seen = new Set<unknown>();
    const isNew = (value: T): boolean => !key || seen.size < seen.add(key(value)).size;
    const values: T[] = [];
    const starts: number[] = [];
    const progress = {
      length: n,
      isDistinct: key !== undefined,
      index: 0,
      tries: 0,
      isRepeat: false,
      retries: 0,
    };
    try {
      for (this.progress = progress; progress.index < n; progress.index++) {
        if (options.sorted) starts.push(this.buffer.length);
        values.push(this.item(items, isNew));
      }
    } finally {
      this.progress = outer;
    }
    return options.sorted ? this.sorted(values, starts) : values;
  }

  protected broken(why: string): never {
    let rejection = this.rejections.get(why);
    if (!rejection) {
      const requirement = escaped(why);
      rejection = new Rejected(
        "requirement",
        `the requirement "${requirement}" was never met`,
        requirement,
      );
      this.rejections.set(why, rejection);
    }
    throw rejection;
  }

  protected emptyRange(name: string, min: Whole, max: Whole): never {
    throw new Rejected("empty range", `the range of ${name}, from ${min} to ${max}, is empty`);
  }

  protected writeNumber<T extends Whole>(value: T): T {
    this.work++;
    if (typeof value === "number") this.buffer.integer(value);
    else this.buffer.token(String(value));
    return value;
  }

  protected writeString(text: string, isRestOfLine: boolean): string {
    this.work += text.length;
    if (isRestOfLine) this.buffer.restOfLine(text);
    else this.buffer.token(text);
    return text;
  }

  private item<T>({ item, endsLines }: Items<T>, isNew: (value: T) => boolean): T {
    const { buffer, progress } = this;
    const from = buffer.length;
    const totals = this.totals.size > 0 ? [...this.totals] : undefined;
    for (progress.tries = 0; ; progress.tries++, progress.retries++) {
      if ((progress.index + progress.retries) % 1024 === 0) heartbeat();
      let refusal: Rejected | undefined;
      try {
        this.beginItem(progress.index);
        const value = item(progress.index);
        if (endsLines) buffer.finishLine(from);
        if (isNew(value)) return value;
      } catch (error) {
        if (!(error instanceof Rejected)) throw error;
        refusal = error;
      }
      buffer.length = from;
      if (this.totals.size > 0) this.totals = new Map(totals);
      progress.isRepeat = !refusal;
      if (!this.mayRetry(progress))
        throw (
          refusal ??
          new Rejected("repeats", `no ${grouped(progress.length)} distinct items were found`)
        );
    }
  }

  /** Puts the values in order, and their text with them. */
  private sorted<T>(values: T[], starts: number[]): T[] {
    const order = values
      .map((_, index) => index)
      .sort((a, b) => compareItems(values[a], values[b]));
    this.buffer.reorder(starts, order);
    return order.map((index) => values[index]);
  }
}

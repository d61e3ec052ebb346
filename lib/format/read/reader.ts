import { heartbeat } from "../../machine/time_limit.ts";
import { InputError } from "../../text/input_error.ts";
import { MARKER, markerOf, readsBlankLines, type Scanner } from "../../text/scanner.ts";
import { clipped, escaped, quoted } from "../../text/visible.ts";
import { counted, either, grouped } from "../../text/words.ts";
import type { Format } from "../definition.ts";
import { type Characters, checkWord, decimalText, indexOfWord, type Whole } from "../fields.ts";
import { Interpreter, type Items } from "../interpreter.ts";
import { compareItems, keyFor } from "../items.ts";
import type { TokenBuffer } from "../token_buffer.ts";
import { readCharacters } from "./characters.ts";

/** An input has led to a range that nothing is in, which may well be the format's fault. */
export class EmptyRange extends InputError {}

/** How many bytes of extra spaces to allow for in looking ahead for the word of `f.until`. */
const MARKER_REACH = 100;

const DECIMAL = /^(-?)(\d*)(?:\.(\d*))?$/;

function between(min: Whole | string, max: Whole | string): string {
  const [low, high] = [min, max].map((bound) =>
    typeof bound === "number" ? grouped(bound) : clipped(String(bound), 32),
  );
  return `from ${low} to ${high}`;
}

function describeInt(name: string, min: Whole, max: Whole): string {
  return `${name}, a whole number ${between(min, max)}`;
}

/** As in "item 3" or "edge 3 (1 2)". */
function nameItem<T>({ ends }: Items<T>, values: T[], index: number): string {
  return ends ? `edge ${index + 1} (${ends(values[index])})` : `item ${index + 1}`;
}

/** For each input, the sums of `f.total` over the datasets that were read to their end. */
const earlierSums = new WeakMap<Scanner, Map<string, number>>();

/** Takes each value from text, as tolerantly as every problem does. */
export class Reader extends Interpreter {
  scanner: Scanner;
  /** Line ends between tokens mean nothing, but they say where a text that may be empty is. */
  private isAtLineStart = true;
  /** The field last read, for a message about its list. */
  private name = "";
  private fieldCount = 0;

  constructor(scanner: Scanner) {
    super();
    this.scanner = scanner;
  }

  /** Reads one dataset. */
  read(input: (f: Format) => unknown, buffer?: TokenBuffer): unknown {
    this.buffer = buffer;
    this.isAtLineStart = true;
    this.largestDecimal = 0;
    if (this.totals.size > 0) this.totals = new Map();
    const dataset = input(this.f);
    if (this.totals.size > 0) this.keepSums();
    return dataset;
  }

  private keepSums(): void {
    const sums = earlierSums.get(this.scanner) ?? new Map<string, number>();
    for (const [name, { value }] of this.totals) sums.set(name, (sums.get(name) ?? 0) + value);
    earlierSums.set(this.scanner, sums);
  }

  protected override total(name: string, value: number, max: number): void {
    const earlier = earlierSums.get(this.scanner)?.get(name) ?? 0;
    const sum = earlier + (this.totals.get(name)?.value ?? 0) + value;
    if (sum > max) {
      const scope = earlier > 0 ? " over all datasets" : "";
      this.scanner.refuse(
        `the sum of ${escaped(name)}${scope} to be at most ${grouped(max)}`,
        `${grouped(sum)} so far`,
      );
    }
    super.total(name, value, max);
  }

  protected int(name: string, min: number, max: number): number {
    const value = this.scanner.integer(min, max);
    if (Number.isNaN(value)) this.scanner.refuseNext(describeInt(name, min, max));
    this.noteField(name);
    this.buffer?.integer(value);
    return value;
  }

  protected bigint(name: string, min: bigint, max: bigint): bigint {
    const token = this.scanner.numberToken();
    const value = /^-?\d+$/.test(token) ? BigInt(token) : undefined;
    if (value === undefined || value < min || value > max)
      this.refuseToken(token, describeInt(name, min, max));
    this.noteField(name);
    this.buffer?.token(String(value));
    return value;
  }

  protected decimal(name: string, min: number, max: number, places: number): number {
    const token = this.scanner.numberToken();
    const [, sign = "", whole = "", fraction = ""] = DECIMAL.exec(token) ?? [];
    const digits = whole + fraction.slice(0, places).padEnd(places, "0");
    const value = Number(sign + digits) + 0 || 0;
    const isSound = whole + fraction !== "" && !/[1-9]/.test(fraction.slice(places));
    if (!isSound || value < min || value > max) {
      const [low, high] = [min, max].map((bound) => String(bound / 10 ** places));
      const expected = `${name}, a number ${between(low, high)} with at most ${counted(places, "decimal place")}`;
      this.refuseToken(token, expected);
    }
    this.noteField(name);
    // Fewer places are as good as all of them, so the strict layout keeps those that were given.
    const given = Math.min(fraction.length, places);
    this.buffer?.token(decimalText(value / 10 ** (places - given), given));
    return value;
  }

  protected word(name: string, words: readonly string[]): number {
    const token = this.scanner.anyToken();
    let index = indexOfWord(words, token);
    if (index < 0) {
      for (const word of words) checkWord(name, word);
      const alike = words.filter((word) => word.toLowerCase() === token.toLowerCase());
      const expected = `${name}, ${words.length > 1 ? "one of " : ""}${clipped(either(words), 60)}`;
      if (alike.length !== 1) this.refuseToken(token, expected);
      index = words.indexOf(alike[0]);
    }
    this.noteField(name);
    if (this.buffer) checkWord(name, words[index]);
    this.buffer?.token(words[index]);
    return index;
  }

  protected characters(field: Characters): string {
    const text = readCharacters(this.scanner, field, this.isAtLineStart);
    this.noteField(field.name);
    this.isAtLineStart = field.isText;
    if (field.isText) this.buffer?.restOfLine(text);
    else this.buffer?.token(text);
    return text;
  }

  protected list<T>(n: number, items: Items<T>): T[] {
    const { options = {} } = items;
    const values: T[] = [];
    const key = keyFor(options);
    const seen = key && new Set<unknown>();
    const lines: number[] = [];
    for (let index = 0; index < n; index++) {
      if (options.wrap && index > 0) this.keepLineBreak();
      const fieldsBefore = this.fieldCount;
      const value = this.item(index, items);
      values.push(value);
      if (key && seen) {
        const itemKey = key(value);
        if (seen.add(itemKey).size === index) {
          const earlier = [...seen].findIndex((old) => old === itemKey || Object.is(old, itemKey));
          const where = lines[earlier] === this.scanner.line ? "" : ` on line ${lines[earlier]}`;
          this.scanner.refuse(
            `distinct ${this.describeItems(items, fieldsBefore)}`,
            `that ${nameItem(items, values, index)} repeats ${nameItem(items, values, earlier)}${where}`,
          );
        }
        lines.push(this.scanner.line);
      }
      if (options.sorted && index > 0 && compareItems(values[index - 1], value) > 0)
        this.scanner.refuse(
          `${this.describeItems(items, fieldsBefore)} in ascending order`,
          `that item ${index + 1} is less than item ${index}`,
        );
    }
    return values;
  }

  protected until<T>(word: string, max: number, items: Items<T>): T[] {
    const marker = markerOf(word);
    const values: T[] = [];
    const { scanner } = this;
    const { endsLines } = items;
    const next = (): T | typeof MARKER => {
      if (!scanner.more()) scanner.refuseNext(quoted(word));
      // The scanner takes a marker that has more after it for data, if it can be data.
      if (!endsLines && this.skipExactly(marker)) return MARKER;
      if (values.length === max)
        scanner.refuse(
          `${quoted(word)} after at most ${counted(max, endsLines ? "line" : "item")}`,
        );
      return this.item(values.length, items);
    };
    const mayBeBlank = (): boolean =>
      endsLines && values.length < max && this.onNothing(() => items.item(values.length));
    for (;;) {
      const written = this.buffer?.length ?? 0;
      const totals = this.totals.size > 0 ? [...this.totals] : undefined;
      const value = scanner.readUnless(marker, next, mayBeBlank);
      if (value !== MARKER) values.push(value);
      else {
        // The marker may have been tried as an item first.
        if (this.buffer) this.buffer.length = written;
        this.totals = new Map(totals);
        this.isAtLineStart = false;
        return values;
      }
    }
  }

  /** Reads the next tokens only if they are exactly these, on one line. */
  private skipExactly(tokens: readonly string[]): boolean {
    const next = this.scanner
      .peekLine(MARKER_REACH + tokens.join(" ").length)
      .split(/\s+/, tokens.length);
    if (!tokens.every((token, index) => token === next[index])) return false;
    tokens.forEach(() => this.scanner.anyToken());
    return true;
  }

  /** True if `read` needs nothing but empty lines. What it reads in finding out is not kept. */
  protected onNothing(read: () => unknown): boolean {
    const { scanner, buffer, isAtLineStart, totals } = this;
    const reads = readsBlankLines((empty) => {
      this.scanner = empty;
      this.buffer = undefined;
      this.totals = new Map();
      read();
    });
    Object.assign(this, { scanner, buffer, isAtLineStart, totals });
    return reads;
  }

  protected item<T>(index: number, { item, endsLines }: Items<T>): T {
    if (!endsLines) return item(index);
    const from = this.buffer?.length ?? 0;
    const value = item(index);
    this.buffer?.finishLine(from);
    this.isAtLineStart = true;
    return value;
  }

  protected override endLine(): void {
    super.endLine();
    this.isAtLineStart = true;
  }

  protected broken(why: string, found?: string): never {
    const after = this.name ? ` after reading ${this.name}` : "";
    return this.scanner.refuse(escaped(why), found ?? `that this requirement fails${after}`);
  }

  protected emptyRange(name: string, min: Whole, max: Whole): never {
    throw new EmptyRange(
      this.scanner.place(),
      `input that leaves room for ${name}`,
      `that its range is ${between(min, max)}`,
    );
  }

  private noteField(name: string): void {
    this.name = name;
    if (++this.fieldCount % 1024 === 0) heartbeat();
    this.isAtLineStart = false;
  }

  private keepLineBreak(): void {
    const { line } = this.scanner;
    if (this.buffer && !this.isAtLineStart && this.scanner.more() && this.scanner.line > line)
      this.buffer.endLine();
  }

  /** An item of one field goes by that field's name. */
  private describeItems<T>(items: Items<T>, fieldsBefore: number): string {
    if (items.ends) return "edges";
    return this.fieldCount === fieldsBefore + 1 ? `values of ${this.name}` : "items";
  }

  /** Refuses a token that has been read, which is empty at the end of the input. */
  private refuseToken(token: string, expected: string): never {
    return token === "" ? this.scanner.refuseNext(expected) : this.scanner.refuse(expected);
  }
}

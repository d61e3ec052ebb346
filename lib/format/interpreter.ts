import type { Edge, Format, ListOptions } from "./definition.ts";
import { checkKeys, misuse } from "./errors.ts";
import {
  bigBound,
  characters,
  type Characters,
  checkCount,
  isClosingLine,
  isInt,
  refuseInt,
  scaledBounds,
  type Whole,
} from "./fields.ts";
import { isConnected } from "./items.ts";
import type { TokenBuffer } from "./token_buffer.ts";

const LIST_OPTIONS = ["distinct", "sorted", "wrap"];

/** What a list is made of. */
export interface Items<T> {
  item: (index: number) => T;
  endsLines: boolean;
  options?: ListOptions<T>;
}

/**
 * One run of a problem's `input` function. The calls of `f` are checked here, and a subclass says
 * where their values come from: text that is read, random draws, or an edited record.
 */
export abstract class Interpreter {
  /** Writes down the dataset, unless only its value is wanted. */
  pen: TokenBuffer | undefined;

  readonly f: Format = {
    int: (name, min, max) => {
      if (!isInt(min) || !isInt(max)) refuseInt(name, isInt(min) ? max : min);
      return min <= max ? this.int(name, min, max) : this.emptyRange(name, min, max);
    },
    bigint: (name, least, most) => {
      const [min, max] = [bigBound(name, least), bigBound(name, most)];
      return min <= max ? this.bigint(name, min, max) : this.emptyRange(name, min, max);
    },
    decimal: (name, least, most, places) => {
      const [min, max] = scaledBounds(name, least, most, places);
      if (min > max) this.emptyRange(name, least, most);
      return this.decimal(name, min, max, places) / 10 ** places;
    },
    oneOf: (name, words) => {
      if (typeof words !== "object") misuse("the words of f.oneOf", "an array", words);
      return words.length > 0 ? words[this.word(name, words)] : this.emptyRange(name, 1, 0);
    },
    chars: (name, alphabet, length, options) => {
      if (options) checkKeys("option of f.chars", options, ["distinct"]);
      return this.someCharacters(
        characters("chars", name, alphabet, length, options?.distinct ?? false),
      );
    },
    text: (name, alphabet, length) =>
      this.someCharacters(characters("text", name, alphabet, length, false)),
    list: (n, item, options) => {
      if (n === 0) this.pen?.token("");
      return this.checkedList("list", n, { item, options, endsLines: false });
    },
    lines: (n, item, options) => this.checkedList("lines", n, { item, options, endsLines: true }),
    until: (word, max, item) => {
      checkCount("until", max);
      if (!isClosingLine(word)) misuse("the word of f.until", "a line of printable ASCII", word);
      const values = this.until(word, max, { item, endsLines: true });
      this.pen?.token(word);
      this.endLine();
      return values;
    },
    permutation: (name, n) => {
      checkCount("permutation", n);
      if (n === 0) this.pen?.token("");
      return this.permutation(name, n);
    },
    edges: <Rest>(
      n: number,
      m: number,
      options: { connected?: boolean; rest?: () => Rest } = {},
    ) => {
      checkKeys("option of f.edges", options, ["connected", "rest"]);
      for (const count of [n, m]) checkCount("edges", count);
      const { connected = false, rest = () => undefined as Rest } = options;
      this.f.require(m <= (n * (n - 1)) / 2, "no more edges than pairs of vertices");
      this.f.require(!connected || m >= n - 1, "enough edges to connect the graph");
      return this.edges(n, m, connected, rest);
    },
    endLine: () => this.endLine(),
    require: (condition, why) => {
      if (!condition) this.broken(why);
    },
  };

  protected abstract int(name: string, min: number, max: number): number;
  protected abstract bigint(name: string, min: bigint, max: bigint): bigint;
  /** The bounds and the result are in units of the last place. */
  protected abstract decimal(name: string, min: number, max: number, places: number): number;
  /** Returns the word's index. */
  protected abstract word(name: string, words: readonly string[]): number;
  protected abstract characters(field: Characters): string;
  protected abstract list<T>(n: number, items: Items<T>): T[];
  protected abstract until<T>(word: string, max: number, items: Items<T>): T[];
  /** A guarantee does not hold. */
  protected abstract broken(why: string): never;
  protected abstract emptyRange(name: string, min: Whole, max: Whole): never;

  protected endLine(): void {
    this.pen?.endLine();
  }

  protected permutation(name: string, n: number): number[] {
    return this.list(n, {
      item: () => this.int(name, 1, n),
      endsLines: false,
      options: { distinct: true },
    });
  }

  protected edges<Rest>(n: number, m: number, connected: boolean, rest: () => Rest): Edge<Rest>[] {
    const item = (): Edge<Rest> => {
      const [u, v] = [this.int("vertex u", 1, n), this.int("vertex v", 1, n)];
      this.f.require(u !== v, "no edge from a vertex to itself");
      return { u, v, rest: rest() };
    };
    const distinct = ({ u, v }: Edge<Rest>): number => Math.min(u, v) * n + Math.max(u, v);
    const edges = this.list(m, { item, endsLines: true, options: { distinct } });
    this.f.require(!connected || isConnected(n, edges), "a connected graph");
    return edges;
  }

  private someCharacters(field: Characters): string {
    const { name, min, max } = field;
    return min <= max ? this.characters(field) : this.emptyRange(`the length of ${name}`, min, max);
  }

  private checkedList<T>(method: string, n: number, items: Items<T>): T[] {
    checkCount(method, n);
    if (typeof items.item !== "function")
      misuse(`the item of f.${method}`, "a function, such as () => f.int(…)", items.item);
    if (items.options) checkKeys(`option of f.${method}`, items.options, LIST_OPTIONS);
    return this.list(n, items);
  }
}

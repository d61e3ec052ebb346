import type { Total } from "../machine/problem.ts";
import { clipped, quoted } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import type { Edge, Format, ListOptions } from "./definition.ts";
import { checkKeys, refuseValue } from "./errors.ts";
import {
  baseOf,
  bigBound,
  characters,
  type Characters,
  checkCount,
  checkItem,
  checkTotal,
  type Graph,
  graphOf,
  gridField,
  type GridField,
  isClosingLine,
  isInt,
  mostEdges,
  refuseInt,
  scaledBounds,
  type Whole,
} from "./fields.ts";
import { edgeKey, findCycle, unreachableVertex, unreachedVertex } from "./items.ts";
import type { TokenBuffer } from "./token_buffer.ts";

const LIST_OPTIONS = ["distinct", "sorted", "wrap"];

/** What a list is made of. */
export interface Items<T> {
  item: (index: number) => T;
  endsLines: boolean;
  options?: ListOptions<T>;
  /** If the items are edges, gives the `u v` of one for a message. */
  ends?: (item: T) => string;
}

function describeSize(n: number, m: number): string {
  return `${counted(m, "edge")} for ${counted(n, "vertex", "vertices")}`;
}

/**
 * One run of a problem's `input` function. The calls of `f` are checked here, and a subclass says
 * where their values come from: text that is read, random draws, or an edited record.
 */
export abstract class Interpreter {
  /** Writes down the dataset, unless only its value is wanted. */
  buffer: TokenBuffer | undefined;

  /** The sums of `f.total` in this dataset. An entry is replaced, so a copy of the map can undo. */
  totals = new Map<string, Total>();

  /** The greatest magnitude so far, which says how far off a bound computed from them may be. */
  protected largestDecimal = 0;

  readonly f: Format = {
    int: (name, min, max) => {
      if (!isInt(min) || !isInt(max)) refuseInt(name, isInt(min) ? max : min);
      return min <= max ? this.int(name, min, max) : this.emptyRange(name, min, max);
    },
    bigint: (name, least, most) => {
      const min = bigBound(name, least);
      const max = bigBound(name, most);
      return min <= max ? this.bigint(name, min, max) : this.emptyRange(name, min, max);
    },
    decimal: (name, least, most, places) => {
      const [min, max] = scaledBounds(name, least, most, places, this.largestDecimal);
      if (min > max) this.emptyRange(name, least, most);
      const value = this.decimal(name, min, max, places) / 10 ** places;
      this.largestDecimal = Math.max(this.largestDecimal, Math.abs(value));
      return value;
    },
    oneOf: (name, words) => {
      if (typeof words !== "object") refuseValue("the words of f.oneOf", "an array", words);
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
      if (n === 0) this.buffer?.token("");
      return this.checkedList("list", n, { item, options, endsLines: false });
    },
    lines: (n, item, options) => this.checkedList("lines", n, { item, options, endsLines: true }),
    until: (word, max, item, options = {}) => {
      checkCount("until", max);
      checkItem("until", item);
      checkKeys("option of f.until", options, ["sameLine"]);
      if (!isClosingLine(word))
        refuseValue("the word of f.until", "a line of printable ASCII", word);
      const endsLines = !options.sameLine;
      const values = this.until(word, max, { item, endsLines });
      this.buffer?.token(word);
      if (endsLines) this.endLine();
      return values;
    },
    permutation: (name, n, options) => {
      checkCount("permutation", n);
      if (options) checkKeys("option of f.permutation", options, ["base"]);
      if (n === 0) this.buffer?.token("");
      return this.permutation(name, n, baseOf("permutation", options?.base));
    },
    edges: (n, m, options = {}) => {
      const graph = graphOf(options);
      for (const count of [n, m]) checkCount("edges", count);
      if (m > mostEdges(n, graph))
        this.broken("no more edges than pairs of vertices", describeSize(n, m));
      if ((graph.connected || graph.rooted) && m < n - 1)
        this.broken("enough edges to connect the graph", describeSize(n, m));
      return this.edges(n, m, graph);
    },
    grid: (name, alphabet, rows, columns, options = {}) => {
      const field = gridField(name, alphabet, rows, columns, options);
      if (rows * columns < field.once.length)
        this.broken(
          `room in ${name} for each of ${quoted(field.once)}`,
          counted(rows * columns, "cell"),
        );
      return this.grid(field);
    },
    total: (name, value, max) => {
      checkTotal(name, value, max);
      this.total(name, value, max);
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
  /** A guarantee does not hold. `found` says how, if that is known. */
  protected abstract broken(why: string, found?: string): never;
  protected abstract emptyRange(name: string, min: Whole, max: Whole): never;

  protected endLine(): void {
    this.buffer?.endLine();
  }

  protected vertex(name: string, min: number, max: number): number {
    return this.int(name, min, max);
  }

  protected permutation(name: string, n: number, base: number): number[] {
    return this.list(n, {
      item: () => this.int(name, base, n - 1 + base),
      endsLines: false,
      options: { distinct: true },
    });
  }

  protected edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    const { base, rest } = graph;
    const item = (): Edge<Rest> => {
      const u = this.vertex("vertex u", base, n - 1 + base);
      const v = this.vertex("vertex v", base, n - 1 + base);
      if (u === v && !graph.loops)
        this.broken("no edge from a vertex to itself", `the edge ${u} ${v}`);
      if (u > v && graph.ordered)
        this.broken("an edge with its lesser vertex first", `the edge ${u} ${v}`);
      return { u, v, rest: rest() };
    };
    const key = ({ u, v }: Edge<Rest>): unknown => edgeKey(n, graph, u, v);
    const options = { distinct: graph.parallel ? false : key };
    const ends = ({ u, v }: Edge<Rest>): string => `${u} ${v}`;
    const edges = this.list(m, { item, endsLines: true, options, ends });
    const unreached = graph.connected ? unreachedVertex(n, edges, base) : undefined;
    if (unreached !== undefined)
      this.broken("a connected graph", `no path between vertices ${base} and ${unreached}`);
    const lost = graph.rooted ? unreachableVertex(n, edges, base) : undefined;
    if (lost !== undefined)
      this.broken(`a path from vertex ${base} to every other`, `none to vertex ${lost}`);
    const cycle = graph.acyclic ? findCycle(edges) : undefined;
    if (cycle) this.broken("a graph with no cycle", `the cycle ${clipped(cycle.join(" → "), 60)}`);
    return edges;
  }

  protected grid({ name, alphabet, once, rows, columns }: GridField): string[] {
    const row = characters("chars", name, alphabet + once, columns, false);
    const lines = this.list(rows, { item: () => this.characters(row), endsLines: true });
    const cells = lines.join("");
    const placeOf = (at: number): string =>
      `row ${Math.floor(at / columns) + 1}, column ${(at % columns) + 1}`;
    for (const symbol of once) {
      const first = cells.indexOf(symbol);
      const second = cells.indexOf(symbol, first + 1);
      const why = `exactly one '${symbol}' in ${name}`;
      if (first < 0) this.broken(why, "none");
      if (second >= 0) this.broken(why, `one in ${placeOf(first)} and one in ${placeOf(second)}`);
    }
    return lines;
  }

  protected total(name: string, value: number, max: number): void {
    const sum = (this.totals.get(name)?.value ?? 0) + value;
    if (sum > max) this.broken(`a sum of ${name} of at most ${grouped(max)}`);
    this.totals.set(name, { value: sum, max });
  }

  private someCharacters(field: Characters): string {
    const { name, min, max } = field;
    return min <= max ? this.characters(field) : this.emptyRange(`the length of ${name}`, min, max);
  }

  private checkedList<T>(method: string, n: number, items: Items<T>): T[] {
    checkCount(method, n);
    checkItem(method, items.item);
    if (items.options) checkKeys(`option of f.${method}`, items.options, LIST_OPTIONS);
    return this.list(n, items);
  }
}

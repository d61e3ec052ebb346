import { times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { TOKEN_LIMIT } from "../../text/input_window.ts";
import { counted, grouped } from "../../text/words.ts";
import type { Edge } from "../definition.ts";
import { Rejected } from "../errors.ts";
import {
  type Characters,
  characters,
  clamped,
  type Graph,
  type GridField,
  simplest,
  symbolsOf,
  type Whole,
} from "../fields.ts";
import type { Items } from "../interpreter.ts";
import { LIST } from "../read/parse_tree.ts";
import { type Progress, Writer } from "../writer.ts";
import {
  anyBigint,
  anyMagnitude,
  anyOrder,
  type Distribution,
  DISTRIBUTIONS,
  FACTORS,
  pickWeighted,
  WEIGHTS,
} from "./distributions.ts";
import { anyGraph, anyMaze, anyTree, type Maze } from "./graphs.ts";

/** What is known of a format's fields, by name. probe.ts finds it out. */
export interface Roles {
  /** The numbers that say how long something is. */
  counts: Set<string>;
  /** The numbers whose upper bound grows by one with each item, as a parent's does. */
  parents: Set<string>;
  /** For each total, the numbers and strings that make it larger. */
  terms: Map<string, Set<string>>;
}

/** What kind of dataset is to be drawn. */
export interface DrawOptions {
  roles: Roles;
  /** How far above its least a count may be. */
  size: number;
  /** Each count is as near to `size` as it may be. */
  isFull: boolean;
  /** How far below that it may be even so. */
  slack: number;
  /** How far from the simplest any other number may be. */
  ceiling: number;
  /** The percentage of fields that take a structure that is often a worst case. */
  worstCases: number;
  /** How many datasets share each total. */
  sharing: number;
  /** Upper bounds below the format's own. A writer lowers them, and then throws DRAW_AGAIN. */
  caps: Map<string, number>;
  /** The last field to be lowered for a total. Otherwise the largest is, so they end up alike. */
  favoured?: string;
  /** Where the items of a list cannot all be as long as they may be, one is long and the rest short. */
  hasHugeItem?: boolean;
  /** The distributions of numbers in no list, if they are to last from one try to the next. */
  lone?: Map<string, Field>;
  /** The first graph is to have few edges for its vertices, or few vertices for its edges. */
  density?: "sparse" | "denser" | "complete";
}

/** Every count at its bound, with nothing more asked for. */
export function fullOptions(
  roles: Roles = { counts: new Set(), parents: new Set(), terms: new Map() },
): DrawOptions {
  return {
    roles,
    size: Infinity,
    isFull: true,
    slack: 0,
    ceiling: Infinity,
    worstCases: 0,
    sharing: 1,
    caps: new Map(),
  };
}

/** Something as narrow as a type of query is no count, though it changes what follows. */
export function isCount(counts: Set<string>, name: string, min: Whole, max: Whole): boolean {
  return Number(max) - Number(min) > 3 && counts.has(name);
}

/** The most tokens that a drawn dataset has. Eight characters count as one. */
export const ROOM = 3_000_000;
/** No item is tried again once a dataset has taken this many values. */
const MOST_WORK = 2 * ROOM;

export const TOO_LARGE = `no dataset had under ${grouped(ROOM)} tokens`;
export const DRAW_AGAIN = new Rejected("no dataset kept its totals");

interface Field {
  distribution: Distribution;
  /** The values are multiples of this, so that some decimals are round. */
  grain: number;
  /** The percentage of values that repeat a recent number of any field. */
  echoes: number;
  /** The range of its first value. Its structure is true only of values that all have that range. */
  range?: { min: number; max: number };
}

/** Draws each value at random. */
export class RandomWriter extends Writer {
  /** How many numbers and characters were asked for, in refused items too. */
  work = 0;
  /** In plain words, how each field of a list was drawn. */
  readonly structures: Map<string, string>;

  protected readonly random: Random;
  protected readonly options: DrawOptions;
  private readonly fields: Map<string, Field>;
  private readonly mazes: Map<string, Maze | undefined>;
  /** For each count and term: its largest value, and the least that its bounds let that be. */
  private readonly largest = new Map<string, { value: number; min: number }>();
  /** The last few numbers, since a value that equals another is a common edge. */
  private readonly recent = [0, 0, 0];
  /** The last number that this item drew. */
  private readonly previous = { name: "", min: NaN, max: NaN };
  /** The share of ROOM that the item being drawn has. */
  private room = ROOM;
  private listOptions: { distinct?: unknown; sorted?: boolean } = {};
  private isAbandoned = false;

  /** Each field keeps the distribution that it had in `model`. */
  constructor(random: Random, options: DrawOptions, model?: RandomWriter) {
    super();
    this.structures = new Map(model?.structures);
    this.fields = new Map(model?.fields);
    this.mazes = new Map(model?.mazes);
    this.random = random;
    this.options = options;
  }

  protected number(name: string, min: number, max: number, unit: number): number {
    if (this.buffer.pieces.length > 3 * ROOM) this.tooLarge();
    const { previous, recent } = this;
    const value = isCount(this.options.roles.counts, name, min, max)
      ? this.count(name, min, max)
      : this.value(name, min, this.capped(name, min, max), unit);
    recent[++this.work % recent.length] = value;
    previous.name = name;
    previous.min = min;
    previous.max = max;
    return value;
  }

  protected bigNumber(name: string, min: bigint, max: bigint): bigint {
    const { ceiling } = this.options;
    const zero = BigInt(simplest(min, max));
    const reach = BigInt(Math.min(ceiling, 2 ** 52));
    const [low, high] = [-reach, reach].map((offset) => clamped(zero + offset, min, max) - zero);
    if (ceiling < Infinity || high - low === max - min)
      return zero + BigInt(this.number(name, Number(low), Number(high), 1));
    this.work++;
    if (this.isWorst() && this.random.chance(50)) return max;
    const { distribution } = this.symbolField(`the digits of ${name}`, 1);
    return anyBigint(this.random, min, max, (count) => distribution(0, count - 1, 0, 1));
  }

  protected wordIndex(name: string, count: number): number {
    const { tries, index, length } = this.progress;
    this.work++;
    if (tries > 0) return this.redraw(name, 0, count - 1);
    return this.symbolField(name, length).distribution(0, count - 1, index, length);
  }

  protected string({ name, alphabet, min, max, isDistinct }: Characters): string {
    const { random, progress } = this;
    const symbols = symbolsOf(alphabet);
    const most = Math.min(max, isDistinct ? symbols.length : TOKEN_LIMIT);
    if (min > most) throw new Rejected(`${name} cannot have ${counted(min, "character")}`);
    const length = this.count(name, min, most, 8);
    if (length > 8 * this.room) this.tooLarge();
    this.work += length;
    if (isDistinct) return random.shuffled(Array.from(symbols)).slice(0, length).join("");

    const last = symbols.length - 1;
    let symbolAt: (index: number) => string;
    // Strings of one length in a list are most likely the rows of a grid.
    const isRow = min === max && length > 2 && progress.length > 2;
    const isWall =
      isRow && last > 0 && (last < 3 || symbols.includes("#")) ? this.mazeOf(name) : undefined;
    if (progress.tries > 0) {
      this.structures.delete(name);
      // A long string seldom meets a requirement by chance, though a structure may.
      const weights = length > 20 && !progress.isRepeat ? WEIGHTS.symbol.worst : { uniform: 1 };
      const distribution = DISTRIBUTIONS[pickWeighted(random, weights)](random, 0);
      symbolAt = (index) => symbols[distribution(0, last, index, length)];
    } else if (isWall) {
      const open = symbols.includes(".") ? "." : symbols.replace("#", "")[0];
      const wall = symbols.includes("#") ? "#" : symbols.replace(open, "")[0];
      symbolAt = (index) => (isWall(progress.index, index, progress.length, length) ? wall : open);
    } else {
      const { distribution } = this.symbolField(name, length);
      symbolAt = (index) => symbols[distribution(0, last, index, length)];
    }
    // Statements seldom say whether a line may start or end with a space, and judges seldom try it.
    return times(length, symbolAt).join("").replace(/^ | $/g, symbols[0]);
  }

  protected order(name: string, n: number): number[] {
    if (n > this.room) this.tooLarge();
    const { structure, order } = anyOrder(this.random, n);
    this.work += n;
    if (n > 2) this.structures.set(name, structure);
    return order;
  }

  protected untilLength(max: number): number {
    return this.count(LIST, 0, max);
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const { room, listOptions } = this;
    if (n > room) this.tooLarge();
    this.room = Math.floor(room / Math.max(1, n));
    this.listOptions = items.options ?? {};
    try {
      return super.list(n, items);
    } finally {
      this.room = room;
      this.listOptions = listOptions;
    }
  }

  protected override edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    if (Math.max(n, m) > this.room) this.tooLarge();
    const pairs = this.pairs(n, m, graph);
    this.work += 2 * m;
    const item = (index: number): Edge<Rest> => ({
      u: this.writeNumber(pairs[index][0] - 1 + graph.base),
      v: this.writeNumber(pairs[index][1] - 1 + graph.base),
      rest: graph.rest(),
    });
    return this.list(m, { item, endsLines: true });
  }

  /** The ends of each edge, counted from 1. */
  protected pairs(n: number, m: number, graph: Graph): number[][] {
    this.keepToDensity(n, m);
    const { structure, pairs } = anyGraph(this.random, n, m, graph, this.isWorst());
    if (m > 2) this.structures.set("edges", structure);
    return pairs;
  }

  protected override grid({ name, alphabet, once, rows, columns }: GridField): string[] {
    const { random } = this;
    const field = characters("chars", name, alphabet, columns, false);
    // A start and a goal are often far apart: in the first cell, and at an end of the last row.
    const isFar = random.chance(this.options.worstCases) || random.chance(15);
    const goal = rows * columns - (rows % 4 === 1 || rows % 4 === 2 ? 1 : columns);
    const cells = new Set(isFar ? [0, goal].slice(0, once.length) : []);
    while (cells.size < once.length) cells.add(random.int(0, rows * columns - 1));
    const item = (row: number): string => {
      let text = this.string(field);
      [...cells].forEach((cell, index) => {
        const column = cell - row * columns;
        if (column >= 0 && column < columns)
          text = text.slice(0, column) + once[index] + text.slice(column + 1);
      });
      this.buffer.token(text);
      return text;
    };
    return this.list(rows, { item, endsLines: true });
  }

  protected override total(name: string, value: number, max: number): void {
    const sum = (this.totals.get(name)?.value ?? 0) + value;
    const share = Math.floor(max / this.options.sharing);
    if (sum > share) this.lowerTerm(name, share, sum);
    super.total(name, value, max);
  }

  protected mayRetry({ tries, retries, length, isRepeat }: Progress): boolean {
    if (this.isAbandoned || this.work > MOST_WORK) return false;
    return isRepeat ? retries < 20 * length + 50 : tries < 50;
  }

  protected beginItem(): void {
    this.previous.max = NaN;
  }

  /** What a count is in a full dataset. */
  protected fullCount(name: string, min: number, max: number, perToken = 1): number {
    const most = Math.min(this.options.size, perToken * this.room);
    return clamped(most, clamped(0, min, max), this.capped(name, min, max));
  }

  private count(name: string, min: number, max: number, perToken = 1): number {
    if (min === max) return min;
    const { random, options, progress } = this;
    const least = clamped(0, min, max);
    if (!options.isFull || progress.tries > 10) {
      const top = Math.min(least + options.size, perToken * this.room);
      const most = clamped(top, least, this.capped(name, min, max));
      return this.note(name, min, random.chance(25) ? most : random.int(least, most));
    }
    const top = this.fullCount(name, min, max, perToken) - random.int(0, options.slack);
    const full = this.note(name, min, Math.max(least, top));
    if (progress.tries > 0) return random.int(Math.max(least, full >> 1), full);
    if (!options.hasHugeItem || progress.length < 3 || full === max || options.size < max)
      return full;
    if (progress.index !== progress.length >> 1) return least;
    const huge = Math.min(max, least + (full - least) * progress.length);
    this.room = Math.max(this.room, huge);
    this.structures.set(`the size of ${name}`, "one huge item among small ones");
    return huge;
  }

  private value(name: string, min: number, max: number, unit: number): number {
    const { random, progress } = this;
    const zero = clamped(0, min, max);
    // A distinct list needs as many values as it has items, whatever the ceiling.
    const needed = progress.tries > 0 ? progress.length : 0;
    const reach = progress.tries > 20 ? Infinity : Math.max(this.options.ceiling * unit, needed);
    const low = Math.max(min, zero - reach);
    const high = Math.min(max, zero + reach);

    let value: number;
    if (progress.tries > 0) value = this.redraw(name, low, high);
    else {
      const field = this.fields.get(name) ?? this.numberField(name, min, max, unit);
      if (field.range && (field.range.min !== min || field.range.max !== max)) {
        field.range = undefined;
        this.structures.delete(name);
      }
      const echo =
        field.echoes > 0 && random.chance(field.echoes)
          ? random.pick(this.recent) + random.pick([-1, 0, 0, 1])
          : NaN;
      const isEcho = echo >= min && echo <= max;
      value = isEcho ? echo : field.distribution(low, high, progress.index, progress.length);
      if (field.grain > 1 && !isEcho) value -= value % field.grain;
    }
    // Adding 0 turns −0 into 0.
    value = clamped(value, min, max) + 0;
    const { caps, roles } = this.options;
    return caps.has(name) || roles.counts.has(name) ? this.note(name, min, value) : value;
  }

  /** A value for an item that was refused. */
  private redraw(name: string, min: number, max: number): number {
    const { isRepeat, tries, retries, length } = this.progress;
    if (10 * retries > length) this.structures.delete(name);
    // Stepping by a prime comes by every value, where chance would take long to find the last.
    if (isRepeat && retries % 2 === 0) return min + (((retries / 2) * 1_000_003) % (max - min + 1));
    // A requirement may leave only the low end of a wide range.
    if (!isRepeat && tries > 3 && this.random.chance(75))
      return min + anyMagnitude(this.random, max - min);
    return this.random.int(min, max);
  }

  private numberField(name: string, min: number, max: number, unit: number): Field {
    const { random, progress, previous, options } = this;
    const lone = progress.length === 1 ? options.lone : undefined;
    const kept = lone?.get(name);
    if (kept) return kept;
    const isWorst = this.isWorst();
    if (options.roles.parents.has(name) && (isWorst || random.chance(25))) {
      const { structure, parentOf } = anyTree(random, isWorst);
      return this.setField(name, structure, (low, high, _, length) => {
        return low + parentOf(random, high - low + 1, length + 1);
      });
    }
    // Two numbers of one item with the same upper bound are most likely the ends of a range.
    const isRange = progress.length > 2 && previous.max === max && max - previous.min > 3;
    if (isRange && isWorst && random.chance(60)) {
      const slack = random.pick([
        0,
        2,
        Math.floor(Math.min(max - previous.min, options.ceiling) / 100),
      ]);
      this.setField(previous.name, "the widest ranges", (low) => low + random.int(0, slack));
      this.structures.delete(previous.name);
      return this.setField(name, "the widest ranges", (_, high) => high - random.int(0, slack));
    }

    let kind: keyof typeof WEIGHTS = this.listOptions.distinct ? "distinct" : "listed";
    if (progress.length === 1) kind = "lone";
    // Such a number is most likely the type of a query.
    else if (max - min <= 3 && min < max && isWorst && kind === "listed") kind = "symbol";
    const mayBeFactored = isWorst && kind !== "distinct" && unit === 1 && min <= 2 && max >= 1e5;
    const weights = WEIGHTS[kind][isWorst ? "worst" : "usual"];
    const structure = pickWeighted(random, mayBeFactored ? { ...weights, ...FACTORS } : weights);
    const last = this.recent[this.work % this.recent.length];
    const earlier = last < progress.length ? last : 0;
    const field = this.setField(name, structure, DISTRIBUTIONS[structure](random, earlier));
    field.range = { min, max };
    lone?.set(name, field);
    if (isWorst) {
      if (structure === "all distinct" && max - min + 1 < progress.length)
        this.structures.set(name, "every value equally often");
    } else {
      field.grain = random.pick([1, 1, unit, Math.ceil(unit / 2), Math.ceil(unit / 10)]);
      field.echoes = random.pick([0, 0, 0, 25]);
    }
    // A ceiling, a cap, sorting or echoes would make the words untrue.
    const isWhole = options.ceiling * unit >= Math.max(-min, max) && !options.caps.has(name);
    if (!isWhole || this.listOptions.sorted || field.echoes > 0) this.structures.delete(name);
    return field;
  }

  private symbolField(name: string, length: number): Field {
    const known = this.fields.get(name);
    if (known) return known;
    const weights = WEIGHTS.symbol[length > 2 && this.isWorst() ? "worst" : "usual"];
    const structure = pickWeighted(this.random, weights);
    return this.setField(name, structure, DISTRIBUTIONS[structure](this.random, 0), length);
  }

  private setField(
    name: string,
    structure: string,
    distribution: Distribution,
    length = this.progress.length,
  ): Field {
    const field = { distribution, grain: 1, echoes: 0 };
    this.fields.set(name, field);
    if (length > 2) this.structures.set(name, structure);
    return field;
  }

  private mazeOf(name: string): Maze | undefined {
    if (!this.mazes.has(name)) {
      const maze = this.isWorst() && this.random.chance(75) ? anyMaze(this.random) : undefined;
      this.mazes.set(name, maze?.isWall);
      if (maze) this.structures.set(name, maze.structure);
    }
    return this.mazes.get(name);
  }

  private isWorst(): boolean {
    return this.random.chance(this.options.worstCases);
  }

  private capped(name: string, min: number, max: number): number {
    const { caps } = this.options;
    return caps.size === 0 ? max : clamped(caps.get(name) ?? max, min, max);
  }

  private note(name: string, min: number, value: number): number {
    const largest = this.largest.get(name);
    if (!largest) this.largest.set(name, { value, min });
    else {
      largest.value = Math.max(largest.value, value);
      largest.min = Math.max(largest.min, min);
    }
    return value;
  }

  /** Lowers the cap of one term of a total that is over its share, if any term can be lower. */
  private lowerTerm(total: string, share: number, sum: number): void {
    const { roles, favoured } = this.options;
    const terms = [...this.largest]
      .filter(([name, { value, min }]) => value > min && roles.terms.get(total)?.has(name))
      .sort(
        ([a, left], [b, right]) =>
          Number(a === favoured) - Number(b === favoured) || right.value - left.value,
      );
    if (terms.length === 0) return;
    const [[name, { value }]] = terms;
    const { index, length } = this.progress;
    const fitting = Math.floor((value * share * (index + 1)) / (sum * length));
    // The sum may go with the square of the term, so a long step is taken only in part.
    const isWholeStep = 2 * fitting >= value || (favoured ?? name) !== name;
    const cap = isWholeStep ? fitting : Math.floor(Math.sqrt(Math.max(1, fitting) * value));
    this.drawAgain(name, Math.min(value - 1, cap));
  }

  /** The vertices and the edges are both at their bounds at first, which fixes the density. */
  private keepToDensity(n: number, m: number): void {
    const { density } = this.options;
    if (!density) return;
    this.options.density = undefined;
    const counts = [...this.largest];
    const vertices = counts.find(([, { value }]) => value === n)?.[0];
    const edges = counts.findLast(([, { value }]) => value === m)?.[0];
    if (vertices === undefined || edges === undefined || vertices === edges) return;
    if (density === "sparse" && m > n) this.drawAgain(edges, n - this.random.int(0, 1));
    const complete = Math.ceil(Math.sqrt(2 * m + 0.25) + 0.5);
    const fewer = density === "denser" ? Math.ceil(m / this.random.pick([2, 3, 10])) : complete;
    if (density !== "sparse" && complete <= fewer && fewer < n) this.drawAgain(vertices, fewer);
  }

  private drawAgain(name: string, cap: number): never {
    this.options.caps.set(name, cap);
    this.isAbandoned = true;
    throw DRAW_AGAIN;
  }

  private tooLarge(): never {
    throw new Rejected(TOO_LARGE);
  }
}

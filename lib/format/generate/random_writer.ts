import { maxBy, times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { heartbeat } from "../../machine/time_limit.ts";
import { TOKEN_LIMIT } from "../../text/input_window.ts";
import { counted, grouped } from "../../text/words.ts";
import type { Edge } from "../definition.ts";
import { DrawAgain, Rejected } from "../errors.ts";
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
import { type Progress, ROOM, Writer } from "../writer.ts";
import { anyGraph, anyMaze, type Maze } from "./graphs.ts";
import { noRoles, type Roles } from "./probe.ts";
import {
  anyBigint,
  anyMagnitude,
  anyOrder,
  anyStructure,
  type FieldKind,
  type Structure,
  STRUCTURES,
  type Values,
} from "./structures.ts";

/** What kind of dataset is to be drawn. */
export type DrawOptions = Readonly<{
  roles: Roles;
  /** How far above its lower bound a count may be. In a full dataset, the value that it aims for. */
  size: number;
  /** True if every count is to be as near to `size` as its bounds allow. */
  isFull: boolean;
  /** How far below that a count of a full dataset may fall, at random. */
  slack: number;
  /** How far a number that is no count may be from zero, or from its bound nearest to zero. */
  ceiling: number;
  /** The percentage of fields that take a structure that is often a worst case. */
  worstCases: number;
  /** About the most tokens that the dataset may have. */
  room: number;
  /** How many datasets share each total. */
  datasets: number;
  /** Upper bounds below the format's own, by name. */
  caps: ReadonlyMap<string, number>;
  /**
   * When a total is exceeded, this field is lowered only if no other can be, which gives a wide or a
   * tall grid. Without it the largest field is lowered, which gives a square one.
   */
  lowersLast?: string;
  /**
   * If a total keeps a list's items from all being long, one of them is long and the rest are
   * short.
   */
  hasHugeItem?: boolean;
  /** The structures that some fields are to have. */
  structures?: ReadonlyMap<string, Structure>;
  /** The first graph is to have few edges for its vertices, or few vertices for its edges. */
  density?: "sparse" | "denser" | "complete";
}>;

/** The options for a dataset that has every count at its upper bound. */
export function fullOptions(roles = noRoles()): DrawOptions {
  const caps = new Map<string, number>();
  return {
    roles,
    size: Infinity,
    isFull: true,
    slack: 0,
    ceiling: Infinity,
    worstCases: 0,
    room: ROOM,
    datasets: 1,
    caps,
  };
}

/**
 * A number with under five values, such as the type of a query, is no count even if it changes what
 * follows.
 */
export function isCount({ counts }: Roles, name: string, min: Whole, max: Whole): boolean {
  return Number(max) - Number(min) > 3 && counts.has(name);
}

/** An item with this many fields is taken to be in a loop of the problem file's own. */
const LONG_LOOP = 300;

/** Draws each value at random. */
export class RandomWriter extends Writer {
  /** The structure that each field has taken. */
  readonly structures = new Map<string, Structure>();
  /** The largest count, or length of a string, that has been drawn. */
  largestCount = 0;

  private readonly random: Random;
  private readonly options: DrawOptions;
  private readonly fields = new Map<string, Values>();
  private readonly mazes = new Map<string, Maze | undefined>();
  /**
   * For each count, and each term of a total: its largest value, its greatest lower bound, and its
   * sum.
   */
  private readonly largest = new Map<string, { value: number; min: number; sum: number }>();
  /** The last few numbers of any field, for the structure "near another number". */
  private readonly recent = [0, 0, 0];
  /** The upper bound of the last number in this item. */
  private previousMax = NaN;
  /** How many tokens the item being drawn may have: its equal share of the room of its list. */
  private room: number;
  /** How many fields the item being drawn, or else the dataset, has had outside its own lists. */
  private fieldsInItem = 0;
  private fieldsInAll = 0;

  constructor(random: Random, options: DrawOptions) {
    super();
    this.random = random;
    this.options = options;
    this.room = options.room;
  }

  protected number(name: string, min: number, max: number, unit: number): number {
    const counts = isCount(this.options.roles, name, min, max);
    if (this.triesToEndLoop(counts))
      return clamped(counts ? 0 : this.random.pick([min, max, 0, -1]), min, max);
    const value = counts
      ? this.count(name, min, max)
      : this.value(name, min, this.capped(name, min, max), unit);
    this.recent[this.work % this.recent.length] = value;
    this.previousMax = max;
    return value;
  }

  protected bigNumber(name: string, min: bigint, max: bigint): bigint {
    const { random, options, progress } = this;
    const zero = BigInt(simplest(min, max));
    const reach = BigInt(Math.min(options.ceiling, 2 ** 52));
    const [low, high] = [-reach, reach].map((offset) => clamped(zero + offset, min, max) - zero);
    if (options.ceiling < Infinity || high - low === max - min)
      return zero + BigInt(this.number(name, Number(low), Number(high), 1));
    // A long list of bigints takes an ordinary structure, stretched over their range.
    if (progress.length > 100)
      return min + ((max - min) * BigInt(this.value(name, 0, 2 ** 52, 1))) / 2n ** 52n;
    if (this.isWorst() && random.chance(50)) return max;
    const digits = this.valuesOf(name, "symbol", false);
    return anyBigint(random, min, max, () => digits(0, 9, 0, 1));
  }

  protected wordIndex(name: string, words: readonly string[]): number {
    const { tries, index, length } = this.progress;
    const last = words.length - 1;
    if (this.triesToEndLoop()) return this.random.int(0, last);
    if (tries > 0) return this.redraw(0, last);
    return clamped(this.valuesOf(name, "symbol", length > 2)(0, last, index, length), 0, last);
  }

  protected string({ name, alphabet, min, max, isDistinct }: Characters): string {
    const { random, progress } = this;
    const symbols = symbolsOf(alphabet);
    const isRedrawn = this.triesToEndLoop() || progress.tries > 0;
    const most = Math.min(max, isDistinct ? symbols.length : TOKEN_LIMIT);
    if (min > most)
      throw new Rejected("empty range", `${name} cannot have ${counted(min, "character")}`);
    // The items of a distinct list must be long enough to differ.
    const mustDiffer = progress.isDistinct && (this.options.isFull || progress.tries > 0);
    const enough = Math.ceil(Math.log(2 * progress.length) / Math.log(symbols.length));
    const length = this.count(name, mustDiffer ? clamped(enough, min, most) : min, most, 8);
    if (length > 8 * this.room) this.tooLarge();
    if (isDistinct) return random.shuffled(Array.from(symbols)).slice(0, length).join("");

    // Strings of one length in a list are most likely the rows of a grid.
    const isRow = min === max && length > 2 && progress.length > 2;
    const mayBeMaze = isRow && symbols.length > 1 && (symbols.length < 4 || symbols.includes("#"));
    let values =
      (mayBeMaze && this.rowOfMaze(name, symbols)) || this.valuesOf(name, "symbol", length > 2);
    if (isRedrawn) {
      // A long string seldom meets a requirement by chance, though a structure may.
      const mayNeedStructure = length > 20 && !progress.isRepeat;
      values = STRUCTURES[mayNeedStructure ? anyStructure(random, "symbol", true) : "uniform"](
        random,
        [],
      );
    }
    const text = times(
      length,
      (index) => symbols[values(0, symbols.length - 1, index, length)] ?? symbols[0],
    );
    // Statements seldom say whether a line may start or end with a space, and judges seldom try it.
    return text.join("").replace(/^ | $/g, symbols[0]);
  }

  protected order(_: string, n: number): number[] {
    if (n > this.room) this.tooLarge();
    return anyOrder(this.random, n);
  }

  protected untilLength(max: number): number {
    return this.count(LIST, 0, max);
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const { room, fieldsInItem } = this;
    if (n > room) this.tooLarge();
    this.room = Math.floor(room / Math.max(1, n));
    try {
      return super.list(n, items);
    } finally {
      this.room = room;
      this.fieldsInItem = fieldsInItem;
    }
  }

  protected override edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    if (Math.max(n, m) > this.room) this.tooLarge();
    if (this.options.density) this.keepToDensity(n, m);
    const ends = anyGraph(this.random, n, m, graph, this.isWorst());
    const item = (index: number): Edge<Rest> => ({
      u: this.writeNumber(ends[index][0] - 1 + graph.base),
      v: this.writeNumber(ends[index][1] - 1 + graph.base),
      rest: graph.rest(),
    });
    return this.list(m, { item, endsLines: true });
  }

  protected override grid({ name, alphabet, once, rows, columns }: GridField): string[] {
    const { random } = this;
    const field = characters("chars", name, alphabet, columns, false);
    // A start and a goal are often far apart: in the first cell, and at an end of the last row.
    const isFar = this.isWorst() || random.chance(15);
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
      return this.writeString(text, false);
    };
    return this.list(rows, { item, endsLines: true });
  }

  protected override total(name: string, value: number, max: number): void {
    const sum = (this.totals.get(name)?.value ?? 0) + value;
    const share = Math.floor(max / this.options.datasets);
    if (sum > share) this.lowerTerm(name, share / sum);
    super.total(name, value, max);
  }

  protected mayRetry({ tries, retries, index, length, isRepeat }: Progress): boolean {
    if (this.work > 2 * ROOM) return false;
    // Stepping past the values that are taken needs at most two tries for each.
    if (isRepeat) return tries < 2 * index + 50 && retries < 3 * length + 2000;
    // A long list whose items are mostly rejected is quicker to grow from a short one.
    return tries < 50 && retries < index + 20_000;
  }

  protected beginItem(): void {
    this.previousMax = NaN;
    this.fieldsInItem = 0;
  }

  /**
   * A loop such as `while (f.int(…) !== 0)` never ends if its field's structure has no 0. So once an
   * item has more fields than loops over its counts would explain, a few values are likely end marks.
   */
  private triesToEndLoop(isForCount = false): boolean {
    // A plain loop does not say beforehand how long it is going to be.
    if (++this.fieldsInAll > 2 * ROOM) this.tooLarge(0.25);
    if (++this.fieldsInItem < LONG_LOOP) return false;
    if (this.fieldsInItem % 1024 === 0) heartbeat();
    const explained = isForCount ? 0 : 4 * this.largestCount ** 2;
    return this.fieldsInItem > LONG_LOOP + explained && this.random.chance(1);
  }

  private count(name: string, min: number, max: number, perToken = 1): number {
    if (min === max) return min;
    const { random, options, progress } = this;
    const least = clamped(0, min, max);
    const isFull = options.isFull && progress.tries <= 10;
    const wanted = Math.min(isFull ? options.size : least + options.size, perToken * this.room);
    const most = clamped(wanted, least, this.capped(name, min, max));
    if (!isFull) return this.record(name, min, random.chance(25) ? most : random.int(least, most));

    const full = this.record(name, min, Math.max(least, most - random.int(0, options.slack)));
    if (progress.tries > 0) return random.int(Math.max(least, full >> 1), full);
    const isHeldBack = full < max && options.size >= max;
    if (!options.hasHugeItem || progress.length < 3 || !isHeldBack) return full;
    // All other items stay at their lower bound, and the middle one takes what they leave of the total.
    if (progress.index !== progress.length >> 1) return least;
    const huge = Math.min(max, least + (full - least) * progress.length);
    this.room = Math.max(this.room, huge);
    return huge;
  }

  private value(name: string, min: number, max: number, unit: number): number {
    const { progress, options } = this;
    const zero = clamped(0, min, max);
    // A distinct list needs as many values as it has items, so a retry may go past the ceiling.
    const needed = progress.tries > 0 ? progress.length : 0;
    const reach = progress.tries > 20 ? Infinity : Math.max(options.ceiling * unit, needed);
    const low = Math.max(min, zero - reach);
    const high = Math.min(max, zero + reach);
    const drawn =
      progress.tries > 0
        ? this.redraw(low, high)
        : (this.fields.get(name) ?? this.numberField(name, min, max, unit))(
            low,
            high,
            progress.index,
            progress.length,
          );
    // Adding 0 turns −0 into 0.
    const value = clamped(drawn, min, max) + 0;
    return options.caps.has(name) || options.roles.counts.has(name)
      ? this.record(name, min, value)
      : value;
  }

  /** A value for an item that was refused. */
  private redraw(min: number, max: number): number {
    const { isRepeat, tries, retries } = this.progress;
    // Steps of a large prime visit every value in turn. Chance would take long to find the last free one.
    if (isRepeat && retries % 2 === 0) return min + (((retries / 2) * 1_000_003) % (max - min + 1));
    // A requirement may leave only the low end of a wide range.
    if (!isRepeat && tries > 3 && this.random.chance(75))
      return min + anyMagnitude(this.random, max - min);
    return this.random.int(min, max);
  }

  private kindOf(name: string, min: number, max: number): FieldKind {
    if (this.progress.length === 1) return "single";
    if (this.options.roles.parents.has(name)) return "parent";
    if (max === this.previousMax && max - min > 3) return "end";
    if (this.progress.isDistinct) return "distinct";
    // A number with so few values is most likely the type of a query.
    return max - min <= 3 ? "symbol" : "listed";
  }

  private numberField(name: string, min: number, max: number, unit: number): Values {
    const values = this.valuesOf(name, this.kindOf(name, min, max), true);
    // Some decimals are round: whole, halves or tenths.
    const step = this.random.pick([1, 1, unit, Math.ceil(unit / 2), Math.ceil(unit / 10)]);
    if (step === 1) return values;
    const rounded: Values = (...args) => step * Math.trunc(values(...args) / step);
    this.fields.set(name, rounded);
    return rounded;
  }

  /** A field takes its structure when it is first drawn. */
  private valuesOf(name: string, kind: FieldKind, mayBeWorst: boolean): Values {
    const known = this.fields.get(name);
    if (known) return known;
    const structure =
      this.options.structures?.get(name) ??
      anyStructure(this.random, kind, mayBeWorst && this.isWorst());
    const values = STRUCTURES[structure](this.random, this.recent);
    this.structures.set(name, structure);
    this.fields.set(name, values);
    return values;
  }

  private rowOfMaze(name: string, symbols: string): Values | undefined {
    const { mazes, random, progress } = this;
    if (!mazes.has(name))
      mazes.set(name, this.isWorst() && random.chance(75) ? anyMaze(random) : undefined);
    const isWall = mazes.get(name);
    if (!isWall) return undefined;
    // Where "." or "#" is lacking, the first symbol that is free takes its place.
    const [dot, hash] = [symbols.indexOf("."), symbols.indexOf("#")];
    const open = dot >= 0 ? dot : Number(hash === 0);
    const wall = hash >= 0 ? hash : Number(open === 0);
    return (_, __, column, columns) =>
      isWall(progress.index, column, progress.length, columns) ? wall : open;
  }

  private isWorst(): boolean {
    return this.random.chance(this.options.worstCases);
  }

  private capped(name: string, min: number, max: number): number {
    const { caps } = this.options;
    return caps.size === 0 ? max : clamped(caps.get(name) ?? max, min, max);
  }

  /** Records a count or a term, and starts the draw again with a lower cap if a total is exceeded. */
  private record(name: string, min: number, value: number): number {
    let largest = this.largest.get(name);
    if (!largest) this.largest.set(name, (largest = { value, min, sum: 0 }));
    largest.value = Math.max(largest.value, value);
    this.largestCount = Math.max(this.largestCount, value);
    largest.min = Math.max(largest.min, min);
    if (this.progress.tries > 0) return value;
    // The sum is checked here, since a format may call `f.total` only after a list that is far too long.
    largest.sum += value;
    for (const [total, { max, terms }] of this.options.roles.totals) {
      const share = Math.floor(max / this.options.datasets);
      if (largest.sum > share && terms.has(name)) this.lowerTerm(total, share / largest.sum);
    }
    return value;
  }

  /**
   * Starts the draw again with a cap on one term of a total. `part` is the share of the sum that
   * fits.
   */
  private lowerTerm(total: string, part: number): void {
    const { roles, lowersLast } = this.options;
    const terms = [...this.largest].filter(
      ([name, { value, min }]) => value > min && roles.totals.get(total)?.terms.has(name),
    );
    const largest = maxBy(terms, ([name, { value }]) => (name === lowersLast ? -Infinity : value));
    if (!largest) return;
    const [name, { value }] = largest;
    // The items still to come will add to the sum too. In a plain loop their number is unknown, so
    // the cap is lowered by a quarter.
    const { index, length } = this.progress;
    const isInLoop = length === 1 && terms.some(([, term]) => term.sum > 2 * term.value);
    const fitting = Math.floor(value * part * (isInLoop ? 0.75 : (index + 1) / length) + 1e-6);
    // The sum may be a product such as rows × columns, so a steep cut goes only halfway, geometrically.
    const isCautious = 2 * fitting < value && (lowersLast ?? name) === name;
    const cap = isCautious ? Math.floor(Math.sqrt(Math.max(1, fitting) * value)) : fitting;
    this.drawAgain(name, Math.min(value - 1, cap));
  }

  /** With both counts at their bounds a graph has only one density, so this lowers one of them. */
  private keepToDensity(n: number, m: number): void {
    const { density } = this.options;
    const counts = [...this.largest];
    const vertices = counts.find(([, { value }]) => value === n)?.[0];
    const edges = counts.findLast(([, { value }]) => value === m)?.[0];
    if (vertices === undefined || edges === undefined || vertices === edges) return;
    const once = { density: undefined };
    if (density === "sparse" && m > n) this.drawAgain(edges, n - this.random.int(0, 1), once);
    const complete = Math.ceil(Math.sqrt(2 * m + 0.25) + 0.5);
    const fewer = density === "denser" ? Math.ceil(m / this.random.pick([2, 3, 10])) : complete;
    if (density !== "sparse" && complete <= fewer && fewer < n)
      this.drawAgain(vertices, fewer, once);
  }

  private drawAgain(name: string, cap: number, changes: Partial<DrawOptions> = {}): never {
    throw new DrawAgain({ ...changes, caps: new Map([...this.options.caps, [name, cap]]) });
  }

  /** Starts the draw again at a smaller size, since the dataset would not fit its room. */
  private tooLarge(factor = 0.6): never {
    const { size } = this.options;
    if (size === 0) throw new Rejected("too large", `no dataset had under ${grouped(ROOM)} tokens`);
    const largest = Math.max(1, ...[...this.largest.values()].map(({ value }) => value));
    throw new DrawAgain({ size: Math.floor(Math.min(size, largest) * factor) });
  }
}

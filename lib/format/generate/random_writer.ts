import { times } from "../../machine/lists.ts";
import type { Random } from "../../machine/random.ts";
import { TOKEN_LIMIT } from "../../text/window.ts";
import { counted, grouped } from "../../text/words.ts";
import type { Edge } from "../definition.ts";
import { Rejected } from "../errors.ts";
import { type Characters, clamped, type Graph, simplest, symbolsOf } from "../fields.ts";
import type { Items } from "../interpreter.ts";
import { type Progress, Writer } from "../writer.ts";
import {
  anyBigint,
  anyGraph,
  anyOrder,
  type Distribution,
  numberDistribution,
  symbolDistribution,
} from "./distributions.ts";

/** How large a dataset is to be. */
export interface SizeLimits {
  /** The names of the fields that say how long something is. */
  counts: ReadonlySet<string>;
  /** How far above its least a count may be. */
  size: number;
  /** Each count is as near to `size` as it may be. */
  isFull: boolean;
  /** How far from the simplest any other number may be. */
  ceiling: number;
}

/** The most tokens that a drawn dataset has. Eight characters count as one. */
const ROOM = 3_000_000;

export const TOO_LARGE = `no dataset had under ${grouped(ROOM)} tokens`;

/** Draws each value at random. */
export class RandomWriter extends Writer {
  private readonly random: Random;
  private readonly limits: SizeLimits;
  private readonly numbers = new Map<
    string,
    { distribution: Distribution; grain: number; echoes: number }
  >();
  private readonly symbols = new Map<string, (count: number) => number>();
  /** The last few numbers, since a value that equals another is a common edge. */
  private readonly recent = [0, 0, 0];
  /** The share of ROOM that the item being drawn has. */
  private room = ROOM;

  constructor(random: Random, limits: SizeLimits) {
    super();
    this.random = random;
    this.limits = limits;
  }

  protected number(name: string, min: number, max: number, unit: number): number {
    if (this.buffer.pieces.length > 3 * ROOM) this.tooLarge();
    // Something as narrow as a type of query is no count, though it changes what follows.
    const isCount = this.limits.counts.has(name) && max - min > 3;
    const value = isCount
      ? this.count(min, max)
      : clamped(this.value(name, min, max, unit), min, max) + 0;
    this.recent[this.buffer.pieces.length % this.recent.length] = value;
    return value;
  }

  protected bigNumber(name: string, min: bigint, max: bigint): bigint {
    const zero = BigInt(simplest(min, max));
    const reach = BigInt(Math.min(this.limits.ceiling, 2 ** 52));
    const [low, high] = [-reach, reach].map((offset) => clamped(zero + offset, min, max) - zero);
    if (this.limits.ceiling < Infinity || high - low === max - min)
      return zero + BigInt(this.number(name, Number(low), Number(high), 1));
    return anyBigint(this.random, min, max, this.symbolDistribution(name));
  }

  protected wordIndex(name: string, count: number): number {
    return this.progress.tries > 0
      ? this.random.int(0, count - 1)
      : this.symbolDistribution(name)(count);
  }

  protected string({ name, alphabet, min, max, isDistinct }: Characters): string {
    const symbols = symbolsOf(alphabet);
    const most = Math.min(max, isDistinct ? symbols.length : TOKEN_LIMIT);
    if (min > most) throw new Rejected(`${name} cannot have ${counted(min, "character")}`);
    const length = this.count(min, most, 8);
    if (length > 8 * this.room) this.tooLarge();
    if (isDistinct) return this.random.shuffled(Array.from(symbols)).slice(0, length).join("");
    const text = times(length, () => symbols[this.wordIndex(name, symbols.length)]).join("");
    // Statements seldom say whether a line may start or end with a space, and judges seldom try it.
    return text.replace(/^ | $/g, symbols[0]);
  }

  protected order(_: string, n: number): number[] {
    if (n > this.room) this.tooLarge();
    return anyOrder(this.random, n);
  }

  protected untilLength(max: number): number {
    return this.count(0, max);
  }

  protected override list<T>(n: number, items: Items<T>): T[] {
    const { room } = this;
    if (n > room) this.tooLarge();
    this.room = Math.floor(room / Math.max(1, n));
    try {
      return super.list(n, items);
    } finally {
      this.room = room;
    }
  }

  protected override edges<Rest>(
    n: number,
    m: number,
    { connected, rest }: Graph<Rest>,
  ): Edge<Rest>[] {
    if (Math.max(n, m) > this.room) this.tooLarge();
    const pairs = anyGraph(this.random, n, m, connected);
    const item = (index: number): Edge<Rest> => {
      const [u, v] = pairs[index].map((vertex) => this.writeNumber(vertex));
      return { u, v, rest: rest() };
    };
    return this.list(m, { item, endsLines: true });
  }

  protected mayRetry({ tries, retries, length, isRepeat }: Progress): boolean {
    return isRepeat ? retries < 20 * length + 50 : tries < 50;
  }

  protected beginItem(): void {
    // A fresh draw needs nothing from the one before.
  }

  private count(min: number, max: number, perToken = 1): number {
    const { random, limits } = this;
    const least = Math.max(min, Math.min(0, max));
    const most = clamped(Math.min(least + limits.size, perToken * this.room), least, max);
    if (limits.isFull && this.progress.tries === 0) return clamped(limits.size, least, most);
    return random.chance(25) ? most : random.int(least, most);
  }

  private value(name: string, min: number, max: number, unit: number): number {
    const { random, progress } = this;
    const zero = clamped(0, min, max);
    // A distinct list needs as many values as it has items, whatever the ceiling.
    const reach =
      progress.tries > 20
        ? Infinity
        : Math.max(this.limits.ceiling * unit, progress.tries > 0 ? progress.length : 0);
    const [low, high] = [Math.max(min, zero - reach), Math.min(max, zero + reach)];
    if (progress.tries > 0) {
      // Stepping by a prime comes by every value, where chance would take long to find the last.
      const isStepping = progress.isRepeat && progress.retries % 2 === 0;
      return isStepping
        ? low + (((progress.retries / 2) * 1_000_003) % (high - low + 1))
        : random.int(low, high);
    }

    let field = this.numbers.get(name);
    if (!field) {
      const grain = random.pick([1, 1, unit, Math.ceil(unit / 2), Math.ceil(unit / 10)]);
      field = {
        distribution: numberDistribution(random, progress.length > 1),
        grain,
        echoes: random.pick([0, 0, 0, 25]),
      };
      this.numbers.set(name, field);
    }
    const echo =
      field.echoes > 0 && random.chance(field.echoes)
        ? random.pick(this.recent) + random.pick([-1, 0, 0, 1])
        : NaN;
    if (echo >= min && echo <= max) return echo;
    const value = field.distribution(low, high, progress.index / progress.length, progress.length);
    return value - (value % field.grain);
  }

  private symbolDistribution(name: string): (count: number) => number {
    let distribution = this.symbols.get(name);
    if (!distribution) this.symbols.set(name, (distribution = symbolDistribution(this.random)));
    return distribution;
  }

  private tooLarge(): never {
    throw new Rejected(TOO_LARGE);
  }
}

// Which of the statement's bounds a dataset reaches.
import type { Total } from "../../machine/problem.ts";
import { clipped, escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import type { Characters, Whole } from "../fields.ts";
import type { Token } from "../read/parse_tree.ts";
import { Reader } from "../read/reader.ts";

/** The least and the greatest value of each number, or length of each string, by name. */
export type Extremes = Map<string, { min: Whole; max: Whole }>;

/** A bound of a field that is the same in every dataset. */
export interface FixedBound {
  name: string;
  side: "min" | "max";
  value: Whole;
  /** As in "n = 200,000". */
  words: string;
}

/** Reads a dataset, and notes the extremes of each field. */
export class ExtremesReader extends Reader {
  readonly extremes: Extremes = new Map();

  protected override int(name: string, min: number, max: number): number {
    return this.note(name, super.int(name, min, max));
  }

  protected override bigint(name: string, min: bigint, max: bigint): bigint {
    return this.note(name, super.bigint(name, min, max));
  }

  protected override decimal(name: string, min: number, max: number, places: number): number {
    return this.note(name, super.decimal(name, min, max, places));
  }

  protected override characters(field: Characters): string {
    const text = super.characters(field);
    this.note(field.name, text.length);
    return text;
  }

  private note<T extends Whole>(name: string, value: T): T {
    const extremes = this.extremes.get(name);
    if (!extremes) this.extremes.set(name, { min: value, max: value });
    else if (value < extremes.min) extremes.min = value;
    else if (value > extremes.max) extremes.max = value;
    return value;
  }
}

export function fixedBound(token: Token, side: FixedBound["side"], value: Whole): FixedBound {
  const { name } = token;
  let shown = typeof value === "number" ? grouped(value) : clipped(String(value), 32);
  if (token.kind === "number" && token.unit > 1) shown = String(Number(value) / token.unit);
  const what = token.kind === "chars" ? `the length of ${name}` : name;
  return { name, side, value, words: `${escaped(what)} = ${shown}` };
}

/** Each bound of a field or total that the dataset has, and whether it reaches it. */
export function boundsReached(
  bounds: readonly FixedBound[],
  extremes: Extremes,
  totals: ReadonlyMap<string, Total> | undefined,
): Map<string, boolean> {
  const reached = new Map<string, boolean>();
  for (const { name, side, value, words } of bounds) {
    const extreme = extremes.get(name)?.[side];
    if (extreme !== undefined)
      reached.set(words, side === "min" ? extreme <= value : extreme >= value);
  }
  for (const [name, { value, max }] of totals ?? [])
    reached.set(`the sum of ${escaped(name)} = ${grouped(max)}`, value === max);
  return reached;
}

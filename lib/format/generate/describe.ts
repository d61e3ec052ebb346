// What a finished dataset is like: which of the statement's bounds it reaches, and its order.
import type { Total } from "../../machine/problem.ts";
import { clipped, escaped } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import type { Edge } from "../definition.ts";
import { type Characters, type Graph, mostEdges, type Whole } from "../fields.ts";
import type { Token } from "../read/parse_tree.ts";
import { Reader } from "../read/reader.ts";

/**
 * A summary of a field's values, or of its strings' lengths. `rises` and `falls` count neighbours
 * that differ.
 */
type Tally = Record<"min" | "max" | "last", Whole> & Record<"count" | "rises" | "falls", number>;

export interface Description {
  fields: Map<string, Tally>;
  /** What each graph is, as in "a chain", if it is anything special. */
  graphs: Set<string | undefined>;
}

/** A bound of a field that is the same in every dataset. */
export interface FixedBound {
  name: string;
  side: "min" | "max";
  value: Whole;
  /** As in "n = 200,000". */
  words: string;
}

export class DescribingReader extends Reader {
  readonly description: Description = { fields: new Map(), graphs: new Set() };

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
    this.note(`the length of ${field.name}`, text.length);
    return text;
  }

  protected override vertex(name: string, min: number, max: number): number {
    return super.int(name, min, max);
  }

  protected override edges<Rest>(n: number, m: number, graph: Graph<Rest>): Edge<Rest>[] {
    const edges = super.edges(n, m, graph);
    this.description.graphs.add(m > 2 ? describeGraph(n, edges, graph) : undefined);
    return edges;
  }

  private note<T extends Whole>(name: string, value: T): T {
    const { fields } = this.description;
    let tally = fields.get(name);
    if (!tally)
      fields.set(
        name,
        (tally = { min: value, max: value, last: value, count: 0, rises: 0, falls: 0 }),
      );
    if (value < tally.min) tally.min = value;
    if (value > tally.max) tally.max = value;
    if (value !== tally.last) tally[value > tally.last ? "rises" : "falls"]++;
    tally.last = value;
    tally.count++;
    return value;
  }
}

function describeGraph(n: number, edges: Edge<unknown>[], graph: Graph): string | undefined {
  if (edges.length !== n - 1 || !(graph.connected || graph.rooted)) {
    if (2 * edges.length <= mostEdges(n, { ...graph, parallel: false }))
      return edges.length <= 3 * n ? "sparse" : undefined;
    // Many parallel edges may all join the same two vertices.
    return graph.parallel ? undefined : "dense";
  }
  const degrees = new Uint32Array(n + 1);
  let most = 0;
  for (const { u, v } of edges) most = Math.max(most, ++degrees[u], ++degrees[v]);
  return most === 2 ? "a chain" : most === n - 1 ? "a star" : "a tree";
}

function describeField({ min, max, count, rises, falls }: Tally): string | undefined {
  if (min === max) return "all equal";
  if (rises === 0 || falls === 0) return rises === 0 ? "descending" : "ascending";
  if (count > 10 && BigInt(max) - BigInt(min) < 5n) return "few distinct values";
  if (5 * Math.min(rises, falls) >= Math.max(rises, falls)) return undefined;
  // Equal neighbours count too: a list that seldom changes is not mostly rising.
  if (2 * Math.max(rises, falls) < count) return undefined;
  return rises > falls ? "mostly rising" : "mostly falling";
}

/** What holds for all of a field's values in the dataset, as in "a: ascending". */
export function structuresIn({ fields, graphs }: Description): string[] {
  const lists = [...fields].flatMap(([name, tally]) => {
    const words = tally.count > 2 && describeField(tally);
    return words ? `${escaped(name)}: ${words}` : [];
  });
  const [words] = graphs;
  return graphs.size === 1 && words ? [...lists, `edges: ${words}`] : lists;
}

export function fixedBound(token: Token, side: FixedBound["side"]): FixedBound {
  const value = token[side];
  let shown = typeof value === "number" ? grouped(value) : clipped(String(value), 32);
  if (token.kind === "number" && token.unit > 1) shown = String(Number(value) / token.unit);
  const name = token.kind === "chars" ? `the length of ${token.name}` : token.name;
  return { name, side, value, words: `${escaped(name)} = ${shown}` };
}

/** Each bound of a field or total that the dataset has, and whether it reaches it. */
export function boundsReached(
  bounds: readonly FixedBound[],
  { fields }: Description,
  totals: ReadonlyMap<string, Total> | undefined,
): Map<string, boolean> {
  const reached = new Map<string, boolean>();
  for (const { name, side, value, words } of bounds) {
    const extreme = fields.get(name)?.[side];
    if (extreme !== undefined)
      reached.set(words, side === "min" ? extreme <= value : extreme >= value);
  }
  for (const [name, { value, max }] of totals ?? [])
    reached.set(`the sum of ${escaped(name)} = ${grouped(max)}`, value === max);
  return reached;
}

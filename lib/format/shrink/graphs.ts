// Finds the graphs in a parse tree, whether `f.edges` describes them or plain lists of numbers do.
import { isList, type List, type NumberToken, type Part } from "../read/parse_tree.ts";
import { MOST_NAMES } from "./counts.ts";

export interface ParsedGraph {
  /** The number of vertices. */
  count: NumberToken;
  /** Each item is an edge, or else a vertex with its parent. */
  list: List;
  base: number;
  /** The name of the parents, if that is how a tree is given. */
  parentName?: string;
  /**
   * The two ends of each item's edge, counted from 0. The parent comes first, and a root is its
   * own.
   */
  endsOf: (index: number) => [number, number];
}

/** True if the token ranges over n positions, counted from 0 or from 1. */
export function isPosition(part: Part | undefined, n: number): part is NumberToken {
  return (
    part?.kind === "number" && (part.min === 0 || part.min === 1) && part.max === n - 1 + part.min
  );
}

/** Lines that start with two of the same n positions. */
function asEdges(list: List, count: NumberToken): ParsedGraph | undefined {
  const n = Number(count.value);
  if (!list.items.every(([u, v]) => isPosition(u, n) && isPosition(v, n))) return undefined;
  const edges = list.items as NumberToken[][];
  const base = Number(edges[0][0].min);
  const endsOf = (index: number): [number, number] => {
    const [u, v] = edges[index];
    return [Number(u.value) - Number(u.min), Number(v.value) - Number(v.min)];
  };
  return { count, list, base, endsOf };
}

/** The parents of all vertices but the first; or of all, with 0 or -1 for a root. */
function asParents(list: List, count: NumberToken): ParsedGraph | undefined {
  const n = Number(count.value);
  const firstChild = n - list.items.length;
  const last = list.items[list.items.length - 1].at(0);
  if (last?.kind !== "number" || (firstChild !== 0 && firstChild !== 1)) return undefined;
  const base = Number(last.min) + 1 - firstChild;
  const highest = Number(last.max) - base;
  if ((base !== 0 && base !== 1) || (highest !== n - 1 && highest !== n - 2)) return undefined;
  if (!list.items.every((item) => item.at(0)?.name === last.name)) return undefined;
  const endsOf = (index: number): [number, number] => {
    const child = firstChild + index;
    const parent = Number((list.items[index][0] as NumberToken).value) - base;
    return [parent >= 0 && parent < n ? parent : child, child];
  };
  return { count, list, base, parentName: last.name, endsOf };
}

/** A list that only looks like a graph does no harm: what is made of it is still valid input. */
export function findGraphs(parts: readonly Part[]): ParsedGraph[] {
  const graphs: ParsedGraph[] = [];
  const latestNumbers = new Map<string, NumberToken>();
  for (const part of parts) {
    if (part.kind === "number" && (latestNumbers.size < MOST_NAMES || latestNumbers.has(part.name)))
      latestNumbers.set(part.name, part);
    if (!isList(part) || part.kind === "permutation" || part.items.length === 0) continue;
    for (const count of latestNumbers.values()) {
      const graph = asEdges(part, count) ?? asParents(part, count);
      if (!graph) continue;
      graphs.push(graph);
      break;
    }
  }
  return graphs;
}

// How the items of a list, and the edges of a graph, are told apart and ordered.
import { groupedBy } from "../machine/collections.ts";
import type { Edge, ListOptions } from "./definition.ts";
import { refuseValue } from "./errors.ts";
import type { Graph } from "./fields.ts";

/** Gives what a Set can tell an item by, if the list is to be distinct. */
export function keyFor<T>({ distinct }: ListOptions<T>): ((item: T) => unknown) | undefined {
  if (!distinct) return undefined;
  return (item) => {
    const key: unknown = typeof distinct === "function" ? distinct(item) : item;
    if (key === undefined) refuseValue("an item of a distinct list, or its key,", "a value", key);
    if (typeof key !== "object") return key;
    return JSON.stringify(key, (_, part: unknown) =>
      typeof part === "bigint" ? String(part) : part,
    );
  };
}

export function compareItems(a: unknown, b: unknown): number {
  if (a === undefined) refuseValue("an item of a sorted list", "a value", a);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b)
    return Number((a as number) > (b as number)) - Number((a as number) < (b as number));
  const [left, right] = [a, b].map((item): unknown[] => Object.values(item));
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compareItems(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** The same for two edges only if they are the same edge. */
export function edgeKey(n: number, { directed }: Graph, u: number, v: number): number | string {
  if (!directed && u > v) [u, v] = [v, u];
  return n < 2 ** 26 ? u * n + v : `${u} ${v}`;
}

/** Union-find over 0 to `size` − 1. After `join(a, b)`, the root of b's set is the root of both. */
export function disjointSets(size: number): {
  rootOf: (vertex: number) => number;
  join: (a: number, b: number) => void;
} {
  const parents = Int32Array.from({ length: size }, (_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  const join = (a: number, b: number): void => {
    parents[rootOf(a)] = rootOf(b);
  };
  return { rootOf, join };
}

/** The least vertex that no path joins to the first, with directions ignored. */
export function unreachedVertex(
  n: number,
  edges: readonly Edge<unknown>[],
  base: number,
): number | undefined {
  const { rootOf, join } = disjointSets(n + base);
  for (const { u, v } of edges) join(u, v);
  for (let vertex = base + 1; vertex < n + base; vertex++)
    if (rootOf(vertex) !== rootOf(base)) return vertex;
  return undefined;
}

/** The least vertex to which no directed path leads from the first. */
export function unreachableVertex(
  n: number,
  edges: readonly Edge<unknown>[],
  base: number,
): number | undefined {
  const outgoing = groupedBy(edges, ({ u }) => u);
  const reached = new Set([base]);
  for (const vertex of reached) for (const { v } of outgoing.get(vertex) ?? []) reached.add(v);
  for (let vertex = base; vertex < n + base; vertex++) if (!reached.has(vertex)) return vertex;
  return undefined;
}

/** The vertices of a directed cycle in their order, with the first again at the end. */
export function findCycle(edges: readonly Edge<unknown>[]): number[] | undefined {
  const unfollowed = groupedBy(edges, ({ u }) => u);
  // A depth-first search with its own stack, since a chain is deeper than the call stack.
  for (const start of unfollowed.keys()) {
    const path = [start];
    const onPath = new Set(path);
    while (path.length > 0) {
      const last = path[path.length - 1];
      const next = unfollowed.get(last)?.pop()?.v;
      if (next === undefined) {
        onPath.delete(last);
        path.pop();
      } else if (onPath.has(next)) return [...path.slice(path.indexOf(next)), next];
      else {
        onPath.add(next);
        path.push(next);
      }
    }
  }
  return undefined;
}

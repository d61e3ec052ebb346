// How the items of a list, and the edges of a graph, are told apart and ordered.
import type { Edge, ListOptions } from "./definition.ts";
import { misuse } from "./errors.ts";

/** Gives what a Set can tell an item by, if the list is to be distinct. */
export function keyFor<T>({ distinct }: ListOptions<T>): ((item: T) => unknown) | undefined {
  if (!distinct) return undefined;
  return (item) => {
    const key: unknown = typeof distinct === "function" ? distinct(item) : item;
    if (key === undefined) misuse("an item of a distinct list, or its key,", "a value", key);
    if (typeof key !== "object") return key;
    return JSON.stringify(key, (_, part: unknown) =>
      typeof part === "bigint" ? String(part) : part,
    );
  };
}

export function compareItems(a: unknown, b: unknown): number {
  if (a === undefined) misuse("an item of a sorted list", "a value", a);
  if (typeof a !== "object" || typeof b !== "object" || !a || !b)
    return (a as number) < (b as number) ? -1 : (a as number) > (b as number) ? 1 : 0;
  const [left, right] = [a, b].map((item): unknown[] => Object.values(item));
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compareItems(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

export function isConnected(n: number, edges: readonly Edge<unknown>[]): boolean {
  const parents = Int32Array.from({ length: n + 1 }, (_, vertex) => vertex);
  const root = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  let parts = n;
  for (const { u, v } of edges) {
    const [a, b] = [root(u), root(v)];
    if (a !== b) parts--;
    parents[a] = b;
  }
  return parts <= 1;
}

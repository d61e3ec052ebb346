// Graphs and mazes, in the forms that programs find hard.
import { times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { allowsBothWays, clamped, type Graph, mostEdges } from "../fields.ts";
import { anyOrder, anyStructure, pickWeighted, STRUCTURES } from "./structures.ts";

type Ends = [u: number, v: number];

/** Adds the edges of vertex v, of which there should be about `width`. */
type Pattern = (add: (u: number, v: number) => void, v: number, n: number, width: number) => void;

/** Patterns of edges, added after a spanning tree if there is one. Random edges make up the rest. */
export const PATTERNS = {
  "random edges": () => undefined,
  "edges between near vertices": (add, v, _, width) =>
    times(Math.min(v, width), (back) => add(v - 1 - back, v)),
  "edges from layer to layer": (add, v, _, width) =>
    times(v < width ? 0 : width, (back) => add(v - (v % width) - 1 - back, v)),
  "a clique": (add, v) => times(v, (u) => add(u, v)),
  "a long path that ends in a cycle": (add, v, n) => {
    if (v > 0) return;
    add(n - 1, n > 3 ? n >> 1 : 0);
    times(n - 1, (u) => add(u, u + 1));
  },
  "many parallel edges": (add, v, n, width) => times(2 * width, () => add(v, (v + 1) % n)),
  "many loops": (add, v) => add(v, v),
} satisfies Record<string, Pattern>;

/** The edges of a graph on 1 to n: often a spanning tree, and then the rest in some pattern. */
export function anyGraph(
  random: Random,
  n: number,
  m: number,
  graph: Graph,
  isWorst: boolean,
): Ends[] {
  const isSpanned = graph.connected || graph.rooted;
  const flipped = random.pick(isWorst && graph.directed ? [0, 0, 0, 100, 50] : [0, 50, 50, 50]);
  // Vertices count from 0 here. Unless edges may go both ways, each goes from the lesser vertex to
  // the greater, so that there is no cycle.
  const edges: Ends[] = [];
  const keys = new Set<number>();
  // A tree has no edge twice, so its edges need not be looked up.
  const isUnchecked = graph.parallel || (isSpanned && m === n - 1);
  const add = (a: number, b: number, mayTurn = true): void => {
    if (edges.length === m || (a === b && !graph.loops)) return;
    const isTurned = allowsBothWays(graph) ? mayTurn && random.chance(flipped) : a > b;
    const ends: Ends = isTurned ? [b, a] : [a, b];
    if (isUnchecked || keys.size < keys.add(ends[0] * n + ends[1]).size) edges.push(ends);
  };

  const pattern = pickWeighted<keyof typeof PATTERNS>(random, {
    "random edges": isWorst ? 4 : 12,
    "edges between near vertices": isWorst ? 3 : 1,
    "edges from layer to layer": isWorst ? 3 : 1,
    "a clique": isWorst ? 2 : 1,
    "a long path that ends in a cycle": m < n ? 0 : isWorst ? 4 : 1,
    "many parallel edges": graph.parallel ? 2 : 0,
    "many loops": graph.loops ? 2 : 0,
  });
  const isPath = pattern === "a long path that ends in a cycle";
  if (isSpanned || (!isPath && random.chance(50))) {
    const parentOf = STRUCTURES[
      isPath ? "all at the upper bound" : anyStructure(random, "parent", isWorst)
    ](random, []);
    for (let v = 1; v < n; v++)
      add(clamped(parentOf(0, v - 1, v - 1, n - 1), 0, v - 1), v, !graph.rooted);
  }
  for (let v = 0; v < n && edges.length < m; v++)
    PATTERNS[pattern](add, v, n, Math.max(2, Math.ceil(m / n)));
  if (edges.length < m && 2 * m > mostEdges(n, graph)) {
    // In so dense a graph most random pairs are edges already, so go through all pairs instead.
    for (const key of random.shuffled(times(n * n, Number))) add(Math.floor(key / n), key % n);
  }
  while (edges.length < m) add(random.int(0, n - 1), random.int(0, n - 1));

  // The vertices are relabelled, except where u < v is required and an edge cannot be reversed.
  const labels = graph.ordered && graph.directed ? times(n, (v) => v + 1) : anyOrder(random, n);
  if (n > 0 && (graph.rooted || (isWorst && random.chance(75)))) {
    // Most programs start from vertex 1, and the structure is deepest from its root.
    labels[labels.indexOf(1)] = labels[0];
    labels[0] = 1;
  }
  const labelled = edges.map(([a, b]): Ends => {
    const isTurned = graph.ordered
      ? labels[a] > labels[b]
      : !graph.directed && random.chance(flipped);
    return isTurned ? [labels[b], labels[a]] : [labels[a], labels[b]];
  });
  return random.chance(75) ? random.shuffled(labelled) : labelled;
}

/** Says whether a cell is a wall. */
export type Maze = (row: number, column: number, rows: number, columns: number) => boolean;

export const MAZES = {
  "an open grid": () => () => false,
  // Every other row is a wall, with a gap at one end and then at the other.
  "a snaking maze": () => (row, column, _, columns) =>
    row % 2 === 1 && column !== (row % 4 === 1 ? columns - 1 : 0),
  "scattered walls": (random) => () => random.chance(15),
  "a checkerboard": () => (row, column) => (row + column) % 2 === 1,
} satisfies Record<string, (random: Random) => Maze>;

export function anyMaze(random: Random): Maze {
  const weights = {
    "an open grid": 3,
    "a snaking maze": 4,
    "scattered walls": 2,
    "a checkerboard": 2,
  };
  return MAZES[pickWeighted(random, weights)](random);
}

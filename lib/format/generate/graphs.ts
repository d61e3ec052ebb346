// Trees, graphs and mazes, in the forms that programs find hard.
import { times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { allowsBothWays, type Graph, mostEdges } from "../fields.ts";
import { anyOrder, pickWeighted } from "./distributions.ts";

/** Gives the parent of vertex v, in a tree on 0 to n − 1 whose root is 0. */
type Tree = (random: Random, v: number, n: number) => number;

const TREES = {
  "a chain": (_, v) => v - 1,
  "a star": () => 0,
  "a deep tree": (random, v) => random.int(Math.max(0, v - 3), v - 1),
  "a bushy tree": (random, v) => random.int(0, v - 1),
  "a binary tree": (_, v) => (v - 1) >> 1,
  "a caterpillar": (_, v) => v - 2 + (v % 2),
  "a chain that ends in a star": (_, v, n) => Math.min(v - 1, n >> 1),
  "two chains from the root": (_, v) => Math.max(0, v - 2),
} satisfies Record<string, Tree>;

export function anyTree(random: Random, isWorst: boolean): { structure: string; parentOf: Tree } {
  const structure = pickWeighted<keyof typeof TREES>(random, {
    "a chain": isWorst ? 6 : 4,
    "a star": isWorst ? 3 : 4,
    "a deep tree": isWorst ? 1 : 4,
    "a bushy tree": isWorst ? 1 : 8,
    "a binary tree": 1,
    "a caterpillar": isWorst ? 2 : 1,
    "a chain that ends in a star": 1,
    "two chains from the root": 1,
  });
  return { structure, parentOf: TREES[structure] };
}

type Pair = [u: number, v: number];

/** The edges of a graph on 1 to n: often a spanning tree, and then the rest in some pattern. */
export function anyGraph(
  random: Random,
  n: number,
  m: number,
  graph: Graph,
  isWorst: boolean,
): { structure: string; pairs: Pair[] } {
  const goesBothWays = allowsBothWays(graph);
  const flipped = random.pick(isWorst && graph.directed ? [0, 0, 0, 100, 50] : [0, 50, 50, 50]);
  // Vertices count from 0 here. Unless edges go both ways, each goes up, which leaves no cycle.
  const pairs: Pair[] = [];
  const keys = new Set<number>();
  // A tree has no edge twice, so its edges need not be looked up.
  const isUnchecked = graph.parallel || (graph.connected && m === n - 1);
  const add = (a: number, b: number): void => {
    if (pairs.length === m || (a === b && !graph.loops)) return;
    const isTurned = goesBothWays ? random.chance(flipped) : a > b;
    const pair: Pair = isTurned ? [b, a] : [a, b];
    if (isUnchecked || keys.size < keys.add(pair[0] * n + pair[1]).size) pairs.push(pair);
  };

  const structures: string[] = [];
  if (graph.connected || random.chance(50)) {
    const { structure, parentOf } = anyTree(random, isWorst);
    for (let v = 1; v < n; v++) add(parentOf(random, v, n), v);
    structures.push(m < n - 1 ? `part of ${structure}` : structure);
  }
  if (pairs.length < m) {
    const weight = isWorst ? 4 : 1;
    const pattern = pickWeighted(random, {
      "random edges": isWorst ? 4 : 12,
      "edges between near vertices": weight,
      "edges from layer to layer": weight,
      "a clique": isWorst ? 2 : 1,
      "many parallel edges": graph.parallel ? 2 : 0,
      "many loops": graph.loops ? 2 : 0,
    });
    if (10 * pairs.length < 9 * m) structures.push(pattern);
    // A chain becomes one long cycle.
    if (goesBothWays && random.chance(50)) add(n - 1, 0);
    const width = pattern === "a clique" ? n : Math.max(2, Math.ceil(m / n));
    for (let v = 0; v < n && pairs.length < m && pattern !== "random edges"; v++) {
      if (pattern === "many loops") add(v, v);
      else if (pattern === "many parallel edges") times(2 * width, () => add(v, (v + 1) % n));
      else {
        const end = pattern === "edges from layer to layer" ? v - (v % width) : v;
        for (let u = Math.max(0, end - width); u < end; u++) add(u, v);
      }
    }
  }
  if (pairs.length < m && 2 * m > mostEdges(n, graph)) {
    // So dense that random pairs would mostly be taken.
    for (const key of random.shuffled(times(n * n, (each) => each)))
      add(Math.floor(key / n), key % n);
  }
  while (pairs.length < m) add(random.int(0, n - 1), random.int(0, n - 1));

  // Other labels would turn the edges of an ordered, directed graph.
  const keepsLabels = graph.ordered && graph.directed;
  const labels = keepsLabels ? times(n, (v) => v + 1) : anyOrder(random, n).order;
  if (isWorst && n > 0 && random.chance(75)) {
    // Most programs start from vertex 1, and the structure is deepest from its root.
    labels[labels.indexOf(1)] = labels[0];
    labels[0] = 1;
  }
  const labelled = pairs.map(([a, b]): Pair => {
    const isTurned = graph.ordered
      ? labels[a] > labels[b]
      : !graph.directed && random.chance(flipped);
    return isTurned ? [labels[b], labels[a]] : [labels[a], labels[b]];
  });
  return {
    structure: structures.join(", and "),
    pairs: random.chance(75) ? random.shuffled(labelled) : labelled,
  };
}

/** Says whether a cell is a wall. */
export type Maze = (row: number, column: number, rows: number, columns: number) => boolean;

/** Every other line is a wall, with a gap at one end and then at the other. */
function isSnakeWall(line: number, along: number, length: number): boolean {
  return line % 2 === 1 && along !== (line % 4 === 1 ? length - 1 : 0);
}

export function anyMaze(random: Random): { structure: string; isWall: Maze } {
  const isUpright = random.chance(30);
  const mazes = {
    "an open grid": () => false,
    "a snaking maze": (row, column, rows, columns) =>
      isUpright ? isSnakeWall(column, row, rows) : isSnakeWall(row, column, columns),
    "scattered walls": () => random.chance(15),
    "a checkerboard": (row, column) => (row + column) % 2 === 1,
  } satisfies Record<string, Maze>;
  const structure = pickWeighted<keyof typeof mazes>(random, {
    "an open grid": 3,
    "a snaking maze": 4,
    "scattered walls": 2,
    "a checkerboard": 1,
  });
  return { structure, isWall: mazes[structure] };
}

// The passes that take vertices out of a graph.
import { times } from "../../machine/collections.ts";
import { graphOf } from "../fields.ts";
import { disjointSets, edgeKey } from "../items.ts";
import { isList, type List, type NumberToken, type Part, type Token } from "../read/parse_tree.ts";
import { isPosition, type ParsedGraph } from "./graphs.ts";
import { deleteSpansOf, type ParsedDataset, type Sequence, type Step } from "./parsed_dataset.ts";
import type { Edit } from "./replayer.ts";

/** Where each vertex goes if some edges are contracted, and which vertices stay as themselves. */
function mergeEnds(
  graph: ParsedGraph,
  from: number,
  count: number,
): { labels: Int32Array; stays: boolean[]; left: number } {
  const n = Number(graph.count.value);
  const { rootOf, join } = disjointSets(n);
  for (let index = from; index < from + count; index++) {
    const [u, v] = graph.endsOf(index);
    // The first vertex of a rooted graph has to stay the first.
    if (graph.list.graph?.rooted && rootOf(v) === 0) join(u, v);
    else join(v, u);
  }
  const stays = times(n, (vertex) => rootOf(vertex) === vertex);
  let left = 0;
  const ranks = stays.map((isKept) => (isKept ? left++ : -1));
  return { labels: Int32Array.from(stays, (_, vertex) => ranks[rootOf(vertex)]), stays, left };
}

/**
 * The edges but for those that the new labels turn into loops, or into repeats that are not
 * allowed.
 */
function remainingEdges({ list, endsOf }: ParsedGraph, labels: Int32Array): Part[][] {
  const options = list.graph ?? graphOf({ directed: true });
  const seen = new Set<unknown>();
  return list.items.flatMap((item, index) => {
    const ends = endsOf(index);
    const [u, v] = ends.map((vertex) => labels[vertex]);
    if (u === v && ends[0] !== ends[1]) return [];
    const isFlipped = options.ordered && u > v;
    const key = isFlipped
      ? edgeKey(labels.length, options, v, u)
      : edgeKey(labels.length, options, u, v);
    if (seen.size === seen.add(key).size && !options.parallel) return [];
    if (!isFlipped) return [item];
    const [first, second] = item as NumberToken[];
    return [
      item.toSpliced(0, 2, { ...first, value: second.value }, { ...second, value: first.value }),
    ];
  });
}

function contract(dataset: ParsedDataset, graph: ParsedGraph, from: number, count: number): Edit {
  const { base, list, parentName } = graph;
  const { labels, stays, left } = mergeEnds(graph, from, count);
  const n = labels.length;
  const valueFor = (token: Token): Token["value"] | undefined => {
    if (token === graph.count) return left;
    if (token.kind === "chars")
      return token.value.length === n
        ? Array.from(token.value)
            .filter((_, vertex) => stays[vertex])
            .join("")
        : undefined;
    const isVertex = token.name === parentName || (isPosition(token, n) && !dataset.isCount(token));
    const vertex = Number(token.value) - base;
    return isVertex && vertex >= 0 && vertex < n ? labels[vertex] + base : undefined;
  };
  // A list with an item for each vertex loses those of the vertices that go.
  const items = new Map<List, Part[][]>();
  for (const part of dataset.parts) {
    if (!isList(part)) continue;
    const first = n - part.items.length;
    if (first === 0 || (first === 1 && parentName !== undefined))
      items.set(
        part,
        part.items.filter((_, index) => stays[first + index]),
      );
  }
  if (parentName !== undefined) return { valueFor, items };
  return dataset.keepItems({ valueFor, items }, new Map([[list, remainingEdges(graph, labels)]]));
}

/** The edges of each graph, as a sequence that is cut by contracting them. */
export function edgeSequences(dataset: ParsedDataset): Sequence[] {
  return dataset.graphs.map((graph) => ({
    length: graph.list.items.length,
    spare: graph.count.value > graph.count.min ? graph.list.items.length : 0,
    without: (from, count) => [contract(dataset, graph, from, count)],
    itemAt: (position) => graph.list.items[position].slice(graph.parentName === undefined ? 2 : 1),
  }));
}

/**
 * Delta debugging by edge contraction, which keeps a tree a tree and a cycle a cycle.
 * For a bug that needs a vertex of degree 3, `5 / 1 2 / 2 3 / 3 4 / 3 5` becomes `4 / 1 2 / 2 3 / 2 4`.
 */
export function* contractEdges(dataset: ParsedDataset): Generator<Step, void> {
  for (const edges of edgeSequences(dataset)) yield* deleteSpansOf(edges);
}

/** Drops the items that point into the cut. Without any, there is no edit. */
function withoutOrphans(
  dataset: ParsedDataset,
  n: number,
  edit: Edit,
  from: number,
  count: number,
): Edit[] {
  const pointsIn = (part: Part): boolean => {
    if (part.kind !== "number" && part.kind !== "word") return false;
    const position = Number(part.value) - (Number(part.max) - n + 1);
    const isReference = part.max === n || (part.min === 0 && part.max === n - 1);
    return isReference && position >= from && position < from + count;
  };
  const kept = new Map<List, Part[][]>();
  for (const part of dataset.parts) {
    if (!isList(part) || part.kind === "permutation") continue;
    const items = part.items.filter((item) => !item.some(pointsIn));
    if (items.length < part.items.length) kept.set(part, items);
  }
  return kept.size > 0 ? [dataset.keepItems(edit, kept)] : [];
}

/**
 * Delta debugging of vertices with their edges, or of any items with the lines that refer to them.
 * For a bug that needs a path, `4 3 / 1 3 / 1 2 / 3 4` loses vertex 2 and becomes `3 2 / 1 2 / 2 3`.
 */
export function* removeVertices(dataset: ParsedDataset): Generator<Step, void> {
  for (const [part, sequence] of dataset.sequences) {
    const n = part.kind === "number" ? Number(part.value) : sequence.length;
    if (!dataset.mayReferTo(n)) continue;
    const without = (from: number, count: number): Edit[] =>
      withoutOrphans(dataset, n, sequence.without(from, count)[0], from, count);
    yield* deleteSpansOf({ ...sequence, without });
  }
}

// A format is only a function, so the role of each field is found by experiment: draw a tiny dataset,
// lower one field, and see what else changes.
import { groupedBy } from "../../machine/collections.ts";
import type { FormatDataset, InputFormat } from "../input_format.ts";
import { isField, type Part, partsIn, sizeOf, type Token } from "../read/parse_tree.ts";
import { MOST_NAMES, replayLowered } from "../shrink/counts.ts";
import { type FixedBound, fixedBound } from "./describe.ts";

/**
 * How many datasets are examined. One of more than `bytes` is the last, since each costs many
 * replays.
 */
const PROBES = { count: 25, bytes: 100_000 };

/** What is known of a format's fields, by name. */
export interface Roles {
  /** The numbers that say how long something is. */
  counts: Set<string>;
  /** The numbers whose upper bound grows by one with each item, as a parent's does. */
  parents: Set<string>;
  /** For each total: its limit, and the numbers and strings that make it larger. */
  totals: Map<string, { max: number; terms: Set<string> }>;
  bounds: FixedBound[];
}

export function noRoles(): Roles {
  return { counts: new Set(), parents: new Set(), totals: new Map(), bounds: [] };
}

/** Lowers a field a little: a count makes something shorter, and a term makes a total smaller. */
function findRoles(
  format: InputFormat,
  dataset: FormatDataset,
  tree: Part[],
  token: Token,
  roles: Roles,
): void {
  // One type of query may have fewer numbers than another, which looks like a shorter loop.
  const mayBeType = Number(token.max) - Number(token.min) < 10 && !tree.includes(token);
  // Under a hard requirement, a count may be at its lower bound in every dataset. It is raised instead.
  if (token.kind === "number" && token.value === token.min && !mayBeType && token.min < token.max)
    if (replayLowered(format, tree, token, -1).replayer.hasLongerList) roles.counts.add(token.name);
  // A requirement such as "n is odd" or "n is a power of two" rejects n − 1, so other steps are tried too.
  for (const by of [1, 2, 3, Math.floor(sizeOf(token) / 2)]) {
    if (by < 1 || sizeOf(token) - by < token.min) continue;
    const { replayer, isValid } = replayLowered(format, tree, token, by);
    const isShorter = replayer.longestCut > 0 || replayer.hasFewerVertices;
    if (token.kind === "number" && (isShorter || (replayer.passed.length > 0 && !mayBeType)))
      roles.counts.add(token.name);
    if (!isValid) continue;
    for (const [name, { value }] of dataset.totals ?? [])
      if ((replayer.totals.get(name)?.value ?? 0) < value)
        roles.totals.get(name)?.terms.add(token.name);
    return;
  }
}

/**
 * True if the first token has one possible value, the second two, and so on, as a tree's parents
 * do.
 */
function areParents(tokens: Token[]): boolean {
  const least = Number(tokens[0].min);
  return (
    tokens.length > 2 &&
    tokens.every(({ min, max }, index) => min === least && max === least + index)
  );
}

function fieldsIn(trees: Part[][]): Token[][] {
  const tokens = trees
    .flatMap((tree) => partsIn(tree).filter(isField))
    .filter(({ kind }) => kind !== "word");
  return [...groupedBy(tokens, ({ name }) => name).values()].slice(0, MOST_NAMES);
}

/**
 * Learns the roles from the small datasets that `next` gives. `next` is handed the roles known so
 * far.
 */
export function probe(
  format: InputFormat,
  next: (roles: Roles, index: number) => FormatDataset | undefined,
): Roles {
  const roles = noRoles();
  const trees: Part[][] = [];
  for (let dataset; trees.length < PROBES.count && (dataset = next(roles, trees.length));) {
    const tree = format.treeOf(dataset);
    trees.push(tree);
    for (const [name, { max }] of dataset.totals ?? [])
      if (!roles.totals.has(name)) roles.totals.set(name, { max, terms: new Set() });
    for (const tokens of fieldsIn([tree])) {
      if (areParents(tokens)) roles.parents.add(tokens[0].name);
      findRoles(
        format,
        dataset,
        tree,
        tokens.find((token) => sizeOf(token) > token.min) ?? tokens[0],
        roles,
      );
    }
    if (dataset.text.length > PROBES.bytes) break;
  }
  for (const tokens of fieldsIn(trees).filter((each) => each.some(({ min, max }) => min < max)))
    for (const side of ["min", "max"] as const)
      if (tokens.every((token) => token[side] === tokens[0][side]))
        roles.bounds.push(fixedBound(tokens[0], side));
  return roles;
}

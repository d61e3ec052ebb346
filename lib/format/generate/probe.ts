// A format is only a function, so what its fields are for is found out from tiny datasets.
import { groupedBy } from "../../machine/lists.ts";
import { Random } from "../../machine/random.ts";
import { Rejected } from "../errors.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import { type Part, partsIn, type Token } from "../read/parse_tree.ts";
import { countsIn } from "../shrink/counts.ts";
import { type FixedBound, fixedBound } from "./bounds.ts";
import { GROWTHS, MutatingWriter } from "./mutating_writer.ts";
import { type DrawOptions, RandomWriter, type Roles } from "./random_writer.ts";

/** A format may make up a name for every item, and each name costs a replay. */
const MOST_NAMES = 30;

export interface Findings {
  roles: Roles;
  bounds: FixedBound[];
  /** The limit of each total. */
  totals: Map<string, number>;
}

export function noRoles(): Roles {
  return { counts: new Set(), parents: new Set(), terms: new Map() };
}

/** Every count at its bound, with nothing more asked for. */
export function fullOptions(roles: Roles): DrawOptions {
  const size = Infinity;
  return {
    roles,
    size,
    isFull: true,
    ceiling: Infinity,
    worstCases: 0,
    sharing: 1,
    caps: new Map(),
  };
}

function endHeader(): never {
  throw new Rejected("the header has ended");
}

/** Takes the same fraction of each of the first few ranges, and keeps their upper bounds. */
class HeaderWriter extends RandomWriter {
  readonly maxima = new Map<string, number>();
  fraction = 1;

  protected override number(name: string, min: number, max: number): number {
    if (++this.work > MOST_NAMES) endHeader();
    this.maxima.set(name, max);
    return min + Math.floor((max - min) * this.fraction);
  }

  protected override list = endHeader;
  protected override string = endHeader;
  protected override order = endHeader;
  protected override pairs = endHeader;
}

function headerMaxima(format: InputFormat, fraction: number): Map<string, number> {
  const writer = new HeaderWriter(new Random(0), fullOptions(noRoles()));
  writer.fraction = fraction;
  unlessRejected(() => format.input(writer.f));
  return writer.maxima;
}

function fixedBounds(format: InputFormat, fields: Map<string, Token[]>): FixedBound[] {
  const bounds: FixedBound[] = [];
  let headers: Map<string, number>[] | undefined;
  for (const [name, tokens] of fields) {
    const [first] = tokens;
    if (name.startsWith("vertex ") || tokens.every(({ min, max }) => min === max)) continue;
    if (tokens.every(({ min }) => min === first.min))
      bounds.push(fixedBound(first, "min", first.min));
    if (tokens.every(({ max }) => max === first.max))
      bounds.push(fixedBound(first, "max", first.max));
    else {
      // A bound such as min(n, 18) is fixed only among large datasets.
      headers ??= [headerMaxima(format, 1), headerMaxima(format, 0.9)];
      const [top, lower] = headers.map((maxima) => maxima.get(name));
      if (top !== undefined && top === lower && tokens.every(({ max }) => max < top))
        bounds.push(fixedBound(first, "max", top));
    }
  }
  return bounds;
}

/** The totals that grow when each value of a field is raised by one. */
function totalsRaisedBy(
  format: InputFormat,
  dataset: FormatDataset,
  tree: Part[],
  field: string,
): string[] {
  const writer = new MutatingWriter(new Random(0), fullOptions(noRoles()), tree, {
    raise: (name, old) => (name === field ? old + 1 : old),
    growth: GROWTHS[1],
  });
  unlessRejected(() => format.input(writer.f));
  return [...writer.totals]
    .filter(([name, { value }]) => value > (dataset.totals?.get(name)?.value ?? Infinity))
    .map(([name]) => name);
}

function tokensByName(trees: Part[][]): Map<string, Token[]> {
  const tokens = trees
    .flatMap((tree) => partsIn(tree))
    .filter((part): part is Token => part.kind === "number" || part.kind === "chars");
  return new Map([...groupedBy(tokens, ({ name }) => name)].slice(0, MOST_NAMES));
}

/** The numbers that are the n of a graph wherever there is one. No list need be that long. */
function vertexCounts(trees: Part[][]): string[] {
  let names: string[] | undefined;
  for (const tree of trees) {
    const vertex = tokensByName([tree]).get("vertex u")?.at(0);
    if (!vertex) continue;
    const n = Number(vertex.max) - Number(vertex.min) + 1;
    const equal = tree
      .filter((part) => part.kind === "number" && part.value === n)
      .map(({ name }) => name);
    names = equal.filter((name) => names?.includes(name) ?? true);
  }
  return names ?? [];
}

/** `next` gives a small dataset, and is told what is known by then. It ends by giving none. */
export function probe(
  format: InputFormat,
  next: (roles: Roles, index: number) => FormatDataset | undefined,
): Findings {
  const roles = noRoles();
  const totals = new Map<string, number>();
  const trees: Part[][] = [];
  for (let dataset = next(roles, 0); dataset; dataset = next(roles, trees.length)) {
    const tree = format.treeOf(dataset);
    trees.push(tree);
    for (const name of countsIn(format, tree)) roles.counts.add(name);
    for (const [name, { max }] of dataset.totals ?? []) totals.set(name, max);
    for (const [name, tokens] of tokensByName([tree])) {
      const [{ min, max }] = tokens;
      const grows = tokens.every(
        (each, index) => each.min === min && each.max === Number(max) + index,
      );
      if (grows && tokens.length > 2 && min === max) roles.parents.add(name);
      for (const total of dataset.totals ? totalsRaisedBy(format, dataset, tree, name) : [])
        roles.terms.set(total, (roles.terms.get(total) ?? new Set<string>()).add(name));
    }
    if (dataset.text.length > 1e5) break;
  }
  for (const name of vertexCounts(trees)) roles.counts.add(name);
  return { roles, bounds: fixedBounds(format, tokensByName(trees)), totals };
}

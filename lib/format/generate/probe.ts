// A format is only a function, so what its fields are for is found out from tiny datasets.
import { groupedBy } from "../../machine/collections.ts";
import { Random } from "../../machine/random.ts";
import { Rejected } from "../errors.ts";
import { type FormatDataset, type InputFormat, unlessRejected } from "../input_format.ts";
import { type Part, partsIn, type Token } from "../read/parse_tree.ts";
import { type FixedBound, fixedBound } from "./bounds.ts";
import { MutatingWriter } from "./mutating_writer.ts";
import { UNCHANGED } from "./mutations.ts";
import { fullOptions, RandomWriter, type Roles, ROOM } from "./random_writer.ts";

/** How many datasets are looked at, and the length of text after which no other is. */
const PROBES = { count: 25, bytes: 100_000 };
/** A format may make up a name for every item, and each name costs a replay. */
const MOST_NAMES = 30;

export interface Findings {
  roles: Roles;
  bounds: FixedBound[];
  /** The limit of each total. */
  totals: Map<string, number>;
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
    // No draw has a larger count, and `input` may make an array of it.
    return min + Math.floor(Math.min(max - min, ROOM) * this.fraction);
  }

  protected override list = endHeader;
  protected override string = endHeader;
  protected override order = endHeader;
  protected override pairs = endHeader;
}

function headerMaxima(format: InputFormat, fraction: number): Map<string, number> {
  const writer = new HeaderWriter(new Random(0), fullOptions());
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

/** Raises a field a little: a count makes something grow, and a term makes a total larger. */
function findRoles(
  format: InputFormat,
  dataset: FormatDataset,
  tree: Part[],
  { name: raised, kind, min, max }: Token,
  { counts, terms }: Roles,
): void {
  // One type of query may have more numbers than another, which looks like a longer loop.
  const mayBeType = Number(max) - Number(min) < 10 && !tree.some(({ name }) => name === raised);
  // A requirement such as "n is odd" or "n is a power of two" refuses the first of these.
  for (const step of [{ extra: 1 }, { extra: 2 }, { extra: 3 }, { factor: 2 }]) {
    const writer = new MutatingWriter(new Random(0), fullOptions(), tree, {
      ...UNCHANGED,
      raised,
      ...step,
    });
    const isValid = unlessRejected(() => [format.input(writer.f)]) !== undefined;
    if (kind === "number" && (writer.hasGrown || (writer.hasRepeated && !mayBeType)))
      counts.add(raised);
    for (const [total, { value }] of writer.totals)
      if (value > (dataset.totals?.get(total)?.value ?? Infinity))
        terms.set(total, (terms.get(total) ?? new Set<string>()).add(raised));
    if (isValid) return;
  }
}

/** True if the first may take one value, the second two, and so on. */
function areParents(tokens: Token[]): boolean {
  const least = Number(tokens[0].min);
  return (
    tokens.length > 2 &&
    tokens.every(({ min, max }, index) => min === least && max === least + index)
  );
}

function tokensByName(trees: Part[][]): Map<string, Token[]> {
  const tokens = trees
    .flatMap((tree) => partsIn(tree))
    .filter((part): part is Token => part.kind === "number" || part.kind === "chars");
  return new Map([...groupedBy(tokens, ({ name }) => name)].slice(0, MOST_NAMES));
}

/** `next` gives a small dataset, if it has one more, and is told what is known by then. */
export function probe(
  format: InputFormat,
  next: (roles: Roles, index: number) => FormatDataset | undefined,
): Findings {
  const { roles } = fullOptions();
  const totals = new Map<string, number>();
  const trees: Part[][] = [];
  while (trees.length < PROBES.count) {
    const dataset = next(roles, trees.length);
    if (!dataset) break;
    const tree = format.treeOf(dataset);
    trees.push(tree);
    for (const [name, { max }] of dataset.totals ?? []) totals.set(name, max);
    for (const [name, tokens] of tokensByName([tree])) {
      if (areParents(tokens)) roles.parents.add(name);
      findRoles(format, dataset, tree, tokens[0], roles);
    }
    if (dataset.text.length > PROBES.bytes) break;
  }
  return { roles, bounds: fixedBounds(format, tokensByName(trees)), totals };
}

// The ways to change a valid dataset into another that is likely to be valid.
import { groupedBy, times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { clamped } from "../fields.ts";
import { compareItems } from "../items.ts";
import { isList, type List, type Part, partsIn, type Token } from "../read/parse_tree.ts";
import { isCount } from "./random_writer.ts";

/** A change to a dataset. What it does not name stays as it is, as far as the bounds allow. */
export interface Mutation {
  /** Each count, and each length of a string or an "until" list, is multiplied by this. */
  factor: number;
  /** The one field that is raised instead, which need be no count. */
  raised?: string;
  /** What is added to it besides. */
  extra?: number;
  /** How to fill whatever becomes longer. */
  growth: Arrangement;
  /** The field that is drawn afresh, or else rearranged. */
  field?: string;
  rearrangement?: Arrangement;
}

/** Makes `length` items out of a list's or a string's old ones. A gap is drawn afresh. */
type Arrangement = <T>(items: T[], length: number, random: Random) => (T | undefined)[];

/** abc → abcabcabc */
const repeatAll: Arrangement = (items, length) =>
  times(length, (index) => items[index % items.length]);

/** Ways to lengthen, of which one is likely to keep a requirement that the old items meet. */
const GROWTHS: Arrangement[] = [
  // All new.
  () => [],
  repeatAll,
  // abc → aaabbbccc
  (items, length) => times(length, (index) => items[Math.floor((index * items.length) / length)]),
  // abc → aaaabcccc, which nests brackets.
  (items, length) => {
    const before = (length - items.length) >> 1;
    return times(length, (index) => items[clamped(index - before, 0, items.length - 1)]);
  },
  // abc → ababababc
  (items, length, random) => {
    const start = random.int(0, items.length - 1);
    const stretch = items.slice(start, start + random.pick([1, 2, 2, random.int(1, items.length)]));
    const added = times(length - items.length, (index) => stretch[index % stretch.length]);
    return items.slice(0, start).concat(added, items.slice(start));
  },
  // abc → abccabacb
  (items, length, random) => times(length, (index) => items[index] ?? random.pick(items)),
];

/** Some of a list: often the whole. */
function anyStretch(length: number, random: Random): [start: number, end: number] {
  if (random.chance(40)) return [0, length];
  const start = random.int(0, length - 1);
  return [start, random.int(start + 1, length)];
}

const repeatStretch: Arrangement = (items, _, random) => {
  const [start, end] = anyStretch(items.length, random);
  const period = random.pick([1, 1, 2, 3, 10]);
  return items.map((item, index) =>
    index >= start && index < end ? items[start + ((index - start) % period)] : item,
  );
};

/** Sorts characters, or items by their field of this name. */
function sortStretch(name: string): Arrangement {
  const keyOf = (item: unknown): unknown =>
    typeof item === "string"
      ? item
      : ((item as Token[]).find((token) => token.name === name)?.value ?? 0);
  return (items, _, random) => {
    const [start, end] = anyStretch(items.length, random);
    const stretch = items.slice(start, end).sort((a, b) => compareItems(keyOf(a), keyOf(b)));
    if (random.chance(50)) stretch.reverse();
    return items.slice(0, start).concat(stretch, items.slice(end));
  };
}

export const UNCHANGED: Mutation = { factor: 1, growth: repeatAll };

/** A short step towards a larger dataset. */
export function anyGrowth(random: Random, counts: Set<string>): Mutation {
  return {
    factor: random.pick([2, 2, 2, 1.25, 1.02]),
    raised: counts.size > 1 && random.chance(50) ? random.pick([...counts]) : undefined,
    growth: random.pick(GROWTHS),
  };
}

/** The mutations that can change this dataset, each as often as it should be picked. */
export function mutationsOf(random: Random, tree: Part[], counts: Set<string>): Mutation[] {
  const mutations: Mutation[] = [];
  const add = (weight: number, mutation: Partial<Mutation>): void => {
    mutations.push(
      ...times(weight, () => ({ factor: 1, growth: random.pick(GROWTHS), ...mutation })),
    );
  };
  const grow = (): void => [2, 10, Infinity].forEach((factor) => add(1, { factor }));

  for (const [field, parts] of groupedBy(partsIn(tree), ({ name }) => name)) {
    const [first] = parts;
    if (isList(first)) {
      if (parts.some(({ kind }) => kind === "until")) grow();
      const inPermutation = (parts as List[])
        .find(({ kind }) => kind === "permutation")
        ?.items.at(0)
        ?.at(0);
      if (inPermutation) add(5, { field: inPermutation.name });
      continue;
    }
    if (field.startsWith("vertex ")) {
      add(3, { field });
      continue;
    }
    const isLength = isCount(counts, field, first.min, first.max);
    const isBelowMax = (parts as Token[]).some(
      ({ value, max }) => (typeof value === "string" ? value.length : value) < max,
    );
    if (isBelowMax && first.kind !== "word") add(1, { raised: field, factor: Infinity });
    if (isBelowMax && (isLength || first.kind === "chars")) grow();
    if (isLength) continue;
    add(5, { field });
    if (parts.length > 1 || first.kind === "chars")
      for (const rearrangement of [repeatStretch, sortStretch(field)])
        add(1, { field, rearrangement });
  }
  return mutations;
}

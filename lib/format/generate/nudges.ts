// Small changes to a valid dataset. They reach nearly valid input, such as an ISBN with one wrong digit.
import type { Random } from "../../machine/random.ts";
import { clamped, symbolsOf } from "../fields.ts";
import type { FormatDataset, InputFormat } from "../input_format.ts";
import {
  type CharsToken,
  isList,
  type List,
  type NumberToken,
  type Part,
} from "../read/parse_tree.ts";
import { edgeSequences } from "../shrink/graph_passes.ts";
import { ParsedDataset, type Sequence, setValues } from "../shrink/parsed_dataset.ts";
import { type Edit, replay } from "../shrink/replayer.ts";
import { anyBigint, anyMagnitude } from "./structures.ts";

/** A dataset of more characters is not nudged, since each nudge writes all of it again. */
const LONGEST = 20_000;
const MOST_TRIES = 20;

/** The parts of a dataset that a nudge can change. */
interface Targets {
  /** The dataset as an empty edit writes it, which gives each decimal all of its places. */
  text: string | undefined;
  tree: Part[];
  /** The numbers and words that count nothing. */
  values: NumberToken[];
  counts: NumberToken[];
  strings: CharsToken[];
  lists: List[];
  sequences: Sequence[];
}

function targetsIn(format: InputFormat, dataset: FormatDataset, counts: Iterable<string>): Targets {
  const parsed = new ParsedDataset(format, dataset, counts);
  const { tree, parts } = parsed;
  return {
    text: replay(format, tree, {})?.text,
    tree,
    values: parsed.values().filter(({ min, max }) => min < max),
    counts: parts.filter((part) => parsed.isCount(part)),
    strings: parts.filter((part) => part.kind === "chars"),
    lists: parts.filter(isList),
    sequences: [...parsed.sequences.values(), ...edgeSequences(parsed)],
  };
}

/** Picks one of the targets that suit an edit, and makes the edit. Without any, there is no edit. */
function editOne<T>(random: Random, targets: T[], edit: (target: T) => Edit): Edit | undefined {
  return targets.length > 0 ? edit(random.pick(targets)) : undefined;
}

/** A copy of the items with two neighbours swapped. */
function swapped<T>(random: Random, items: readonly T[]): T[] {
  const at = random.int(0, items.length - 2);
  return items.toSpliced(at, 2, items[at + 1], items[at]);
}

function freshValue(random: Random, { min, max }: NumberToken): NumberToken["value"] {
  if (typeof min === "bigint" || max > 2 ** 52 || min < -(2 ** 52))
    return anyBigint(random, BigInt(min), BigInt(max), () => random.int(0, 9));
  return (
    min +
    (random.chance(50) ? random.int(0, Number(max) - min) : anyMagnitude(random, Number(max) - min))
  );
}

type Nudge = (random: Random, targets: Targets) => Edit | undefined;

/** A value becomes its neighbour, one of its bounds, another value of the dataset, or a fresh one. */
const changeValue: Nudge = (random, { values, counts }) =>
  editOne(random, values, (token) => {
    const choices = [
      () => BigInt(token.value) + BigInt(random.pick([-1, 1]) * random.pick([1, token.unit])),
      () => random.pick([token.min, token.max]),
      () => random.pick(counts.length > 0 && random.chance(25) ? counts : values).value,
      () => freshValue(random, token),
    ];
    return setValues([[token, clamped(random.pick(choices)(), token.min, token.max)]]);
  });

/** A character of a word is replaced, or swapped with its neighbour, or a character is added. */
const changeString: Nudge = (random, { strings }) =>
  editOne(random, strings, (token) => {
    const { value, max, alphabet } = token;
    const symbols = Array.from(value);
    const symbol = random.pick(symbolsOf(alphabet));
    let edited = symbols;
    if (value.length < max && (value === "" || random.chance(25)))
      edited = symbols.toSpliced(random.int(0, value.length), 0, symbol);
    else if (value.length > 1 && random.chance(25)) edited = swapped(random, symbols);
    else if (value !== "") edited = symbols.with(random.int(0, value.length - 1), symbol);
    return setValues([[token, edited.join("")]]);
  });

const swapItems: Nudge = (random, { lists }) =>
  editOne(
    random,
    lists.filter(({ items }) => items.length > 1),
    (list) => ({ items: new Map([[list, swapped(random, list.items)]]) }),
  );

/** Two values that follow each other change places, whether or not they are in a list. */
const swapValues: Nudge = (random, { values }) => {
  if (values.length < 2) return undefined;
  const at = random.int(0, values.length - 2);
  const [first, second] = [values[at], values[at + 1]];
  const fits = (token: NumberToken, { kind, unit, value }: NumberToken): boolean =>
    kind === token.kind && unit === token.unit && value >= token.min && value <= token.max;
  if (!fits(first, second) || !fits(second, first)) return undefined;
  return setValues([
    [first, second.value],
    [second, first.value],
  ]);
};

/** One item, character or edge goes, and its count is lowered. */
const removeItem: Nudge = (random, { sequences }) =>
  editOne(
    random,
    sequences.filter(({ spare, length }) => spare > 0 && length > 0),
    ({ length, without }) => random.pick(without(random.int(0, length - 1), 1)),
  );

/** A count rises by one, and whatever it counts gets a copy of one of its items. */
const addItem: Nudge = (random, { counts, lists }) => {
  // Lists that share a count, such as the rows of a grid, all grow at the same place.
  const [source, target] = [random.int(0, 999), random.int(0, 999)];
  const grow = <T>(items: T[], length: number): T[] => {
    const added = length - items.length;
    const from = source % Math.max(1, items.length - added + 1);
    return items.toSpliced(target % (items.length + 1), 0, ...items.slice(from, from + added));
  };
  const growable = [
    ...counts.filter(({ value, max }) => value < max),
    ...lists.filter(({ kind }) => kind === "until"),
  ];
  return editOne(random, growable, (part) => {
    if (!isList(part)) return { ...setValues([[part, Number(part.value) + 1]]), grow };
    const { items } = part;
    return { items: new Map([[part, items.length > 0 ? grow(items, items.length + 1) : [[]]]]) };
  });
};

/** Each kind of nudge, as often as it is to be picked. */
const NUDGES = [
  changeValue,
  changeValue,
  changeValue,
  changeValue,
  changeString,
  changeString,
  changeString,
  swapItems,
  swapValues,
  removeItem,
  addItem,
];

/**
 * Gives `Problem.nudge` for a format. `knownCounts` names the numbers that say how long something
 * is.
 */
export function nudgerOf(
  format: InputFormat,
  knownCounts: () => Iterable<string>,
): (dataset: FormatDataset, random: Random) => FormatDataset | undefined {
  // The same few stored cases are nudged thousands of times, so each is parsed only once.
  const parsed = new WeakMap<FormatDataset, Targets>();
  return (dataset, random) => {
    if (dataset.text === "" || dataset.text.length > LONGEST) return undefined;
    let targets = parsed.get(dataset);
    if (!targets) parsed.set(dataset, (targets = targetsIn(format, dataset, knownCounts())));
    // Picking a nudge that has nothing to change costs next to nothing, so it counts as a tenth of a try.
    for (let tries = 0; tries < MOST_TRIES; tries += 0.1) {
      const edit = random.pick(NUDGES)(random, targets);
      if (!edit) continue;
      const nudged = replay(format, targets.tree, edit);
      if (nudged && nudged.text !== dataset.text && nudged.text !== targets.text) return nudged;
      tries++;
    }
    return undefined;
  };
}

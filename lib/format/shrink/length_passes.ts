// The moves that make a record shorter.
import type { Whole } from "../fields.ts";
import { isList, type NumberToken, type Part, type Token } from "../read/parse_tree.ts";
import { type Move, pieces, smaller } from "./binary_search.ts";
import type { Effect } from "./counts.ts";
import type { Cut, Edit } from "./replayer.ts";

/** Something with positions that can be cut out: a count's items, a string, or the lines of `until`. */
interface Cuttable {
  length: number;
  /** The most that can go. */
  spare: number;
  without: (from: number, count: number) => Edit;
}

/** More than this many of them are left until the lists that they are in have got shorter. */
const MOST_CUTTABLES = 100;

function setting(token: Token, value: Token["value"]): Edit["valueFor"] {
  return (each) => (each === token ? value : undefined);
}

function countedItems(token: NumberToken, effect: Effect | undefined): Cuttable {
  const value = Number(token.value);
  const { length = value, loops = [] } = effect ?? {};
  const without = (from: number, count: number): Edit => {
    const parts = new Map<Part[], Part[]>();
    // From the last loop back, so that cutting one does not move the next.
    for (const loop of loops.toReversed()) {
      const start = Math.max(0, loop.end - (length - from) * loop.count);
      parts.set(
        loop.parts,
        (parts.get(loop.parts) ?? loop.parts).toSpliced(start, count * loop.count),
      );
    }
    return { valueFor: setting(token, value - count), parts };
  };
  return { length, spare: value - Math.max(0, Number(token.min)), without };
}

function cuttable(part: Part, effectOf: (count: NumberToken) => Effect | undefined): Cuttable {
  if (isList(part)) {
    const { items } = part;
    return {
      length: items.length,
      spare: items.length,
      without: (from, count) => ({ items: new Map([[part, items.toSpliced(from, count)]]) }),
    };
  }
  if (part.kind !== "chars") return countedItems(part, effectOf(part));
  const { value, min } = part;
  return {
    length: value.length,
    spare: value.length - min,
    without: (from, count) => ({
      valueFor: setting(part, value.slice(0, from) + value.slice(from + count)),
    }),
  };
}

/** Also drops the items that point into the cut, such as a vertex's edges, and lowers their counts. */
function withoutOrphans(
  all: Part[],
  counts: Set<string>,
  length: number,
  edit: Edit,
  cut: Cut,
): Edit | undefined {
  const pointsIn = (part: Part): boolean => {
    if (part.kind !== "number" && part.kind !== "word") return false;
    const position = Number(part.value) - (Number(part.max) - length + 1);
    return (
      (part.max === length || (part.min === 0 && part.max === length - 1)) &&
      position >= cut.from &&
      position < cut.from + cut.count
    );
  };
  const items = new Map(edit.items);
  const lowered = new Map<Token, number>();
  const counters = new Map<Whole, NumberToken>();
  for (const part of all) {
    if (part.kind === "number" && counts.has(part.name) && edit.valueFor?.(part) === undefined)
      counters.set(part.value, part);
    if (!isList(part) || part.kind === "permutation") continue;
    const kept = part.items.filter((item) => !item.some(pointsIn));
    if (kept.length === part.items.length) continue;
    items.set(part, kept);
    const counter = counters.get(part.items.length);
    if (counter && part.kind === "list") lowered.set(counter, kept.length);
  }
  if (items.size === (edit.items?.size ?? 0)) return undefined;
  return { ...edit, items, cut, valueFor: (token) => edit.valueFor?.(token) ?? lowered.get(token) };
}

export function* cuts(
  all: Part[],
  counts: Set<string>,
  effectOf: (count: NumberToken) => Effect | undefined,
): Generator<Move, void> {
  const isCuttable = (part: Part): boolean =>
    part.kind === "until" ||
    (part.kind === "chars" && part.value.length > part.min) ||
    (part.kind === "number" && counts.has(part.name) && part.value > part.min && part.value > 0);
  // Nothing refers to a position unless some bound could follow a count.
  const bounds = new Set(
    all.map((part) => (part.kind === "permutation" ? 0 : isList(part) ? NaN : part.max)),
  );
  const mayRefer = (length: number): boolean =>
    bounds.has(0) || [-1, 0, 1].some((near) => bounds.has(length + near));

  for (const part of all.filter(isCuttable).slice(0, MOST_CUTTABLES)) {
    const { length, spare, without } = cuttable(part, effectOf);
    const size = part.kind === "number" ? Number(part.value) : length;
    function* edits(from: number, count: number): Generator<Edit, void> {
      const edit = without(from, count);
      const cut = { from, count, shifts: true };
      if (mayRefer(size) || mayRefer(length)) {
        const tidy = withoutOrphans(all, counts, size, edit, cut);
        if (tidy) yield tidy;
        yield { ...edit, cut };
      }
      yield { ...edit, cut: { ...cut, shifts: false } };
    }
    // The shortest start that still fails, and then the shortest end. Slow programs need the small first.
    for (const isEndCut of [true, false]) {
      yield function* () {
        for (const left of smaller(BigInt(spare))) {
          const count = spare - Number(left);
          yield* edits(isEndCut ? Math.max(0, length - count) : 0, count);
        }
      };
    }
    // A palindrome, or a nest of brackets, stays one only if both its ends go.
    if (part.kind === "chars")
      yield () =>
        smaller(BigInt(spare >> 1)).map((left) => ({
          valueFor: setting(
            part,
            part.value.slice((spare >> 1) - Number(left), Number(left) - (spare >> 1)),
          ),
        }));
    for (const [from, count] of pieces(length, spare)) yield () => edits(from, count);
  }
}

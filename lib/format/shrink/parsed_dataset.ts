// What the passes see of a dataset: its tokens, and what can be cut out of it.
import { spanSteps } from "../../machine/shrink_pass.ts";
import type { Whole } from "../fields.ts";
import type { FormatDataset, InputFormat } from "../input_format.ts";
import {
  type CharsToken,
  isList,
  type List,
  type NumberToken,
  type Part,
  partsIn,
  type Token,
} from "../read/parse_tree.ts";
import { countsIn, type Effect, effectOf, MOST_NAMES } from "./counts.ts";
import { findGraphs, type ParsedGraph } from "./graphs.ts";
import type { Edit, Passed } from "./replayer.ts";

/** A step of a pass: the edits to try, the boldest first. */
export type Step = Iterable<Edit>;

/** Positions that can be cut out: a count's items, a string, the lines of `until`, or edges. */
export interface Sequence {
  length: number;
  /** The most that can go. */
  spare: number;
  /** The ways to do without some positions. */
  without: (from: number, count: number) => Edit[];
  /** The parts that stand at a position. */
  itemAt: (position: number) => Part[];
}

/** More sequences than this are left until the lists that they are in have got shorter. */
const MOST_SEQUENCES = 100;
/**
 * Finding what a count counts takes a replay. All such replays together write about this many
 * characters.
 */
const MOST_PROBED = 1e6;

/** A long list is tried in no more pieces than this, since each costs a run. */
const MOST_PIECES = 16;
export const LONG_LIST = 64;

export function pieceSteps(
  length: number,
  editsFor: (from: number, count: number) => Step,
): Iterable<Step> {
  return spanSteps(length, editsFor, length > LONG_LIST ? length / MOST_PIECES : 1);
}

export function deleteSpansOf({ length, spare, without }: Sequence): Iterable<Step> {
  return pieceSteps(length, (from, count) => (count <= spare ? without(from, count) : []));
}

export function setValues(values: Iterable<readonly [Token, Token["value"]]>): Edit {
  const map = new Map(values);
  return { valueFor: (token) => map.get(token) };
}

export class ParsedDataset {
  readonly tree: Part[];
  /** Every token and list, in the order of the input. */
  readonly parts: Part[];
  readonly graphs: ParsedGraph[];
  /** Each sequence, by the count, string or list that it comes from. */
  readonly sequences = new Map<Part, Sequence>();
  /** True if it is so large that some sequences were left out. */
  readonly isPartial: boolean;
  private readonly counts: Set<string>;
  private readonly bounds = new Set<Whole>();
  private readonly hasPermutation: boolean;

  constructor(format: InputFormat, dataset: FormatDataset, knownCounts: Iterable<string>) {
    this.tree = format.treeOf(dataset);
    this.parts = partsIn(this.tree);
    this.graphs = findGraphs(this.parts);
    this.hasPermutation = this.parts.some(({ kind }) => kind === "permutation");
    this.counts = new Set([...knownCounts, ...this.graphs.map(({ count }) => count.name)]);
    for (const name of countsIn(format, this.tree, this.counts, this.parts)) this.counts.add(name);

    const names = new Set<string>();
    for (const part of this.parts) {
      if (part.kind === "number") names.add(part.name);
      if (!isList(part) && !this.isCount(part)) this.bounds.add(part.max);
    }
    const cuttable = this.parts.filter((part) => this.isCuttable(part));
    let probes = Math.max(3, Math.floor(MOST_PROBED / dataset.text.length));
    for (const part of cuttable.slice(0, MOST_SEQUENCES)) {
      if (isList(part)) this.add(part, lineSequence(part));
      else if (part.kind === "chars") this.add(part, characterSequence(part));
      else
        this.add(
          part,
          this.countedSequence(part, probes-- > 0 ? effectOf(format, this.tree, part) : undefined),
        );
    }
    this.isPartial = probes < 0 || cuttable.length > MOST_SEQUENCES || names.size > MOST_NAMES;
  }

  isCount(part: Part): part is NumberToken {
    return part.kind === "number" && this.counts.has(part.name);
  }

  /** The numbers and words that count nothing. */
  values(parts = this.parts): NumberToken[] {
    return parts.filter(
      (part): part is NumberToken =>
        part.kind === "word" || (part.kind === "number" && !this.counts.has(part.name)),
    );
  }

  /** True if some field may be an index into a list of this length, going by its upper bound. */
  mayReferTo(length: number): boolean {
    return this.hasPermutation || [-1, 0, 1].some((near) => this.bounds.has(length + near));
  }

  /** The edit with fewer items in some lists, and with their counts lowered to match. */
  keepItems(edit: Edit, kept: Map<List, Part[][]>): Edit {
    const lowered = new Map<Token, number>();
    const latestCounts = new Map<Whole, NumberToken>();
    for (const part of this.parts) {
      if (this.isCount(part) && edit.valueFor?.(part) === undefined)
        latestCounts.set(part.value, part);
      if (part.kind !== "list") continue;
      const count = latestCounts.get(part.items.length);
      const items = kept.get(part);
      if (count && items) lowered.set(count, items.length);
    }
    return {
      ...edit,
      items: new Map([...(edit.items ?? []), ...kept]),
      valueFor: (token) => edit.valueFor?.(token) ?? lowered.get(token),
    };
  }

  private isCuttable(part: Part): boolean {
    if (part.kind === "chars") return part.value.length > part.min;
    return part.kind === "until" || (this.isCount(part) && part.value > part.min && part.value > 0);
  }

  /**
   * If fields may be indexes into the sequence, each cut is tried both with and without lowering
   * them.
   */
  private add(part: Part, sequence: Sequence): void {
    const size = part.kind === "number" ? Number(part.value) : sequence.length;
    const ways =
      this.mayReferTo(size) || this.mayReferTo(sequence.length) ? [true, false] : [false];
    const without = (from: number, count: number): Edit[] => {
      const [edit] = sequence.without(from, count);
      return ways.map((shifts) => ({ ...edit, cut: { from, count, shifts } }));
    };
    this.sequences.set(part, { ...sequence, without });
  }

  private countedSequence(token: NumberToken, effect: Effect | undefined): Sequence {
    const value = Number(token.value);
    const { length = value, lists = [], loops = [] } = effect ?? {};
    const startOf = (loop: Passed, position: number): number =>
      Math.max(0, loop.end - (length - position) * loop.count);
    const plainLists = lists.filter((list) => !this.graphs.some((graph) => graph.list === list));
    return {
      length,
      spare: value - Math.max(0, Number(token.min)),
      without(from, count) {
        const parts = new Map<Part[], Part[]>();
        // From the last loop back, so that cutting one does not move the next.
        for (const loop of loops.toReversed()) {
          const before = parts.get(loop.parts) ?? loop.parts;
          parts.set(loop.parts, before.toSpliced(startOf(loop, from), count * loop.count));
        }
        return [{ ...setValues([[token, value - count]]), parts }];
      },
      itemAt: (position) => [
        ...plainLists.flatMap(({ items }) => items.at(position) ?? []),
        ...loops.flatMap((loop) =>
          loop.parts.slice(startOf(loop, position), startOf(loop, position + 1)),
        ),
      ],
    };
  }
}

function lineSequence(list: List): Sequence {
  const { items } = list;
  return {
    length: items.length,
    spare: items.length,
    without: (from, count) => [{ items: new Map([[list, items.toSpliced(from, count)]]) }],
    itemAt: (position) => items[position],
  };
}

function characterSequence(token: CharsToken): Sequence {
  const { value, min } = token;
  return {
    length: value.length,
    spare: value.length - min,
    without: (from, count) => [
      setValues([[token, value.slice(0, from) + value.slice(from + count)]]),
    ],
    itemAt: () => [],
  };
}

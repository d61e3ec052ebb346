import { compareWeights } from "../../machine/shrink_pass.ts";
import type { FormatDataset, InputFormat } from "../input_format.ts";
import { type NumberToken, partsIn, weightOf } from "../read/parse_tree.ts";
import { countsIn, type Effect, effectOf } from "./counts.ts";
import { cuts } from "./length_passes.ts";
import { replay } from "./replayer.ts";
import { plainerValues } from "./value_passes.ts";

/** A search for one more candidate ends after so many characters of edits that gave none. */
const MOST_WASTE = 100_000_000;

export function weighed(format: InputFormat, dataset: FormatDataset): number[] {
  return (dataset.weight ??= weightOf(format.treeOf(dataset)));
}

/** Valid datasets that weigh less, from the move that made this one and round to it again. */
export function* simplerDatasets(
  format: InputFormat,
  dataset: FormatDataset,
  known: Iterable<string>,
): Generator<FormatDataset, void> {
  const record = format.treeOf(dataset);
  const weight = (dataset.weight ??= weightOf(record));
  const all = partsIn(record);
  const counts = new Set([...known, ...countsIn(format, record)]);
  // A replay for each count would make a large dataset with many of them slow to start on.
  let probes = Math.max(3, 1e6 / dataset.text.length);
  const probe = (count: NumberToken): Effect | undefined =>
    probes-- > 0 ? effectOf(format, record, count) : undefined;
  const moves = [...cuts(all, counts, probe), ...plainerValues(all, counts)];

  const seen = new Set([dataset.text]);
  let waste = 0;
  for (let turn = 0; turn < moves.length; turn++) {
    const move = (Math.min(dataset.move ?? 0, moves.length) + turn) % moves.length;
    for (const edit of moves[move]()) {
      if ((waste += dataset.text.length) > MOST_WASTE) return;
      const candidate = replay(format, record, edit);
      if (!candidate || seen.has(candidate.text)) continue;
      if (candidate.text.length < 1e5) seen.add(candidate.text);
      if (compareWeights(weighed(format, candidate), weight) >= 0) continue;
      waste = 0;
      yield { ...candidate, move };
    }
  }
}

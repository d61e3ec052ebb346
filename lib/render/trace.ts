import { sum } from "../machine/collections.ts";
import { type Problem, type Traceable, withSteps } from "../machine/problem.ts";
import type { Scene } from "../machine/scene.ts";
import { bursts, underTimeLimit } from "../machine/time_limit.ts";
import { printed } from "../text/output.ts";
import { type Frame, framer } from "./frame.ts";

export interface TraceLimits {
  frames: number;
  /** Cards and pieces, summed over all frames. Making a scene takes time for each, shown or not. */
  pieces: number;
  /** True if the squares of a user's grid count in full at every step, even when they are unchanged. */
  countsUnchanged?: boolean;
}

export const TEXT_LIMITS: TraceLimits = { frames: 10_000, pieces: 2_000_000 };

/** Stored snapshots hold traces that were cut by these limits, so they must never change. */
const SNAPSHOT_LIMITS: TraceLimits = { frames: 10_000, pieces: 2_000_000, countsUnchanged: true };

/** A larger board is shown through a view of this many squares each way, so two fit side by side. */
const TEXT_SIDE = 8;

/** The steps of one dataset. */
export interface Trace {
  /** The dataset's place in its input, from 1. */
  number: number;
  frames: Frame[];
  /** The recording reached a limit here: this trace is unfinished, and no more follow. */
  cut: boolean;
  /** How the dataset ends, even if that is past the cut. */
  result?: { frame: Frame; answer: string; steps: number };
}

/** The defaults give the text that a snapshot holds. */
export interface TraceOptions {
  /** The most squares of a board to show each way. */
  side?: number;
  /** Record only the dataset with this number. */
  only?: number;
  limits?: TraceLimits;
  /** A page follows the action more closely, and ends each dataset on its result. */
  isForPage?: boolean;
}

/** How much a scene counts against the limit on pieces. */
function costOf(scene: Scene, freshCells: number, limits: TraceLimits, isForPage = false): number {
  if (scene.kind === "board") return scene.pieces.length;
  if (scene.kind === "cells") {
    const cells = sum(scene.cells, ({ length }) => length);
    // An unchanged cell takes no room, but the user's `scene` still takes a little time to make it.
    return limits.countsUnchanged ? cells : Math.min(cells, freshCells + cells / 1000);
  }
  // Labels cost far less than cards, so a page takes ten times as many.
  if (scene.labels) return scene.labels.length / (isForPage ? 10 : 1);
  let count = 0;
  for (let index = 0; index < scene.piles.length; index++)
    count += scene.piles.at(index)?.length ?? 0;
  return count;
}

/**
 * Runs a dataset of so many steps again, and yields scenes ever closer together towards its end:
 * `density` of them each time that the number of steps to go halves.
 */
function* scenesNearEnd(
  problem: Traceable,
  dataset: unknown,
  steps: number,
  density: number,
): Generator<Scene, void> {
  const state = problem.start(dataset);
  let next = steps / 2;
  for (let toGo = steps - 1; toGo > 0; toGo--) {
    const event = problem.step(state);
    if (event === null) return;
    if (toGo > next) continue;
    next = toGo / 2 ** (1 / density);
    yield problem.scene(state, event);
  }
}

/** Records one dataset, and subtracts its frames and pieces from `left`. */
function traceOf(
  problem: Traceable,
  dataset: unknown,
  number: number,
  { side = TEXT_SIDE, isForPage }: TraceOptions,
  left: TraceLimits,
): Trace {
  const frames = framer(side, isForPage);
  const trace: Trace = { number, frames: [], cut: false };
  const state = underTimeLimit(problem, () => problem.start(dataset));
  let event: string | null = null;
  let steps = 0;
  /** False if no move was left. */
  function step(): boolean {
    const next = problem.step(state);
    if (next === null) return false;
    event = next;
    steps++;
    return true;
  }
  function* record(): Generator<Frame, void> {
    do {
      trace.cut = left.frames-- <= 0 || left.pieces <= 0;
      if (trace.cut) return;
      const scene = problem.scene(state, event);
      const frame = frames.frame(scene);
      left.pieces -= costOf(scene, frames.freshCells(), left, isForPage);
      yield frame;
    } while (step());
  }
  // The time limit restarts with each burst, so that our own drawing is not charged to the user.
  const limited = (take: () => void): void => underTimeLimit(problem, take);
  trace.frames = [...bursts(record(), limited)].flat();
  if (!isForPage && !problem.withTimeLimit) return trace;

  // A user's rules are run to the end even after a cut, so that an endless run is still reported.
  underTimeLimit(problem, () => {
    while (trace.cut && step());
  });
  if (!isForPage) return trace;

  const scene = underTimeLimit(problem, () => problem.scene(state, event));
  const answer = underTimeLimit(problem, () =>
    printed((output) => problem.answer(state, output, number)),
  );
  const saysWhatChanged = scene.kind === "board" || (scene.kind === "piles" && scene.changed);
  if (trace.cut && !saysWhatChanged) {
    // The view has to follow the run to its end, which is only known now. The cut tells how costly
    // a scene is, so the fewer frames came before it, the fewer scenes are made here.
    const density = Math.min(64, Math.ceil((trace.frames.length + 1) / 64));
    for (const scenes of bursts(scenesNearEnd(problem, dataset, steps, density), limited))
      for (const each of scenes) frames.frame(each);
  }
  const last = trace.cut ? frames.frame(scene) : trace.frames[trace.frames.length - 1];
  return { ...trace, result: { frame: frames.result(scene, last), steps, answer } };
}

/** Records datasets until a limit is reached. The rest are still read, since one may be invalid. */
export function* traceDatasets(
  problem: Problem,
  datasets: Iterable<unknown>,
  options: TraceOptions = {},
): Generator<Trace, void> {
  const { only, limits = SNAPSHOT_LIMITS } = options;
  const traceable = withSteps(problem);
  const left = { ...limits };
  let number = 0;
  let isOver = false;
  for (const dataset of datasets) {
    if (++number < (only ?? 0) || isOver) continue;
    const trace = traceOf(traceable, dataset, number, options, left);
    yield trace;
    isOver = trace.cut || number === only;
  }
}

import { type Problem, type Traceable, withSteps } from "../machine/problem.ts";
import type { Scene } from "../machine/scene.ts";
import { bursts, underTimeLimit } from "../machine/time_limit.ts";
import { printed } from "../text/output.ts";
import { type Frame, framer } from "./frame.ts";

export interface TraceLimits {
  frames: number;
  /** Describing a state may take time for every card or piece in it, shown or not. */
  pieces: number;
}

/** Snapshots hold traces that were cut by these. */
export const TEXT_LIMITS: TraceLimits = { frames: 10_000, pieces: 2_000_000 };

/** A larger grid is shown through a view of this many squares each way: two fit side by side. */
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

/** The defaults suit text. */
export interface TraceOptions {
  /** The most squares of a grid to show each way. */
  side?: number;
  /** Record only the dataset with this number. */
  only?: number;
  limits?: TraceLimits;
  /** A page follows the action more closely, and ends each dataset on its result. */
  isForPage?: boolean;
}

function piecesIn(scene: Scene, isForPage = false): number {
  if (scene.kind === "grid") return scene.pieces.length;
  // Labels cost far less than cards, so a page takes ten times as many.
  if (scene.labels) return scene.labels.length / (isForPage ? 10 : 1);
  let count = 0;
  for (let index = 0; index < scene.piles.length; index++)
    count += scene.piles.at(index)?.length ?? 0;
  return count;
}

/** Takes what it records out of `left`. */
function traceOf(
  problem: Traceable,
  dataset: unknown,
  number: number,
  { side = TEXT_SIDE, isForPage }: TraceOptions,
  left: TraceLimits,
): Trace {
  const frame = framer(side, isForPage);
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
      left.pieces -= piecesIn(scene, isForPage);
      yield frame(scene);
    } while (step());
  }
  // The limit starts anew with each burst, so that the time we take to draw does not add up in it.
  trace.frames = [...bursts(record(), (take) => underTimeLimit(problem, take))].flat();
  if (!isForPage && !problem.withTimeLimit) return trace;

  return underTimeLimit(problem, () => {
    // A user's rules are run to the end all the same, since a cut must not hide that they have none.
    while (trace.cut && step());
    if (!isForPage) return trace;
    const last = trace.cut
      ? frame(problem.scene(state, event))
      : trace.frames[trace.frames.length - 1];
    const answer = printed((output) => problem.answer(state, output, number));
    return { ...trace, result: { frame: last, steps, answer } };
  });
}

/** Records datasets until a limit is reached. The rest are still read, since one may be at fault. */
export function* traceDatasets(
  problem: Problem,
  datasets: Iterable<unknown>,
  options: TraceOptions = {},
): Generator<Trace, void> {
  const { only, limits = TEXT_LIMITS } = options;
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

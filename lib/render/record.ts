import { sum } from "../machine/lists.ts";
import { withSteps } from "../machine/needs.ts";
import type { Problem } from "../machine/problem.ts";
import { scenes, watchedBy } from "../machine/run.ts";
import type { Scene } from "../machine/scene.ts";
import { type Frame, framer } from "./frame.ts";

/** Enough for any one dataset within its contest's bounds. */
export const FRAME_LIMIT = 10_000;
/** Describing a state takes time for every card or piece in it, shown or not. */
export const PIECE_LIMIT = 2_000_000;

/** The steps of one dataset. */
export interface Trace {
  /** The dataset's place in its input, from 1. */
  number: number;
  frames: Frame[];
  /** The recording reached a limit here: this trace is unfinished, and no more follow. */
  cut: boolean;
}

export interface RecordOptions {
  /** The most squares of a grid to show each way. */
  side: number;
  /** Record only the dataset with this number. */
  only?: number;
  frameLimit?: number;
}

function piecesIn(scene: Scene): number {
  return scene.kind === "piles" ? sum(scene.piles, (pile) => pile.length) : scene.pieces.length;
}

/** Records datasets until a limit is reached. The rest are still read, since one may be at fault. */
export function* record(
  problem: Problem,
  datasets: Iterable<unknown>,
  { side, only, frameLimit = FRAME_LIMIT }: RecordOptions,
): Generator<Trace, void> {
  let number = 0;
  let framesLeft = frameLimit;
  let piecesLeft = PIECE_LIMIT;
  let isOver = false;
  for (const dataset of datasets) {
    if (++number < (only ?? 0) || isOver) continue;
    const frame = framer(side);
    const trace: Trace = { number, frames: [], cut: false };
    watchedBy(withSteps(problem), () => {
      for (const scene of scenes(problem, dataset)) {
        trace.cut = framesLeft-- <= 0 || piecesLeft <= 0;
        if (trace.cut) break;
        piecesLeft -= piecesIn(scene);
        trace.frames.push(frame(scene));
      }
    });
    yield trace;
    isOver = trace.cut || number === only;
  }
}

import { sum } from "../machine/collections.ts";
import type { Scene } from "../machine/scene.ts";
import { changesOf, PageCamera, textFrame } from "./cells_frame.ts";
import { boardFrame, type GridFrame } from "./grid_frame.ts";
import { type PilesFrame, pilesFramer } from "./piles_frame.ts";

/** A scene made ready to draw: cut down to what can be read, with what changed marked. */
export type Frame = PilesFrame | GridFrame;

export interface Framer {
  /** The frame of the next scene. */
  frame: (scene: Scene) => Frame;
  /** The frame on which a page ends, given the last scene and its frame. */
  result: (scene: Scene, frame: Frame) => Frame;
  /** How many cells of a user's grid the last frame changed or brought into view. */
  freshCells: () => number;
}

/**
 * Turns the scenes of one dataset into frames, in order. A board shows at most `side` squares each
 * way. Snapshots hold text traces, so improvements to how a view moves are for the page alone.
 */
export function framer(side: number, isForPage = false): Framer {
  const pilesFrame = pilesFramer(isForPage);
  const camera = new PageCamera();
  let previous: Scene | undefined;
  let grid: GridFrame | undefined;
  let freshCells = 0;

  function frame(scene: Scene): Frame {
    const last = previous;
    previous = scene;
    if (scene.kind === "piles") return pilesFrame(scene, last?.kind === "piles" ? last : scene);
    if (scene.kind === "board")
      return (grid = boardFrame(scene, last?.kind === "board" ? last : scene, side, grid?.view));

    const before = last?.kind === "cells" ? last : scene;
    const changes = changesOf(scene, before);
    const lastView = grid?.view;
    grid = isForPage ? camera.frame(scene, before, changes) : textFrame(scene, changes, lastView);
    const hasMoved = grid.view.top !== lastView?.top || grid.view.left !== lastView.left;
    freshCells = changes.length + (hasMoved ? sum(grid.pieces, ({ length }) => length) : 0);
    return grid;
  }
  return {
    frame,
    result: (scene, last) =>
      scene.kind === "cells" && last.kind === "grid" ? camera.result(scene, last) : last,
    freshCells: () => freshCells,
  };
}

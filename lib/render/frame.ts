import type { Scene } from "../machine/scene.ts";
import { type GridFrame, gridFrame, type View } from "./frame_grid.ts";
import { type PilesFrame, pilesFrame } from "./frame_piles.ts";

/** A scene made ready to draw: cut down to what can be read, with what changed marked. */
export type Frame = PilesFrame | GridFrame;

/** Turns the scenes of one dataset into frames, in order. A grid shows at most `side` squares each way. */
export function framer(side: number): (scene: Scene) => Frame {
  let previous: Scene | undefined;
  let view: View | undefined;
  return (scene) => {
    const before = previous;
    previous = scene;
    if (scene.kind === "piles") return pilesFrame(scene, before?.kind === "piles" ? before : scene);
    const frame = gridFrame(scene, before?.kind === "grid" ? before : scene, side, view);
    view = frame.view;
    return frame;
  };
}

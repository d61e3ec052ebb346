import { counted } from "../text/words.ts";
import { drawGrids } from "./text_grids.ts";
import { drawPiles } from "./text_piles.ts";
import { PLAIN } from "./text_style.ts";
import type { Trace } from "./trace.ts";

/** A larger grid is shown through a view of this many squares each way: two fit side by side. */
export const TEXT_SIDE = 8;

/** The lines of each trace, headed by its number unless the first is the only one. */
export function drawTraces(traces: readonly Trace[], style = PLAIN): string[][] {
  return traces.map(({ number, frames, cut }, index) => {
    const heading = traces.length > 1 || number > 1 ? [`Dataset ${number}`] : [];
    const steps = Math.max(0, frames.length - 1);
    return [
      ...(index > 0 ? [""] : []),
      ...heading,
      ...drawPiles(
        frames.filter((frame) => frame.kind === "piles"),
        style,
      ),
      ...drawGrids(
        frames.filter((frame) => frame.kind === "grid"),
        style,
      ),
      ...(cut ? [`… cut short after ${counted(steps, "step")} of this dataset`] : []),
    ];
  });
}

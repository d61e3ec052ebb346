import colours from "picocolors";
import { PLAIN, type TextStyle } from "../render/draw_traces.ts";
import { isTerminal, STDOUT } from "./io.ts";

const isColoured = isTerminal(STDOUT) && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export const { bold, dim, green, red, yellow } = colours.createColors(isColoured);

/** A trace fills the terminal's width. Anywhere else it looks as it does in a snapshot. */
export function traceStyle(): TextStyle {
  if (!isTerminal(STDOUT)) return PLAIN;
  return {
    width: Math.max(40, process.stdout.columns || PLAIN.width),
    mark: (text) => bold(yellow(text)),
  };
}

import { isatty } from "node:tty";
import { chalk } from "zx";
import { PLAIN, type TextStyle } from "../render/text_style.ts";
import { STDOUT } from "./io.ts";

const isTerminal = isatty(STDOUT);
chalk.level = isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb" ? 1 : 0;

export const { bold, dim, green, red, yellow } = chalk;

/** A trace fills the terminal's width. Anywhere else it looks as it does in a snapshot. */
export function traceStyle(): TextStyle {
  if (!isTerminal) return PLAIN;
  return { width: Math.max(40, process.stdout.columns || PLAIN.width), mark: chalk.bold.yellow };
}

import { commonPrefix } from "./lines.ts";
import { visible } from "./visible.ts";

const WIDTH = 100;

/** A line with or without its LF, or none, made fit to show beside another. */
function shown(line: string | undefined, from: number): string {
  if (line === undefined) return "(no more lines)";
  if (line === "\n") return "(an empty line)";
  const ended = line.endsWith("\n");
  const text = ended ? line.slice(0, -1) : line;
  if (text.length > from + WIDTH)
    return `${from > 0 ? "…" : ""}${visible(text.slice(from, from + WIDTH))}…`;
  return (
    (from > 0 ? "…" : "") + visible(text.slice(from)) + (ended ? "" : " (no newline at the end)")
  );
}

/** Two lines that differ, with the difference in view even if it is invisible or far along. */
export function showBoth(expected?: string, actual?: string): { expected: string; actual: string } {
  const same = commonPrefix(expected ?? "", actual ?? "");
  const from = same < WIDTH - 10 ? 0 : same - WIDTH / 2;
  return { expected: shown(expected, from), actual: shown(actual, from) };
}

export interface Difference {
  /** From 1. */
  line: number;
  expected: string;
  actual: string;
}

// Where two texts first differ, found with one line of each in memory, and how that is shown.
import { commonPrefix } from "./lines.ts";
import { type Content, linesIn } from "./source.ts";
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

/** ASCII whitespace only: to a judge, a no-break space is part of a token. */
const SPACES = /[ \t\n\v\f\r]+/g;

export function tokensIn(line: string): string[] {
  return line.split(SPACES).filter((token) => token !== "");
}

export function tokensAndSpacesIn(line: string): string[] {
  return line.match(/[ \t\n\v\f\r]|[^ \t\n\v\f\r]+/g) ?? [];
}

export function withoutSpaces(text: string): string {
  return text.replace(SPACES, "");
}

/** The lines in which they differ. A text that has ended has none. */
export interface Mismatch {
  /** Of the expected text, from 1. */
  line: number;
  expected?: string;
  actual?: string;
}

/** A text as it is being compared: its current line, and the pieces of that line. */
class Side {
  number = 0;
  text: string | undefined;
  pieces: ArrayLike<string> = [];
  at = 0;
  private readonly lines: Iterator<string, void>;

  constructor(content: Content) {
    this.lines = linesIn(content);
  }

  get isExhausted(): boolean {
    return this.at === this.pieces.length;
  }

  get hasEnded(): boolean {
    return this.number > 0 && this.text === undefined;
  }

  nextLine(): void {
    if (!this.hasEnded) this.number++;
    this.text = this.lines.next().value ?? undefined;
  }
}

export function firstDifferentLine(expected: Content, actual: Content): Mismatch | undefined {
  const a = new Side(expected);
  const b = new Side(actual);
  do for (const side of [a, b]) side.nextLine();
  while (a.text === b.text && !a.hasEnded);
  return a.text === b.text ? undefined : { line: a.number, expected: a.text, actual: b.text };
}

/** Compares the pieces that `split` makes of each line, wherever the lines break. */
export function firstDifferentPiece(
  expected: Content,
  actual: Content,
  split: (line: string) => ArrayLike<string>,
  same: (expected: string, actual: string) => boolean,
): Mismatch | undefined {
  const a = new Side(expected);
  const b = new Side(actual);
  const here = (): Mismatch => ({
    line: a.number,
    expected: a.text,
    actual: b.text,
  });
  const fill = (side: Side): void => {
    for (side.at = 0; (side.pieces = split(side.text ?? "")).length === 0 && !side.hasEnded;)
      side.nextLine();
  };
  for (;;) {
    // Where one line ends and the other goes on, these two lines show the fault best.
    const uneven = a.isExhausted === b.isExhausted ? undefined : here();
    const exhausted = [a, b].filter((side) => side.isExhausted);
    do for (const side of exhausted) side.nextLine();
    while (exhausted.length === 2 && a.text === b.text && !a.hasEnded);
    exhausted.forEach(fill);
    if (a.hasEnded && b.hasEnded) return undefined;
    if (a.hasEnded || b.hasEnded || !same(a.pieces[a.at], b.pieces[b.at])) return uneven ?? here();
    for (; !a.isExhausted && !b.isExhausted; a.at++, b.at++)
      if (!same(a.pieces[a.at], b.pieces[b.at])) return here();
  }
}

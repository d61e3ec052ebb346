// Where two texts first differ, word by word or sign by sign, in the memory of a line.
import type { Content } from "./source.ts";
import { linesIn } from "./streamed_lines.ts";

/** ASCII whitespace only: to a judge, a no-break space is part of a token. */
const SPACES = /[ \t\n\v\f\r]+/g;

export function tokensIn(line: string): string[] {
  return line.split(SPACES).filter((token) => token !== "");
}

/** Without any whitespace: equal for two outputs that give the same answer. */
export function substance(text: string): string {
  return text.replace(SPACES, "");
}

/** The lines in which they differ. A text that has ended has none. */
export interface Mismatch {
  /** Of the expected text, from 1. */
  line: number;
  expected?: string;
  actual?: string;
}

class Pieces {
  number = 0;
  text: string | undefined;
  pieces: ArrayLike<string> = [];
  at = 0;
  private readonly lines: Iterator<string, void>;

  constructor(content: Content) {
    this.lines = linesIn(content);
  }

  get isSpent(): boolean {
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
  const [a, b] = [new Pieces(expected), new Pieces(actual)];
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
  const [a, b] = [new Pieces(expected), new Pieces(actual)];
  const here = (): Mismatch => ({
    line: a.number,
    expected: a.text,
    actual: b.text,
  });
  const fill = (side: Pieces): void => {
    for (side.at = 0; (side.pieces = split(side.text ?? "")).length === 0 && !side.hasEnded;)
      side.nextLine();
  };
  for (;;) {
    // Where one line ends and the other goes on, these two lines show the fault best.
    const uneven = a.isSpent === b.isSpent ? undefined : here();
    const spent = [a, b].filter((side) => side.isSpent);
    do for (const side of spent) side.nextLine();
    while (spent.length === 2 && a.text === b.text && !a.hasEnded);
    spent.forEach(fill);
    if (a.hasEnded && b.hasEnded) return undefined;
    if (a.hasEnded || b.hasEnded || !same(a.pieces[a.at], b.pieces[b.at])) return uneven ?? here();
    for (; !a.isSpent && !b.isSpent; a.at++, b.at++)
      if (!same(a.pieces[a.at], b.pieces[b.at])) return here();
  }
}

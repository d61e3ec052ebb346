import { escaped } from "./visible.ts";

/** Characters of a long line shown on each side of the caret. */
export const CONTEXT = 40;

/** A place in an input, with the text on each side of it on its line. */
export interface Place {
  file: string;
  line: number;
  column: number;
  before: string;
  after: string;
}

export function located({ file, line, column }: Place, text: string): string {
  return `${escaped(file)}:${line}:${column}: ${text}`;
}

/** @internal The line, and under it a caret. */
export function excerptAt({ before, after }: Place): string {
  const left = escaped(before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before);
  const right = escaped(after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after);
  return `${`  ${left}${right}`.trimEnd()}\n  ${" ".repeat(left.length)}^`;
}

/** Input that a problem refuses. The message reads `FILE:LINE:COLUMN: expected …; found …`. */
export class InputError extends Error {
  override readonly name: string = "InputError";
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1, in characters. */
  readonly column: number;
  /** The line at fault, and under it a caret. */
  readonly excerpt: string;

  /** @internal */
  constructor(place: Place, expected: string, found: string) {
    super(located(place, `expected ${expected}; found ${found}`));
    this.line = place.line;
    this.column = place.column;
    this.excerpt = excerptAt(place);
  }
}

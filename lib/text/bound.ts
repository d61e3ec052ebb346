/** A number's allowed range, declared once for the reader, the validator and the generators. */
export interface Bound {
  /** As in "expected a number of cards". */
  what: string;
  /** What the statement allows, and so what `--strict` accepts. Never past the limit. */
  contest: Range;
  /** What is accepted otherwise. */
  limit: Range;
}

export interface Range {
  min: number;
  max: number;
}

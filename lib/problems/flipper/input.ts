import type { Bound } from "../../text/bound.ts";
import { joinLines } from "../../text/lines.ts";
import type { Scanner } from "../../text/scanner.ts";
import { alphabet } from "../../text/vocabulary.ts";

/** The sign that a Pile gives a card. */
export type Face = typeof UP | typeof DOWN;
export const UP = 1;
export const DOWN = -1;

export type Flip = "L" | "R";

/** One dataset. */
export interface Deal {
  /** Of cards 1 to n, from left to right. */
  faces: Face[];
  flips: Flip[];
  /** Positions in the final pile; 1 is the top. */
  queries: number[];
}

export const CARDS: Bound = {
  what: "a number of cards",
  contest: { min: 2, max: 100 },
  limit: { min: 1, max: 1_000_000 },
};

// The statement gives no upper bound.
export const QUERIES: Bound = {
  what: "a number of queries",
  contest: { min: 1, max: 1_000_000 },
  limit: { min: 0, max: 1_000_000 },
};

const FACES = alphabet<Face>("a face (U or D)", "faces (one for each card)", {
  U: UP,
  u: UP,
  D: DOWN,
  d: DOWN,
});

const FLIPS = alphabet<Flip>("a flip (L or R)", "flips (one fewer than the cards)", {
  L: "L",
  l: "L",
  R: "R",
  r: "R",
});

export function read(scanner: Scanner): Deal {
  const n = scanner.bounded(CARDS);
  const faces = scanner.symbols(FACES, new Array<Face>(n));
  const flips = scanner.symbols(FLIPS, new Array<Flip>(n - 1));
  const m = scanner.bounded(QUERIES);
  // A last 0 is far more likely the terminator after a missing line than a count of no queries.
  if (m === 0 && !scanner.more()) scanner.refuseNext("a line of queries and then the closing '0'");
  return { faces, flips, queries: scanner.ordinals("query", n, m) };
}

export function write({ faces, flips, queries }: Deal): string {
  const list = [queries.length, ...queries].join(" ");
  const letters = faces.map((face) => (face === UP ? "U" : "D"));
  return joinLines([faces.length, letters.join(""), flips.join(""), list]);
}

export function extreme({ faces, queries }: Deal): string | undefined {
  return queries.length > faces.length ? "more queries than cards" : undefined;
}

import type { Heading, Square } from "./grid.ts";

/** A state described as data. Renderers draw scenes and know no problem. */
export type Scene = PilesScene | BoardScene | CellsScene;

interface Captioned {
  /** The instruction being followed, as the input has it, or "start". */
  instruction: string;
  /** What it just did, such as "pushes 3, r falls off". */
  caption: string;
  /** The same for a page, where pieces are pictures: "pushes 3, the black king (r) falls off". */
  pageCaption?: string;
  /** What its marks mean, such as "* calls next". */
  legend?: string;
}

/** An array, or a list that makes each item on demand. The latter is valid only until the next step. */
export interface Listing<T> {
  length: number;
  at(index: number): T | undefined;
}

export interface PilesScene extends Captioned {
  kind: "piles";
  /** From left to right, each from its top card down. */
  piles: Listing<Listing<Card>>;
  /** The indexes of the piles that the step changed. Without it, this scene and the last are compared. */
  changed?: number[];
  /** What each card of a row says. These are far quicker to compare than the cards. */
  labels?: readonly Label[];
  /** True if the cards lie side by side, one to a pile, and never on each other. */
  isRow?: boolean;
}

export type Label = string | number;

export interface Card {
  label: string;
  /** Left out in a game where cards never turn. */
  face?: "up" | "down";
  /** The picture of its suit, such as "♣". */
  pip?: string;
  red?: boolean;
  /** The step removed it; it is shown one last time where it lay. */
  leaving?: boolean;
}

/** A grid with a few pieces on it, whose problem says which of them moved. */
export interface BoardScene extends Captioned {
  kind: "board";
  rows: number;
  columns: number;
  /** A chessboard is chequered. A plane has x from 1 going east and y from 1 going north. */
  floor: "chessboard" | "plane";
  pieces: Piece[];
  /** The squares that the step was about. A view of a large grid follows the first. */
  focus: Square[];
  /** Where pushed pieces now stand. Comparing scenes would miss one that replaced an equal piece. */
  pushed?: Square[];
  /** The first square of `focus` ran into this one, which is off the grid for a wall. */
  crash?: Square;
  /** A piece that has just left the grid, on the square beyond the edge. */
  fallen?: Piece;
}

/** The `{ grid }` of a user's scene. What a step did is found by comparing it with the last one. */
export interface CellsScene extends Captioned {
  kind: "cells";
  rows: number;
  columns: number;
  /** For each row, the cells other than ".". A row that has not changed is usually the same array. */
  cells: Piece[][];
  /** The width of the widest cell, in characters. It is left out if the rows were given as strings. */
  cellWidth?: number;
}

/** About how many columns a label fills in a fixed-width font, where Chinese and emoji fill two. */
export function widthOf(label: string): number {
  // Snapshots depend on this, so it does not use Unicode's tables, which change between versions.
  return Array.from(label).length + (label.match(/[\u2e80-\u{10ffff}]/gu)?.length ?? 0);
}

export interface Piece extends Square {
  label: string;
  /** Its picture, if it has one, such as "♞". */
  glyph?: string;
  colour?: "black" | "white";
  heading?: Heading;
}

import { ARROWS, EMPTY, type Grid, type Walker } from "../../machine/grid.ts";
import type { Output } from "../../text/output.ts";

export const DOT = ".".charCodeAt(0);

/** A board looks the same in the input and in the answer. */
export function printBoard(board: Grid, betty: Walker, output: Output): void {
  // She stands on it only while it is printed.
  board.put(betty.row, betty.column, ARROWS.charCodeAt(betty.heading));
  output.rows(board.cells, board.columns, DOT);
  board.put(betty.row, betty.column, EMPTY);
}

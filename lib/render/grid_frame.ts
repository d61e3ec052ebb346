// Frames of grids: the part that is in view, and the squares that changed.
import type { Square } from "../machine/grid.ts";
import type { BoardScene, CellsScene, Piece } from "../machine/scene.ts";
import { commonPrefix, commonSuffix } from "../text/lines.ts";
import { isInView, type Size, type View, viewOf } from "./view.ts";

export interface GridFrame extends Omit<BoardScene, "kind" | "floor" | "pieces"> {
  kind: "grid";
  /** A user's grid is plain. */
  floor: BoardScene["floor"] | "plain";
  cellWidth?: CellsScene["cellWidth"];
  /** The part of the grid that is shown. `pieces` and `changed` hold only what is in it. */
  view: View;
  /** A group for each row of a plain grid, which frames share while it is unchanged; or else one group. */
  pieces: Piece[][];
  changed: Square[];
  /** On a page, small views of the changes that are outside `view`. */
  insets?: GridFrame[];
  /** On a page, the changes that are neither in `view` nor in an inset. */
  unseen?: Square[];
}

/** The pieces that are only in the later scene, and then those that are only in the earlier one. */
export function differing({ columns }: Size, now: Piece[], before: Piece[]): Piece[] {
  const notIn = (others: Piece[], pieces: Piece[]): Piece[] => {
    const standing = new Map(others.map((piece) => [piece.row * columns + piece.column, piece]));
    return pieces.filter(({ row, column, label, heading }) => {
      const other = standing.get(row * columns + column);
      return other?.label !== label || other.heading !== heading;
    });
  };
  // Unchanged rows share their pieces, so those at both ends are quickly skipped.
  const head = commonPrefix(before, now);
  const tail = Math.min(commonSuffix(before, now), before.length - head, now.length - head);
  const [old, fresh] = [before, now].map((pieces) => pieces.slice(head, pieces.length - tail));
  return [...notIn(old, fresh), ...notIn(fresh, old)];
}

/** The squares without repeats. */
export function distinct({ columns }: Size, squares: Square[]): Square[] {
  const byPlace = new Map(
    squares.map(({ row, column }) => [row * columns + column, { row, column }]),
  );
  return [...byPlace.values()];
}

/** The frame of a board, whose view follows the first square of its focus. */
export function boardFrame(
  scene: BoardScene,
  before: BoardScene,
  side: number,
  lastView?: View,
): GridFrame {
  const view = viewOf(scene, { rows: side, columns: side }, scene.focus.at(0), lastView);
  const isShown = (square: Square): boolean => isInView(view, square);
  const pieces = scene.pieces.filter(isShown);
  const named = scene === before ? [] : [...scene.focus, ...(scene.pushed ?? [])].filter(isShown);
  const changed = [...differing(scene, pieces, before.pieces.filter(isShown)), ...named];
  return { ...scene, kind: "grid", pieces: [pieces], view, changed: distinct(scene, changed) };
}

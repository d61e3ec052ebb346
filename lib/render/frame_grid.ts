import type { Square } from "../machine/grid.ts";
import type { GridScene, Piece } from "../machine/scene.ts";

export interface GridFrame extends GridScene {
  /** The part of the grid that is shown. `pieces` holds only those in it. */
  view: View;
  changed: Square[];
}

export interface View {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** A grid of plain characters takes little room, so more of it is shown. */
const PLAIN_SIDE = 30;

/** Where a view starts on one axis. It stays still until the focus nears its edge. */
function scrolled(start: number, span: number, length: number, focus?: number): number {
  const isComfortable = focus === undefined || (focus > start && focus < start + span - 1);
  const wanted = isComfortable ? start : focus - Math.floor(span / 2);
  return Math.max(0, Math.min(length - span, wanted));
}

function viewOf(scene: GridScene, side: number, focus?: Square, previous?: View): View {
  const rows = Math.min(scene.rows, side);
  const columns = Math.min(scene.columns, side);
  return {
    top: scrolled(previous?.top ?? -side, rows, scene.rows, focus?.row),
    left: scrolled(previous?.left ?? -side, columns, scene.columns, focus?.column),
    rows,
    columns,
  };
}

/** The pieces that are in only one of two scenes, as they are there. */
function differing({ columns }: GridScene, now: Piece[], before: Piece[]): Piece[] {
  const notIn = (others: Piece[], pieces: Piece[]): Piece[] => {
    const standing = new Map(others.map((piece) => [piece.row * columns + piece.column, piece]));
    return pieces.filter(({ row, column, label, heading }) => {
      const other = standing.get(row * columns + column);
      return other?.label !== label || other.heading !== heading;
    });
  };
  return [...notIn(before, now), ...notIn(now, before)];
}

export function gridFrame(
  scene: GridScene,
  previous: GridScene,
  side: number,
  lastView?: View,
): GridFrame {
  // A scene that does not say where the action is has it wherever something changed.
  const action = scene.focus.at(0) ?? differing(scene, scene.pieces, previous.pieces).at(0);
  const view = viewOf(scene, scene.floor === "plain" ? PLAIN_SIDE : side, action, lastView);
  const isShown = ({ row, column }: Square): boolean =>
    row >= view.top &&
    row < view.top + view.rows &&
    column >= view.left &&
    column < view.left + view.columns;
  const pieces = scene.pieces.filter(isShown);
  const named = scene === previous ? [] : [...scene.focus, ...(scene.pushed ?? [])].filter(isShown);
  const changed = new Map<number, Square>();
  for (const { row, column } of [
    ...differing(scene, pieces, previous.pieces.filter(isShown)),
    ...named,
  ])
    changed.set(row * scene.columns + column, { row, column });
  return { ...scene, pieces, view, changed: [...changed.values()] };
}

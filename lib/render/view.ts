// Which part of a large grid is shown, and how that part moves.
import { maxBy } from "../machine/collections.ts";
import type { Square } from "../machine/grid.ts";

export interface Size {
  rows: number;
  columns: number;
}

export interface View extends Size {
  top: number;
  left: number;
}

/** A view slides to a change that is this near, and shows as many squares beyond it. */
const NEAR = 3;

/** Where a view starts on one axis. It stays still until the focus nears its edge. */
function scrolled(start: number, span: number, length: number, focus?: number): number {
  const isComfortable = focus === undefined || (focus > start && focus < start + span - 1);
  const wanted = isComfortable ? start : focus - Math.floor(span / 2);
  return Math.max(0, Math.min(length - span, wanted));
}

/** A view of at most this size: `previous` if `focus` is well inside that, or else centred on `focus`. */
export function viewOf(grid: Size, most: Size, focus?: Square, previous?: View): View {
  const rows = Math.min(grid.rows, most.rows);
  const columns = Math.min(grid.columns, most.columns);
  return {
    top: scrolled(previous?.top ?? -most.rows, rows, grid.rows, focus?.row),
    left: scrolled(previous?.left ?? -most.columns, columns, grid.columns, focus?.column),
    rows,
    columns,
  };
}

export function isInView(view: View, { row, column }: Square): boolean {
  const { top, left, rows, columns } = view;
  return row >= top && row < top + rows && column >= left && column < left + columns;
}

/** Slides the view to the first square that lies just outside it, if there is one. */
export function slid({ rows, columns }: Size, view: View, squares: Square[]): View {
  const { top, left } = view;
  const around = {
    top: top - NEAR,
    left: left - NEAR,
    rows: view.rows + 2 * NEAR,
    columns: view.columns + 2 * NEAR,
  };
  const next = squares.find((square) => isInView(around, square) && !isInView(view, square));
  if (!next) return view;
  const toShow = (at: number, start: number, span: number, length: number): number => {
    const beyond = Math.min(NEAR, span >> 1);
    if (at < start) return Math.max(0, at - beyond);
    return at < start + span ? start : Math.min(length, at + 1 + beyond) - span;
  };
  return {
    ...view,
    top: toShow(next.row, top, view.rows, rows),
    left: toShow(next.column, left, view.columns, columns),
  };
}

/** Keeps the view, centres it on the first square or centres it on them all: whichever shows most. */
export function viewOfMany(grid: Size, squares: Square[], previous: View): View {
  if (squares.length === 0) return previous;
  const middle = (axis: keyof Square): number => {
    const sorted = Int32Array.from(squares, (square) => square[axis]).sort();
    return Math.ceil((sorted[0] + sorted[sorted.length - 1]) / 2);
  };
  const centres = [squares[0], { row: middle("row"), column: middle("column") }];
  const views = [previous, ...centres.map((centre) => viewOf(grid, previous, centre))];
  return (
    maxBy(views, (view) => squares.filter((square) => isInView(view, square)).length) ?? previous
  );
}

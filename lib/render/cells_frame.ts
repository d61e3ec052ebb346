// Frames of a user's grid. Its scenes do not say where the action is, so the view follows what changes.
import { groupedBy, maxBy, sum } from "../machine/collections.ts";
import type { Square } from "../machine/grid.ts";
import type { CellsScene, Piece } from "../machine/scene.ts";
import { differing, distinct, type GridFrame } from "./grid_frame.ts";
import { isInView, type Size, slid, type View, viewOf, viewOfMany } from "./view.ts";

/** The most rows in a view, and the most columns if each is one character wide. */
const SIDE = 30;
const TEXT_WIDTH = 80;
/** A page shortens a cell that has more characters than this. */
export const WIDEST_CELL = 20;
const INSET_SIDE = 5;
const MOST_INSETS = 3;
/** Scattered changes far from the view get insets, until it has shown no change for this many steps. */
const MOST_IDLE_STEPS = 4;

/** How wide a page draws a cell of so many characters, where a one-character square is 1. */
export function drawnWidth(cellWidth = 1): number {
  return Math.max(1, 0.4 + 0.5 * Math.min(cellWidth, WIDEST_CELL));
}

function columnsFor(room: number, width: number): number {
  return Math.max(1, Math.min(SIDE, Math.floor(room / width)));
}

/** The cells that are only in `scene`, and then those that are only in `before`. */
export function changesOf(scene: CellsScene, before: CellsScene): Piece[] {
  // Squares are numbered row by row, so a change of width renumbers the unchanged rows too.
  const isResized = scene.columns !== before.columns;
  const changedRows = (of: CellsScene, other: CellsScene): Piece[] =>
    of.cells.filter((cells, row) => isResized || cells !== other.cells[row]).flat();
  return differing(scene, changedRows(scene, before), changedRows(before, scene));
}

/** The part of each row that was last in view. Sharing it between frames keeps a long trace small. */
const slices = new WeakMap<Piece[], { left: number; columns: number; cells: Piece[] }>();

function sliceOf(row: Piece[], { left, columns }: View): Piece[] {
  const known = slices.get(row);
  if (known?.left === left && known.columns === columns) return known.cells;
  const cells = row.filter(({ column }) => column >= left && column < left + columns);
  slices.set(row, { left, columns, cells });
  return cells;
}

function cellsFrame({ cells, ...scene }: CellsScene, changes: Square[], view: View): GridFrame {
  const pieces = cells.slice(view.top, view.top + view.rows).map((row) => sliceOf(row, view));
  const changed = distinct(
    scene,
    changes.filter((square) => isInView(view, square)),
  );
  return { ...scene, kind: "grid", floor: "plain", focus: [], pieces, view, changed };
}

/** The frame for a text trace. Snapshots hold these, so how this view moves must never change. */
export function textFrame(scene: CellsScene, changes: Piece[], lastView?: View): GridFrame {
  const most = { rows: SIDE, columns: columnsFor(TEXT_WIDTH + 1, (scene.cellWidth ?? 1) + 1) };
  return cellsFrame(scene, changes, viewOf(scene, most, changes.at(0), lastView));
}

function withInsets(scene: CellsScene, changes: Square[], view: View): GridFrame {
  const most = { rows: INSET_SIDE, columns: columnsFor(INSET_SIDE, drawnWidth(scene.cellWidth)) };
  const insets: GridFrame[] = [];
  let unseen = changes.filter((square) => !isInView(view, square));
  while (unseen.length > 0 && insets.length < MOST_INSETS) {
    const inset = viewOf(scene, most, unseen[0]);
    insets.push({ ...cellsFrame(scene, changes, inset), focus: [unseen[0]] });
    unseen = unseen.filter((square) => !isInView(inset, square));
  }
  return { ...cellsFrame(scene, changes, view), insets, unseen };
}

/** What most squares hold, such as ".", " " or "0". */
function blankOf({ cells, rows, columns }: CellsScene): string {
  const groups = [...groupedBy(cells.flat(), ({ label }) => label).values()];
  const commonest = maxBy(groups, ({ length }) => length) ?? [];
  const dots = rows * columns - sum(cells, ({ length }) => length);
  return commonest.length > dots ? commonest[0].label : ".";
}

/** The squares that pass the test, or all of them if none does. */
function preferring(squares: Square[], test: (square: Square) => boolean): Square[] {
  const passing = squares.filter(test);
  return passing.length > 0 ? passing : squares;
}

function fitInOneView(a: Square, b: Square, { rows, columns }: Size): boolean {
  return Math.abs(a.row - b.row) < rows && Math.abs(a.column - b.column) < columns;
}

/** Makes the frames of one dataset for a page, where the view follows the action more closely. */
export class PageCamera {
  /** The frames before the first change. They get their view once it is known where that is. */
  private opening: GridFrame[] | undefined = [];
  private blank = ".";
  /** The widest cell so far. Cells never narrow again, so that the picture stays steady. */
  private cellWidth: number | undefined;
  private view: View | undefined;
  private idleSteps = 0;
  /** The squares of the last step that changed any, and those of them where something arrived. */
  private lastChanges: Square[] = [];
  private lastArrivals: Square[] = [];

  frame(given: CellsScene, before: CellsScene, differences: Piece[]): GridFrame {
    this.cellWidth = Math.max(this.cellWidth ?? 0, given.cellWidth ?? 0) || undefined;
    const scene = { ...given, cellWidth: this.cellWidth };
    const most = { rows: SIDE, columns: columnsFor(SIDE, drawnWidth(scene.cellWidth)) };
    if (!this.view) this.blank = blankOf(scene);
    const start = this.view
      ? undefined
      : scene.cells.flat().find(({ label }) => label !== this.blank);
    let view = viewOf(scene, most, start, this.view);

    // If the grid has shrunk, some of the differences are no longer on it.
    const changes = distinct(
      scene,
      differences.filter(({ row, column }) => row < scene.rows && column < scene.columns),
    );
    if (changes.length > 0) {
      const arrivals = this.arrivals(scene, changes);
      view = this.opening
        ? viewOfMany(scene, [...arrivals, ...changes], view)
        : this.followed(scene, view, changes, arrivals);
      [this.lastChanges, this.lastArrivals] = [changes, arrivals];
    }
    const shows = (square: Square): boolean => isInView(view, square);
    if (changes.length > 0) this.idleSteps = changes.some(shows) ? 0 : this.idleSteps + 1;
    let frame = withInsets(scene, changes, view);
    if (this.idleSteps >= MOST_IDLE_STEPS || frame.unseen?.length) {
      frame = withInsets(scene, changes, viewOfMany(scene, changes, view));
      this.idleSteps = 0;
    }

    this.view = frame.view;
    if (changes.length === 0) this.opening?.push(frame);
    else if (this.opening) this.aimOpening(before, frame.view);
    return frame;
  }

  /** The picture of a dataset's result. Its view holds the last change, as it has no insets. */
  result(scene: CellsScene, last: GridFrame): GridFrame {
    const view = this.lastArrivals.some((square) => isInView(last.view, square))
      ? last.view
      : viewOfMany(scene, this.lastArrivals, last.view);
    return cellsFrame({ ...scene, cellWidth: last.cellWidth }, [], view);
  }

  /**
   * The changes where something probably arrived. A square that is now blank was left, and so was
   * one that changed in the last step too.
   */
  private arrivals({ cells, columns }: CellsScene, changes: Square[]): Square[] {
    const key = ({ row, column }: Square): number => row * columns + column;
    const rows = new Set(changes.map(({ row }) => cells[row]));
    const filled = new Set(
      [...rows]
        .flat()
        .filter(({ label }) => label !== this.blank)
        .map(key),
    );
    let arrivals = preferring(changes, (square) => filled.has(key(square)));
    for (const earlier of [this.lastChanges, this.lastArrivals]) {
      const keys = new Set(earlier.map(key));
      arrivals = preferring(arrivals, (square) => !keys.has(key(square)));
    }
    return arrivals;
  }

  /** Follows a piece that jumps out of the view, or that goes on from where the last step ended. */
  private followed(scene: CellsScene, current: View, changes: Square[], arrivals: Square[]): View {
    const view = slid(scene, current, changes);
    const shows = (square: Square): boolean => isInView(view, square);
    if (arrivals.some(shows)) return view;
    const [from] = this.lastArrivals;
    const to =
      maxBy(arrivals, ({ row, column }) => -Math.hypot(row - from.row, column - from.column)) ??
      from;
    const goesOn = changes.some((square) => fitInOneView(square, from, view));
    return goesOn || changes.some(shows) ? viewOfMany(scene, [to, to, from], view) : view;
  }

  /** Points the frames before the first change at where it starts, which is where a piece left. */
  private aimOpening(before: CellsScene, first: View): void {
    const left = this.lastChanges.filter((square) => !this.lastArrivals.includes(square));
    for (const frame of this.opening ?? []) {
      if (frame.rows !== before.rows || frame.columns !== before.columns) continue;
      const view = viewOfMany(before, left, viewOf(before, frame.view, undefined, first));
      Object.assign(frame, { view, pieces: cellsFrame(before, [], view).pieces });
    }
    this.opening = undefined;
  }
}

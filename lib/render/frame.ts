import type { Square } from "../machine/grid.ts";
import type { Card, GridScene, Piece, PilesScene, Scene } from "../machine/scene.ts";
import { grouped } from "../text/words.ts";

/** A scene made ready to draw: cut down to what can be read, with what changed marked. */
export type Frame = PilesFrame | GridFrame;

export interface PilesFrame extends Omit<PilesScene, "piles"> {
  piles: (ShownPile | Gap)[];
}

export interface ShownPile {
  cards: (Card | Gap)[];
  changed: boolean;
}

/** Stands for cards or piles that are left out. */
export interface Gap {
  gap: string;
}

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

const MOST_CARDS = 120;
const KEPT_AT_EACH_END = 10;

function abridged<T>(items: T[]): (T | Gap)[] {
  if (items.length <= MOST_CARDS) return items;
  const gap = `…${grouped(items.length - 2 * KEPT_AT_EACH_END)} more…`;
  return [...items.slice(0, KEPT_AT_EACH_END), { gap }, ...items.slice(-KEPT_AT_EACH_END)];
}

function pileKey(cards: Card[]): string {
  return cards
    .map(({ label, face, leaving }) => `${label} ${face ?? ""}${leaving ? "!" : ""}`)
    .join();
}

function pilesFrame(scene: PilesScene, previous: PilesScene): PilesFrame {
  const before = new Set(previous.piles.map(pileKey));
  const piles = abridged(scene.piles).map((pile) =>
    "gap" in pile ? pile : { cards: abridged(pile), changed: !before.has(pileKey(pile)) },
  );
  return { ...scene, piles };
}

/** Where a view starts on one axis. It stays still until the focus nears its edge. */
function scrolled(start: number, span: number, length: number, focus: number): number {
  const isComfortable = focus > start && focus < start + span - 1;
  const wanted = isComfortable ? start : focus - Math.floor(span / 2);
  return Math.max(0, Math.min(length - span, wanted));
}

function viewOf(scene: GridScene, side: number, previous?: View): View {
  const rows = Math.min(scene.rows, side);
  const columns = Math.min(scene.columns, side);
  const { row, column } = scene.focus.at(0) ?? { row: 0, column: 0 };
  return {
    top: scrolled(previous?.top ?? -side, rows, scene.rows, row),
    left: scrolled(previous?.left ?? -side, columns, scene.columns, column),
    rows,
    columns,
  };
}

function pieceKey({ row, column, label, heading }: Piece): string {
  return `${row} ${column} ${label} ${heading ?? ""}`;
}

function notIn(others: Piece[], pieces: Piece[]): Piece[] {
  const keys = new Set(others.map(pieceKey));
  return pieces.filter((piece) => !keys.has(pieceKey(piece)));
}

function gridFrame(scene: GridScene, previous: GridScene, view: View): GridFrame {
  const isShown = ({ row, column }: Square): boolean =>
    row >= view.top &&
    row < view.top + view.rows &&
    column >= view.left &&
    column < view.left + view.columns;
  const pieces = scene.pieces.filter(isShown);
  const before = previous.pieces.filter(isShown);
  const focus = scene === previous ? [] : scene.focus.filter(isShown);
  const changed = new Map<string, Square>();
  for (const { row, column } of [...notIn(before, pieces), ...notIn(pieces, before), ...focus]) {
    changed.set(`${row} ${column}`, { row, column });
  }
  return { ...scene, pieces, view, changed: [...changed.values()] };
}

/** Turns the scenes of one dataset into frames, in order. A grid shows at most `side` squares each way. */
export function framer(side: number): (scene: Scene) => Frame {
  let previous: Scene | undefined;
  let view: View | undefined;
  return (scene) => {
    const before = previous;
    previous = scene;
    if (scene.kind === "piles") return pilesFrame(scene, before?.kind === "piles" ? before : scene);
    view = viewOf(scene, side, view);
    return gridFrame(scene, before?.kind === "grid" ? before : scene, view);
  };
}

import type { Square } from "../machine/grid.ts";
import { times } from "../machine/lists.ts";
import type { Card, GridScene, Listing, Piece, PilesScene, Scene } from "../machine/scene.ts";
import { grouped } from "../text/words.ts";

/** A scene made ready to draw: cut down to what can be read, with what changed marked. */
export type Frame = PilesFrame | GridFrame;

/** Turns the scenes of one dataset into frames, in order. A grid shows at most `side` squares each way. */
export function framer(side: number): (scene: Scene) => Frame {
  let previous: Scene | undefined;
  let view: View | undefined;
  return (scene) => {
    const before = previous;
    previous = scene;
    if (scene.kind === "piles") return pilesFrame(scene, before?.kind === "piles" ? before : scene);
    const frame = gridFrame(scene, before?.kind === "grid" ? before : scene, side, view);
    view = frame.view;
    return frame;
  };
}

export interface PilesFrame extends Omit<PilesScene, "piles"> {
  piles: (ShownPile | Gap)[];
}

export interface ShownPile {
  cards: (Card | Gap)[];
  changed: boolean;
}

/** Stands for so many cards or piles that are left out. */
export interface Gap {
  gap: number;
}

export function gapText({ gap }: Gap): string {
  return `…${grouped(gap)} more…`;
}

const MOST_CARDS = 120;
const KEPT_AT_EACH_END = 10;

function itemsOf<T>(listing: Listing<T>, from = 0, to = listing.length): T[] {
  return times(to - from, (index) => listing.at(from + index) as T);
}

function abridged<T, U>(listing: Listing<T>, show: (item: T, index: number) => U): (U | Gap)[] {
  const { length } = listing;
  const some = (from: number, to: number): U[] =>
    itemsOf(listing, from, to).map((item, index) => show(item, from + index));
  if (length <= MOST_CARDS) return some(0, length);
  return [
    ...some(0, KEPT_AT_EACH_END),
    { gap: length - 2 * KEPT_AT_EACH_END },
    ...some(length - KEPT_AT_EACH_END, length),
  ];
}

function pileKey(pile: Listing<Card>): string {
  return itemsOf(pile)
    .map(({ label, face = "", leaving }) => `${label}\0${face}${leaving ? "!" : ""}`)
    .join("\0");
}

/** Place by place if there are as many piles as before; or else those that are new. */
function changesFrom(
  previous: PilesScene,
  scene: PilesScene,
): (pile: Listing<Card>, index: number) => boolean {
  if (scene.focus !== undefined) return (_, index) => index === scene.focus;
  if (scene === previous) return () => false;
  const before = itemsOf(previous.piles)
    .filter((pile) => !pile.at(0)?.leaving)
    .map(pileKey);
  if (before.length === scene.piles.length) return (pile, index) => pileKey(pile) !== before[index];
  const known = new Set(before);
  return (pile, index) =>
    !known.has(pileKey(pile)) ||
    (index >= before.length && pileKey(scene.piles.at(0) ?? []) === before[0]);
}

function pilesFrame(scene: PilesScene, previous: PilesScene): PilesFrame {
  const isChanged = changesFrom(previous, scene);
  const piles = abridged(scene.piles, (pile, index) => ({
    cards: abridged(pile, (card) => card),
    changed: isChanged(pile, index),
  }));
  return { ...scene, piles };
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

function gridFrame(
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

import type { ChangeObject } from "diff";
import { diffArrays } from "diff/lib/diff/array.js";
import type { Square } from "../machine/grid.ts";
import { groupedBy, maxBy, times } from "../machine/collections.ts";
import type {
  Card,
  GridScene,
  Label,
  Listing,
  Piece,
  PilesScene,
  Scene,
} from "../machine/scene.ts";
import { commonPrefix } from "../text/lines.ts";
import { grouped } from "../text/words.ts";

/** A scene made ready to draw: cut down to what can be read, with what changed marked. */
export type Frame = PilesFrame | GridFrame;

export interface PilesFrame extends Omit<PilesScene, "piles" | "labels"> {
  piles: (ShownPile | Gap)[];
}

export interface ShownPile {
  cards: (Card | Gap)[];
  changed: boolean;
}

/** Stands for so many cards or piles that are left out. */
export interface Gap {
  gap: number;
  changed?: boolean;
  /** The cards have just left. */
  leaving?: boolean;
}

export interface GridFrame extends GridScene {
  /** The part of the grid that is shown. `pieces` and `changed` hold only what is in it. */
  view: View;
  changed: Square[];
  /** On a page, small views of changes that are outside `view`, and the changes in none of them. */
  insets?: GridFrame[];
  unseen?: Square[];
}

export interface View {
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** A longer pile, or row of piles, is shown only in stretches. */
const MOST_CARDS = 120;
const STRETCH = 10;
const MOST_STRETCHES = 6;
/** Two rows that differ by more than this are compared place by place. */
const MOST_EDITS = { text: 30, page: 200 };
/** A grid of plain characters takes little room, so more of it is shown. */
const PLAIN_SIDE = 30;
const INSET_SIDE = 5;
const MOST_INSETS = 3;
/** A view slides to a change that is this near, and shows as many squares beyond it. */
const NEAR = 3;
/** It jumps to changes further off once it has shown none for so many steps. Till then insets do. */
const PATIENCE = 4;

/**
 * Turns the scenes of one dataset into frames, in order. A grid shows at most `side` squares each
 * way. A page follows the action more closely than text may, since snapshots hold the text.
 */
export function framer(side: number, isForPage = false): (scene: Scene) => Frame {
  let previous: Scene | undefined;
  let view: View | undefined;
  /** The frames before the first change. They get their view when it is known where that is. */
  let opening: GridFrame[] | undefined = [];
  let stepsAway = 0;
  /** Which end a row last lost cards at. That decides it where its cards are all alike. */
  let losesAtEnd = false;
  return (scene) => {
    const last = previous;
    previous = scene;
    if (scene.kind === "piles") {
      const before = last?.kind === "piles" ? last : scene;
      const changes = scene.changed
        ? { changed: scene.changed, gone: [] }
        : changesBetween(labelsOf(before), labelsOf(scene), isForPage, losesAtEnd);
      if (changes.gone.length > 0) losesAtEnd = changes.gone[0].place > 0;
      return pilesFrame(scene, before, changes, isForPage);
    }

    const before = last?.kind === "grid" ? last : scene;
    const span = scene.floor === "plain" ? PLAIN_SIDE : side;
    // A scene that does not say where the action is has it wherever something changed.
    const isFocused = scene.focus.length > 0;
    const action = isFocused ? scene.focus : differing(scene, scene.pieces, before.pieces);
    if (!isForPage || isFocused) {
      view = viewOf(scene, span, action.at(0), view);
      return gridFrame(scene, before, view);
    }
    const frameAt = (at: View): GridFrame =>
      withInsets(gridFrame(scene, before, at), scene, before, action);
    const kept = viewOf(scene, span, view ? undefined : scene.pieces.at(0), view);
    let frame = frameAt(opening ? kept : slid(scene, kept, action));
    if (action.length > 0) stepsAway = frame.changed.length > 0 ? 0 : stepsAway + 1;
    if (opening || stepsAway >= PATIENCE || frame.unseen?.length) {
      frame = frameAt(viewOfMany(scene, span, action, frame.view));
      stepsAway = 0;
    }
    view = frame.view;
    if (action.length === 0) opening?.push(frame);
    else if (opening) {
      const { pieces } = gridFrame(before, before, view);
      for (const each of opening) if (isInside(each, view)) Object.assign(each, { view, pieces });
      opening = undefined;
    }
    return frame;
  };
}

// Piles and rows

export function gapText({ gap }: Gap): string {
  return `…${grouped(gap)} more…`;
}

/** The whole of a short listing. Of a long one, its ends and the stretches round `places`. */
function abridged<T, U>(
  listing: Listing<T>,
  show: (item: T, index: number) => U[],
  places: number[] = [],
): (U | Gap)[] {
  const { length } = listing;
  const showAt = (index: number): U[] => show(listing.at(index) as T, index);
  if (length <= MOST_CARDS) return times(length, showAt).flat();
  // Stretches start at round numbers, so that the view stands still while the action is within one.
  const starts = new Set([0, length - STRETCH]);
  for (const place of places)
    if (starts.size < MOST_STRETCHES)
      starts.add(Math.min(length - STRETCH, place - (place % STRETCH)));
  const shown: (U | Gap)[] = [];
  let next = 0;
  for (const start of [...starts].sort((a, b) => a - b)) {
    if (start > next)
      shown.push({ gap: start - next, changed: places.some((at) => at >= next && at < start) });
    for (next = Math.max(next, start); next < start + STRETCH; next++) shown.push(...showAt(next));
  }
  return shown;
}

function cardsOf(pile: Listing<Card> = []): Card[] {
  return times(pile.length, (depth) => pile.at(depth) as Card);
}

function labelsOf({ labels, piles }: PilesScene): readonly Label[] {
  const labelOf = (index: number): string =>
    cardsOf(piles.at(index))
      .map(({ label }) => label)
      .join("\0");
  return labels ?? times(piles.length, labelOf);
}

function isSameLabel(a: Label, b: Label): boolean {
  return a === b || String(a) === String(b);
}

/** Scenes point at a card with punctuation, so `7*` and `[7]` are still the card 7. */
function isSameCard(a: Label, b: Label): boolean {
  if (a === b) return true;
  if (typeof a === "number" && typeof b === "number") return false;
  const bare = (label: Label): string =>
    String(label).replace(/^[^\p{L}\p{N}-]+|[^\p{L}\p{N}]+$/gu, "") || String(label);
  return bare(a) === bare(b);
}

interface Changes {
  /** The indexes of the piles that are new or different. */
  changed: number[];
  /** The piles that are gone: the index that each had, and the one before which it would now lie. */
  gone: { was: number; place: number }[];
}

/** How many items at the end of two lists are the very same. */
function commonSuffix<T>(a: readonly T[], b: readonly T[]): number {
  const shorter = Math.min(a.length, b.length);
  let count = 0;
  while (count < shorter && a[a.length - 1 - count] === b[b.length - 1 - count]) count++;
  return count;
}

type Edit = Pick<ChangeObject<unknown>, "count" | "added" | "removed">;

/** The edits if any number of cards have left, and at most a few have come at the end. */
function removalsBetween(before: Label[], now: Label[]): Edit[] | undefined {
  let kept = 0;
  const edits = before.map((label) => {
    const stays = kept < now.length && isSameCard(label, now[kept]);
    if (stays) kept++;
    return { count: 1, added: false, removed: !stays };
  });
  const count = now.length - kept;
  return count <= MOST_EDITS.page ? [...edits, { count, added: true, removed: false }] : undefined;
}

/** Compares place by place if there are as many piles as before, and otherwise as a diff does. */
function changesBetween(
  before: readonly Label[],
  now: readonly Label[],
  isForPage: boolean,
  losesAtEnd: boolean,
): Changes {
  // Most of a long row stays as it was, so its unchanged ends are skipped.
  const shorter = Math.min(before.length, now.length);
  let head = commonPrefix(before, now);
  let tail = commonSuffix(before, now);
  // Of several like cards, a queue loses the one at its front.
  const losesFront =
    before.length > shorter && tail === shorter && !(losesAtEnd && head === shorter);
  if (losesFront) head = 0;
  tail = Math.min(tail, shorter - head);
  const [old, fresh] = [before, now].map((labels) => labels.slice(head, labels.length - tail));
  const inPlace = [{ count: fresh.length, added: false, removed: false }];
  const options = {
    comparator: isSameCard,
    maxEditLength: MOST_EDITS[isForPage ? "page" : "text"],
  };
  const edits =
    before.length === now.length
      ? inPlace
      : (diffArrays(old, fresh, options) ?? (isForPage ? removalsBetween(old, fresh) : undefined));

  const changes: Changes = { changed: [], gone: [] };
  let was = head;
  let place = head;
  for (const { count, added, removed } of edits ?? inPlace)
    for (let done = 0; done < count; done++) {
      if (removed) changes.gone.push({ was, place });
      else if (added || !isSameLabel(before[was], now[place])) changes.changed.push(place);
      if (!added) was++;
      if (!removed) place++;
    }
  return changes;
}

function pilesFrame(
  scene: PilesScene,
  previous: PilesScene,
  { changed, gone }: Changes,
  isForPage: boolean,
): PilesFrame {
  const { length } = scene.piles;
  const marked = new Set(changed);
  // A page shows a card that left a row one last time, where it lay. A pile may only have moved.
  const leavers = groupedBy(isForPage && scene.isRow ? gone : [], ({ place }) => place);
  const leavingAt = (index: number): (ShownPile | Gap)[] =>
    abridged(leavers.get(index) ?? [], ({ was }) => {
      const cards = cardsOf(previous.piles.at(was)).map((card) => ({ ...card, leaving: true }));
      return [{ cards, changed: true }];
    }).map((pile) => ("gap" in pile ? { ...pile, leaving: true } : pile));
  const show = (pile: Listing<Card>, index: number): (ShownPile | Gap)[] => [
    ...leavingAt(index),
    { cards: abridged(pile, (card) => [card]), changed: marked.has(index) },
  ];
  const places = isForPage ? [...gone.map(({ place }) => place), ...changed] : [];
  const { instruction, caption, pageCaption, legend, isRow } = scene;
  const piles = [...abridged(scene.piles, show, places), ...leavingAt(length)];
  return { kind: "piles", instruction, caption, pageCaption, legend, isRow, piles };
}

// Grids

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

function isInView(view: View, { row, column }: Square): boolean {
  const { top, left, rows, columns } = view;
  return row >= top && row < top + rows && column >= left && column < left + columns;
}

function isInside({ rows, columns }: GridScene, view: View): boolean {
  return view.top + view.rows <= rows && view.left + view.columns <= columns;
}

/** The view moved just enough to show the first square that lies near it, but outside. */
function slid({ rows, columns }: GridScene, view: View, squares: Square[]): View {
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
    if (at < start) return Math.max(0, at - NEAR);
    return at < start + span ? start : Math.min(length, at + 1 + NEAR) - span;
  };
  return {
    ...view,
    top: toShow(next.row, top, view.rows, rows),
    left: toShow(next.column, left, view.columns, columns),
  };
}

/** The view that holds most of the squares: as it is, on the first, or round them all. */
function viewOfMany(scene: GridScene, side: number, squares: Square[], previous: View): View {
  if (squares.length === 0) return previous;
  const middle = (axis: keyof Square): number => {
    const sorted = Int32Array.from(squares, (square) => square[axis]).sort();
    return Math.ceil((sorted[0] + sorted[sorted.length - 1]) / 2);
  };
  const centres = [squares[0], { row: middle("row"), column: middle("column") }];
  const views = [previous, ...centres.map((centre) => viewOf(scene, side, centre))];
  return (
    maxBy(views, (view) => squares.filter((square) => isInView(view, square)).length) ?? previous
  );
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
  // A row that stays as it was has the very same pieces, which at both ends are quickly skipped.
  const head = commonPrefix(before, now);
  const tail = Math.min(commonSuffix(before, now), before.length - head, now.length - head);
  const [old, fresh] = [before, now].map((pieces) => pieces.slice(head, pieces.length - tail));
  return [...notIn(old, fresh), ...notIn(fresh, old)];
}

/** Each square once. */
function distinct({ columns }: GridScene, squares: Square[]): Square[] {
  const byPlace = new Map(
    squares.map(({ row, column }) => [row * columns + column, { row, column }]),
  );
  return [...byPlace.values()];
}

function gridFrame(scene: GridScene, previous: GridScene, view: View): GridFrame {
  const isShown = (square: Square): boolean => isInView(view, square);
  const pieces = scene.pieces.filter(isShown);
  const named = scene === previous ? [] : [...scene.focus, ...(scene.pushed ?? [])].filter(isShown);
  const changed = [...differing(scene, pieces, previous.pieces.filter(isShown)), ...named];
  return { ...scene, pieces, view, changed: distinct(scene, changed) };
}

function withInsets(
  frame: GridFrame,
  scene: GridScene,
  previous: GridScene,
  changes: Square[],
): GridFrame {
  const insets: GridFrame[] = [];
  const whole = viewOf(scene, Math.max(scene.rows, scene.columns));
  let unseen = changes.filter((square) => isInView(whole, square) && !isInView(frame.view, square));
  while (unseen.length > 0 && insets.length < MOST_INSETS) {
    const view = viewOf(scene, INSET_SIDE, unseen[0]);
    insets.push(gridFrame({ ...scene, focus: [unseen[0]] }, previous, view));
    unseen = unseen.filter((square) => !isInView(view, square));
  }
  return { ...frame, insets, unseen: distinct(scene, unseen) };
}

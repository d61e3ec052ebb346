// Frames of piles and rows: which cards came, changed or left, and which of a long row are shown.
import type { ChangeObject } from "diff";
import { diffArrays } from "diff/lib/diff/array.js";
import { groupedBy, times } from "../machine/collections.ts";
import type { Card, Label, Listing, PilesScene } from "../machine/scene.ts";
import { commonPrefix, commonSuffix } from "../text/lines.ts";
import { grouped } from "../text/words.ts";

export interface PilesFrame extends Omit<PilesScene, "piles" | "labels"> {
  piles: (ShownPile | Gap)[];
}

export interface ShownPile {
  cards: (Card | Gap)[];
  changed: boolean;
}

/** Takes the place of cards or piles that are left out. `gap` is their number. */
export interface Gap {
  gap: number;
  changed?: boolean;
  /** The cards have just left. */
  leaving?: boolean;
}

/** A longer pile, or row of piles, is shown only in stretches. */
const MOST_CARDS = 120;
const STRETCH = 10;
const MOST_STRETCHES = 6;
/** Two rows that differ by more than this are compared place by place. */
const MOST_EDITS = { text: 30, page: 200 };

/** Returns a function that makes the frame of each scene of one dataset, given the scene before. */
export function pilesFramer(
  isForPage: boolean,
): (scene: PilesScene, before: PilesScene) => PilesFrame {
  /** Whether the row lost cards at its end, the last time that this could be told. */
  let lostAtEnd: boolean | undefined;
  /** Until it has lost any, a row that has grown at its end is taken for a stack. */
  let grewAtEnd = false;
  return (scene, before) => {
    if (scene.changed)
      return pilesFrame(scene, before, { changed: scene.changed, gone: [] }, isForPage);
    const [old, now] = [labelsOf(before), labelsOf(scene)];
    const changes = changesBetween(old, now, isForPage, lostAtEnd ?? grewAtEnd);
    if (now.length > old.length) grewAtEnd = extendsRow(now, old);
    // A row that loses all its cards says nothing about which end it loses them at.
    if (changes.gone.length > 0 && changes.gone.length < old.length)
      lostAtEnd = changes.gone[0].place > 0;
    return pilesFrame(scene, before, changes, isForPage);
  };
}

export function gapText({ gap }: Gap): string {
  return `…${grouped(gap)} more…`;
}

/** Shows the whole of a short listing. Of a long one, it shows both ends and a stretch at each of `places`. */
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
    String(label).replace(/^[^\p{L}\p{N}-]+|[^\p{L}\p{N}]+$/gu, "");
  const [bareA, bareB] = [bare(a), bare(b)];
  if (bareA || bareB) return bareA === bareB;
  // A card may itself be punctuation, and then `(*` is still the card `(`.
  return String(a).includes(String(b)) || String(b).includes(String(a));
}

interface Changes {
  /** The indexes of the piles that are new or different. */
  changed: number[];
  /** The piles that are gone: the index that each had, and the one before which it would now lie. */
  gone: { was: number; place: number }[];
}

type Edit = Pick<ChangeObject<unknown>, "count" | "added" | "removed">;

/** The edits between two rows, if they are any number of removals and a few additions at the end. */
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

/** True if `longer` is `shorter` with more cards after it. */
function extendsRow(longer: readonly Label[], shorter: readonly Label[]): boolean {
  return shorter.every((label, index) => index < longer.length && isSameCard(label, longer[index]));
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
  // Where cards are equal, a diff cannot tell which came or went. A row grows at its end, and
  // `losesAtEnd` says whether it shrinks there, as a stack does, or at its front, as a queue does.
  const isAtEnd =
    now.length > before.length
      ? extendsRow(now, before)
      : losesAtEnd && now.length < before.length && extendsRow(before, now);
  if (isAtEnd) tail = 0;
  else if (before.length > shorter && tail === shorter) head = 0;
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
  // A page shows a card that left a row one last time, where it lay. It does not do so for a pile
  // that is gone, whose cards may only have moved to another pile.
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

import { times } from "../machine/lists.ts";
import type { Card, Listing, PilesScene } from "../machine/scene.ts";
import { grouped } from "../text/words.ts";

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

export function pilesFrame(scene: PilesScene, previous: PilesScene): PilesFrame {
  const isChanged = changesFrom(previous, scene);
  const piles = abridged(scene.piles, (pile, index) => ({
    cards: abridged(pile, (card) => card),
    changed: isChanged(pile, index),
  }));
  return { ...scene, piles };
}

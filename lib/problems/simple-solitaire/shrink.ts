// A deck cannot get shorter. What shrinks is its opening, the cards up to the last removal, while
// the rest is dealt so that nothing more happens.
import { groupedBy } from "../../machine/collections.ts";
import { compareWeights, type ShrinkPass, SKIPPED, spans } from "../../machine/shrink_pass.ts";
import { CARDS } from "./cards.ts";
import { endedQuietly, play, type Removal } from "./decks.ts";
import type { Deck } from "./input.ts";
import { APART } from "./rules.ts";

/** Openings up to this long also have each card exchanged for each other one. */
const SHORT = 12;

export function weight(deck: Deck): number[] {
  const { removals } = play(deck);
  return [removals.length, removals.at(-1)?.dealt ?? 0];
}

/** How an opening plays, whatever its cards. */
function pattern(removals: Removal[]): string {
  return JSON.stringify(removals.map(({ choices }) => choices));
}

/** Each deal's cascade by itself, on as few of the hand's cards as give the same removals. */
function cascades(removals: Removal[]): Deck[] {
  const firsts = removals.filter((removal, i) => removal.dealt !== removals[i - 1]?.dealt);
  return firsts.map(({ hand }) => {
    const whole = pattern(play(hand).removals);
    let length = APART + 1;
    while (pattern(play(hand.slice(-length)).removals) !== whole) length++;
    return hand.slice(-length);
  });
}

function exchanges(opening: Deck): Deck[] {
  return opening.flatMap((old, i) =>
    CARDS.map((card) => opening.map((each) => (each === card ? old : each)).with(i, card)),
  );
}

function lightestFirst(openings: Deck[]): Deck[] {
  return openings.sort((a, b) => compareWeights(weight(a), weight(b)));
}

/** Each run of a program tries one deck, so only the first opening of each pattern is kept. */
function onePerPattern(openings: Deck[]): Deck[] {
  const groups = groupedBy(openings, (cards) => pattern(play(cards).removals));
  return Array.from(groups.values(), ([first]) => first);
}

function openingOf(deck: Deck): Deck {
  return deck.slice(0, play(deck).removals.at(-1)?.dealt ?? 0);
}

/** A step of whole decks. Ending one takes a search, so that is done only for lighter openings. */
function* decksFrom(deck: Deck, openings: () => Deck[]): Generator<Deck, void> {
  const limit = weight(deck);
  for (const opening of openings())
    if (compareWeights(weight(opening), limit) < 0) yield endedQuietly(opening);
}

/** For a bug that one deal sets off, whatever came before it. */
function* keepOneCascade(deck: Deck): Generator<Iterable<Deck>, void> {
  yield decksFrom(deck, () => {
    const all = lightestFirst([[], ...cascades(play(deck).removals)]);
    // In a long opening the fault may be in the very cards, so there a pattern gets more tries.
    return openingOf(deck).length <= SHORT ? onePerPattern(all) : [...onePerPattern(all), ...all];
  });
}

/** Delta debugging of the opening. A short one also has each card exchanged for each other one. */
function* changeCards(deck: Deck): Generator<Iterable<Deck>, void> {
  const opening = openingOf(deck);
  const isShort = opening.length <= SHORT;
  yield decksFrom(deck, () => {
    const cut = Array.from(spans(opening.length), ([from, to]) =>
      opening.toSpliced(from, to - from),
    ).filter((cards) => weight(cards)[0] > 0);
    if (!isShort) return cut;
    const exchanged = exchanges(opening).flatMap((cards) => [
      cards,
      ...cascades(play(cards).removals),
    ]);
    return onePerPattern(lightestFirst([...cut, ...exchanged]));
  });
  if (!isShort) yield SKIPPED;
}

export const shrinkPasses: ShrinkPass<Deck>[] = [
  { name: "keep one cascade", steps: keepOneCascade },
  { name: "delete or exchange cards", steps: changeCards },
];

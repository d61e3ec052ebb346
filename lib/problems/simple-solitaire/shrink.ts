// A deck cannot get shorter. What shrinks is its opening, the cards up to the last removal, while
// the rest is dealt so that nothing more happens.
import { compareWeights, lighter, shorter, using } from "../../machine/shrink_pass.ts";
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

/** Each run of a program tries one deck, so the lightest openings go first, one for each pattern. */
function openings(deck: Deck): Deck[] {
  const { removals } = play(deck);
  const opening = deck.slice(0, removals.at(-1)?.dealt ?? 0);
  const seen = new Set<string>();
  const isNew = (cards: Deck): boolean => seen.size < seen.add(pattern(play(cards).removals)).size;
  const lightestFirst = (list: Deck[]): Deck[] =>
    list.sort((a, b) => compareWeights(weight(a), weight(b)));

  const alone = lightestFirst([[], ...cascades(removals)]);
  const cut = [...shorter(opening)].filter((cards) => weight(cards)[0] > 0);
  const isShort = opening.length <= SHORT;
  const exchanged = isShort
    ? exchanges(opening).flatMap((cards) => [cards, ...cascades(play(cards).removals)])
    : [];
  // In a long opening the fault may be in the very cards, so there a pattern gets more tries.
  const bold = alone.filter(isNew);
  return isShort
    ? [...bold, ...lightestFirst([...cut, ...exchanged]).filter(isNew)]
    : [...bold, ...alone.filter((cards) => !bold.includes(cards)), ...cut];
}

export function simpler(deck: Deck): Iterable<Deck> {
  const candidates = lighter(deck, weight, openings(deck));
  return lighter(
    deck,
    weight,
    using(candidates, (opening) => endedQuietly(opening)),
  );
}

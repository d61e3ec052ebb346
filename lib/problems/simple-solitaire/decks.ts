// Tools for building a deck that plays in a wanted way, for the generators and for shrinking.
import { CARDS, rank, suit } from "./cards.ts";
import type { Deck } from "./input.ts";
import { APART, type Match, matches, start, step } from "./rules.ts";

export interface Removal {
  /** How many cards had been dealt. */
  dealt: number;
  /** The hand just before, in the order dealt. */
  hand: number[];
  /** The matches that there were to choose from; the first was taken. */
  choices: Match[];
}

/** Plays any run of cards. Returns each removal, and the hand that is left in the order dealt. */
export function play(cards: Deck): { removals: Removal[]; hand: number[] } {
  const game = start(cards);
  const removals: Removal[] = [];
  do {
    const choices = matches(game.hand);
    if (choices.length > 0)
      removals.push({ dealt: game.dealt, hand: game.hand.cards().reverse(), choices });
  } while (step(game) !== null);
  return { removals, hand: game.hand.cards().reverse() };
}

/** True if dealing the card onto the hand removes nothing. */
export function isQuiet(hand: Deck, card: number): boolean {
  const other = hand.at(-APART);
  return other === undefined || (rank(other) !== rank(card) && suit(other) !== suit(card));
}

/** Orders the cards so that none of them matches when dealt, or gives up after a bounded search. */
function quietOrder(hand: Deck, cards: Deck, tries = { left: 500 }): Deck | undefined {
  if (cards.length === 0) return [];
  // Using up the longest suit first keeps the last cards from being all of one suit.
  const inSuit: Record<string, number> = { S: 0, H: 0, D: 0, C: 0 };
  for (const card of cards) inSuit[suit(card)]++;
  const quiet = cards.filter((card) => isQuiet(hand, card));
  for (const card of quiet.sort((a, b) => inSuit[suit(b)] - inSuit[suit(a)])) {
    if (tries.left-- <= 0) break;
    const rest = quietOrder(
      [...hand, card],
      cards.filter((other) => other !== card),
      tries,
    );
    if (rest) return [card, ...rest];
  }
  return undefined;
}

/** A whole deck that starts with `opening` and, if that can be arranged, has no removal after it. */
export function endedQuietly(opening: Deck, order: Deck = CARDS): Deck {
  const rest = order.filter((card) => !opening.includes(card));
  return [...opening, ...(quietOrder(play(opening).hand, rest) ?? rest)];
}

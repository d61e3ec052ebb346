import { times } from "../../machine/collections.ts";

const RANKS = "A23456789TJQK";
const SUITS = "SHDC";

/** A card is a number from 1 to 52: the aces first, then the twos, and so on. */
export const CARDS: readonly number[] = times(RANKS.length * SUITS.length, (i) => i + 1);

export function rank(card: number): string {
  return RANKS[(card - 1) >> 2];
}

export function suit(card: number): string {
  return SUITS[(card - 1) & 3];
}

export function nameOf(card: number): string {
  return rank(card) + suit(card);
}

import { Pile } from "../../machine/pile.ts";
import type { Output } from "../../text/output.ts";
import { nameOf, rank, suit } from "./cards.ts";
import type { Deck } from "./input.ts";

export const EVENTS = ["deal", "rank", "suit"] as const;
export type Event = (typeof EVENTS)[number];

/** Matching cards lie this many places apart. */
export const APART = 3;

export interface Match {
  by: "rank" | "suit";
  /** Of the more recently dealt of the two cards. */
  depth: number;
}

export interface Game {
  deck: Deck;
  dealt: number;
  /** The most recently dealt card is on top. */
  hand: Pile;
  /** What the last removal took, from the deepest card up, and where each lay. */
  removed: { card: number; depth: number }[];
}

export function start(deck: Deck): Game {
  return { deck, dealt: 0, hand: new Pile(deck.length), removed: [] };
}

/** One removal if any match is left, or else one deal. */
export function step(game: Game): Event | null {
  const match = matches(game.hand).at(0);
  return match ? remove(game, match) : deal(game);
}

/** Every match in the hand, in order of precedence: rank before suit, then the most recent first. */
export function matches(hand: Pile): Match[] {
  const byRank: Match[] = [];
  const bySuit: Match[] = [];
  for (let depth = 0; depth + APART < hand.size; depth++) {
    const newer = hand.at(depth);
    const older = hand.at(depth + APART);
    if (rank(newer) === rank(older)) byRank.push({ by: "rank", depth });
    if (suit(newer) === suit(older)) bySuit.push({ by: "suit", depth });
  }
  return [...byRank, ...bySuit];
}

/** A rank match takes the two cards between as well; a suit match leaves them. */
export function remove(game: Game, { by, depth }: Match): Event {
  const offsets = by === "rank" ? [APART, 2, 1, 0] : [APART, 0];
  game.removed = offsets.map((offset) => ({
    card: game.hand.at(depth + offset),
    depth: depth + offset,
  }));
  for (const removed of game.removed) game.hand.remove(removed.depth);
  return by;
}

export function deal(game: Game): Event | null {
  if (game.dealt === game.deck.length) return null;
  game.hand.putOnTop(game.deck[game.dealt++]);
  return "deal";
}

export function answer({ hand }: Game, output: Output): void {
  output.number(hand.size);
  for (const card of hand.cards().reverse()) output.text(` ${nameOf(card)}`);
  output.text("\n");
}

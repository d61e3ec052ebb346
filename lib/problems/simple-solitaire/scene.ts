import type { Card, Scene } from "../../machine/scene.ts";
import { nameOf, suit } from "./cards.ts";
import type { Event, Game } from "./rules.ts";

const PIPS: Record<string, string> = { S: "♠", H: "♥", D: "♦", C: "♣" };

function shown(card: number): Card {
  return {
    label: nameOf(card),
    pip: PIPS[suit(card)],
    red: "HD".includes(suit(card)),
  };
}

export function scene({ deck, dealt, hand, removed }: Game, event: Event | null): Scene {
  const cards = hand.cards().map(shown);
  let caption = event ? `deals ${nameOf(deck[dealt - 1])}` : "";
  if (event === "rank" || event === "suit") {
    for (const { card, depth } of removed.toReversed())
      cards.splice(depth, 0, { ...shown(card), leaving: true });
    caption = `${nameOf(removed[0].card)} and ${nameOf(removed[removed.length - 1].card)} match by ${event}`;
  }
  cards.reverse();
  const leaving = cards.flatMap((card, index) => (card.leaving ? [index] : []));
  return {
    kind: "piles",
    isRow: true,
    instruction: event ? `card ${dealt}` : "start",
    caption,
    piles: cards.map((card) => [card]),
    changed: event === "deal" ? [cards.length - 1] : leaving,
  };
}

import type { Pile } from "../../machine/pile.ts";
import type { Card, Listing, Scene } from "../../machine/scene.ts";
import { counted } from "../../text/words.ts";
import { dealt, type Event, type Table } from "./rules.ts";

function card(value: number): Card {
  return { label: String(Math.abs(value)), face: value > 0 ? "up" : "down" };
}

function caption({ deal, first, last }: Table, event: Event): string {
  const onLeft = first - 1;
  const onRight = deal.faces.length - last;
  const turn = (cards: number): string => `turns ${counted(cards, "card")} onto`;
  switch (event) {
    case "left":
      return `${turn(onLeft - 1)} card ${first - 1}`;
    case "right":
      return `${turn(onRight - 1)} card ${last + 1}`;
    case "last-left":
      return `${turn(onLeft)} the right pile`;
    case "last-right":
      return `${turn(onRight)} the left pile`;
  }
}

export function scene(table: Table, event: Event | null): Scene {
  const { deal, left, right, first, last } = table;
  const cardsOf = (pile: Pile): Listing<Card> => ({
    length: pile.size,
    at: (depth) => card(pile.at(depth)),
  });
  // A million cards are not worth making into objects when twenty will be shown.
  const length = 1 + Math.max(0, last - first + 1) + Number(right.size > 0);
  const at = (index: number): Listing<Card> => {
    if (index === 0) return cardsOf(left);
    const single = first + index - 1;
    return single > last ? cardsOf(right) : [card(dealt(deal, single))];
  };
  return {
    kind: "piles",
    instruction: event ? deal.flips[table.flipsMade - 1] : "start",
    caption: event ? caption(table, event) : "",
    piles: { length, at },
    changed: event ? [event === "right" ? length - 1 : 0] : [],
  };
}

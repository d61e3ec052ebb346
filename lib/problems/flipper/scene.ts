import { times } from "../../machine/lists.ts";
import type { Card, Scene } from "../../machine/scene.ts";
import { counted } from "../../text/words.ts";
import { dealt, type Event, type Table } from "./rules.ts";

function card(value: number): Card {
  return { label: String(Math.abs(value)), face: value > 0 ? "up" : "down" };
}

function caption({ deal, first, last }: Table, event: Event): string {
  const [onLeft, onRight] = [first - 1, deal.faces.length - last];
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
  const singles = times(last - first + 1, (i) => [dealt(deal, first + i)]);
  const piles = [left.cards(), ...singles, right.cards()].filter((pile) => pile.length > 0);
  return {
    kind: "piles",
    instruction: event ? deal.flips[table.flipsMade - 1] : "start",
    caption: event ? caption(table, event) : "",
    piles: piles.map((pile) => pile.map(card)),
  };
}

import { Pile } from "../../machine/pile.ts";
import type { Machine, Mistake } from "../../machine/problem.ts";
import type { Deal } from "./input.ts";
import { type Event, start, step, type Table } from "./rules.ts";

type Variant = Partial<Machine<Deal, Table, Event>>;

/** Plays a deal other than the one that was read. */
function misreading(change: (deal: Deal) => Partial<Deal>): Variant {
  return { start: (deal) => start({ ...deal, ...change(deal) }) };
}

function pileOf({ deal }: Table, cards: number[]): Pile {
  const pile = new Pile(deal.faces.length);
  for (const card of cards) pile.putUnder(card);
  return pile;
}

/** Flips so that the moving pile, given from the top down, lands as `landing` says. */
function flipping(landing: (cards: number[]) => number[]): Variant {
  return {
    step(table) {
      const flip = table.deal.flips.at(table.flipsMade);
      if (!flip) return null;
      const end = flip === "L" ? "left" : "right";
      table[end] = pileOf(table, landing(table[end].cards()));
      table[end].turnOver(); // The real flip undoes this.
      return step(table);
    },
  };
}

function turnTop(cards: number[]): number[] {
  return cards.with(0, -cards[0]);
}

export const mistakes: Mistake<Deal, Table, Event>[] = [
  {
    id: "last-flip-left",
    says: "takes the last flip as L even when it is R",
    variants: [misreading(({ flips }) => ({ flips: flips.with(-1, "L") }))],
  },
  {
    id: "left-right-swapped",
    says: "has L and R swapped: R moves the rightmost pile, L the leftmost",
    variants: [
      misreading(({ flips }) => ({ flips: flips.map((flip) => (flip === "L" ? "R" : "L")) })),
    ],
  },
  {
    id: "faces-not-turned",
    says: "does not change the faces of the cards in a flipped pile",
    variants: [flipping((cards) => cards.toReversed())],
  },
  {
    id: "order-not-reversed",
    says: "does not reverse the order of a flipped pile",
    variants: [flipping((cards) => cards.map((card) => -card))],
  },
  {
    id: "only-top-turned",
    says: "turns only the top card of a flipped pile, not all of them",
    variants: [
      flipping((cards) => turnTop(cards).toReversed()),
      flipping((cards) => turnTop(cards.toReversed())),
      flipping(turnTop),
    ],
  },
  {
    id: "counted-from-bottom",
    says: "counts positions from the bottom of the pile, but 1 is the top",
    variants: [
      {
        step(table) {
          const event = step(table);
          if (event === null) table.left = pileOf(table, table.left.cards().toReversed());
          return event;
        },
      },
    ],
  },
];

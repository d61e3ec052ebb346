import { Pile } from "../../machine/pile.ts";
import { encode } from "../../text/encoding.ts";
import type { Output } from "../../text/output.ts";
import type { Deal } from "./input.ts";

export const EVENTS = ["left", "right", "last-left", "last-right"] as const;
export type Event = (typeof EVENTS)[number];

/**
 * The statement's row of piles is `left`, then the single cards `first` to `last` as they were
 * dealt, then `right`. Only the two ends ever grow, so the singles need no piles of their own.
 */
export interface Table {
  deal: Deal;
  left: Pile;
  right: Pile;
  first: number;
  last: number;
  flipsMade: number;
}

/** Card k as it was dealt: k if face up, -k if face down. */
export function dealt(deal: Deal, k: number): number {
  return k * deal.faces[k - 1];
}

export function start(deal: Deal): Table {
  const n = deal.faces.length;
  const left = new Pile(n);
  const right = new Pile(n);
  left.putUnder(dealt(deal, 1));
  if (n > 1) right.putUnder(dealt(deal, n));
  return { deal, left, right, first: 2, last: n - 1, flipsMade: 0 };
}

/** One flip: the pile at one end turns over onto its neighbour. */
export function step(table: Table): Event | null {
  const { deal } = table;
  if (table.flipsMade === deal.flips.length) return null;
  const isLeft = deal.flips[table.flipsMade++] === "L";
  const pile = isLeft ? table.left : table.right;
  pile.turnOver();

  if (table.first <= table.last) {
    pile.putUnder(dealt(deal, isLeft ? table.first++ : table.last--));
    return isLeft ? "left" : "right";
  }

  // No single card is left between the ends, so the neighbour is the other end's whole pile.
  const neighbour = isLeft ? table.right : table.left;
  for (let depth = 0; depth < neighbour.size; depth++) pile.putUnder(neighbour.at(depth));
  table.left = pile;
  table.right = new Pile(0);
  return isLeft ? "last-left" : "last-right";
}

// Encoded once, since these are nearly all of an output that is seven times as long as its input.
const [CARD, FACE_UP, FACE_DOWN, FULL_STOP] = [
  "Card ",
  " is a face up ",
  " is a face down ",
  ".\n",
].map(encode);

export function answer({ deal, left: pile }: Table, output: Output, t: number): void {
  output.text("Pile ").number(t).text("\n");
  for (const q of deal.queries) {
    const card = pile.at(q - 1);
    output
      .bytes(CARD)
      .number(q)
      .bytes(card > 0 ? FACE_UP : FACE_DOWN);
    output.number(Math.abs(card)).bytes(FULL_STOP);
  }
}

import { times } from "../../machine/collections.ts";
import { joinLines } from "../../text/lines.ts";
import type { Scanner } from "../../text/scanner.ts";
import { vocabulary } from "../../text/vocabulary.ts";
import { CARDS, nameOf } from "./cards.ts";

/** One dataset: the cards in the order dealt. */
export type Deck = readonly number[];

const PER_LINE = 13;

const NAMES = vocabulary(
  "a rank (A, 2 to 9, T, J, Q or K) and a suit (S, H, D or C)",
  Object.fromEntries(
    CARDS.flatMap((card) =>
      [nameOf(card), nameOf(card).replace("T", "10")].map((name) => [name, card]),
    ),
  ),
);

export function read(scanner: Scanner): Deck {
  const lines = new Map<number, number>();
  while (lines.size < CARDS.length) {
    const card =
      scanner.optional(NAMES) ??
      scanner.refuseNext(`card ${lines.size + 1} of ${CARDS.length}, ${NAMES.what}`);
    const line = lines.get(card);
    if (line)
      scanner.refuse("each card once", `a second ${nameOf(card)} (the first is on line ${line})`);
    lines.set(card, scanner.line);
  }
  // Other text after the deck is forgiven, but ignoring a card would be a silent misread.
  if (scanner.optional(NAMES)) scanner.refuse(`one deck of ${CARDS.length} cards`, "another card");
  return [...lines.keys()];
}

export function write(deck: Deck): string {
  const line = (i: number): string =>
    deck
      .slice(i * PER_LINE, (i + 1) * PER_LINE)
      .map(nameOf)
      .join(" ");
  return joinLines(times(deck.length / PER_LINE, line));
}

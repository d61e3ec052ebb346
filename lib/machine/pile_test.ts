import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { SEEDED } from "../testing/solving.ts";
import { Pile } from "./pile.ts";

test("a Pile behaves as a plain list does, up to its capacity", () => {
  const moves = fc.array(fc.tuple(fc.constantFrom("top", "under", "turn", "remove"), fc.nat()), {
    size: "max",
    maxLength: 80,
  });
  const behaves = (capacity, list) => {
    const pile = new Pile(capacity);
    let cards = [];
    for (const [index, [move, choice]] of list.entries()) {
      const card = choice % 2 ? index + 1 : -index - 1;
      if (move === "turn") {
        pile.turnOver();
        cards = cards.map((card) => -card).reverse();
      } else if (move === "remove" && cards.length > 0) {
        pile.remove(choice % cards.length);
        cards.splice(choice % cards.length, 1);
      } else if (move === "top" && cards.length < capacity) {
        pile.putOnTop(card);
        cards.unshift(card);
      } else if (move === "under" && cards.length < capacity) {
        pile.putUnder(card);
        cards.push(card);
      }
      expect(pile.cards()).toEqual(cards);
    }
  };
  fc.assert(fc.property(fc.nat(17), moves, behaves), SEEDED);
});

test("a Pile refuses a card too many, and a card that is not there", () => {
  const pile = new Pile(3);
  for (const card of [1, 2, 3]) pile.putUnder(card);
  const wrongs = [
    ...[() => pile.putUnder(4), () => pile.putOnTop(4), () => new Pile(-1)],
    ...[() => pile.at(3), () => pile.at(-1), () => pile.at(0.5), () => pile.remove(3)],
  ];
  for (const wrong of wrongs) expect(wrong).toThrow(RangeError);
  expect(pile.cards()).toEqual([1, 2, 3]);
});

import type { Shape, Workload } from "../../machine/problem.ts";
import type { Random } from "../../machine/random.ts";
import { sum } from "../../machine/simplify.ts";
import { CARDS } from "./cards.ts";
import { endedQuietly, isQuiet, play } from "./decks.ts";
import type { Deck } from "./input.ts";

/** Deals `count` cards of a shuffled deck, each chosen with the hand in view. */
function stacked(
  random: Random,
  count: number,
  choose: (hand: Deck, left: Deck) => number | undefined,
): Deck {
  const left = random.shuffled(CARDS);
  const deck: number[] = [];
  for (let hand: Deck = []; deck.length < count;) {
    const card = choose(hand, left) ?? left[0];
    left.splice(left.indexOf(card), 1);
    deck.push(card);
    hand = play([...hand, card]).hand;
  }
  return deck;
}

/** Lets the hand grow to `length`, then deals the card that sets off the most matches. */
function cascading(length: number): (hand: Deck, left: Deck) => number | undefined {
  return (hand, left) => {
    if (hand.length < length) return left.find((card) => isQuiet(hand, card));
    const loud = left.filter((card) => !isQuiet(hand, card));
    const scores = loud.map((card) =>
      sum(play([...hand, card]).removals, ({ choices }) => choices.length ** 2),
    );
    return loud.at(scores.indexOf(Math.max(...scores)));
  };
}

function win(random: Random): Deck {
  for (;;) {
    const deck = stacked(random, CARDS.length, (hand, left) =>
      left.find((card) => !isQuiet(hand, card)),
    );
    if (play(deck).hand.length === 0) return deck;
  }
}

export const shapes: Shape<Deck>[] = [
  {
    name: "tiny",
    about: "removals in the first dozen cards, and none after",
    make(random) {
      const length = random.int(3, 11);
      return endedQuietly(stacked(random, length + 1, cascading(length)), random.shuffled(CARDS));
    },
  },
  {
    name: "cascades",
    about: "deals that set off several removals, often with matches to choose between",
    make: (random) => stacked(random, CARDS.length, cascading(random.int(7, 14))),
  },
  { name: "mixed", about: "a fair shuffle", make: (random) => random.shuffled(CARDS) },
  { name: "win", about: "no card is left", make: win },
  {
    name: "max",
    about: "no match at all, so the hand grows to 52 cards",
    make: (random) => endedQuietly([], random.shuffled(CARDS)),
  },
];

export const workloads: Workload[] = [{ shape: "cascades" }];

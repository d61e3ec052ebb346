import { maxBy, sum } from "../../machine/collections.ts";
import type { Shape, Workload } from "../../machine/problem.ts";
import type { Random } from "../../machine/random.ts";
import { CARDS, suit } from "./cards.ts";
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
    const matching = left.filter((card) => !isQuiet(hand, card));
    return maxBy(matching, (card) =>
      sum(play([...hand, card]).removals, ({ choices }) => choices.length ** 2),
    );
  };
}

/**
 * Lengthens the cascade that the last card sets off: one card of a new pair holds the last match
 * apart, and one more card goes behind it. Nothing, if the random cards would spoil the cascade.
 */
function withLink(random: Random, hand: Deck): Deck | undefined {
  const [first, behind, ...others] = random.shuffled(CARDS.filter((card) => !hand.includes(card)));
  const second = others.find((card) => suit(card) === suit(first));
  if (!second) return undefined;
  const longer = [...hand.slice(0, -1), first, ...hand.slice(-1), behind, second];
  const { removals } = play(longer);
  const isChain = removals.every(
    ({ dealt, choices }, i) => dealt === longer.length && choices[0].depth === i,
  );
  return isChain && removals.length === longer.length / 3 - 1 ? longer : undefined;
}

/** One long cascade that travels away from the newest card, which a shuffle almost never has. */
function chain(random: Random): Deck {
  const length = 3 * random.int(4, 10);
  let longest: Deck = [];
  let triesLeft = 1500;
  // Many hands cannot be lengthened at all, so each gets only a few tries.
  const grow = (hand: Deck): void => {
    if (hand.length > longest.length) longest = hand;
    for (let tries = 0; tries < 25 && longest.length < length && triesLeft-- > 0; tries++) {
      const longer = withLink(random, hand);
      if (longer) grow(longer);
    }
  };
  while (longest.length < length && triesLeft > 0) grow(random.shuffled(CARDS).slice(0, 3));
  return endedQuietly(longest, random.shuffled(CARDS));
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
    isTiny: true,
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
  { name: "chain", about: "one long cascade that reaches deep into the hand", make: chain },
  { name: "win", about: "no card is left", make: win },
  {
    name: "max",
    isLarge: true,
    about: "no match at all, so the hand grows to 52 cards",
    make: (random) => endedQuietly([], random.shuffled(CARDS)),
  },
];

export const workloads: Workload[] = [{ shape: "cascades" }];

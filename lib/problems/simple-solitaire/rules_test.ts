import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { outputOfVariant } from "../../stress/diagnose.ts";
import { hunted } from "../../testing/hunting.ts";
import { attempt, generated, outputOf, scenes, SEEDED } from "../../testing/solving.ts";
import { play } from "./decks.ts";
import { simpleSolitaire as problem } from "./mod.ts";

const NAMES = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

/** The naive twin keeps the hand as text, and lets greedy patterns find the most recent match. */
function twin(input) {
  let hand = "";
  for (const card of input.trim().split(/\s+/)) {
    hand += ` ${card}`;
    for (let before; before !== hand;) {
      before = hand;
      hand = hand.replace(/^(.*) (\w)\w \w\w \w\w \2\w/, "$1");
      if (hand === before) hand = hand.replace(/^(.*) \w(\w)( \w\w \w\w) \w\2/, "$1$3");
    }
  }
  return `${hand.length / 3}${hand}\n`;
}

const decks = fc.shuffledSubarray(NAMES, { minLength: 52 }).map((cards) => cards.join(" "));

test("agrees with the twin on shuffled decks", () => {
  fc.assert(
    fc.property(decks, (deck) => void expect(outputOf(problem, deck)).toBe(twin(deck))),
    SEEDED,
  );
});

test.each(problem.shapes)("agrees with the twin on the shape $name", ({ name }) => {
  for (let seed = 0; seed < 30; seed++) {
    const deck = generated(problem, { shape: name, seed });
    expect(outputOf(problem, deck)).toBe(twin(deck));
    if (name === "win") expect(twin(deck)).toBe("0\n");
    if (name === "max") expect(twin(deck)).toMatch(/^52 /);
  }
});

test("every card is in the hand or has left once, and the hand keeps the order dealt", () => {
  const holds = (deck) => {
    const gone = [];
    let hand;
    for (const { piles } of scenes(problem, attempt(problem, deck).datasets[0])) {
      const labels = piles.map(([{ label }]) => label);
      expect(labels).toEqual(deck.split(" ").filter((card) => labels.includes(card)));
      gone.push(...labels.filter((_, i) => piles[i][0].leaving));
      hand = labels.filter((_, i) => !piles[i][0].leaving);
    }
    expect([...hand, ...gone].sort()).toEqual(NAMES.toSorted());
  };
  fc.assert(fc.property(decks, holds), { ...SEEDED, numRuns: 30 });
});

test.each([
  [[...NAMES, "AS"], "in:1:157: expected one deck of 52 cards; found another card"],
  [
    NAMES.with(1, "as"),
    "in:1:4: expected each card once; found a second AS (the first is on line 1)",
  ],
  [
    NAMES.with(1, "1H"),
    "in:1:4: expected card 2 of 52, a rank (A, 2 to 9, T, J, Q or K) and a suit (S, H, D or C); found '1H'",
  ],
])("refuses a bad deck (%#)", (cards, message) => {
  expect(attempt(problem, cards.join(" ")).error).toBe(message);
});

test("--strict wants T for ten", () => {
  expect(
    attempt(problem, generated(problem, {}).replace("T", "10"), { rigour: "strict" }).error,
  ).toContain("expected 'T'");
});

// A cascade takes two removals and six cards; a choice between matches takes a seventh card.
test.each([
  ["no-cascade", 6],
  ["only-newest-checked", 7],
  ["suit-before-rank", 7],
  ["oldest-match-first", 7],
])("%s shrinks from a fair shuffle to two removals in the first %i cards", async (id, cards) => {
  const [variant] = problem.mistakes.find((mistake) => mistake.id === id).variants;
  const program = (input) => outputOfVariant(problem, variant, input);
  const failing = Array.from({ length: 200 }, (_, seed) => generated(problem, { seed })).filter(
    (deck) => program(deck) !== twin(deck),
  );
  expect(failing.length).toBeGreaterThan(3);
  for (const deck of failing.slice(0, 4)) {
    const { failure } = await hunted(problem, program, { start: attempt(problem, deck).datasets });
    expect(problem.weight(failure.datasets[0])).toEqual([2, cards]);
  }
});

test("chains reach matches that lie far from the newest card", () => {
  const deepest = (seed) => {
    const { removals } = play(
      attempt(problem, generated(problem, { shape: "chain", seed })).datasets[0],
    );
    return Math.max(...removals.map(({ choices }) => choices[0].depth));
  };
  expect(
    Array.from({ length: 20 }, (_, seed) => deepest(seed)).filter((depth) => depth >= 6).length,
  ).toBeGreaterThan(3);
});

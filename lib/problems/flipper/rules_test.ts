import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { attempt, outputOf, scenes, SEEDED } from "../../testing/solving.ts";
import { flipper } from "./mod.ts";

/** The naive twin: a row of real piles, top card last, and cards moved one at a time. */
function twin({ faces, flips, queries }) {
  const row = [...faces].map((face, i) => [{ number: i + 1, up: face === "U" }]);
  for (const flip of flips) {
    const moving = flip === "L" ? row.shift() : row.pop();
    const onto = flip === "L" ? row[0] : row.at(-1);
    while (moving.length > 0) {
      const { number, up } = moving.pop();
      onto.push({ number, up: !up });
    }
  }
  return queries.map((q) => {
    const { number, up } = row[0].at(-q);
    return `Card ${q} is a face ${up ? "up" : "down"} ${number}.\n`;
  });
}

function inputOf(deals) {
  const texts = deals.map(
    (d) =>
      `${d.faces.length}\n${d.faces}\n${d.flips}\n${d.queries.length} ${d.queries.join(" ")}\n`,
  );
  return `${texts.join("")}0\n`;
}

function expectAgreement(deals) {
  const expected = deals.map((deal, t) => `Pile ${t + 1}\n${twin(deal).join("")}`).join("");
  expect(outputOf(flipper, inputOf(deals))).toBe(expected);
}

function strings(letters, length) {
  return length === 0
    ? [""]
    : strings(letters, length - 1).flatMap((s) => [...letters].map((l) => s + l));
}

const letters = (from, length) =>
  fc.string({ unit: fc.constantFrom(...from), minLength: length, maxLength: length });
const deals = fc.integer({ min: 1, max: 140 }).chain((n) =>
  fc.record({
    faces: letters("UD", n),
    flips: letters("LR", n - 1),
    queries: fc.array(fc.integer({ min: 1, max: n })),
  }),
);

test.each([1, 2, 3, 4, 5, 6, 7])("agrees with the twin on every deal of %i cards", (n) => {
  const queries = Array.from({ length: n }, (_, i) => i + 1);
  const all = strings("UD", n).flatMap((faces) =>
    strings("LR", n - 1).map((flips) => ({ faces, flips, queries })),
  );
  expect(all).toHaveLength(2 ** (2 * n - 1));
  expectAgreement(all);
});

test("agrees with the twin on random deals", () => {
  fc.assert(fc.property(fc.array(deals, { maxLength: 4 }), expectAgreement), SEEDED);
});

test("agrees with the twin where numbers have four digits", () => {
  const queries = Array.from({ length: 1201 }, (_, i) => i + 1);
  expectAgreement([{ faces: "UDU".repeat(400) + "D", flips: "LRR".repeat(400), queries }]);
});

test("no card is lost or doubled, and each flip leaves one pile fewer", () => {
  const holds = (deal) => {
    const n = deal.faces.length;
    const steps = [...scenes(flipper, attempt(flipper, inputOf([deal])).datasets[0])];
    expect(steps.map(({ piles }) => piles.length)).toEqual(steps.map((_, i) => n - i));
    expect(steps).toHaveLength(n);
    for (const { piles } of steps) {
      const numbers = piles.flat().map(({ label }) => Number(label));
      expect(numbers.sort((a, b) => a - b).join()).toBe(steps.map((_, i) => i + 1).join());
    }
  };
  fc.assert(fc.property(deals, holds), { ...SEEDED, numRuns: 40 });
});

test.each([
  ["5\nUUUD\nRRLL\n1 1\n0\n", "in:2:5: expected 5 faces (one for each card); found 4"],
  ["3\nUUD\nRRL\n1 1\n0\n", "in:3:3: expected 2 flips (one fewer than the cards); found 3"],
  ["3\nUUD\nRX\n1 1\n0\n", "in:3:2: expected a flip (L or R); found 'X'"],
  ["3\nUUD\nRL\n1 0\n0\n", "in:4:3: expected query 1 of 1, a whole number from 1 to 3; found '0'"],
  [
    "3\nUUD\nRL\n1 1.5\n0\n",
    "in:4:3: expected query 1 of 1, a whole number from 1 to 3; found '1.5'",
  ],
  [
    "3\nUUD\nRL\n3 1 2\n\n\n",
    "in:4:6: expected query 3 of 3, a whole number from 1 to 3; found the end of the input",
  ],
  [
    "2\nUU\nR\n1000001 1\n",
    "in:4:1: expected a number of queries from 0 to 1,000,000 (the limit); found '1000001'",
  ],
  ["-2\nUU\n", "in:1:1: expected a number of cards; found '-2'"],
])("refuses %j", (input, message) => {
  expect(attempt(flipper, input).error).toBe(message);
});

test("--strict keeps to 100 cards and at least one query", () => {
  const strictly = (deal) => attempt(flipper, inputOf([deal]), { rigour: "strict" }).error;
  const deal = (n, queries) => ({ faces: "U".repeat(n), flips: "L".repeat(n - 1), queries });
  expect(strictly(deal(100, [1]))).toBeUndefined();
  expect(strictly(deal(101, [1]))).toMatch(/^in:1:1: .* from 2 to 100 \(the contest's bound\)/);
  expect(strictly(deal(2, []))).toMatch(/^in:4:1: expected a number of queries from 1/);
});

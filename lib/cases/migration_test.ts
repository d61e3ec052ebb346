import { expect, test } from "@jest/globals";
import { standsFor } from "./migration.ts";

const entry = (refusal, place = "2:3") =>
  `== why\n== input\n| 1\n== output\n== error\n| input.txt:${place}: expected ${refusal}\n== end`;

const REWORDED = [
  [
    "an item (w) that differs from those before; found otherwise in item 2",
    "distinct edges; found that edge 2 (2 1) repeats edge 1 (1 2) on line 1",
  ],
  [
    "an item (a) that differs from those before; found otherwise in item 3",
    "distinct values of a; found that item 3 repeats item 1",
  ],
  [
    "an item (a) that is no less than the one before; found otherwise in item 3",
    "values of a in ascending order; found that item 3 is less than item 2",
  ],
  [
    "a connected graph; found that broken by the end of w",
    "a connected graph; found no path between vertices 1 and 4",
  ],
  [
    "no edge from a vertex to itself; found that broken by the end of vertex v",
    "no edge from a vertex to itself; found the edge 1 1",
  ],
  [
    "x < $&; found that broken by the end of y",
    "x < $&; found that this requirement fails after reading y",
  ],
  ["another day; found that broken", "another day; found that this requirement fails"],
  ["a number of cards; found ''", "a number of cards; found '–4'"],
];

test.each(REWORDED)(
  "a stored %j stands for today's words, and for no other refusal",
  (old, now) => {
    const matching = REWORDED.filter(([, other]) => standsFor(entry(old), entry(other)));
    expect(matching).toEqual([[old, now]]);
    expect(standsFor(entry(old), entry(now, "2:4"))).toBe(false);
    expect(standsFor(entry(old), entry(now).replace("== output", "== output\n| 1"))).toBe(false);
  },
);

test("a refusal in today's words stands only for itself", () => {
  const repeats = (item) => entry(`distinct items; found that item 3 repeats item ${item}`);
  expect(standsFor(repeats(1), repeats(2))).toBe(false);
});

import { expect, test } from "@jest/globals";
import { times } from "../../machine/collections.ts";
import { Random } from "../../machine/random.ts";
import { attempt } from "../../testing/solving.ts";
import { problemOf } from "../problem_of.ts";

/** The different nudges of a dataset, each on one line. */
function nudgesOf(input, text, count = 1000) {
  const problem = problemOf({ input, answer: () => 1 }, { name: "p" });
  const [dataset] = attempt(problem, text).datasets;
  const random = new Random(1);
  const texts = times(count, () => problem.nudge(dataset, random)?.text);
  return [...new Set(texts.map((each) => each?.trim().replaceAll("\n", " / ")))];
}

/** True if one item was changed, added or removed, or two neighbours were swapped. */
function isOneChange(before, after) {
  while (before.length > 0 && before[0] === after[0])
    [before, after] = [before.slice(1), after.slice(1)];
  while (before.length > 0 && before.at(-1) === after.at(-1))
    [before, after] = [before.slice(0, -1), after.slice(0, -1)];
  if (before.length === 2) return String(after) === String([before[1], before[0]]);
  return Math.max(before.length, after.length) === 1;
}

test("a list gets one change of each kind, and its count stays right", () => {
  const list = (f) => f.list(f.int("n", 1, 9), () => f.int("a", 1, 1000));
  const nudges = nudgesOf(list, "3 50 70 90\n");
  expect(nudges).toEqual(
    expect.arrayContaining([
      "3 51 70 90",
      "3 50 69 90",
      "3 50 70 1000",
      "3 90 70 90",
      "3 70 50 90",
      "2 50 90",
      "4 50 70 70 90",
    ]),
  );
  expect(nudges.length).toBeGreaterThan(100);
  expect(
    nudges.filter((text) => !isOneChange(["50", "70", "90"], text.split(" ").slice(1))),
  ).toEqual([]);
});

test("a word gets one character changed, swapped, added or removed", () => {
  const nudges = nudgesOf((f) => f.chars("isbn", "0123456789X-", [1, 13]), "0-306\n");
  expect(nudges).toEqual(expect.arrayContaining(["0-30X", "03-06", "0306", "0--306"]));
  expect(nudges.filter((text) => !isOneChange([..."0-306"], [...text]))).toEqual([]);
});

test.each([
  ["a counted string", (f) => f.chars("s", "abc", f.int("n", 1, 9)), "2 ab\n", ["1 b", "3 abb"]],
  [
    "f.until",
    (f) => f.until("0", 3, () => f.int("a", 1, 9), { sameLine: true }),
    "4 0\n",
    ["0", "4 4 0"],
  ],
  ["a permutation", (f) => f.permutation("p", f.int("n", 1, 9)), "3 3 1 2\n", ["3 1 3 2", "2 2 1"]],
  [
    "a bigint",
    (f) => f.bigint("n", 0, 10n ** 30n),
    "99999999999999999999\n",
    ["100000000000000000000"],
  ],
  ["a decimal", (f) => f.decimal("x", 0, 9, 2), "1.5\n", ["1.51", "2.50"]],
])("%s", (_, input, text, some) => {
  const nudges = nudgesOf(input, text, 300);
  expect(nudges).toEqual(expect.arrayContaining(some));
  expect(nudges).not.toContain("1.50");
});

test("a dataset that is the only valid one has no nudge", () => {
  const only = (f) => f.require(f.int("n", 1, 3) === 2, "n is 2") ?? 0;
  expect(nudgesOf(only, "2\n", 5)).toEqual([undefined]);
});

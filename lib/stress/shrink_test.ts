// The shrinking loop, on pretended programs that are wrong on some lists of numbers.
import { expect, test } from "@jest/globals";
import { problemOf } from "../format/problem_of.ts";
import { sum, times } from "../machine/collections.ts";
import { hunted } from "../testing/hunting.ts";
import { attempt } from "../testing/solving.ts";

const problemWith = (input, datasets = "until-end") =>
  problemOf({ input, datasets, answer: () => "right" }, { name: "own" });
const numbers = (f) => f.list(f.int("n", 1, 200), () => f.int("a", 0, 1e6));
const lists = problemWith(numbers);

/** Shrinks `start` for a program that is wrong where `isWrong(items, index, all)` says so. */
async function shrunk(problem, start, isWrong) {
  const refused = [];
  const behave = (input) => {
    const { datasets, error } = attempt(problem, input, { rigour: "strict" });
    if (error) refused.push(error);
    return datasets
      .map(({ text }) => text.split(" ").slice(1).map(Number))
      .map((...args) => (isWrong(...args) ? "wrong\n" : "right\n"))
      .join("");
  };
  const findings = await hunted(problem, behave, { start: attempt(problem, start).datasets });
  expect(refused).toEqual([]);
  return { ...findings, input: findings.failure.input };
}

const LONG = `40 ${times(40, (i) => 900_000 + i * 977).join(" ")}\n`;
const hasThreeLarge = (items) => items.filter((item) => item > 777_777).length >= 3;

test("many candidates share a run where an input has many datasets, and give the same result", async () => {
  const batched = await shrunk(lists, LONG, hasThreeLarge);
  const alone = await shrunk(problemWith(numbers, "one"), LONG, hasThreeLarge);
  for (const findings of [batched, alone])
    expect(findings).toMatchObject({ input: "3 777778 777778 777778\n", isMinimal: true });
  expect(batched.shrinking.runs).toBeLessThan(alone.shrinking.runs / 3);
});

test.each([
  ["only in the first dataset", (items, index) => index === 0 && hasThreeLarge(items)],
  ["only in an input of one dataset", (items, _, all) => all.length === 1 && hasThreeLarge(items)],
  [
    "in all but the last dataset too",
    (items, index, all) => index < all.length - 1 || hasThreeLarge(items),
  ],
])("a batch does not mislead if a bug shows %s", async (_, isWrong) => {
  expect((await shrunk(lists, LONG, isWrong)).input).toBe("3 777778 777778 777778\n");
});

test("no input goes over a total, be it a batch or a copy of one dataset", async () => {
  const input = (f) => {
    const items = numbers(f);
    f.total("n", items.length, 45);
    return items;
  };
  expect((await shrunk(problemWith(input), LONG, hasThreeLarge)).input).toBe(
    "3 777778 777778 777778\n",
  );
  const start = `1 9\n1 9\n1 9\n${LONG}`;
  const isWrong = (items, index) => index === 3 && sum(items, (item) => item) > 5;
  expect((await shrunk(problemWith(input), start, isWrong)).input).toBe("1 0\n1 0\n1 0\n1 6\n");
});

test.each([
  [64, true],
  [65, false],
])("a failure that needs %i items is minimal only if each was tried: %s", async (n, isMinimal) => {
  const findings = await shrunk(lists, `99${" 7".repeat(99)}\n`, ({ length }) => length >= n);
  expect(findings).toMatchObject({ input: `${n}${" 0".repeat(n)}\n`, isMinimal });
});

test("of two numbers as far from zero, the one with no minus sign is the simpler", async () => {
  const signed = problemWith((f) => f.list(f.int("n", 1, 9), () => f.int("a", -99, 99)));
  expect((await shrunk(signed, "1 -50\n", ([a]) => Math.abs(a) >= 7)).input).toBe("1 7\n");
});

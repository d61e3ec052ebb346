// Bugs in pretended programs, hunted with nothing but a format.
import { expect, test } from "@jest/globals";
import { times } from "../../machine/lists.ts";
import { hunted } from "../../testing/hunting.ts";
import { generated, outputOf } from "../../testing/solving.ts";
import { problemOf } from "../problem_of.ts";

const own = (input, more = {}) =>
  problemOf({ input, answer: () => "right", ...more }, { name: "own" });

async function smallest(input, isWrong, more = {}) {
  const wrong = own(input, { ...more, answer: (value) => (isWrong(value) ? "wrong" : "right") });
  const { failure, cutShort, clues } = await hunted(own(input, more), (text) =>
    outputOf(wrong, text),
  );
  expect(cutShort).toBeUndefined();
  return { text: failure.input.trim().replaceAll("\n", " / "), clues };
}

const list = (most, max, options) => (f) =>
  f.list(f.int("n", 1, most), () => f.int("a", 1, max), options);

test.each([
  ["a sum", list(100, 1e9), (a) => a.length === 1 && a[0] > 777_777, "1 777778"],
  [
    "two equal neighbours",
    list(100, 1e9),
    (a) => a.some((x, i) => x > 50 && x === a[i + 1]),
    "2 51 51",
  ],
  [
    "a descent among distinct values",
    list(1000, 1e6, { distinct: true }),
    (a) => a[0] > a[1] && a[1] > a[2],
    "3 3 2 1",
  ],
  ["a negative number", (f) => f.int("x", -1e9, 1e9), (x) => x < -40, "-41"],
  ["a decimal", (f) => f.decimal("x", 0, 100, 2), (x) => x > 1.5 && x < 1.9, "1.60"],
  [
    "one cell",
    (f) =>
      ((r, c) => f.lines(r, () => f.chars("row", ".#", c)))(f.int("r", 1, 50), f.int("c", 1, 50)),
    (g) => g[1]?.[2] === "#",
    "2 3 ... / ..#",
  ],
  [
    "a range in a string",
    (f) => ((s) => s.slice(f.int("from", 1, s.length) - 1))(f.chars("s", "abc", [1, 5000])),
    (s) => s.startsWith("cb"),
    "cb 1",
  ],
  [
    "a plain loop",
    (f) => times(f.int("n", 1, 500), () => [f.int("x", 0, 99), f.int("y", 0, 99)]),
    (p) => p.some(([x, y]) => x > 90 && y > 80),
    "1 91 81",
  ],
  [
    "a permutation",
    (f) => f.permutation("p", f.int("n", 1, 200)),
    (p) => p.some((x, i) => x > p[i + 1]),
    "2 2 1",
  ],
  [
    "lines up to a word",
    (f) => f.until("#", 300, () => f.oneOf("w", ["a", "b", "c"])),
    (w) => w.join("").includes("cb"),
    "c / b / #",
  ],
  ["a space", (f) => f.text("t", "ab ", [1, 80]), (t) => t.includes(" "), "a a"],
])("a bug that needs %s shrinks to just that", async (_, input, isWrong, text) => {
  expect((await smallest(input, isWrong)).text).toBe(text);
});

test("a graph loses the vertices and edges that do not matter", async () => {
  const graph = (f) => {
    const n = f.int("n", 1, 60);
    return f.edges(n, f.int("m", 0, (n * (n - 1)) / 2), { rest: () => f.int("w", 1, 1000) });
  };
  expect((await smallest(graph, (edges) => edges.some(({ rest }) => rest > 900))).text).toMatch(
    /^2 1 [12] [12] 901$/,
  );
});

test("the largest size is drawn, and the size is then bisected and named", async () => {
  const { text, clues } = await smallest(list(4000, 9), (a) => a.length > 2005);
  expect([text === `2006${" 1".repeat(2006)}`, clues]).toEqual([
    true,
    [expect.stringContaining("just past 2,000")],
  ]);
});

test.each([
  [(f) => f.int("x", 0, 1e15), 2 ** 31, 32],
  [(f) => f.bigint("x", 0, 10n ** 30n), 2n ** 63n, 64],
])("an overflow shrinks to its edge, and is named (%#)", async (input, edge, bits) => {
  expect(await smallest(input, (x) => x >= edge)).toEqual({
    text: String(edge),
    clues: [expect.stringContaining(`edge of ${bits} bits`)],
  });
});

test("a format that cannot be drawn at random is served by its shapes", async () => {
  const input = (f) => {
    const [a, b] = f.list(2, () => f.int("a", 1e6, 1e9));
    f.require(a === b + 123_457, "a fixed gap");
    return a;
  };
  const shapes = { gap: (random) => ((b) => `${b + 123_457} ${b}`)(random.int(1e6, 1e8)) };
  expect((await smallest(input, () => true, { shapes })).text).toBe("1123457 1000000");
});

test("a palindrome from a shape is cut at both ends", async () => {
  const shapes = { long: () => `${"abc".repeat(7)}cbbbbbbbbc${"cba".repeat(7)}` };
  const isWrong = (s) => s.includes("cbbbbbbbbc") && s === [...s].reverse().join("");
  expect((await smallest((f) => f.chars("s", "abcdefgh", [1, 99]), isWrong, { shapes })).text).toBe(
    "cbbbbbbbbc",
  );
});

test("the sizes that a user's shape is given are pinned, since recipes rely on them", () => {
  const problem = own((f) => f.int("n", 2, 60), {
    datasets: "until-end",
    shapes: { size: (_, size) => String(size) },
  });
  expect(generated(problem, { shape: "size" }).replaceAll("\n", " ")).toBe(
    "20 5 50 5 5 8 5 2 3 8 ",
  );
});

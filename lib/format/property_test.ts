// Seeded properties over random formats.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { writeInput } from "../machine/input_builder.ts";
import { times } from "../machine/collections.ts";
import { Random } from "../machine/random.ts";
import { findShape } from "../machine/recipe.ts";
import { compareWeights } from "../machine/shrink_pass.ts";
import { smallerDatasets } from "../testing/hunting.ts";
import { attempt, SEEDED } from "../testing/solving.ts";
import { Rejected } from "./errors.ts";
import { fullOptions, RandomWriter } from "./generate/random_writer.ts";
import { problemOf } from "./problem_of.ts";
import { numbersBelow } from "./shrink/binary_search.ts";

// Draws are rejected by the thousand, and under Jest each frame of an error is costly.
Error.stackTraceLimit = 1;

const GRAPH_OPTIONS = [
  { directed: true },
  { directed: true, acyclic: true },
  { ordered: true },
  { parallel: true },
];

/** A part of a format is a function of `f` and of the latest count. */
const { part } = fc.letrec((tie) => {
  const small = fc.nat(4);
  const token = fc.oneof(
    fc.tuple(fc.integer(), fc.nat()).map(
      ([min, more]) =>
        (f) =>
          f.int("value", min, min + more),
    ),
    fc.constant((f, n) => f.int("index", 0, n)),
    fc.nat(40).map((digits) => (f) => f.bigint("big", -7, 10n ** BigInt(digits))),
    small.map((places) => (f) => f.decimal("real", -2, 50, places)),
    fc.constant((f) => (f.oneOf("verb", ["stay", "go"]) === "go" ? f.int("far", 1, 99) : null)),
    fc.constant((f, n) => f.chars("row", ".#", n)),
    small.map((more) => (f) => f.chars("word", "abcde", [1, 1 + more], { distinct: true })),
    fc.constant((f) => f.text("line", "ab ,", [1, 12])),
    fc.constant((f, n) => f.permutation("order", n)),
    fc.constant((f) => [f.int("id", 0, 9), f.endLine()]),
    fc.tuple(fc.boolean(), fc.boolean()).map(
      ([distinct, sorted]) =>
        (f, n) =>
          f.list(n, () => f.int("item", 1, 2 * n), { distinct, sorted }),
    ),
    fc.constant((f, n) =>
      n > 0
        ? f.edges(n, f.int("m", n - 1, (n * (n - 1)) / 2), {
            connected: true,
            rest: () => f.int("w", 1, 9),
          })
        : [],
    ),
    fc.tuple(fc.subarray(GRAPH_OPTIONS), fc.nat(1)).map(([options, base]) => (f, n) => {
      const graph = Object.assign({ base }, ...options);
      return n > 0 ? f.edges(n, f.int("edges", 0, Math.min(n - 1, 3)), graph) : [];
    }),
    fc.constant((f, n) => f.edges(n + 1, n, { directed: true, rooted: true })),
    fc.constant((f, n) => f.list(n, (i) => f.int("parent", 0, i))),
    fc.constant((f, n) => f.grid("maze", ".#", n + 1, 2, { once: "SE" })),
    fc.constant((f, n) => f.permutation("order", n, { base: 0 })),
    fc.constant((f) => f.total("sum", f.int("term", 0, 9), 5000)),
    fc.constant((f) => f.require(f.int("x", 1, 3) < f.int("y", 1, 3), "x < y")),
    fc.constant((f) => f.until("0", 5, () => f.int("entry", 0, 3))),
  );
  const group = fc.array(tie("part"), { minLength: 1, maxLength: 2 });
  const repeated = fc
    .tuple(fc.constantFrom("list", "lines", "loop"), small, group)
    .map(([how, least, parts]) => (f) => {
      const n = f.int("n", least, least + 8);
      const item = () => parts.map((each) => each(f, n));
      return how === "loop" ? times(n, item) : f[how](n, item);
    });
  return { part: fc.oneof({ maxDepth: 2 }, token, repeated) };
});

const show = (value) =>
  JSON.stringify(value, (_, each) => (typeof each === "bigint" ? String(each) : each));
const formats = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => (f) => {
  const n = f.int("first", 1, 9);
  return parts.map((each) => each(f, n));
});

test("what is drawn reads back equal, in the strict layout", () => {
  const readsBack = (input, seed) => {
    const drawing = new RandomWriter(new Random(seed), {
      ...fullOptions(),
      size: 5,
      isFull: false,
    });
    const value = input(drawing.f);
    const problem = problemOf({ input, answer: show }, { name: "random" });
    expect(attempt(problem, drawing.buffer.text(), { rigour: "strict" })).toMatchObject({
      error: undefined,
      output: `${show(value)}\n`,
    });
  };
  fc.assert(
    fc.property(formats, fc.nat(), (input, seed) => {
      try {
        readsBack(input, seed);
      } catch (error) {
        fc.pre(!(error instanceof Rejected));
        throw error;
      }
    }),
    SEEDED,
  );
});

test("every shape's draws, and their mutations, are valid in the strict layout", () => {
  let mutations = 0;
  const staysValid = (input, shape, seed) => {
    const problem = problemOf({ input, answer: show }, { name: "random" });
    const random = new Random(seed);
    let dataset = findShape(problem, shape).make(random);
    for (let step = 0; dataset && step < 3; step++) {
      expect(attempt(problem, dataset.text, { rigour: "strict" }).error).toBeUndefined();
      const mutated = problem.mutate(dataset, random);
      expect(mutated?.text).not.toBe(dataset.text);
      if ((dataset = mutated)) mutations++;
    }
  };
  const shapes = fc.constantFrom("tiny", "small", "mixed", "max");
  fc.assert(fc.property(formats, shapes, fc.nat(), staysValid), { ...SEEDED, numRuns: 40 });
  expect(mutations).toBeGreaterThan(100);
});

test("every replayed edit is valid and lighter, and taking them ends at the least", () => {
  let edits = 0;
  const shrinks = (input, seed) => {
    const problem = problemOf(
      { input, answer: show, datasets: { until: "-1" } },
      { name: "random" },
    );
    let dataset = findShape(problem, "tiny").make(new Random(seed));
    for (let smaller = [dataset]; smaller.length > 0;) {
      [dataset] = smaller;
      smaller = [];
      for (const each of smallerDatasets(problem, dataset)) if (smaller.push(each) === 8) break;
      for (const each of smaller) {
        edits++;
        expect(
          attempt(problem, writeInput(problem, [each]), { rigour: "strict" }).error,
        ).toBeUndefined();
        expect(compareWeights(problem.weight(each), problem.weight(dataset))).toBeLessThan(0);
      }
    }
    expect(dataset.text).toMatch(/^1\b/);
  };
  fc.assert(fc.property(formats, fc.nat(), shrinks), { ...SEEDED, numRuns: 25 });
  expect(edits).toBeGreaterThan(500);
});

test("taking the first smaller number that still fails finds any threshold, in few new tries", () => {
  const finds = (a, b) => {
    const threshold = a < b ? a : b;
    const tried = new Set();
    let value = a < b ? b : a;
    for (
      let next = value;
      next !== undefined;
      next = numbersBelow(value).find((each) => tried.add(each) && each >= threshold)
    )
      value = next;
    expect([value, tried.size < 25 + 3 * threshold.toString(2).length]).toEqual([threshold, true]);
  };
  const numbers = fc.nat(63).chain((bits) => fc.bigInt(0n, 2n ** BigInt(bits)));
  fc.assert(fc.property(numbers, numbers, finds), SEEDED);
});

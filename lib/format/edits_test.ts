// Drawing, mutating, nudging and shrinking must never be reported as a fault of the problem file.
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { times } from "../machine/collections.ts";
import { Random } from "../machine/random.ts";
import { findShape } from "../machine/recipe.ts";
import { smallerDatasets } from "../testing/hunting.ts";
import { attempt, SEEDED } from "../testing/solving.ts";
import { DrawAgain, Rejected } from "./errors.ts";
import { problemOf } from "./problem_of.ts";

// Draws are rejected by the thousand, and under Jest each frame of an error is costly.
Error.stackTraceLimit = 1;

/** Throws, as a problem file may, on a value that no valid input has. */
function trusting(value, isValid) {
  if (!isValid(value)) throw new TypeError(`was handed ${String(value)}`);
  return value;
}
const within = (min, max) => (value) => Number.isInteger(value) && value >= min && value <= max;
const int = (f, name, min, max) => trusting(f.int(name, min, max), within(min, max));
const oneOf = (f, name, words) => trusting(f.oneOf(name, words), (word) => words.includes(word));

/** Each takes `f`, the latest count, and a name that another kind of field may have too. */
const FIELDS = {
  int: (f, n, name) => int(f, name, -3, 1e9),
  index: (f, n, name) => int(f, name, 0, n),
  range: (f, n, name) => int(f, "to", int(f, name, 1, n + 1), n + 1),
  bigint: (f, n, name) => trusting(f.bigint(name, 5, 10n ** 25n), (value) => value >= 5n),
  decimal: (f, n, name) => trusting(f.decimal(name, 1, 3, 2), (value) => value >= 1 && value <= 3),
  onlyWord: (f, n, name) => oneOf(f, name, ["->"]),
  word: (f, n, name) => oneOf(f, name, ["a", "bb", "c"]),
  chars: (f, n, name) => trusting(f.chars(name, "ab", [1, n + 1]), (s) => /^[ab]+$/.test(s)),
  distinct: (f, n, name) =>
    trusting(f.chars(name, "abcd", [2, 4], { distinct: true }), (s) => !/(.).*\1/.test(s)),
  grid: (f, n, name) =>
    trusting(
      f.grid(name, ".#", 2, n + 1, { once: "S" }),
      (rows) => rows.join("").length === 2 * n + 2,
    ),
  permutation: (f, n, name) => trusting(f.permutation(name, n), (p) => new Set(p).size === n),
  tree: (f, n) => f.edges(n + 1, n, { connected: true }),
  requirement: (f, n, name) => f.require(int(f, name, 1, 4) !== int(f, "other", 1, 3), "unequal"),
  sameLine: (f, n, name) => f.until("0", n, () => int(f, name, 0, 3), { sameLine: true }),
  earlier(f, n, name) {
    const names = f.list(n + 1, () => f.chars(name, "abc", [1, 3]), { distinct: true });
    return f.list(2, () => oneOf(f, name, names));
  },
  loop(f, n, name) {
    for (let k = 0; (k === 2 ? oneOf(f, name, ["x"]) : f.chars(name, "xy", 1)) !== "x"; k++);
  },
};

/** These keep state between items, which a retried item or a list that is sorted later upsets. */
const STATEFUL_FIELDS = {
  stack(f, n, name) {
    const stack = times(n, (index) => index + 1);
    return f.list(n, () => f.require(f.int(name, 0, stack.pop()) !== 1, "no 1"));
  },
  gap(f, n, name) {
    const seen = [];
    f.list(2, () => seen[seen.push(f.int(name, 1, 5)) - 1], { sorted: true });
    return f.list(seen[1] - seen[0], () => f.int("filler", 1, 2));
  },
};

/** A format as data, so that a failure can be read. */
function formatsOf(fields) {
  const name = fc.constantFrom("x", "y");
  const { part } = fc.letrec((tie) => {
    const group = fc.array(tie("part"), { minLength: 1, maxLength: 2 });
    return {
      part: fc.oneof(
        { maxDepth: 2 },
        fc.record({ field: fc.constantFrom(...Object.keys(fields)), name }),
        fc.record({ branch: fc.tuple(group, group), name }),
        fc.record({ repeat: fc.constantFrom("list", "lines", "loop", "until"), group }),
      ),
    };
  });
  return fc.array(part, { minLength: 1, maxLength: 2 });
}

function run(f, n, parts) {
  return parts.map(({ field, name, branch, repeat, group }) => {
    if (field) return { ...FIELDS, ...STATEFUL_FIELDS }[field](f, n, name);
    if (branch) return run(f, n, branch[Number(oneOf(f, name, ["left", "right"]) === "right")]);
    if (repeat === "until")
      return f.until("END", 4, () => [oneOf(f, "go", ["go"]), run(f, n, group)]);
    const count = int(f, "n", 0, 5);
    const item = () => run(f, count, group);
    return repeat === "loop" ? times(count, item) : f[repeat](count, item);
  });
}

/**
 * Edits datasets of a format in every way. Returns how many edits were valid, and what `input`
 * threw.
 */
function editEveryWay(parts, seed) {
  const thrown = [];
  function input(f) {
    try {
      return run(f, int(f, "first", 1, 5), parts);
    } catch (error) {
      const isRefusal = error instanceof Rejected || error instanceof DrawAgain || "line" in error;
      if (!isRefusal) thrown.push(error);
      throw error;
    }
  }
  const problem = problemOf({ input, answer: () => 1 }, { name: "random" });
  const random = new Random(seed);
  const edited = ["tiny", "small"].flatMap((shape) => {
    const dataset = findShape(problem, shape).make(random);
    const smaller = [];
    for (const each of smallerDatasets(problem, dataset)) if (smaller.push(each) === 12) break;
    const mutated = times(3, () => problem.mutate(dataset, random));
    return [...smaller, ...mutated, ...times(8, () => problem.nudge(dataset, random))].filter(
      Boolean,
    );
  });
  for (const { text } of edited)
    expect(attempt(problem, text, { rigour: "strict" }).error).toBeUndefined();
  return { edits: edited.length, thrown };
}

const RUNS = { ...SEEDED, numRuns: 50, endOnFailure: true };

test("no draw or edit hands a format a value that its field rules out", () => {
  let edits = 0;
  const keepsToFields = (parts, seed) => {
    const result = editEveryWay(parts, seed);
    edits += result.edits;
    expect(result.thrown.slice(0, 1)).toEqual([]);
  };
  fc.assert(fc.property(formatsOf(FIELDS), fc.nat(), keepsToFields), RUNS);
  expect(edits).toBeGreaterThan(1000);
});

test("a format that throws only because of how we ran it is not blamed", () => {
  let thrown = 0;
  const isNotBlamed = (parts, seed) => {
    thrown += editEveryWay(parts, seed).thrown.length;
  };
  const formats = formatsOf({ ...STATEFUL_FIELDS, word: FIELDS.word });
  fc.assert(fc.property(formats, fc.nat(), isNotBlamed), { ...RUNS, numRuns: RUNS.numRuns / 5 });
  expect(thrown).toBeGreaterThan(50);
});

const drawAll = (input) => {
  const problem = problemOf({ input }, { name: "p" });
  return times(30, (seed) => findShape(problem, "small").make(new Random(seed)));
};

test.each([
  ["a value", (f) => f.list(3, () => trusting(f.int("a", 1, 3), within(1, 2))), "was handed 3"],
  [
    "an item's start",
    (f) => f.until("END", 5, (i) => trusting(i, within(0, 1)) + f.int("a", 1, 3)),
    "was handed 2",
  ],
])("a format that throws on valid input is still blamed, for %s", (_, input, message) => {
  expect(() => drawAll(input)).toThrow(new TypeError(message));
});

test("a recursive format is not blamed for a draw that never stops recursing", () => {
  const term = (f) => (f.oneOf("term", ["x", "not"]) === "not" ? 1 + term(f) : 0);
  expect(drawAll(term).map(({ text }) => text)).toEqual(expect.arrayContaining(["x\n", "not x\n"]));
});

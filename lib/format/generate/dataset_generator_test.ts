import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { sum, times } from "../../machine/collections.ts";
import { Random } from "../../machine/random.ts";
import { findShape, generateInput } from "../../machine/recipe.ts";
import { attempt, generated, SEEDED } from "../../testing/solving.ts";
import { problemOf } from "../problem_of.ts";
import { fullOptions, RandomWriter } from "./random_writer.ts";

// Draws are rejected by the thousand, and under Jest each frame of an error is costly.
Error.stackTraceLimit = 1;

/** A problem whose answer is what `input` returned. */
function define(input, more = {}) {
  return problemOf({ input, answer: (value) => JSON.stringify(value), ...more }, { name: "p" });
}

function valuesIn(problem, text) {
  const { output, error } = attempt(problem, text, { rigour: "strict" });
  expect(error).toBeUndefined();
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** For a problem of one dataset: a draw for each seed. */
function draws(problem, count, shape = "max") {
  return times(count, (seed) => {
    const dataset = findShape(problem, shape).make(new Random(seed));
    const [value] = valuesIn(problem, dataset.text);
    return { dataset, value, structures: problem.structures(dataset) };
  });
}

const listOf = (most, item) => (f) => f.list(f.int("n", 1, most), (index) => item(f, index));
const total = (numbers) => sum(numbers, Number);
const distinct = (items) => new Set(items).size;
const isRising = (items) => items.every((item, index) => index === 0 || items[index - 1] < item);
const isSorted = (items) => String(items) === String(items.toSorted((a, b) => a - b));
const divisors = (n) =>
  times(Math.floor(Math.sqrt(n)), (d) => n % (d + 1) === 0).filter(Boolean).length;

/** Each structure is among the largest draws. What a draw is said to be is true of it. */
function testStructures(problem, field, count, checks) {
  let drawn;
  test.each(Object.keys(checks))("%s", (structure) => {
    drawn ??= draws(problem, count);
    const others = drawn.filter(({ value }) => !checks[structure](value));
    expect(others.length).toBeLessThan(count);
    expect(others.flatMap(({ structures }) => structures)).not.toContain(`${field}: ${structure}`);
  });
}

/** Where the one item is that differs from all the others. */
function oddPlace(items) {
  const usual = items[1];
  return items.filter((item) => item !== usual).length === 1
    ? items.findIndex((item) => item !== usual)
    : undefined;
}

describe("a list of numbers", () => {
  const problem = define(listOf(41, (f) => f.int("a", 1, 1e6)));
  testStructures(problem, "a", 400, {
    ascending: (a) => distinct(a) > 1 && isSorted(a),
    descending: (a) => distinct(a) > 1 && isSorted(a.toReversed()),
    "all distinct": (a) => distinct(a) === 41 && !isRising(a),
    "few distinct values": (a) => distinct(a) >= 2 && distinct(a) <= 5,
    "all equal": (a) => distinct(a) === 1,
    "all at the lower bound": (a) => total(a) === 41,
    "all at the upper bound": (a) => total(a) === 41e6,
    "at each bound in turn": (a) => a.every((each, index) => each === (index % 2 ? 1e6 : 1)),
    "one huge item among small ones": (a) => String(a.filter((each) => each > 3)) === "1000000",
    "a run with one odd item": (a) => oddPlace(a) !== undefined,
    "a large prime": (a) => a.every((each) => each > 999_900 && divisors(each) === 1),
    "a number with many divisors": (a) => a.every((each) => divisors(each) === 120),
  });

  test("is described by what it came to, whatever was meant", () => {
    const described = (text) => problem.structures(attempt(problem, `${text}\n`).datasets[0]);
    expect(["3 1 2 2", "3 9 2 1", "3 7 7 7", "3 1 9 2"].map(described)).toEqual([
      ["a: ascending"],
      ["a: descending"],
      ["a: all equal"],
      [],
    ]);
  });

  test("has wide ranges in its queries", () => {
    const range = (f) => {
      const l = f.int("l", 1, 1000);
      return f.int("r", l, 1000) - l;
    };
    const widths = draws(define(listOf(30, range)), 40).map(({ value }) => total(value) / 30);
    expect(widths.filter((width) => width > 400).length).toBeGreaterThan(10);
  });
});

test("a run of characters has its odd one at either end or in the middle", () => {
  const problem = define((f) => [...f.chars("s", "abc", [1, 41])]);
  const places = draws(problem, 100).map(({ value }) => oddPlace(value));
  expect(places).toEqual(expect.arrayContaining([0, 20, 40]));
});

/** The number of steps from `start` to each vertex that it reaches. */
function distances(start, neighboursOf) {
  const steps = new Map([[start, 0]]);
  for (const [vertex, count] of steps)
    for (const next of neighboursOf(vertex)) if (!steps.has(next)) steps.set(next, count + 1);
  return steps;
}

const neighboursIn = (edges) => (vertex) =>
  edges.flatMap(({ u, v }) => (u === vertex ? [v] : v === vertex ? [u] : []));
const degrees = (edges) => times(edges.length + 1, (v) => neighboursIn(edges)(v + 1).length);
const leaves = (edges) => degrees(edges).filter((degree) => degree === 1).length;

describe.each([
  ["edges", (f, n) => f.edges(n, n - 1, { connected: true })],
  ["rooted edges", (f, n) => f.edges(n, n - 1, { directed: true, rooted: true })],
  ["parent", (f, n) => f.list(n - 1, (i) => ({ u: f.int("parent", 1, i + 1), v: i + 2 }))],
])("a tree, by %s", (_, read) => {
  const problem = define((f) => read(f, f.int("n", 2, 30)));
  testStructures(problem, "edges", 100, {
    "a chain": (edges) => leaves(edges) === 2,
    "a star": (edges) => leaves(edges) === 29,
    "a caterpillar": (edges) => leaves(edges) === 15 && Math.max(...degrees(edges)) === 3,
    "a chain that ends in a star": (edges) => Math.max(...degrees(edges)) === 16,
  });

  test("has vertex 1 at an end of most of its chains", () => {
    const chains = draws(problem, 100).filter(({ value }) => leaves(value) === 2);
    const rooted = chains.filter(({ value }) => degrees(value)[0] === 1);
    expect(chains.length).toBeGreaterThan(25);
    expect(rooted.length).toBeGreaterThan(0.6 * chains.length);
  });
});

describe("a graph", () => {
  test("keeps every option at the first try", () => {
    const flags = ["connected", "directed", "acyclic", "ordered", "loops", "parallel", "rooted"];
    const keeps = (chosen, base, n, fullness, worstCases, seed) => {
      const on = Object.fromEntries(chosen.map((flag) => [flag, true]));
      const options = { ...on, base, ...(on.acyclic && { loops: false }) };
      if (on.acyclic || on.rooted) options.directed = true;
      const ways = options.directed && !options.acyclic && !options.ordered ? 2 : 1;
      const most = (ways * n * (n - 1)) / 2 + (options.loops ? n : 0);
      const least = options.connected || options.rooted ? n - 1 : 0;
      const m = least + Math.round((most - least) * fullness) + (options.parallel ? 5 : 0);
      const input = (f) => [f.int("n", n, n), f.endLine() ?? 0, f.edges(n, m, options).length];
      const writer = new RandomWriter(new Random(seed), { ...fullOptions(), worstCases });
      input(writer.f);
      expect(valuesIn(define(input), writer.buffer.text())).toEqual([[n, 0, m]]);
    };
    const fullness = fc.constantFrom(0, 0.1, 0.4, 0.7, 1);
    const n = fc.integer({ min: 2, max: 9 });
    fc.assert(
      fc.property(fc.subarray(flags), fc.nat(1), n, fullness, fc.nat(100), fc.nat(), keeps),
      SEEDED,
    );
  });

  const graphs = (options) => {
    const input = (f) => {
      const n = f.int("n", 2, 30);
      return { n, edges: f.edges(n, f.int("m", 0, 45), options) };
    };
    return draws(define(input), 30).map(({ value }) => value);
  };

  test("is drawn at both bounds, sparse and complete", () => {
    const sizes = graphs({}).map(({ n, edges }) => `${n} ${edges.length}`);
    expect(sizes).toEqual(expect.arrayContaining(["30 45", "30 29", "10 45"]));
  });

  test("may be a long path that ends in a cycle", () => {
    const input = (f) => f.edges(30, 30, { directed: true, rooted: true });
    const isSuch = (edges) =>
      distinct(edges.map(({ u }) => u)) === 30 && !edges.some(({ v }) => v === 1);
    expect(draws(define(input), 40).some(({ value }) => isSuch(value))).toBe(true);
  });

  test("has what its options allow", () => {
    const has = (options, isSuch) => graphs(options).some(({ edges }) => edges.some(isSuch));
    const isRepeated = ({ u, v }, at, all) => all.findIndex((e) => e.u === u && e.v === v) < at;
    const isTwoWay = ({ u, v }, _, all) => all.some((e) => e.u === v && e.v === u);
    expect(has({ loops: true }, ({ u, v }) => u === v)).toBe(true);
    expect(has({ parallel: true }, isRepeated)).toBe(true);
    expect(has({ directed: true }, isTwoWay)).toBe(true);
    expect(has({ directed: true, acyclic: true }, ({ u, v }) => u > v)).toBe(true);
  });
});

describe("a permutation", () => {
  const problem = define((f) => f.permutation("p", f.int("n", 1, 20), { base: 0 }));
  testStructures(problem, "p", 100, {
    sorted: isRising,
    reversed: (p) => isRising(p.toReversed()),
    "one cycle": (p) => distances(0, (at) => [p[at]]).size === 20,
  });
});

describe("a maze", () => {
  const problem = define((f) =>
    f.grid("maze", ".#", f.int("r", 1, 11), f.int("c", 1, 11), { once: "SE" }),
  );
  const pathLength = (rows) => {
    const cells = rows.join("#");
    const neighboursOf = (at) =>
      [at - 12, at - 1, at + 1, at + 12].filter((to) => (cells[to] ?? "#") !== "#");
    return distances(cells.indexOf("S"), neighboursOf).get(cells.indexOf("E"));
  };
  testStructures(problem, "maze", 40, {
    "an open grid": (rows) => !rows.join().includes("#"),
    "a snaking maze": (rows) => pathLength(rows) >= 60,
  });

  test("has a path through half of its cells", () => {
    expect(draws(problem, 20).map(({ value }) => pathLength(value))).toContain(70);
  });

  test("has each character of `once` once at the first try, however few its cells", () => {
    const input = (f) => f.grid("maze", ".#", 1, 3, { once: "SEK" });
    for (let seed = 0; seed < 20; seed++) {
      const writer = new RandomWriter(new Random(seed), { ...fullOptions(), worstCases: 50 });
      expect([...input(writer.f)[0]].sort()).toEqual(["E", "K", "S"]);
    }
  });
});

describe("with a total", () => {
  const counted = { datasets: { counted: [1, 100] } };
  const lists = define((f) => {
    const n = f.int("n", 1, 2000);
    f.total("n", n, 2000);
    return f.list(n, () => f.int("a", 1, 9)).length;
  }, counted);
  const max = (problem, recipe) =>
    valuesIn(problem, generated(problem, { shape: "max", ...recipe }));

  test("one dataset takes it all, or the most datasets share it", () => {
    expect(max(lists, { datasets: 1 })).toEqual([2000]);
    expect(max(lists, { datasets: 100 })).toEqual(times(100, () => 20));
  });

  test("thousands of datasets are a few hundred over again", () => {
    const many = define(
      (f) => {
        f.total("n", 1, 2000);
        return f.list(20, () => f.int("a", 1, 1e9)).join();
      },
      { datasets: { counted: [1, 2000] } },
    );
    const values = max(many, { datasets: 2000 });
    expect([values.length, distinct(values) > 100, distinct(values) <= 300]).toEqual([
      2000,
      true,
      true,
    ]);
  });

  test("a size that is asked for is kept, in as many datasets as fit", () => {
    expect(max(lists, { size: 900 })).toEqual([900, 900]);
  });

  test("a product is drawn square, wide and tall", () => {
    const tables = define((f) => {
      const [r, c] = [f.int("r", 1, 400), f.int("c", 1, 400)];
      f.total("cells", r * c, 400);
      f.lines(r, () => f.chars("row", "01", c));
      return `${r} × ${c}`;
    });
    const sizes = draws(tables, 20).map(({ value }) => value);
    expect(new Set(sizes)).toEqual(new Set(["20 × 20", "1 × 400", "400 × 1"]));
  });

  test("the items of one dataset share it, or one of them takes it all", () => {
    const words = define(
      listOf(100, (f) => {
        const { length } = f.chars("word", "ab", [1, 1000]);
        f.total("letters", length, 1000);
        return length;
      }),
    );
    const lengths = draws(words, 40).map(({ value }) => value);
    const kinds = lengths.map((each) => `${each.length} of up to ${Math.max(...each)}`);
    expect(kinds).toEqual(
      expect.arrayContaining(["1 of up to 1000", "100 of up to 10", "100 of up to 901"]),
    );
  });

  test.each([
    ["after a distinct list", (f, n, word) => f.lines(n, word, { distinct: true })],
    ["in a plain loop", (_, n, word) => times(n, word)],
  ])("words that are added up %s are drawn in little work", (_, wordsOf) => {
    let letters = 0;
    const words = define((f) => {
      const word = () => {
        const text = f.chars("word", "abcdefgh", [1, 5000]);
        letters += text.length;
        return text;
      };
      const all = wordsOf(f, f.int("n", 1, 5000), word);
      for (const { length } of all) f.total("letters", length, 5000);
      return all.join("").length;
    });
    const lengths = draws(words, 8).map(({ value }) => value);
    expect(Math.min(...lengths)).toBeGreaterThan(2500);
    expect(letters).toBeLessThan(8 * 200 * 5000);
  });

  test("a count that it does not limit leaves room for the other datasets", () => {
    const queries = define(
      (f) => {
        f.total("n", f.int("n", 1, 1e6), 1e6);
        return f.list(f.int("q", 1, 1000), () => f.int("x", 1, 9)).length;
      },
      { datasets: { counted: [1, 1e5] } },
    );
    const { text } = findShape(queries, "max").make(new Random(1), undefined, 1e5);
    expect(valuesIn(queries, `1\n${text}`)).toEqual([30]);
  });

  test("its bound is reached by a dataset that takes it all", () => {
    const [all, half] = [1, 2].map((datasets) =>
      findShape(lists, "max").make(new Random(1), undefined, datasets),
    );
    expect([all, half].map((each) => lists.bounds(each).get("the sum of n = 2,000"))).toEqual([
      true,
      false,
    ]);
  });
});

function isBalanced(text) {
  let depth = 0;
  return [...text].every((each) => (depth += each === "(" ? 1 : -1) >= 0) && depth === 0;
}

/** Up to 3,000 numbers that together meet a requirement. */
const requiring = (min, max, isMet) => (f) => {
  const numbers = listOf(3000, () => f.int("a", min, max))(f);
  f.require(isMet(numbers), "the rule");
  return numbers;
};

describe("under a requirement", () => {
  const brackets = (f) => {
    const text = f.chars("s", "()", [2, 3000]);
    f.require(isBalanced(text), "balanced brackets");
    return text;
  };

  test.each([
    ["balanced brackets", brackets],
    ["a sum of zero", requiring(-1e9, 1e9, (a) => total(a) === 0)],
    ["a small sum", requiring(1, 1e9, (a) => total(a) <= 1e4)],
    ["rising numbers", requiring(1, 1e9, isRising)],
    [
      "an odd count",
      (f) => {
        const n = f.int("n", 1, 3000);
        f.require(n % 2 === 1, "n is odd");
        return f.list(n, () => f.int("a", 1, 9));
      },
    ],
  ])("large draws reach the bound: %s", (_, input) => {
    const problem = define(input);
    for (const { dataset, value } of draws(problem, 4)) {
      expect(value.length).toBeGreaterThan(2990);
      expect(problem.shortfall(dataset)).toBeUndefined();
    }
  });

  test("a rare structure that meets it is found at a small size, where tries cost little", () => {
    let largeTries = 0;
    const problem = define((f) => {
      const a = listOf(3000, () => f.int("a", 1, 1e4))(f);
      if (a.length > 1000) largeTries++;
      f.require(isRising(a.toReversed()), "falling numbers");
      return a.length;
    });
    expect(draws(problem, 10).map(({ value }) => value)).toEqual(times(10, () => 3000));
    // An accepted draw is read three more times here.
    expect(largeTries).toBeLessThan(10 * 7);
  });

  test("draws of a middling size grow too, and the report says what rejected most", () => {
    const problem = define(brackets);
    const long = draws(problem, 40, "mixed").filter(({ value }) => value.length > 60);
    expect(long.length).toBeGreaterThan(4);
    expect(problem.shortfall()).toMatch(
      /^The requirement "balanced brackets" rejected \d\d% of the draws\.$/,
    );
  });

  test("one that cannot be met at a large size is named, with the size reached", () => {
    const problem = define(requiring(1, 9, (a) => a.length <= 64));
    const warnings = [];
    const [text] = generateInput(problem, { shape: "max" }, "--", (why) => warnings.push(why));
    const { length } = valuesIn(problem, text)[0];
    const why = `The requirement "the rule" kept large draws small: n reached ${length} of 3,000.`;
    expect([warnings, problem.shortfall()]).toEqual([[why], why]);
    expect(length).toBeGreaterThan(60);
  });

  test.each(["large", "max"])("the shape %s gets cheaper if it keeps falling short", (shape) => {
    let numbers = 0;
    const input = (f) => {
      const a = listOf(5000, () => (numbers++, f.int("a", 1, 9)))(f);
      f.require(a.length <= 20, "the rule");
    };
    const costOf = (problem, seed) => {
      problem.hasTotals();
      numbers = 0;
      findShape(problem, shape).make(new Random(seed));
      return numbers;
    };
    const same = define(input);
    const withMemory = times(12, (seed) => costOf(same, seed));
    const afresh = times(12, (seed) => costOf(define(input), seed));
    expect(total(withMemory.slice(4))).toBeLessThan(total(afresh.slice(4)) / 3);
  });

  test("one that is seldom met never makes a later draw fail", () => {
    const problem = define(
      requiring(1, 1e9, (a) => a.reduce((h, x) => (31 * h + x) % 499, 7) === 0),
    );
    expect(
      distinct(draws(problem, 20, "small").map(({ dataset }) => dataset.text)),
    ).toBeGreaterThan(5);
  });

  test("a count that is at its least in every valid draw is still kept small", () => {
    let largest = 0;
    const problem = define((f) => {
      const n = f.int("n", 2, 500);
      const rows = f.lines(n, () => f.list(n, () => f.int("d", 0, 9)));
      largest = Math.max(largest, n);
      f.require(n === 2, "the rule");
      return rows;
    });
    draws(problem, 20, "small");
    expect(largest).toBeLessThan(20);
  });

  test("one that only small draws meet by chance is met by nesting a sample", () => {
    const problem = define((f) => {
      const text = f.chars("s", "()abcdefg", [1, 1000]);
      const [, left, right] = /^(\(+)bead(\)+)$/.exec(text) ?? [];
      f.require(text.length < 3 || (left && left.length === right.length), "nested");
      return text;
    });
    problem.addSamples(attempt(problem, "(bead)\n").datasets);
    expect(draws(problem, 6).map(({ value }) => value.length)).toContain(1000);
  });

  test("one that is never met by chance is met by growing a sample", () => {
    const problem = define(requiring(1, 1e9, (a) => a.includes(31_415_926)));
    expect(() => draws(problem, 1)).toThrow('the requirement "the rule" was never met');
    problem.addSamples(attempt(problem, "3 5 31415926 7\n").datasets);
    expect(draws(problem, 2).map(({ value }) => value.length)).toEqual([3000, 3000]);
    expect(distinct(draws(problem, 5, "tiny").map(({ dataset }) => dataset.text))).toBeGreaterThan(
      2,
    );
  });
});

test.each([
  ["a plain loop", (f) => times(f.int("n", 1, 500), () => f.int("a", 1, 9)).length],
  ["a string", (f) => f.chars("s", "ab", f.int("n", 1, 500)).length],
  ["a permutation", (f) => f.permutation("p", f.int("n", 1, 500)).length],
  [
    "a graph's vertices",
    (f) => {
      const n = f.int("n", 3, 500);
      f.edges(n, 2);
      return n;
    },
  ],
])("a count is known by what it makes larger: %s", (_, input) => {
  expect(draws(define(input), 10).map(({ value }) => value)).toEqual(times(10, () => 500));
});

test.each([
  ["a number", (f) => f.int("a", 0, 1e9) === 0],
  ["a word", (f) => f.oneOf("move", ["left", "right", "end"]) === "end"],
  ["a character", (f) => f.chars("move", "LRE", 1) === "E"],
])("a plain loop that ends at %s ends in every draw", (_, isEnd) => {
  const problem = define((f) => {
    let turns = 0;
    while (!isEnd(f)) if (++turns > 1e5) throw new Error("endless");
    return turns;
  });
  for (const shape of ["tiny", "max"]) expect(draws(problem, 20, shape)).toHaveLength(20);
});

test("the type of a query is no count, though the last type takes more numbers", () => {
  const query = (f) => {
    const type = f.int("type", 1, 6);
    times(type > 2 ? 2 : 1, () => f.int("x", 1, 9));
    return type;
  };
  const types = draws(define(listOf(20, query)), 10).flatMap(({ value }) => value);
  expect(distinct(types)).toBe(6);
});

test("a mutation changes one field, or makes the dataset larger", () => {
  const problem = define((f) => {
    const n = f.int("n", 1, 50);
    return ["a", "b"].map((name) => f.list(n, () => f.int(name, 1, 100)));
  });
  const [dataset] = attempt(problem, "4 3 1 4 2 9 8 9 7\n").datasets;
  const mutated = times(
    400,
    (seed) => valuesIn(problem, problem.mutate(dataset, new Random(seed)).text)[0],
  );
  const alike = mutated.filter(([a]) => a.length === 4).map(([a, b]) => [a.join(" "), b.join(" ")]);
  expect(alike.filter(([a, b]) => a !== "3 1 4 2" && b !== "9 8 9 7")).toEqual([]);
  expect(alike.map(([a]) => a)).toEqual(expect.arrayContaining(["4 3 2 1", "100 100 100 100"]));
  expect(new Set(mutated.map(([a]) => a.length))).toEqual(new Set([4, 8, 40, 50]));
});

test("a line of text has no space at an end, drawn or varied", () => {
  const problem = define((f) => f.text("line", "a ", [1, 6]));
  const texts = draws(problem, 60, "small").flatMap(({ dataset }, seed) => [
    dataset.text,
    problem.mutate(dataset, new Random(seed))?.text ?? "a",
  ]);
  expect(texts.filter((text) => /^ | $/m.test(text))).toEqual([]);
  expect(texts.some((text) => text.includes(" "))).toBe(true);
});

test("what is drawn does not depend on the names of the fields", () => {
  const texts = ([n, p, a]) => {
    const input = (f) => f.lines(f.int(n, 1, 50), (i) => [f.int(p, 0, i), f.int(a, 1, 1e9)]);
    return ["tiny", "max"].flatMap((shape) =>
      draws(define(input), 10, shape).map(({ dataset }) => dataset.text),
    );
  };
  expect(texts(["vertex count", "colour", "vertex 1"])).toEqual(texts(["n", "parent", "a"]));
});

test("a mutation of another field keeps a graph and a grid as they are", () => {
  const problem = define((f) => {
    const k = f.int("k", 1, 1e9);
    f.endLine();
    return [k, f.edges(4, 3, { base: 0 }), f.grid("maze", ".#", 2, 3, { once: "S" })];
  });
  const rest = "0 1\n3 1\n2 0\n.#.\n#S.\n";
  const [dataset] = attempt(problem, `5\n${rest}`).datasets;
  const texts = times(30, (seed) => problem.mutate(dataset, new Random(seed)).text);
  const others = texts.filter((text) => !text.startsWith("5\n"));
  expect(new Set(others.map((text) => text.replace(/.*\n/, "")))).toEqual(new Set([rest]));
});

test("the bounds of a dataset are those that no other field moves", () => {
  const problem = define((f) => {
    const n = f.int("n", 1, 2000);
    f.total("n", n, 3000);
    f.int("k", 1, Math.min(n, 18));
    f.list(n, () => f.int("at", 0, n));
    f.decimal("x", 0, 2.5, 2);
    return f.chars("s", "ab", [1, 3]);
  });
  const [dataset] = attempt(problem, "2 1 2 0 2.50 aba\n").datasets;
  expect(Object.fromEntries(problem.bounds(dataset))).toEqual({
    "n = 1": false,
    "n = 2,000": false,
    "k = 1": true,
    "at = 0": true,
    "x = 0": false,
    "x = 2.5": true,
    "the length of s = 1": false,
    "the length of s = 3": true,
    "the sum of n = 3,000": false,
  });
});

describe("a user's shape", () => {
  const lengths = (most, write, datasets = 1) => {
    const input = (f) => f.total("letters", f.chars("s", "ab", [1, most]).length, most);
    const problem = define(input, { shapes: { mine: (_, size) => write(size) } });
    const [small, large] = problem.shapes
      .filter(({ name }) => name === "mine")
      .map(({ make }) =>
        times(20, (seed) => make(new Random(seed), undefined, datasets).text.length - 1),
      );
    return { small: Math.max(...small), large: Math.max(...large) };
  };
  const run = (size) => "a".repeat(size);

  test("grows to the bound, round or not, and to its share of a total", () => {
    expect(lengths(5000, run)).toEqual({ small: 100, large: 5000 });
    expect(lengths(1234, run).large).toBeGreaterThan(1225);
    expect(lengths(5000, run, 10).large).toBe(500);
    expect(lengths(5000, run, 100)).toEqual({ small: 50, large: 50 });
  });

  test("is not blamed for a crash at a size over 100", () => {
    const fragile = (size) => (size <= 300 ? run(size) : undefined.length);
    expect(lengths(5000, fragile).large).toBe(300);
  });
});

// Bugs in pretended programs, hunted with nothing but a format.
import { describe, expect, test } from "@jest/globals";
import { groupedBy, sum, times } from "../../machine/collections.ts";
import { Random } from "../../machine/random.ts";
import { isExhaustive } from "../../machine/shrink_pass.ts";
import { crashingRobots } from "../../problems/crashing-robots/mod.ts";
import { onEachDataset, shrink } from "../../stress/shrink.ts";
import { testOf } from "../../stress/test.ts";
import { hunted, smallerDatasets } from "../../testing/hunting.ts";
import { attempt, generated, outputOf } from "../../testing/solving.ts";
import { InputFormat } from "../input_format.ts";
import { findCycle } from "../items.ts";
import { problemOf } from "../problem_of.ts";
import { shrinkPassesOf } from "./passes.ts";

const own = (input, more = {}) =>
  problemOf({ input, answer: () => "right", ...more }, { name: "own" });

const oneLine = (text) => text.trim().replaceAll("\n", " / ");

/** A problem whose passes learn what is a count from the dataset alone, so that nothing is drawn. */
function undrawn(input) {
  const format = new InputFormat(input, { kind: "single" });
  return { ...own(input), format, shrinkPasses: shrinkPassesOf(format, () => []) };
}

function datasetOf(problem, line) {
  const { datasets, error } = attempt(problem, `${line.replaceAll(" / ", "\n")}\n`);
  expect(error).toBeUndefined();
  return datasets[0];
}

/** All that one pass makes of a dataset, in order. */
function candidates(name, input, line) {
  const problem = undrawn(input);
  const { steps } = problem.shrinkPasses.find((pass) => pass.name === name);
  const texts = [...steps(datasetOf(problem, line))].flatMap((step) =>
    [...step].map(({ text }) => oneLine(text)),
  );
  return [...new Set(texts)].filter((text) => text !== line);
}

async function smallest(input, isWrong, more = {}) {
  const wrong = own(input, { ...more, answer: (value) => (isWrong(value) ? "wrong" : "right") });
  const { failure, ending, clues } = await hunted(own(input, more), (text) =>
    outputOf(wrong, text),
  );
  expect(["minimal", "large"]).toContain(ending);
  return { text: oneLine(failure.input), clues };
}

const list = (most, max, options) => (f) =>
  f.list(f.int("n", 1, most), () => f.int("a", 1, max), options);

function count(f, least = 1) {
  const n = f.int("n", least, 5000);
  f.endLine();
  return n;
}

const numbers = (max) => (f) => f.list(count(f), () => f.int("a", 1, max));
const word = (f) => f.chars("s", "abcxy", [1, 9]);
const tree = (options) => (f) => {
  const n = count(f, 2);
  return f.edges(n, n - 1, { connected: true, ...options });
};
const graph = (options) => (f) => {
  const n = f.int("n", 1, 5000);
  const m = f.int("m", 0, 5000);
  f.endLine();
  return f.edges(n, m, options);
};
const parents = (f) => f.list(count(f, 2) - 1, (i) => f.int("parent", 1, i + 1));
const maze = (f) => {
  const rows = f.int("rows", 1, 50);
  return f.grid("maze", ".#", rows, count(f), { once: "SE" });
};
/** Some numbers, and then a position among them. */
const indexed = (base) => (f) => {
  const values = numbers(99)(f);
  f.endLine();
  return values[f.int("index", base, values.length - 1 + base) - base];
};

const EXAMPLES = [
  ["contract edges", tree(), "5 / 1 2 / 2 3 / 3 4 / 3 5", "4 / 1 2 / 2 3 / 2 4"],
  ["remove vertices", graph(), "4 3 / 1 3 / 1 2 / 3 4", "3 2 / 1 2 / 2 3"],
  ["keep the start", numbers(9), "4 / 5 7 2 9", "2 / 5 7"],
  ["keep the middle", word, "abcba", "bcb"],
  ["delete spans", numbers(9), "4 / 5 7 2 9", "3 / 5 2 9"],
  ["redistribute", numbers(10), "4 / 6 7 6 6", "3 / 10 10 5"],
  ["lower together", numbers(999), "3 / 700 90 5", "3 / 3 2 1"],
  ["minimize duplicates", numbers(99), "3 / 83 7 83", "3 / 1 7 1"],
  ["minimize each", (f) => f.int("x", 0, 999), "42", "41"],
  ["clear characters", maze, "1 5 / #S#E#", "1 5 / .S.E#"],
  ["replace characters", word, "xyx", "aya"],
  ["sort permutations", (f) => f.permutation("p", 3), "3 1 2", "2 1 3"],
  ["merge items", numbers(9), "2 / 1 1", "1 / 2"],
];

test("every pass has an example", () => {
  expect(
    own(word)
      .shrinkPasses.map(({ name }) => name)
      .sort(),
  ).toEqual(EXAMPLES.map(([name]) => name).sort());
});

test.each([
  ...EXAMPLES,
  ["delete spans", indexed(1), "4 / 50 60 70 80 / 3", "3 / 50 70 80 / 2"],
  ["delete spans", indexed(1), "4 / 50 60 70 80 / 3", "3 / 50 70 80 / 3"],
  ["delete spans", indexed(1), "4 / 50 60 70 80 / 4", "2 / 70 80 / 2"],
  ["delete spans", indexed(0), "4 / 50 60 70 80 / 2", "3 / 50 70 80 / 1"],
  ["remove vertices", graph({ base: 0 }), "4 3 / 0 2 / 0 1 / 2 3", "3 2 / 0 1 / 1 2"],
  ["contract edges", parents, "6 / 1 1 2 4 4", "5 / 1 1 2 2"],
  [
    "contract edges",
    (f) => f.list(count(f), () => f.int("parent", -1, 3)),
    "4 / 3 -1 1 2",
    "3 / 2 -1 1",
  ],
  ["contract edges", graph({ directed: true }), "3 3 / 1 2 / 2 3 / 3 1", "2 2 / 1 2 / 2 1"],
  ["contract edges", graph(), "4 4 / 1 2 / 2 3 / 3 1 / 3 4", "3 2 / 1 2 / 2 3"],
  ["contract edges", graph({ parallel: true }), "3 3 / 1 2 / 2 3 / 3 1", "2 2 / 1 2 / 2 1"],
  ["contract edges", graph({ loops: true }), "3 3 / 1 2 / 2 3 / 3 3", "2 2 / 1 2 / 2 2"],
  ["contract edges", graph({ ordered: true }), "4 3 / 1 4 / 3 4 / 2 3", "3 2 / 1 3 / 2 3"],
  ["sort permutations", (f) => f.permutation("p", 3, { base: 0 }), "2 0 1", "1 0 2"],
  [
    "redistribute",
    (f) => f.list(count(f), () => f.int("a", 1, 9), { distinct: true }),
    "6 / 1 2 3 4 5 6",
    "3 / 9 8 4",
  ],
  [
    "redistribute",
    (f) => f.lines(count(f), () => [f.int("x", 1, 9), f.int("y", 1, 9)]),
    "3 / 4 5 / 4 5 / 4 5",
    "2 / 9 9 / 3 6",
  ],
  ["redistribute", (f) => f.list(count(f), () => f.int("a", 3, 9)), "3 / 3 3 4", "2 / 9 3"],
  ["redistribute", (f) => f.list(count(f), () => f.int("a", -9, 9)), "3 / -5 -6 -4", "2 / -9 -6"],
])("%s makes what it should (%#)", (name, input, before, after) => {
  expect(candidates(name, input, before)).toContain(after);
});

test("a vertex takes its own number and the positions that name it along", () => {
  const input = (f) => {
    const { length } = numbers(99)(f);
    f.endLine();
    f.lines(length - 1, () => [f.int("u", 1, length), f.int("v", 1, length)]);
    return f.int("root", 1, length);
  };
  expect(candidates("contract edges", input, "4 / 50 60 70 80 / 1 2 / 2 3 / 2 4 / 3")).toContain(
    "3 / 50 70 80 / 1 2 / 1 3 / 2",
  );
});

test("a vertex goes with its own edges, and with no others", () => {
  expect(candidates("remove vertices", graph(), "4 3 / 1 2 / 1 3 / 3 4")).toEqual([
    "2 1 / 1 2",
    "3 1 / 2 3",
    "3 2 / 1 2 / 2 3",
    "3 1 / 1 2",
    "3 2 / 1 2 / 1 3",
  ]);
});

test("an item goes with the lines that refer to it, and the other lines follow theirs", () => {
  const input = (f) => {
    const { length } = numbers(99)(f);
    f.endLine();
    return f.list(count(f), () => f.int("query", 0, length - 1));
  };
  expect(candidates("remove vertices", input, "3 / 50 60 70 / 3 / 2 0 1")).toEqual([
    "1 / 70 / 1 / 0",
    "2 / 50 60 / 2 / 0 1",
    "2 / 60 70 / 2 / 1 0",
    "2 / 50 70 / 2 / 1 0",
  ]);
});

test("a vertex takes its character along", () => {
  const input = (f) => {
    const n = count(f, 2);
    f.chars("colours", "abcd", n);
    f.endLine();
    return f.edges(n, n - 1, { connected: true });
  };
  expect(candidates("contract edges", input, "4 / abcd / 1 2 / 2 3 / 2 4")).toContain(
    "3 / acd / 1 2 / 1 3",
  );
});

test("two permutations of the same things lose the same thing", () => {
  const input = (f) => {
    const n = count(f);
    return f.lines(2, () => f.permutation("p", n));
  };
  expect(candidates("delete spans", input, "4 / 1 3 2 4 / 2 4 1 3")).toContain("3 / 2 1 3 / 1 3 2");
});

test("a warehouse that is past the contest's bounds shrinks to none that is below them", () => {
  const [warehouse] = attempt(crashingRobots, "1  200 2  1 2  150 1 N  1 F 3  1 L 2").datasets;
  const smaller = [...smallerDatasets(crashingRobots, warehouse)];
  const repeats = smaller.map(({ instructions }) => instructions.map(({ repeat }) => repeat));
  expect(Math.min(...repeats.map(({ length }) => length), ...repeats.flat())).toBe(1);
});

test("a loop whose closing value is edited away gives no candidate, and does not run for ever", () => {
  const input = (f) => {
    let length = 0;
    while (f.int("x", -1, 9) !== -1) length++;
    return length;
  };
  expect(candidates("minimize each", input, "2 -1")).toEqual(["0 -1", "1 -1"]);
});

test("the passes run `input` only under the time limit", () => {
  let isLimited = false;
  const withTimeLimit = (work) => {
    const before = isLimited;
    isLimited = true;
    try {
      return work();
    } finally {
      isLimited = before;
    }
  };
  const runs = new Set();
  const input = (f) => (runs.add(isLimited), numbers(9)(f));
  const problem = problemOf({ input, answer: String }, { name: "own", withTimeLimit });
  const dataset = datasetOf(problem, "3 / 4 5 6");
  runs.clear();
  for (const { steps } of problem.shrinkPasses) for (const step of steps(dataset)) Array.from(step);
  expect([...runs]).toEqual([true]);
});

test.each([
  ["a short list", numbers(9), "3 / 1 2 3", true],
  ["a long list", numbers(9), `65 /${" 1".repeat(65)}`, false],
  ["many values", (f) => f.list(151, () => f.int("a", 0, 9)), "7 ".repeat(151), false],
  [
    "many values that are the simplest",
    (f) => f.list(151, () => f.int("a", 0, 9)),
    "0 ".repeat(151),
    true,
  ],
  ["many strings", (f) => f.list(101, () => word(f)), "aa ".repeat(101), false],
  [
    "a long permutation",
    (f) => f.permutation("p", 151),
    times(151, (i) => 151 - i).join(" "),
    false,
  ],
  ["a long number", (f) => f.bigint("x", 0, 10n ** 30n), "9".repeat(25), false],
])("whether the passes leave nothing out is known for %s", (_, input, line, expected) => {
  const problem = own(input);
  expect(isExhaustive(problem.shrinkPasses, datasetOf(problem, line))).toBe(expected);
});

const total = (values) => sum(values, (value) => value);
const degrees = (edges) =>
  [
    ...groupedBy(
      edges.flatMap(({ u, v }) => [u, v]),
      (vertex) => vertex,
    ).values(),
  ].map(({ length }) => length);

/** True if a simple path of so many edges exists, which `ends` also accepts. */
function hasPath(edges, length, ends = () => true) {
  const arcs = groupedBy(edges, ({ u }) => u);
  const walk = (path) =>
    path.length > length
      ? ends(path[0], arcs.get(path.at(-1)) ?? [])
      : (arcs.get(path.at(-1)) ?? []).some(({ v }) => !path.includes(v) && walk([...path, v]));
  return [...arcs.keys()].some((vertex) => walk([vertex]));
}
const bothWays = (edges) =>
  edges.flatMap(({ u, v }) => [
    { u, v },
    { u: v, v: u },
  ]);
const hasTriangle = (arcs) =>
  hasPath(arcs, 2, (first, onward) => onward.some(({ v }) => v === first));

function isWalledOff(rows) {
  const cells = [...rows.join("#")];
  const width = rows[0].length + 1;
  const reached = new Set([cells.indexOf("S")]);
  for (const at of reached)
    for (const next of [at - 1, at + 1, at - width, at + width])
      if (/[.E]/.test(cells[next] ?? "")) reached.add(next);
  return !reached.has(cells.indexOf("E"));
}

function randomEdges(random, n, m, { base = 1, ordered = false, acyclic = false } = {}) {
  const labels = times(n, (i) => i + base);
  const shuffled = ordered ? labels : random.shuffled(labels);
  const pairs = new Map(times(n - 1, (i) => [`${random.int(0, i)} ${i + 1}`, 0]));
  while (pairs.size < m) {
    const v = random.int(1, n - 1);
    pairs.set(`${random.int(0, v - 1)} ${v}`, 0);
  }
  const lines = [...pairs.keys()].map((pair) => pair.split(" ").map((at) => shuffled[at]));
  return random
    .shuffled(lines)
    .map((ends) => (ordered || acyclic ? ends : random.shuffled(ends)).join(" "))
    .join(" / ");
}

const onTree = (options) => [
  tree(options),
  (random) => `500 / ${randomEdges(random, 500, 499, options)}`,
];
const onGraph = (options) => [
  graph(options),
  (random) => `60 240 / ${randomEdges(random, 60, 240, options)}`,
];
const loads = (random) => `50 / ${times(50, () => random.int(50, 70)).join(" ")}`;
const weightedTree = (f) => tree({ rest: () => f.int("w", 1, 1000) })(f);

function walledMaze(random) {
  const rows = times(20, (row) =>
    times(20, (column) => (row + column === 19 ? "#" : random.pick("..#"))),
  );
  rows[random.int(0, 8)][random.int(0, 8)] = "S";
  rows[random.int(11, 19)][random.int(11, 19)] = "E";
  return `20 20 / ${rows.map((row) => row.join("")).join(" / ")}`;
}

describe.each([1, 2, 3])("from a large input (seed %i)", (seed) => {
  test.each([
    ["a sum of 2", numbers(1000), loads, (a) => total(a) >= 2, /^1 \/ 2$/],
    ["a sum of 2,500", numbers(1000), loads, (a) => total(a) >= 2500, /^3 /],
    ["two hubs", ...onTree(), (edges) => degrees(edges).filter((d) => d >= 6).length >= 2, /^12 /],
    ["a path of 5 edges", ...onTree({ base: 0 }), (edges) => hasPath(bothWays(edges), 5), /^6 /],
    [
      "a path in an ordered tree",
      ...onTree({ ordered: true }),
      (edges) => hasPath(bothWays(edges), 5),
      /^6 /,
    ],
    ["a triangle", ...onGraph(), (edges) => hasTriangle(bothWays(edges)), /^3 3 /],
    [
      "a triangle in a connected graph",
      ...onGraph({ connected: true }),
      (edges) => hasTriangle(bothWays(edges)),
      /^3 3 /,
    ],
    ["a directed cycle", ...onGraph({ directed: true }), (edges) => findCycle(edges), /^2 2 /],
    [
      "a path in a DAG",
      ...onGraph({ directed: true, acyclic: true }),
      (edges) => hasPath(edges, 5),
      /^6 5 /,
    ],
    [
      "a depth of 4 in a rooted tree",
      tree({ directed: true, rooted: true }),
      (random) =>
        `500 / ${times(499, (i) => `${random.int(1, i + 1)} ${i + 2}`)
          .reverse()
          .join(" / ")}`,
      (edges) => hasPath(edges, 4),
      /^5 /,
    ],
    [
      "a heavy tree",
      weightedTree,
      (random) => `50 / ${randomEdges(random, 50, 49).replaceAll(" /", " 60 /")} 60`,
      (edges) => total(edges.map(({ rest }) => rest)) >= 2500,
      /^4 /,
    ],
    [
      "a depth of 5, given as parents",
      parents,
      (random) => `500 / ${times(499, (i) => random.int(1, i + 1)).join(" ")}`,
      (list) =>
        hasPath(
          list.map((u, i) => ({ u, v: i + 2 })),
          5,
        ),
      /^6 \/ 1 2 3 4 5$/,
    ],
    ["a wall between start and goal", maze, walledMaze, isWalledOff, /^(1 3|3 1|2 2) /],
  ])("a bug that needs %s shrinks to the least size", async (_, input, draw, isWrong, least) => {
    const problem = undrawn(input);
    let best = datasetOf(problem, draw(new Random(seed)));
    const goal = {
      passes: () => problem.shrinkPasses.map((pass) => onEachDataset(problem, pass, goal)),
      async stillFails({ datasets: [dataset] }) {
        if (isWrong(problem.format.valueFor(dataset))) best = dataset;
        return best === dataset;
      },
      isOver: () => false,
    };
    await shrink(problem, testOf(problem, [best]), goal);
    expect(oneLine(best.text)).toMatch(least);
  });
});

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
  const weighted = (f) => {
    const n = f.int("n", 1, 60);
    return f.edges(n, f.int("m", 0, (n * (n - 1)) / 2), { rest: () => f.int("w", 1, 1000) });
  };
  expect((await smallest(weighted, (edges) => edges.some(({ rest }) => rest > 900))).text).toMatch(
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
  [(f) => f.int("x", 0, 1e15), 2 ** 32, 32],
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

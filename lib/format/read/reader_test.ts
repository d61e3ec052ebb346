import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { answers, attempt, SEEDED } from "../../testing/solving.ts";
import { problemOf } from "../problem_of.ts";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const show = (value) =>
  JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}n` : part));
const echoing = (input, more = {}) => problemOf({ input, answer: show, ...more }, { name: "own" });
const read = (input, text, more = {}) => attempt(echoing(input, more), text);

const FORMATS = {
  int: (f) => f.int("n", -(2 ** 53), 2 ** 53),
  bigint: (f) => f.bigint("n", -5, 10n ** 30n),
  decimal: (f) => f.list(2, () => f.decimal("x", -1, 10, 2)),
  word: (f) => f.oneOf("way", ["up", "down", "a", "A"]),
  cased: (f) => f.oneOf("name", ["ab", "AB"]),
  row: (f) => f.chars("row", "UD", 3),
  board: (f) => f.chars("row", ".pPv", [1, 3], { distinct: true }),
  text: (f) => [
    f.int("n", 0, 9),
    f.endLine(),
    f.text("line", `${LOWER} .`, [0, 9]),
    f.int("m", 0, 9),
  ],
  rest: (f) => [f.int("n", 0, 9), f.text("line", `${LOWER} `, [1, 9])],
  empty: (f) => [
    f.int("n", 0, 9),
    f.endLine(),
    f.chars("s", "ab", 0),
    f.endLine(),
    f.list(0, () => 0),
  ],
  set: (f) => f.list(3, () => f.int("a", 1, 9), { distinct: true, sorted: true, wrap: true }),
  cells: (f) =>
    f.lines(2, () => ({ x: f.int("x", 1, 2), y: f.int("y", 1, 2) }), { distinct: ({ x }) => x }),
  until: (f) => f.until("0 0", 2, () => [f.int("a", 0, 9), f.int("b", 0, 9)]),
  rule: (f) => [
    f.until("->", 2, () => f.chars("from", "AB->", [1, 3]), { sameLine: true }),
    f.chars("to", "AB", [0, 3]),
  ],
  pairs: (f) =>
    f.lines(2, () => [
      f.until("0 0", 2, () => [f.int("a", 0, 9), f.int("b", 0, 9)], { sameLine: true }),
      f.int("after", 0, 9),
    ]),
  order: (f) => f.permutation("p", 3),
  graph: (f) => f.edges(4, 3, { connected: true, rest: () => f.int("w", 1, 9) }).map(Object.values),
  pair: (f) => f.require(f.int("x", 1, 9) !== f.int("y", 1, 9), "x to differ from y") ?? 0,
};

test.each([
  ["int", "-9007199254740992\n", -(2 ** 53)],
  ["bigint", "123456789012345678901234567890\n", "123456789012345678901234567890n"],
  ["decimal", "-0.5 3\n", [-0.5, 3]],
  ["decimal", "1.10 0.07\n", [1.1, 0.07]],
  ["word", "A\n", "A"],
  ["text", "1\n a  b \n2\n", [1, null, " a  b ", 2]],
  ["text", "1\n\n2\n", [1, null, "", 2]],
  ["rest", "1 a b\n", [1, "a b"]],
  ["empty", "1\n\n\n", [1, null, "", null, []]],
  ["set", "1 2\n5\n", [1, 2, 5]],
  ["until", "0 1\n0 0\n", [[0, 1]]],
  ["rule", "A ->B -> AB\n", [["A", "->B"], "AB"]],
  ["rule", "->\n", [[], ""]],
  [
    "pairs",
    "0 1 0 0 0\n0 0 5\n",
    [
      [[[0, 1]], 0],
      [[], 5],
    ],
  ],
  ["order", "3 1 2\n", [3, 1, 2]],
  [
    "graph",
    "1 2 5\n3 2 6\n4 1 7\n",
    [
      [1, 2, 5],
      [3, 2, 6],
      [4, 1, 7],
    ],
  ],
])("%s reads %j, under --strict too and however reads split it", (name, text, value) => {
  for (const options of [{}, { rigour: "strict" }, { chunk: 1 }])
    expect(attempt(echoing(FORMATS[name]), text, options)).toMatchObject({
      output: `${show(value)}\n`,
      error: undefined,
      warnings: [],
    });
});

test.each([
  ["int", "007", 7],
  ["int", "–4", -4],
  ["int", "−9007199254740992", -(2 ** 53)],
  ["bigint", "—4", "-4n"],
  ["decimal", "–.5 −1", [-0.5, -1]],
  ["decimal", ".5 2.500", [0.5, 2.5]],
  ["word", "DOWN", "down"],
  ["row", "u d\u00a0U", "UDU"],
  ["text", "1\r\nwait…\r\n2", [1, null, "wait...", 2]],
  ["rule", "a\r\nb  ->\u00a0b", [["A", "B"], "B"]],
  ["rule", "A\n-> B\n", [["A"], "B"]],
  ["until", "1 2 0  0", [[1, 2]]],
])("%s reads %j, but not under --strict", (name, text, value) => {
  expect(read(FORMATS[name], text).output).toBe(`${show(value)}\n`);
  expect(attempt(echoing(FORMATS[name]), text, { rigour: "strict" }).error).toMatch(
    /^in:\d+:\d+: /,
  );
});

test.each([
  ["int", "9007199254740993", "1:1: expected n, a whole number from"],
  ["int", "1.5", "1:1: expected n, a whole number"],
  ["bigint", "-6", "1:1: expected n, a whole number from -5 to 1000"],
  ["bigint", String(10n ** 30n + 1n), "1:1: expected n, a whole number from -5 to 1000"],
  [
    "decimal",
    "1 0.001",
    "1:3: expected x, a number from -1 to 10 with at most 2 decimal places; found '0.001'",
  ],
  ["decimal", "1 1e1", "1:3: expected x"],
  ["decimal", "1", "1:2: expected x"],
  ["word", "left", "1:1: expected way, one of up, down, a or A; found 'left'"],
  ["cased", "Ab", "1:1: expected name, one of ab or AB; found 'Ab'"],
  ["row", "UD\nU", "1:3: expected 3 characters of row; found 2"],
  ["board", "V", "1:1: expected a character of row, from '.pPv'; found 'V'"],
  ["board", "pp", "1:1: expected row, with no character twice"],
  ["rest", "1 abcdefghij", "1:3: expected line, of 1 to 9 characters; found 10"],
  ["set", "1 2 2", "1:5: expected distinct values of a; found that item 3 repeats item 2"],
  [
    "set",
    "1 3 2",
    "1:5: expected values of a in ascending order; found that item 3 is less than item 2",
  ],
  ["cells", "1 1\n1 2", "2:3: expected distinct items; found that item 2 repeats item 1 on line 1"],
  ["until", "1 1\n1 1\n1 1\n0 0", "3:1: expected '0 0' after at most 2 lines"],
  ["rule", "A B A -> B", "1:5: expected '->' after at most 2 items"],
  ["rule", "A B", "1:4: expected '->'; found the end of the input"],
  ["order", "1 1 2", "1:3: expected distinct values of p; found that item 2 repeats item 1"],
  [
    "graph",
    "1 2 1\n2 1 1",
    "2:5: expected distinct edges; found that edge 2 (2 1) repeats edge 1 (1 2) on line 1",
  ],
  ["graph", "1 1 1", "1:3: expected no edge from a vertex to itself; found the edge 1 1"],
  [
    "graph",
    "1 2 1\n2 3 1\n3 1 1",
    "3:5: expected a connected graph; found no path between vertices 1 and 4",
  ],
  [
    "pair",
    "4 4",
    "1:3: expected x to differ from y; found that this requirement fails after reading y",
  ],
  [
    "int",
    "– 4",
    "1:1: expected n, a whole number from -9,007,199,254,740,992 to 9,007,199,254,740,992; found '–'",
  ],
  ["order", "1–3", "1:1: expected p, a whole number from 1 to 3; found '1–3'"],
  ["order", "1 —3", "1:3: expected p, a whole number from 1 to 3; found '—3'"],
  ["order", "--3", "1:1: expected p, a whole number from 1 to 3; found '--3'"],
  [
    "bigint",
    "−6",
    "1:1: expected n, a whole number from -5 to 1000000000000000000000000000000; found '−6'",
  ],
])("%s refuses %j and names the field", (name, text, message) => {
  expect(read(FORMATS[name], text).error).toContain(`in:${message}`);
});

test("prose is data where the format takes it, and a heading where it does not", () => {
  const line = (f) => f.text("line", `${LOWER}SI `, [0, 20]);
  expect(read(line, "Sample Input\n\nb\n", { datasets: "until-end" }).output).toBe(
    '"Sample Input"\n""\n"b"\n',
  );
  expect(read(FORMATS.int, "Sample Input\n5\n")).toMatchObject({
    output: "5\n",
    warnings: [expect.stringContaining("heading")],
  });
});

describe.each([1, 4, undefined])("in reads of %s bytes", (chunk) => {
  const valueOf = (input, text, more) => {
    const problem = echoing(input, more);
    const { output, warnings, error } = attempt(problem, text, { chunk });
    expect([warnings, error, attempt(problem, text, { chunk, rigour: "strict" }).error]).toEqual([
      [],
      undefined,
      undefined,
    ]);
    return output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  const line = (min) => (f) => f.text("line", "abdenDEN ", [min, 9]);

  test.each([
    [1, "a\nend\nEND a\nEND\n", ["a", "end", "END a"]],
    [0, "\na\n\nb\n\nEND\n", ["", "a", "", "b", ""]],
    [0, "  \na\n \n   \nEND\n", ["  ", "a", " ", "   "]],
    [1, "a\n  \nb\nEND\n", ["a", "  ", "b"]],
  ])("lines of %i or more characters in %j are all data", (min, text, lines) => {
    expect(valueOf(line(min), text, { datasets: { until: "END" } })).toEqual(lines);
    expect(valueOf((f) => f.until("END", 9, () => line(min)(f)), text)).toEqual([lines]);
  });

  test("a dataset may start like the terminator, and a terminator that cannot be data may be loose", () => {
    const pair = (f) => f.list(2, () => f.int("a", 0, 9));
    expect(valueOf(pair, "0 5\n0\n", { datasets: { until: "0" } })).toEqual([[0, 5]]);
    expect(
      attempt(echoing(pair, { datasets: { until: "END" } }), "1 2\n\nend\n", { chunk }),
    ).toMatchObject({ output: "[1,2]\n", warnings: [] });
  });
});

test("each way to hold datasets", () => {
  const digit = (f) => f.int("d", 0, 9);
  expect(read(digit, "2 7 8", { datasets: { counted: [1, 2] } }).output).toBe("7\n8\n");
  expect(read(digit, "3 7 8 9", { datasets: { counted: [1, 2] } }).error).toContain(
    "a number of datasets from 1 to 2",
  );
  expect(read(digit, "0 7 0  0", { datasets: { until: "0 0" } }).output).toBe("0\n7\n");
  expect(read(digit, "7 8\n\n", { datasets: "until-end" })).toMatchObject({
    output: "7\n8\n",
    warnings: [],
  });
  expect(read(digit, "", { datasets: "until-end" }).error).toContain("found an empty input");
});

test("an answer past 2⁵³ may have been rounded, so only a tolerance allows it", () => {
  const answerWith = (compare) => read(FORMATS.int, "1", { answer: () => 2 ** 55, compare }).output;
  expect(() => answerWith({ checker: "check.cpp" })).toThrow("must be exact");
  expect(Number(answerWith({ tolerance: 1e-6 }))).toBe(2 ** 55);
});

test("rules that change their dataset in place can be run twice", () => {
  const problem = echoing(FORMATS.order, { answer: (order) => order.pop() });
  const { datasets } = attempt(problem, "3 1 2");
  expect([answers(problem, datasets), answers(problem, datasets)]).toEqual([["2\n"], ["2\n"]]);
});

test("a dash stays with its number wherever a long line is cut", () => {
  const sum = (f) => f.list(20_000, () => f.int("a", -999, 0)).reduce((a, b) => a + b);
  for (let indent = 0; indent < 7; indent++)
    expect(read(sum, " ".repeat(indent) + "–123 ".repeat(20_000)).output).toBe("-2460000\n");
});

describe("lines that may be empty", () => {
  const title = (f) => f.text("title", "ab ", [0, 9]);
  const titles = (f) => {
    const n = f.int("n", 1, 9);
    f.endLine();
    return f.lines(n, () => title(f));
  };

  test.each([
    ["3\nab\n\n\n", ["ab", "", ""]],
    ["3\nab\n\n", ["ab", "", ""]],
    ["2\r\nab\r\n", ["ab", ""]],
    ["2\nab\n  ", ["ab", "  "]],
  ])("in %j are all there, though the last may lack its line end", (text, lines) => {
    for (const chunk of [1, undefined])
      expect(attempt(echoing(titles), text, { chunk }).output).toBe(`${show(lines)}\n`);
  });

  test.each(["3\nab\n", "2\nab", "4\nab\n\n"])("are missing from %j", (text) => {
    const message = "in:2:3: expected title, of 0 to 9 characters; found the end of the input";
    expect(read(titles, text).error).toBe(message);
    const counted = { datasets: { counted: [1, 9] } };
    expect(read(title, text, counted).error).toBe(message);
  });

  test("make a whole dataset, also where it has several", () => {
    const two = (f) => f.lines(2, () => title(f));
    expect(read(two, "a\nb\n\n\nEND\n", { datasets: { until: "END" } }).output).toBe(
      '["a","b"]\n["",""]\n',
    );
  });
});

describe("a decimal's bound", () => {
  test.each([1, 1000, 1e6, 1e9])("that is what is left of %d is exact", (whole) => {
    const shares = echoing((f) => {
      const left = f.decimal("left", 0, whole, 3);
      return f.decimal("right", whole - left, whole - left, 3);
    });
    for (let rest = 0; rest <= 1000; rest += 7) {
      const text = `${((whole * 1000 - rest) / 1000).toFixed(3)} ${rest / 1000}`;
      expect(attempt(shares, text).output).toBe(`${rest / 1000}\n`);
    }
  });

  test.each([
    [1e-12, 1 - 1e-9, "from 0.01 to 0.99"],
    [0.933 + 1e-9, 2 / 0.3, "from 0.94 to 6.66"],
    [0.1 + 0.2, 0.7 + 0.1, "from 0.3 to 0.8"],
  ])("of %d to %d allows %s", (min, max, range) => {
    expect(read((f) => f.decimal("x", min, max, 2), "9").error).toContain(range);
  });
});

describe("a total", () => {
  const sized = (f) => {
    const n = f.int("n", 0, 9);
    f.total("n", n, 10);
    return n;
  };

  test.each([
    [{ counted: [1, 9] }, "3\n4\n5\n1\n", "3\n4\n5\n2\n", "4:1"],
    ["until-end", "Input\n4\n\n5\n\n1\n", "Input\n4\n\n5\n\n2\n", "6:1"],
    [{ until: "END" }, "4\n5\n1\nend\n", "4\n5\n2\nend\n", "3:1"],
  ])("holds over all datasets of %j", (datasets, full, over, place) => {
    expect(read(sized, full, { datasets })).toMatchObject({
      output: "4\n5\n1\n",
      error: undefined,
    });
    expect(read(sized, over, { datasets }).error).toBe(
      `in:${place}: expected the sum of n over all datasets to be at most 10; found 11 so far`,
    );
  });

  test("holds within one dataset", () => {
    expect(read((f) => f.list(2, () => sized(f)), "9 2").error).toBe(
      "in:1:3: expected the sum of n to be at most 10; found 11 so far",
    );
  });

  test("leaves out a closing line, or an empty one, that was only tried as data", () => {
    const line = (f) => {
      f.total("lines", 1, 2);
      return f.int("a", 1, 9);
    };
    const thenOne = (f) => [f.until("END", 9, () => line(f)), line(f)];
    for (const text of ["5\nend\n6\n", "5\n\nEND\n6\n"])
      expect(read(thenOne, text).output).toBe("[[5],6]\n");
  });
});

test("a graph is read just when a naive check of its options passes", () => {
  const flags = ["connected", "directed", "acyclic", "ordered", "loops", "parallel", "rooted"];
  const kinds = fc
    .subarray(flags)
    .map((names) => Object.fromEntries(names.map((name) => [name, true])))
    .filter(({ acyclic, directed, loops }) => !acyclic || (directed && !loops))
    .filter(({ rooted, directed }) => !rooted || directed);
  const graphs = fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { maxLength: 5 });
  const agrees = (kind, edges, base) => {
    const reaches = (arcs, from, to, steps = 3) =>
      from === to ||
      (steps > 0 && arcs.some(([u, v]) => u === from && reaches(arcs, v, to, steps - 1)));
    const bothWays = [...edges, ...edges.map((edge) => edge.toReversed())];
    const names = edges.map((edge) => String(kind.directed ? edge : edge.toSorted()));
    const isValid = Boolean(
      (kind.loops || edges.every(([u, v]) => u !== v)) &&
      (kind.parallel || new Set(names).size === edges.length) &&
      (!kind.ordered || edges.every(([u, v]) => u <= v)) &&
      (!kind.acyclic || edges.every(([u, v]) => !reaches(edges, v, u))) &&
      (!kind.rooted || [1, 2].every((to) => reaches(edges, 0, to))) &&
      (!kind.connected || [1, 2].every((to) => reaches(bothWays, 0, to))),
    );
    const text = edges.map(([u, v]) => `${u + base} ${v + base}\n`).join("");
    const { error } = read((f) => f.edges(3, edges.length, { ...kind, base }), text);
    expect(error === undefined).toBe(isValid);
  };
  fc.assert(fc.property(kinds, graphs, fc.nat(1), agrees), { ...SEEDED, numRuns: 2000 });
});

const maze = (f) => f.grid("maze", ".#", 2, 3, { once: "SE" });

test.each([
  [maze, "S.#\n..E\n", ["S.#", "..E"]],
  [(f) => f.permutation("p", 3, { base: 0 }), "2 0 1\n", [2, 0, 1]],
])("a grid and a permutation from 0 are read (%#)", (input, text, value) => {
  expect(attempt(echoing(input), text, { rigour: "strict" }).output).toBe(`${show(value)}\n`);
});

test.each([
  [maze, "S.#\n...\n", "exactly one 'E' in maze; found none"],
  [maze, "S.E\n.S.\n", "found one in row 1, column 1 and one in row 2, column 2"],
  [(f) => f.grid("maze", ".", 1, 1, { once: "SE" }), "S", "for each of 'SE'; found 1 cell"],
  [(f) => f.permutation("p", 3, { base: 0 }), "1 2 3", "from 0 to 2; found '3'"],
  [(f) => f.edges(3, 4), "", "pairs of vertices; found 4 edges for 3 vertices"],
  [
    (f) => f.edges(4, 4, { directed: true, acyclic: true }),
    "1 2\n2 3\n3 4\n4 2\n",
    "no cycle; found the cycle 2 → 3 → 4 → 2",
  ],
])("a refusal says what is wrong (%#)", (input, text, message) => {
  expect(read(input, text).error).toContain(message);
});

test.each([
  [(f) => f.edges(3, 1, { acyclic: true }), "acyclic needs directed"],
  [(f) => f.edges(3, 1, { directed: true, acyclic: true, loops: true }), "a loop is a cycle"],
  [(f) => f.edges(3, 2, { rooted: true }), "rooted needs directed"],
  [(f) => f.edges(3, 1, { weighted: true }), "unknown option of f.edges 'weighted'"],
  [(f) => f.permutation("p", 3, { base: 2 }), "the base of f.permutation must be 0 or 1"],
  [(f) => f.grid("maze", ".S", 2, 2, { once: "S" }), "none in the alphabet; found 'S'"],
  [(f) => f.total("n", -1, 9), "the value of f.total('n') must be a whole number from 0"],
  [(f) => f.total("n", 1), "the limit of f.total('n') must be"],
])("a call that makes no sense is the problem file's fault (%#)", (input, message) => {
  expect(() => read(input, "1 2")).toThrow(message);
});

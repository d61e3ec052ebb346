import { describe, expect, test } from "@jest/globals";
import { answers } from "../../machine/solve.ts";
import { attempt } from "../../testing/solving.ts";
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
  ["decimal", ".5 2.500", [0.5, 2.5]],
  ["word", "DOWN", "down"],
  ["row", "u d\u00a0U", "UDU"],
  ["text", "1\r\nwait…\r\n2", [1, null, "wait...", 2]],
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
  [
    "decimal",
    "1 0.001",
    "1:3: expected x, a number from -1 to 10 with at most 2 decimal places; found '0.001'",
  ],
  ["decimal", "1 1e1", "1:3: expected x"],
  ["decimal", "1", "1:2: expected x"],
  ["word", "left", "1:1: expected way, one of up, down, a or A; found 'left'"],
  ["row", "UD\nU", "1:3: expected 3 characters of row; found 2"],
  ["board", "V", "1:1: expected a character of row, from '.pPv'; found 'V'"],
  ["board", "pp", "1:1: expected row, with no character twice"],
  ["rest", "1 abcdefghij", "1:3: expected line, of 1 to 9 characters; found 10"],
  ["set", "1 2 2", "1:5: expected an item (a) that differs from those before"],
  ["set", "1 3 2", "1:5: expected an item (a) that is no less than the one before"],
  ["cells", "1 1\n1 2", "2:3: expected an item (y) that differs"],
  ["until", "1 1\n1 1\n1 1\n0 0", "3:1: expected '0 0' after at most 2 lines"],
  ["order", "1 1 2", "1:3: expected an item (p) that differs"],
  ["graph", "1 2 1\n2 1 1", "2:5: expected an item (w) that differs"],
  ["graph", "1 1 1", "1:3: expected no edge from a vertex to itself"],
  ["graph", "1 2 1\n2 3 1\n3 1 1", "3:5: expected a connected graph"],
  ["pair", "4 4", "1:3: expected x to differ from y"],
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

test("rules that change their dataset in place can be run twice", () => {
  const problem = echoing(FORMATS.order, { answer: (order) => order.pop() });
  const { datasets } = attempt(problem, "3 1 2");
  expect([answers(problem, datasets), answers(problem, datasets)]).toEqual([["2\n"], ["2\n"]]);
});

import { expect, test } from "@jest/globals";
import { gzipSync } from "node:zlib";
import { chessboardDance } from "../problems/chessboard-dance/mod.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { attempt, generated, scenes } from "../testing/solving.ts";
import { readInput } from "./read_input.ts";

const DEAL = "2\nUD\nR\n1 1\n";
const ANSWER = "Pile 1\nCard 1 is a face up 2.\n";

test.each([
  "Sample Input",
  "Input:",
  "## Sample input 1",
  "样例输入",
  "예제 입력 1",
  "Problem D\n\nExamples\ninput\nCopy",
  "```text",
  "Entrada",
  "Sample Input\n------------",
])("skips the heading %j with one warning", (heading) => {
  const { output, warnings } = attempt(flipper, `${heading}\n${DEAL}0\n`);
  expect([output, warnings.length]).toEqual([ANSWER, 1]);
});

test.each(["UD", "two", "O", "2x"])("does not take the faulty line %j for a heading", (line) => {
  expect(attempt(flipper, `${line}\n${DEAL}0\n`)).toMatchObject({
    warnings: [],
    error: expect.stringMatching(/^in:1:1:/),
  });
});

test.each(["test....", "rdtacpRD", "Rdtacppp", "R d t a c p p p", "Rdta cppp", "Examples"])(
  "does not take the row %j for a heading",
  (row) => {
    const input = `${row}\n>.......\n${"........\n".repeat(6)}#\n--\n`;
    expect(attempt(chessboardDance, input)).toMatchObject({ warnings: [], error: undefined });
  },
);

test("forgives a missing terminator only after a whole dataset", () => {
  expect(attempt(flipper, DEAL)).toMatchObject({
    output: ANSWER,
    warnings: ["in:4:4: warning: the input ends without its closing '0'"],
  });
  expect(attempt(flipper, `${DEAL}2\n`)).toMatchObject({
    output: ANSWER,
    error: expect.stringMatching(/^in:5:2: .*the end of the input$/),
  });
  expect(attempt(flipper, " \n").error).toBe(
    "in:1:1: expected a number of cards; found an empty input",
  );
});

test.each(["\n", "\r\n", "\r"])(
  "counts lines that end in %j, also when reads split them",
  (end) => {
    for (const chunk of [1, 2, 5, 1000]) {
      const { error, excerpt } = attempt(flipper, `${DEAL}\n2\nU\u00a0X\n`.replaceAll("\n", end), {
        chunk,
      });
      expect(error).toBe("in:7:3: expected a face (U or D); found 'X'");
      expect(excerpt).toBe("  U\\u{a0}X\n         ^");
    }
  },
);

test("locates a fault far along a line longer than any buffer, and shows an excerpt", () => {
  const { error, excerpt } = attempt(
    flipper,
    `2 UD R 200000 ${"1\u3000".repeat(150_000)}3 ${"1 ".repeat(60_000)}`,
  );
  expect(error).toMatch(/^in:1:300015: expected query 150001 of 200000/);
  const [line, caret] = excerpt.split("\n");
  expect(line[caret.indexOf("^")]).toBe("3");
  expect(line).toMatch(/^ {2}….{40,260}…$/);
});

test("shows control characters escaped", () => {
  const { error, excerpt } = attempt(flipper, `${DEAL}2\nU\x1b[2J\n`);
  expect(error).toContain("in:6:2: expected a face (U or D); found '\\x1b'");
  expect(excerpt).toBe("  U\\x1b[2J\n   ^");
});

test("reads a row of 1,000,000 letters and refuses a longer token without reading on", () => {
  const n = 1_000_000;
  expect(attempt(flipper, `${n}\n${"U".repeat(n)}\n${"L".repeat(n - 1)}\n1 ${n}\n0\n`).output).toBe(
    `Pile 1\nCard ${n} is a face up ${n}.\n`,
  );
  let reads = 0;
  const endless = () => (reads++, new Uint8Array(1 << 16).fill(49));
  expect(() => [...readInput(flipper, endless)]).toThrow(
    "input:1:1: expected a token within the limit of 1,000,000 characters",
  );
  expect(reads).toBeLessThan(20);
});

test("says what a file that is not text is", () => {
  expect(attempt(flipper, gzipSync(generated(flipper, {}))).error).toContain(
    "looks like a binary file",
  );
  expect(attempt(flipper, Buffer.from(`${DEAL}0\n`, "utf16le")).error).toContain(
    "UTF-16 without a byte-order mark",
  );
  expect(attempt(flipper, "2\nU\0\n").error).not.toContain("looks like");
});

test.each([
  ["2\r\nUD\r\nR\r\n1 1\r\n0\r\n", "in:1:2", "a line end (LF)", "a carriage return (CR)"],
  [`\uFEFF${DEAL}0\n`, "in:1:1", "'2'", "a byte-order mark"],
  [`${DEAL}2\nud\nR\n1 1\n0\n`, "in:6:1", "'U'", "'u'"],
  ["2\nUD\nR\n1  1\n0\n", "in:4:3", "'1'", "a space"],
  ["2\nUD\nR\n1 01\n0\n", "in:4:3", "'1'", "'0'"],
  [`${DEAL}0`, "in:5:2", "a line end (LF)", "the end of the input"],
  [`${DEAL}0\n\n`, "in:6:1", "the end of the input", "a line end (LF)"],
])("--strict refuses the layout of %j", (input, place, expected, found) => {
  const { error } = attempt(flipper, input, { rigour: "strict" });
  expect(error).toBe(
    `${place}: expected ${expected} in the statement's exact layout; found ${found}`,
  );
});

test.each([DEAL, `Input\n${DEAL}0\n`, `${DEAL}0\nbye\n`])(
  "--strict refuses %j, which is otherwise forgiven",
  (input) => {
    expect(attempt(flipper, input, { rigour: "strict" })).toMatchObject({
      warnings: [],
      error: expect.stringMatching(/^in:\d+:\d+: /),
    });
  },
);

test.each(["Sample Input: 2 UU R 1 1", "2 UU R 1 1 # test"])(
  "never skips the data in %j as a heading",
  (line) => {
    expect(attempt(flipper, `${line}\n${DEAL}0\n`)).toMatchObject({
      warnings: [],
      error: expect.stringMatching(/^in:1:/),
    });
  },
);

test("does not take the terminator for a count of no queries", () => {
  expect(attempt(flipper, "2\nUU\nR\n0\n").error).toMatch(/^in:4:2: expected a line of queries/);
  expect(attempt(flipper, "2\nUU\nR\n0\n0\n").output).toBe("Pile 1\n");
});

test("tells a heading of eight letters from a row by what follows", () => {
  const board = `Rdta cppp\n>.......\n${"........\n".repeat(6)}`;
  const { output, warnings } = attempt(chessboardDance, `Examples\n${board}#\n--\n`);
  expect([output.slice(0, 9), warnings.length]).toEqual(["Rdtacppp\n", 1]);
  expect(attempt(chessboardDance, `${board}move 1\njump\n`).error).toMatch(/^in:10:1: /);
});

test.each([
  ["ENDOFINPUT", "EndOfInput"],
  ["END OF INPUT", "END\tOF  INPUT"],
  ["2 0", "2  0"],
  ["2 0", "2\r\n\r\n0"],
])("the terminator %j may be typed as %j", (terminator, typed) => {
  const problem = { ...flipper, framing: { kind: "terminated", terminator } };
  for (const chunk of [1, 3, undefined]) {
    expect(attempt(problem, `${DEAL}${typed}`, { chunk })).toMatchObject({
      output: ANSWER,
      warnings: [],
      error: undefined,
    });
    const after = attempt(problem, `${DEAL}${typed}\nbye`, { chunk }).warnings;
    expect(after[0]).toMatch(`in:${5 + typed.split("\n").length}:1: warning: ignored`);
  }
});

test("a problem with only what solve needs is solved, and says what it lacks for more", () => {
  const { name, framing, read, start, step, answer } = flipper;
  const bare = { name, framing, read, start, step, answer };
  expect(attempt(bare, `${DEAL}0\n`).output).toBe(ANSWER);
  expect(() => generated(bare, {})).toThrow("flipper has no shapes to generate input from");
  expect(() => [...scenes(bare, attempt(bare, DEAL).datasets[0])]).toThrow("flipper has no steps");
});

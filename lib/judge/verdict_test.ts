import { expect, test } from "@jest/globals";
import { compareOutput } from "../machine/compare.ts";

const ANSWERS = ["a b\n\n", "c d\ne\n\n"];
const RIGHT = ANSWERS.join("");
const judged = (output, tokens = false) => compareOutput(ANSWERS, Buffer.from(output), tokens);

test.each([RIGHT, RIGHT.replaceAll("\n", "\r\n")])("accepts %j", (output) => {
  expect(judged(output)).toEqual({ verdict: "AC" });
});

test.each([
  ["a b \n\nc d\ne\n\n", "trailing space"],
  [" a b\n\nc d\ne\n\n", "leading space"],
  ["a  b\n\nc d\ne\n\n", "different spacing within a line"],
  ["a b\nc d\ne\n\n", "missing blank line"],
  ["a b\n\nc d\ne\n", "missing blank line"],
  [`${RIGHT}\n`, "extra blank line"],
  ["a b\n\nc d\ne", "missing final newline"],
  ["a b\n\nc d e\n\n", "a line break is missing or misplaced"],
  [RIGHT.replaceAll("\n", "\r"), "a carriage return that is not part of a CRLF"],
])("%j is PE for its %s, and passes with --tokens", (output, cause) => {
  expect(judged(output)).toMatchObject({ verdict: "PE", cause });
  expect(judged(output, true)).toEqual({ verdict: "AC" });
});

test("a byte-order mark is PE, with --tokens too", () => {
  expect(judged(`\uFEFF${RIGHT}`, true)).toEqual({ verdict: "PE", cause: "byte-order mark" });
  expect(judged(Buffer.from(`\uFEFF${RIGHT}`, "utf16le")).cause).toContain("UTF-16");
});

test.each([
  ["A b\n\nc d\ne\n\n", { dataset: 1, line: 1, expected: "a b", actual: "A b" }],
  ["a b \nc d \nx \n", { dataset: 2, line: 4, expected: "e", actual: "x·" }],
  ["a b\n\n", { dataset: 2, line: 3, expected: "c d", actual: "(no more lines)" }],
  [`${RIGHT}f\n`, { dataset: 2, line: 6, expected: "(no more lines)", actual: "f" }],
])("%j is WA at its first wrong line", (output, difference) => {
  expect(judged(output)).toEqual({ verdict: "WA", difference });
});

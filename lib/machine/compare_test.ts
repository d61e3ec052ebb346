import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { SEEDED } from "../testing/solving.ts";
import { contentOf, sourceOf } from "../text/source.ts";
import { compareOutput } from "./compare.ts";

const ANSWERS = ["a b\n\n", "c d\ne\n\n"];
const RIGHT = ANSWERS.join("");
const compared = (expected, output, rule) =>
  compareOutput(
    contentOf(expected),
    () => sourceOf(output, 3),
    rule,
    () => [],
  );
const judged = (output, tokens = false) => compared(RIGHT, output, tokens ? "tokens" : "exact");

test.each([RIGHT, RIGHT.replaceAll("\n", "\r\n")])("accepts %j", (output) => {
  expect(judged(output)).toEqual({ verdict: "AC" });
});

test.each([
  ["a b \n\nc d\ne\n\n", "trailing space"],
  [" a b\n\nc d\ne\n\n", "leading space"],
  ["a  b\n\nc d\ne\n\n", "different spacing within a line"],
  ["a b\nc d\ne\n\n", "missing blank line"],
  ["a b\n\nc d\ne\n", "missing blank line"],
  ["a b\n \nc d\ne\n\n", "a space on a blank line"],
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
  ["A b\n\nc d\ne\n\n", { line: 1, expected: "a b", actual: "A b" }],
  ["a b \nc d \nx \n", { line: 4, expected: "e", actual: "x·" }],
  ["a b\n\n", { line: 3, expected: "c d", actual: "(no more lines)" }],
  [`${RIGHT}f\n`, { line: 6, expected: "(no more lines)", actual: "f" }],
])("%j is WA at its first wrong line", (output, difference) => {
  expect(judged(output)).toEqual({ verdict: "WA", difference });
});

test.each([
  ["tokens", "a b\n", "a\u00a0b\n", "WA"],
  ["exact", "a b\n", "a\u00a0b\n", "WA"],
  ["tokens", "1 23\n", "12 3\n", "WA"],
  ["tokens", "Yes\n", "YES\n", "WA"],
  ["loose", "0\n", "0 \n", "AC"],
  ["loose", "é\n", "É\n", "WA"],
  ["loose", "1.0\n", "1\n", "WA"],
  [{ tolerance: 1e-3 }, "x 1.0 1000\n", "X 1.001\n1.001e3", "AC"],
  [{ tolerance: 1e-3 }, "1.0\n", "1.0011\n", "WA"],
  [{ tolerance: 1e-3 }, "1000\n", "1001.1\n", "WA"],
  [{ tolerance: 1e-3 }, "0\n", "nan\n", "WA"],
  [{ tolerance: 1e-3 }, "16\n", "0x10\n", "WA"],
  [{ tolerance: 1e-3 }, "0\n", "0 0\n", "WA"],
])("by %j, %j against %j is %s", (rule, expected, output, verdict) => {
  expect(compared(expected, output, rule).verdict).toBe(verdict);
});

test("loose accepts another letter case, and says so", () => {
  expect(compared("Yes\n", "YES", "loose")).toEqual({ verdict: "AC", caseDiffers: true });
});

test("a line that stops short is shown as itself, not as the next one", () => {
  expect(compared("a b c\nd\n", "a b\nd\n", "tokens").difference).toEqual({
    line: 1,
    expected: "a b c",
    actual: "a b",
  });
});

test("agrees with a naive comparison of whole texts", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "\r\n"), maxLength: 7 });
  const agrees = (expected, output) => {
    const [a, b] = [expected, output].map((text) => text.replaceAll("\r\n", "\n"));
    const same = (form) => form(a) === form(b);
    expect(compared(expected, output, "exact").verdict).toBe(
      a === b ? "AC" : same((text) => text.replace(/\s/g, "")) ? "PE" : "WA",
    );
    expect(compared(expected, output, "tokens").verdict).toBe(
      same((text) => text.trim().replace(/\s+/g, " ")) ? "AC" : "WA",
    );
  };
  fc.assert(fc.property(texts, texts, agrees), { ...SEEDED, numRuns: 5000 });
});

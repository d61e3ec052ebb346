import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { problemOf } from "../format/problem_of.ts";
import { SEEDED } from "../testing/solving.ts";
import { encode } from "../text/encoding.ts";
import { contentOf, sourceOf, textIn } from "../text/source.ts";
import { checkAnswerFile, compareText } from "./compare.ts";

const ANSWERS = ["a b\n\n", "c d\ne\n\n"];
const RIGHT = ANSWERS.join("");
const compared = (expected, output, rule) =>
  compareText(contentOf(expected), () => sourceOf(output, 3), rule);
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
  [{ tolerance: 1e-3 }, "x 1.0 1000\n", "x 1.001\n1.001E3", "AC"],
  [{ tolerance: 1e-3 }, "x 1.0\n", "X 1.0\n", "WA"],
  [{ tolerance: 1e-3 }, "1.0\n", "1.0011\n", "WA"],
  [{ tolerance: 1e-3 }, "1000\n", "1001.1\n", "WA"],
  [{ tolerance: 1e-3 }, "0\n", "nan\n", "WA"],
  [{ tolerance: 1e-3 }, "16\n", "0x10\n", "WA"],
  [{ tolerance: 1e-3 }, "0\n", "0 0\n", "WA"],
  [{ tolerance: 1e-3 }, "0.01 0\n", "0.0109 -1e-3\n", "AC"],
  [{ tolerance: 1e-3 }, "0.01\n", "0.0111\n", "WA"],
  [{ tolerance: 2 }, "0 10\n", "2 30\n", "AC"],
  [{ absoluteTolerance: 0.1 }, "0 1000\n", "0.1 999.95\n", "AC"],
  [{ absoluteTolerance: 0.1 }, "1000\n", "1001\n", "WA"],
  [{ absoluteTolerance: 0 }, "200\n", "2.0e2\n", "AC"],
  [{ relativeTolerance: 0.1 }, "-1000\n", "-1099\n", "AC"],
  [{ relativeTolerance: 0.1 }, "0.01\n", "0.02\n", "WA"],
  [{ relativeTolerance: 0.1 }, "100\n", "111\n", "WA"],
  [{ absoluteTolerance: 0.5, relativeTolerance: 0.01 }, "1 1000\n", "1.4 1009\n", "AC"],
  [{ absoluteTolerance: 0.5, relativeTolerance: 0.01 }, "50\n", "50.6\n", "WA"],
  [{}, "Yes 200\n", " Yes\n200", "AC"],
  [{}, "Yes\n", "YES\n", "WA"],
  [{ caseSensitive: false }, "Yes\n", "YES\n", "AC"],
  [{}, "200\n", "2.0e2\n", "WA"],
  [{ caseSensitive: true }, "Yes\n", "yes\n", "WA"],
  [{ caseSensitive: true, absoluteTolerance: 0.1 }, "a 1e0\n", "a 1.01E0\n", "AC"],
  [{ caseSensitive: true, absoluteTolerance: 0.1 }, "a 1\n", "A 1\n", "WA"],
  [{ spaceChangeSensitive: true }, "a  b\n\n", "a  b\n\n", "AC"],
  [{ spaceChangeSensitive: true }, "a b\n", "a\tb\n", "WA"],
  [{ spaceChangeSensitive: true }, "a\n", "a", "WA"],
  [{ spaceChangeSensitive: true }, "a\n", "a\n\n", "WA"],
  [{ spaceChangeSensitive: true, absoluteTolerance: 0.1 }, "1 2\n", "1.05 2\n", "AC"],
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
    expect(compared(expected, output, { spaceChangeSensitive: true }).verdict).toBe(
      a === b ? "AC" : "WA",
    );
    expect(compared(expected, output, "tokens").verdict).toBe(
      same((text) => text.trim().replace(/\s+/g, " ")) ? "AC" : "WA",
    );
  };
  fc.assert(fc.property(texts, texts, agrees), { ...SEEDED, numRuns: 5000 });
});

test("an answer file's spacing does not count, even where an output's does", async () => {
  const [right, file] = ["a b\n", "a  b"].map(contentOf);
  const outputs = { answer: right, output: file };
  expect((await checkAnswerFile({ spaceChangeSensitive: true }, outputs)).verdict).toBe("AC");
});

const bytes = (text) => Buffer.from(text, "latin1");

test.each(["exact", "tokens", "loose", { tolerance: 0.1 }])(
  "by %j, outputs that are not UTF-8 differ as their bytes do",
  (rule) => {
    const yes = bytes("1 \xca\xc7\n");
    expect(compared(yes, bytes("1 \xb7\xf1\n"), rule)).toEqual({
      verdict: "WA",
      difference: { line: 1, expected: "1 \\xca\\xc7", actual: "1 \\xb7\\xf1" },
    });
    expect(compared(yes, "1 \uFFFD\uFFFD\n", rule).verdict).toBe("WA");
    expect(compared(yes, bytes("1 \xca\xc7\r\n"), rule).verdict).toBe("AC");
  },
);

test("a problem's own function is given well-formed text", () => {
  const { compare } = problemOf({ input: () => 0, compare: (output) => output }, { name: "own" });
  const [answer, output] = ["", bytes("\xc3\xa9 \xff")].map(contentOf);
  expect(compare({ answer, output, datasets: () => [] }).cause).toBe("é \\u{fffd}");
});

test("an output's text gives its bytes back, wherever reads split it", () => {
  const byte = fc.constantFrom(32, 65, 0x80, 0xa9, 0xc3, 0xe2, 0xed, 0xef, 0xbf, 0xbd, 0xf0, 0x9f);
  const keeps = (codes, chunk) => {
    const output = Uint8Array.from(codes);
    const text = textIn(() => sourceOf(output, chunk));
    expect(text).toBe(textIn(contentOf(output)));
    expect(Array.from(encode(text))).toEqual(codes);
  };
  fc.assert(fc.property(fc.array(byte), fc.integer({ min: 1, max: 5 }), keeps), SEEDED);
});

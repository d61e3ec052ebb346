import { expect, jest, test } from "@jest/globals";
import { ProblemError } from "../machine/errors.ts";
import { contentOf, textIn } from "../text/source.ts";
import { Evidence } from "./evidence.ts";

/** Each pair is an answer and an output. Gives why there is no pass, or nothing. */
async function lackAfter(pairs, checker = "loose", jury = {}) {
  const evidence = new Evidence();
  for (const [answer, output] of pairs) {
    evidence.noteRun();
    const outputs = { input: contentOf("1\n"), output: contentOf(output) };
    if (answer !== undefined)
      await evidence.compare(checker, { ...outputs, answer: contentOf(answer) });
  }
  try {
    return evidence.check(jury, true);
  } catch ({ message }) {
    return message;
  }
}

const checkerBy = (decide) => (outputs) => decide(textIn(outputs.output));
const verdict = (isRight, said = "") => ({ verdict: isRight ? "AC" : "WA", said });
const crash = () => {
  throw new ProblemError("ValueError");
};
const isNumber = (output) => /^-?\d+\s*$/.test(output);

test("an answer may sometimes be empty, but not always", async () => {
  expect(
    await lackAfter([
      ["", "\n"],
      ["1", "1"],
      ["", ""],
    ]),
  ).toBeUndefined();
  expect(
    await lackAfter([
      ["", "\n"],
      [" \n", ""],
    ]),
  ).toContain("every answer was empty");
});

test("a run with no answer is a pass only where there is no reference", async () => {
  expect(await lackAfter([[undefined, "1"]])).toBeUndefined();
  expect(await lackAfter([[undefined, "1"]], "loose", { reference() {} })).toContain("answered no");
  expect(await lackAfter([])).toContain("no input was run");
});

test.each([
  ["compares", (output) => verdict(output === "7"), true],
  ["takes any number, and rejects the rest", (output) => verdict(isNumber(output)), true],
  [
    "takes any number, and crashes on the rest",
    (o) => (isNumber(o) ? verdict(true) : crash()),
    true,
  ],
  ["accepts anything", () => verdict(true), false],
  ["prints its verdict", (output) => verdict(true, output === "7" ? "AC" : "WA"), false],
  [
    "prints its verdict, and crashes on what is no number",
    (output) => (isNumber(output) ? verdict(true, output === "7" ? "AC" : "WA") : crash()),
    false,
  ],
])("a checker that %s", async (_, decide, isTrusted) => {
  expect(await lackAfter([["7", "7"]], checkerBy(decide))).toEqual(
    isTrusted ? undefined : expect.stringContaining("the checker rejected nothing"),
  );
});

test.each(["1 3", "2 2"])(
  "a checker that prints its verdict on %s, and crashes on an index out of range",
  async (output) => {
    const checker = checkerBy((text) =>
      /^[1-3] [1-3]$/.test(text) ? verdict(true, text === "1 3" ? "OK" : "WRONG") : crash(),
    );
    expect(await lackAfter([["1 3", output]], checker)).toContain("rejected nothing");
  },
);

test("a program's own output does not make up for answers that are all empty", async () => {
  expect(await lackAfter([["", "7"]])).toContain("every answer was empty");
});

test("a checker that passes the controls is trusted once it rejects a submission", async () => {
  const checker = checkerBy((output) => verdict(output !== "8"));
  expect(
    await lackAfter(
      [
        ["7", "7"],
        ["7", "8"],
      ],
      checker,
    ),
  ).toBeUndefined();
});

test("a checker needs no answer, where the outputs are not empty", async () => {
  expect(
    await lackAfter(
      [["", "7"]],
      checkerBy((output) => verdict(output === "7")),
    ),
  ).toBeUndefined();
});

test("a package's own validator gets a warning", async () => {
  const doubtChecker = jest.fn();
  await lackAfter(
    [["7", "7"]],
    checkerBy(() => verdict(true)),
    { doubtChecker },
  );
  expect(doubtChecker).toHaveBeenCalledWith(expect.stringContaining("rejected nothing"));
});

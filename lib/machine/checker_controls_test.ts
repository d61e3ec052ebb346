import { expect, test } from "@jest/globals";
import { contentOf, textIn } from "../text/source.ts";
import { CheckerControls } from "./checker_controls.ts";
import { ProblemError } from "./errors.ts";

/** Each run is an answer and an output. `decide` gets both, and gives a verdict. */
async function isTrusted(decide, runs) {
  const checker = ({ output, answer }) => ({ verdict: decide(textIn(output), textIn(answer)) });
  const controls = new CheckerControls(checker, "the checker");
  for (const [answer, output = answer] of runs)
    await controls.compare({
      input: contentOf("1\n"),
      answer: contentOf(answer),
      output: contentOf(output),
    });
  try {
    controls.check();
    return true;
  } catch (error) {
    expect(error.message).toContain("the checker rejected nothing");
    return false;
  }
}

const compares = (output, answer) => (output === answer ? "AC" : "WA");
const isNumber = (output) => /^-?\d+$/.test(output);
const crash = () => {
  throw new ProblemError("ValueError");
};

test.each([
  ["compares numbers", compares, "7", true],
  ["compares words", compares, "first", true],
  ["takes any positive number", (output) => (output > 0 ? "AC" : "WA"), "7", true],
  ["takes any word but NO", (output) => (output === "NO" ? "WA" : "AC"), "YES", true],
  ["accepts anything", () => "AC", "7", false],
  ["checks only the form", (output) => (isNumber(output) ? "AC" : "WA"), "7", false],
  ["crashes on a wrong output", (output) => (output === "7" ? "AC" : crash()), "7", false],
  ["gives only Presentation Errors", (output) => (output === "7" ? "AC" : "PE"), "7", false],
])("a checker that %s", async (_, decide, answer, wanted) => {
  expect(await isTrusted(decide, [[answer]])).toBe(wanted);
});

test("the controls go on after a test that allows any output", async () => {
  const decide = (output, answer) => (answer === "0" ? "AC" : compares(output, answer));
  expect(await isTrusted(decide, [["0"], ["0"], ["0"]])).toBe(false);
  expect(await isTrusted(decide, [["0"], ["0"], ["0"], ["5"]])).toBe(true);
});

test("another test's answer is a control, for a checker that crashes on made-up values", async () => {
  const decide = (output, answer) =>
    ["left", "right"].includes(output) ? compares(output, answer) : crash();
  expect(await isTrusted(decide, [["left"]])).toBe(false);
  expect(await isTrusted(decide, [["left"], ["right"]])).toBe(true);
});

test("rejecting a submission counts only if its output was well-formed", async () => {
  const decide = (output) => (output === "42" || !isNumber(output) ? "WA" : "AC");
  expect(await isTrusted(decide, [["7", "oops"]])).toBe(false);
  expect(await isTrusted(decide, [["7", "42"]])).toBe(true);
});

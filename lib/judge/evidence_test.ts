import { expect, test } from "@jest/globals";
import { contentOf, textIn } from "../text/source.ts";
import { Evidence } from "./evidence.ts";

/** Each run is an answer and an output. Gives why there is no pass, or nothing. */
async function refusalAfter(runs, { checker = {}, unusable = [] } = {}) {
  const evidence = new Evidence(checker);
  for (const why of unusable) evidence.noteUnusableTest(why);
  for (const [answer, output = answer] of runs)
    await evidence.compare({
      input: contentOf("1\n"),
      answer: contentOf(answer),
      output: contentOf(output),
    });
  try {
    return evidence.checkPass();
  } catch ({ message }) {
    return message;
  }
}

const accepting = (isRight) => (outputs) => ({
  verdict: isRight(textIn(outputs.output)) ? "AC" : "WA",
});

test("an answer may sometimes be empty, but not always", async () => {
  expect(await refusalAfter([["", "\n"], ["1"], [""]])).toBeUndefined();
  expect(await refusalAfter([["", "\n"], [" \n"]])).toContain("every answer was empty");
});

test("answers may all be alike", async () => {
  expect(await refusalAfter([["NO"], ["NO"]])).toBeUndefined();
});

test("a program's own output does not make up for answers that are all empty", async () => {
  expect(await refusalAfter([["", "7"]])).toContain("every answer was empty");
});

test("a test that cannot be used is named, however many others pass", async () => {
  expect(await refusalAfter([["1"], ["2"]], { unusable: ["3.in: it is cut short"] })).toBe(
    "this is no pass: 1 test could not be used.\n  3.in: it is cut short",
  );
});

test("a checker has to reject something", async () => {
  expect(await refusalAfter([["7"]], { checker: accepting(() => true) })).toContain(
    "the checker rejected nothing",
  );
});

test("a checker needs no answer, where the outputs are not empty", async () => {
  const checker = accepting((output) => output === "7");
  expect(await refusalAfter([["", "7"]], { checker })).toBeUndefined();
});

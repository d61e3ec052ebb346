// A wrong answer is the submission's only if the reference gives the same answer every time.
import { checkOutput } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import { contentOf, textIn } from "../text/source.ts";
import { excerpt } from "../text/visible.ts";
import { datasetsOf, inputOf } from "./test.ts";
import type { Jury, TestResult } from "./verdict.ts";

/** How often the reference is asked again. */
const REPEATS = 3;

/** Throws if a second answer to a test does not pass for the first. */
export async function checkSameAnswer(
  { problem, checker }: Jury,
  { test, expected }: TestResult,
  again: string,
): Promise<void> {
  if (!problem || again === expected) return;
  const input = inputOf(test);
  const datasets = (): unknown[] => [...datasetsOf(problem, test)];
  const outputs = { input, datasets, answer: contentOf(expected), output: contentOf(again) };
  if ((await checkOutput(checker, outputs)).verdict === "AC") return;
  const shown = (text: string): string[] => excerpt(text, 5, 76).map((line) => `  ${line}`);
  throw new ProblemError(
    [
      "the reference wavers: it gave two different answers to one input, so no verdict can be trusted.",
      "The input:",
      ...shown(textIn(input, 1 << 16)),
      "One answer:",
      ...shown(expected),
      "Another:",
      ...shown(again),
    ].join("\n"),
  );
}

/** Asks the reference again for the answer by which a program is wrong, if the result has it whole. */
export async function checkReferenceRepeats(jury: Jury, result: TestResult): Promise<void> {
  if (result.verdict !== "WA" || result.answeredBy !== "reference" || result.test.answer) return;
  for (let repeats = 0; repeats < REPEATS; repeats++) {
    const answer = await jury.reference?.(result.test);
    const again = answer ? textIn(answer.content) : result.expected;
    answer?.close();
    await checkSameAnswer(jury, result, again);
  }
}

// A wrong answer can be blamed on the submission only if the reference is not flaky.
import { checkOutput } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Spool } from "../system/spool.ts";
import { type Content, contentOf, sameBytes, textIn } from "../text/source.ts";
import { exhibit } from "../text/visible.ts";
import { datasetsOf, inputOf, type Test } from "./test.ts";
import type { Jury } from "./jury.ts";
import type { TestResult } from "./verdict.ts";

/** How often the reference is asked again. */
const REPEATS = 3;

/** Throws if the reference's second answer to a test is judged wrong against its first. */
export async function checkSameAnswer(
  { problem, checker, reference }: Jury,
  test: Test,
  answer: Content,
  again: Content,
): Promise<void> {
  if (!reference || sameBytes(answer, again)) return;
  const input = inputOf(test);
  const datasets = (): unknown[] => (problem ? [...datasetsOf(problem, test)] : []);
  const { verdict } = await checkOutput(checker, { input, datasets, answer, output: again });
  if (verdict === "AC") return;
  throw new ProblemError(
    [
      "the reference is flaky: it gave two different answers to one input, so no verdict can be trusted.",
      exhibit("The input", textIn(input, 1 << 16)),
      exhibit("One answer", textIn(answer, 1 << 16)),
      exhibit("Another", textIn(again, 1 << 16)),
    ].join("\n"),
  );
}

/**
 * After a Wrong Answer, asks the reference again, and throws unless its answer stays the same.
 * `isWhole` is false if the result holds only the start of that answer.
 */
export async function checkReferenceRepeats(
  jury: Jury,
  result: TestResult,
  isWhole: boolean,
): Promise<void> {
  const { verdict, answeredBy, test, expected } = result;
  if (verdict !== "WA" || answeredBy !== "reference" || test.answer) return;
  const ask = async (): Promise<Spool | undefined> =>
    jury.reference?.(test, { inputFile: jury.inputFile });
  const fresh = isWhole ? undefined : await ask();
  try {
    for (let repeats = 0; repeats < REPEATS; repeats++) {
      const again = await ask();
      if (again)
        await checkSameAnswer(
          jury,
          test,
          fresh?.content ?? contentOf(expected),
          again.content,
        ).finally(() => again.close());
    }
  } finally {
    fresh?.close();
  }
}

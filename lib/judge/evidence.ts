// A pass is earned: that nothing failed counts only if something could have.
import { checkOutput } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Checker, Compared, Comparison, Outputs } from "../machine/problem.ts";
import { withoutSpaces } from "../text/difference.ts";
import { type Content, contentOf, textIn } from "../text/source.ts";
import type { Jury } from "./jury.ts";

/** Some inputs may allow nearly any output, so the checker gets the controls on this many. */
const CONTROLLED_TESTS = 3;

function isBlank(content: Content): boolean {
  return withoutSpaces(textIn(content, 1 << 12)) === "";
}

/** Outputs that are surely wrong. The first has the form of the right one, so a checker can read it. */
function controlsFor(right: Content): string[] {
  const altered = textIn(right, 1 << 20).replace(/\S+/g, (token) =>
    /^[-+]?[\d.]+$/.test(token) ? "-987654321" : "wrong",
  );
  return [altered, "not an answer\n", ""];
}

async function rejectsControl(checker: Checker, right: Outputs, said?: string): Promise<boolean> {
  let printsItsVerdict = false;
  for (const control of controlsFor(right.output)) {
    try {
      const compared = await checker({ ...right, output: contentOf(control) });
      if (compared.verdict !== "AC") return true;
      printsItsVerdict ||= compared.said !== said;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      // A crash is a rejection, but not from a checker that has just printed one and exited with 0.
      if (!printsItsVerdict) return true;
    }
  }
  return false;
}

/** What all the runs that one jury has judged have shown of that jury. */
export class Evidence {
  private runs = 0;
  private compared = 0;
  private hasSeenOutput = false;
  private hasRejected = false;
  private controlled = 0;

  noteRun(): void {
    this.runs++;
  }

  /** Checks an output against its answer, and the checker against the controls until it rejects. */
  async compare(checker: Comparison, outputs: Outputs): Promise<Compared> {
    const { said, ...compared } = await checkOutput(checker, outputs);
    this.compared++;
    this.hasSeenOutput ||= !isBlank(outputs.answer) || !isBlank(outputs.output);
    this.hasRejected ||= compared.verdict !== "AC" || typeof checker !== "function";
    if (typeof checker === "function" && !this.hasRejected && this.controlled++ < CONTROLLED_TESTS)
      if (await rejectsControl(checker, outputs, said)) this.hasRejected = true;
    return compared;
  }

  /** Throws unless there is ground to pass a program that did not fail. */
  checkPass({ reference, checkerTitle = "the checker", doubtChecker }: Jury): void {
    const refuse = (why: string): never => {
      throw new ProblemError(`this is no pass: ${why}`);
    };
    if (this.runs === 0) refuse("no input was run");
    if (this.compared === 0) {
      if (reference)
        refuse(
          "the reference answered no input, as it ran out of time, stack or memory on each. Are the generator's inputs too large for a brute force?",
        );
      return;
    }
    if (!this.hasSeenOutput)
      refuse(
        "every answer and every output was empty. Do the programs use files (freopen?), and not standard output?",
      );
    if (this.hasRejected) return;
    const why = `${checkerTitle} rejected nothing, not even an output that is surely wrong. A checker program tells its verdict by its exit code, and not by what it prints.`;
    (doubtChecker ?? refuse)(why);
  }
}

// The two rules for a pass: all that was asked for was checked, and the jury can tell right from wrong.
import { CheckerControls } from "../machine/checker_controls.ts";
import { compareText } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Compared, Comparison, Outputs, TextComparison } from "../machine/problem.ts";
import { withoutSpaces } from "../text/difference.ts";
import { type Content, textIn } from "../text/source.ts";
import { counted } from "../text/words.ts";

const MOST_LISTED = 10;

/** Nothing failed, but a wrong program might have done as well. */
export class NoPass extends ProblemError {
  constructor(why: string) {
    super(`this is no pass: ${why}`);
  }
}

function startOf(content: Content): string {
  return withoutSpaces(textIn(content, 1 << 12));
}

/**
 * Collects what the judged runs show about the jury itself, such as whether its checker rejects
 * anything. Every output is compared through this class, so that no verb can skip the rules.
 */
export class Evidence {
  /** How many outputs were compared with an answer. */
  compared = 0;

  private readonly comparison: TextComparison | CheckerControls;
  private readonly checkerTitle: string;
  private readonly unusableTests = new Set<string>();
  private areAnswersBlank = true;
  private hasAccepted = false;
  /**
   * Why the checker rejected an output that equals the answer file. In a Kattis package that file
   * may be only a hint to the checker, so the rejection may be right.
   */
  private hintRejection: string | undefined;

  constructor(checker: Comparison, checkerTitle = "the checker") {
    this.comparison =
      typeof checker === "function" ? new CheckerControls(checker, checkerTitle) : checker;
    this.checkerTitle = checkerTitle;
  }

  /** `why` is a sentence that names the test. */
  noteUnusableTest(why: string): void {
    this.unusableTests.add(why);
  }

  async compare(outputs: Outputs): Promise<Compared> {
    const { comparison } = this;
    const { answer, output, isHint } = outputs;
    const isByChecker = comparison instanceof CheckerControls;
    const compared = isByChecker
      ? await comparison.compare(outputs)
      : compareText(answer, output, comparison);
    this.compared++;
    this.hasAccepted ||= compared.verdict === "AC";
    // Empty answers are no fault with a checker, which may not need them.
    this.areAnswersBlank &&= !isByChecker && startOf(answer) === "";
    if (isHint && !this.hasAccepted && startOf(output) === startOf(answer))
      this.hintRejection = compared.cause;
    return compared;
  }

  /** Throws if the rejections so far may be the checker's fault. */
  checkRejections(): void {
    if (this.hintRejection && !this.hasAccepted)
      throw new ProblemError(
        `${this.checkerTitle} rejects the right answer, and has accepted nothing: ${this.hintRejection}\nThe checker is at fault, unless the answer file is only a hint for it. In that case the program, which prints just that file, is wrong.`,
      );
  }

  /** Throws if the runs prove too little to call a program right, even though it has not failed. */
  checkPass(): void {
    this.checkRejections();
    const unusable = [...this.unusableTests];
    if (unusable.length > 0)
      throw new NoPass(
        [
          `${counted(unusable.length, "test")} could not be used.`,
          ...unusable.slice(0, MOST_LISTED),
          ...(unusable.length > MOST_LISTED ? ["…"] : []),
        ].join("\n  "),
      );
    if (this.comparison instanceof CheckerControls) this.comparison.check();
    if (this.compared > 0 && this.areAnswersBlank)
      throw new NoPass("every answer was empty, so a program that prints nothing would pass");
  }
}

// A pass is earned: that nothing failed counts only if something could have.
import { checkOutput } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Compared, Comparison, Outputs } from "../machine/problem.ts";
import { withoutSpaces } from "../text/difference.ts";
import { type Content, contentOf, textIn } from "../text/source.ts";
import type { Jury } from "./jury.ts";

/** Some inputs may allow nearly any output, so the checker gets the controls on this many. */
const CONTROLLED_TESTS = 3;

function startOf(content: Content): string {
  return withoutSpaces(textIn(content, 1 << 12));
}

/** Ever worse outputs. The first ones have the form of the right one, so that a checker can read them. */
function controlsFor({ answer, output }: Outputs): Content[] {
  const altered = (number: string, word?: string): string =>
    textIn(output, 1 << 20).replace(/\S+/g, (token) =>
      /^[-+]?[\d.]+$/.test(token) ? number : (word ?? token),
    );
  const texts = [altered("1"), altered("-987654321", "wrong"), "not an answer\n", ""];
  return [...texts.map((text) => contentOf(text)), answer];
}

/** What all the runs that one jury has judged have shown of that jury. */
export class Evidence {
  private runs = 0;
  private compared = 0;
  private hasSeenText = false;
  private hasRejected = false;
  private hasCrashed = false;
  private hasAccepted = false;
  /** Why the checker rejected an output that equals an answer file which may be only a hint. */
  private hintRejection: string | undefined;
  private controlled = 0;
  /** What the checker has printed as it accepted an output, without its numbers. */
  private readonly messages = new Set<string | undefined>();

  noteRun(): void {
    this.runs++;
  }

  /** Checks an output against its answer, and the checker against the controls until it rejects. */
  async compare(checker: Comparison, outputs: Outputs): Promise<Compared> {
    const compared = await this.ask(checker, outputs);
    const isProgram = typeof checker === "function";
    this.compared++;
    this.hasAccepted ||= compared.verdict === "AC";
    if (outputs.isHint && !this.hasAccepted && startOf(outputs.output) === startOf(outputs.answer))
      this.hintRejection = compared.cause;
    // A checker may have no need of an answer.
    this.hasSeenText ||=
      startOf(outputs.answer) !== "" || (isProgram && startOf(outputs.output) !== "");
    this.hasRejected ||= !isProgram;
    if (!this.hasRejected && this.controlled++ < CONTROLLED_TESTS)
      await this.tryControls(checker, outputs);
    return compared;
  }

  private async ask(checker: Comparison, outputs: Outputs): Promise<Compared> {
    const { said, ...compared } = await checkOutput(checker, outputs);
    this.hasRejected ||= compared.verdict !== "AC";
    if (!this.hasRejected && this.messages.size < 2)
      this.messages.add(said?.replace(/[-\d.\s]/g, ""));
    return compared;
  }

  private async tryControls(checker: Comparison, outputs: Outputs): Promise<void> {
    for (const output of controlsFor(outputs)) {
      if (this.hasRejected) return;
      await this.ask(checker, { ...outputs, output }).catch((error: unknown) => {
        if (!(error instanceof ProblemError)) throw error;
        this.hasCrashed = true;
      });
    }
  }

  /** Throws unless there is ground for the verdicts, and to pass a program if this `isPass`. */
  check({ reference, checkerTitle = "the checker", doubtChecker }: Jury, isPass: boolean): void {
    if (this.hintRejection && !this.hasAccepted)
      throw new ProblemError(
        `${checkerTitle} rejects the right answer, and has accepted nothing: ${this.hintRejection}\nIt is at fault, unless the answer file is only a hint to it. Then the program, which prints just that, is wrong.`,
      );
    if (!isPass) return;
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
    if (!this.hasSeenText)
      refuse(
        "every answer was empty. Does the reference use files (freopen?), and not standard output?",
      );
    // A crash is a rejection, but not from a checker that prints its verdicts and exits with 0.
    if (this.hasRejected || (this.hasCrashed && this.messages.size < 2)) return;
    const why = `${checkerTitle} rejected nothing, not even an output that is surely wrong. A checker program tells its verdict by its exit code, and not by what it prints.`;
    (doubtChecker ?? refuse)(why);
  }
}

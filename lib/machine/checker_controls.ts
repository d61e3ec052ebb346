// A checker's "accepted" means something only if it would have rejected a wrong output.
import { tokensIn } from "../text/difference.ts";
import { contentOf, textIn } from "../text/source.ts";
import { checkOutput } from "./compare.ts";
import { ProblemError } from "./errors.ts";
import type { Checker, Compared, Outputs } from "./problem.ts";

/** Some inputs allow nearly any output, so wrong outputs are tried on each of this many first tests. */
const FIRST_TESTS = 8;
/** The right outputs of this many tests are kept, to serve as wrong outputs for other tests. */
const KEPT_OUTPUTS = 3;
const MOST_CHARACTERS = 1 << 24;

const NUMBER = /^[-+]?\d+(\.\d*)?$/;

/** Which of an output's tokens are numbers, and which are words. */
function formOf(text: string): string {
  return tokensIn(text)
    .map((token) => (NUMBER.test(token) ? "0" : "a"))
    .join("");
}

/** Outputs that have the form of a right one, so that a checker can read them, but other values. */
function alterationsOf(right: string): string[] {
  const altered = (number: (old: string) => string, word = (old: string): string => old): string =>
    right.replace(/\S+/g, (token) => (NUMBER.test(token) ? number : word)(token));
  const opposite = (word: string): string =>
    ({ YES: "NO", NO: "YES", Yes: "No", No: "Yes", yes: "no", no: "yes" })[word] ?? word;
  const otherLetters = (word: string): string =>
    (word.startsWith("a") ? "b" : "a").repeat(word.length);
  return [
    altered(() => "1", opposite),
    altered((old) => old.replace(/\d+/, (digits) => String(BigInt(digits) + 1n))),
    altered(() => "-987654321"),
    altered(String, otherLetters),
  ];
}

/**
 * Passes outputs to a checker. It also gives the checker wrong outputs, called controls, until one
 * is rejected.
 */
export class CheckerControls {
  private readonly checker: Checker;
  private readonly title: string;
  private readonly rightOutputs = new Set<string>();
  private tests = 0;
  private hasRejected = false;

  /** `title` is as in "the checker check.py". */
  constructor(checker: Checker, title: string) {
    this.checker = checker;
    this.title = title;
  }

  async compare(outputs: Outputs): Promise<Compared> {
    const compared = await checkOutput(this.checker, outputs);
    if (!this.hasRejected) await this.learnFrom(outputs, compared);
    return compared;
  }

  /** Throws if the checker has been asked about outputs, but has rejected no well-formed one. */
  check(): void {
    if (this.hasRejected || this.tests === 0) return;
    throw new ProblemError(
      `this is no pass: ${this.title} rejected nothing, not even wrong outputs that it was given as a test. A checker program must reject with its exit code: printing a score does not count, and nor does a crash.`,
    );
  }

  private async learnFrom(outputs: Outputs, { verdict }: Compared): Promise<void> {
    const tests = ++this.tests;
    const [answer, output] = [outputs.answer, outputs.output].map((content) =>
      textIn(content, MOST_CHARACTERS),
    );
    this.hasRejected ||= verdict === "WA" && formOf(output) === formOf(answer);
    // After the first few tests, a checker that rejects nothing must not slow down every run.
    if (tests > FIRST_TESTS && !Number.isInteger(Math.log2(tests))) return;
    const right = verdict === "AC" ? output : answer;
    const controls = new Set([...this.rightOutputs, ...alterationsOf(right)]);
    controls.delete(right);
    if (this.rightOutputs.size < KEPT_OUTPUTS) this.rightOutputs.add(right);
    for (const control of controls)
      if (!this.hasRejected && (await this.rejects({ ...outputs, output: contentOf(control) })))
        this.hasRejected = true;
  }

  /** A crash is no rejection, and a Presentation Error says only that the form is wrong. */
  private async rejects(outputs: Outputs): Promise<boolean> {
    try {
      return (await this.checker(outputs)).verdict === "WA";
    } catch (error) {
      if (error instanceof ProblemError) return false;
      throw error;
    }
  }
}

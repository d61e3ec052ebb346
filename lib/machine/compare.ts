import {
  type Difference,
  firstDifferentLine,
  firstDifferentPiece,
  type Mismatch,
  showBoth,
  tokensAndSpacesIn,
  tokensIn,
  withoutSpaces,
} from "../text/difference.ts";
import { markedEncoding } from "../text/encoding.ts";
import { type Content, sameBytes, textIn } from "../text/source.ts";
import { exhibit } from "../text/visible.ts";
import { ProblemError } from "./errors.ts";
import type { Compared, Comparison, Outputs, TextComparison, TokenOptions } from "./problem.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function lowered(token: string): string {
  return token.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The options that a comparison sets explicitly, with no defaults filled in. */
function statedOptions(comparison: TextComparison): TokenOptions {
  if (comparison === "exact") return { caseSensitive: true, spaceChangeSensitive: true };
  if (comparison === "tokens") return { caseSensitive: true };
  if (comparison === "loose") return { caseSensitive: false };
  if (!("tolerance" in comparison)) return comparison;
  return { absoluteTolerance: comparison.tolerance, relativeTolerance: comparison.tolerance };
}

export function optionsOf(comparison: TextComparison): TokenOptions {
  return { caseSensitive: true, ...statedOptions(comparison) };
}

/** For `--ignore-case`. A checker is left as it is, since it does its own comparing. */
export function ignoringCase(comparison: Comparison): Comparison {
  if (typeof comparison === "function") return comparison;
  return { ...statedOptions(comparison), caseSensitive: false };
}

/** An answer file may be in another letter case, unless the comparison states that it counts. */
export function forAnswerFile(comparison: Comparison): Comparison {
  if (typeof comparison !== "object") return comparison;
  return { caseSensitive: false, ...statedOptions(comparison) };
}

function sameToken(options: TokenOptions, expected: string, actual: string): boolean {
  if (expected === actual) return true;
  const { caseSensitive, absoluteTolerance, relativeTolerance } = options;
  const hasTolerance = absoluteTolerance !== undefined || relativeTolerance !== undefined;
  if (!hasTolerance || !NUMBER.test(expected) || !NUMBER.test(actual))
    return !caseSensitive && lowered(expected) === lowered(actual);
  const error = Math.abs(Number(expected) - Number(actual));
  const relative = (relativeTolerance ?? 0) * Math.abs(Number(expected));
  // The slack is for an error of exactly the tolerance, which binary fractions overshoot.
  return Number.isFinite(error) && error <= Math.max(absoluteTolerance ?? 0, relative) * (1 + 1e-9);
}

function splitterFor(options: TokenOptions): (line: string) => string[] {
  return options.spaceChangeSensitive ? tokensAndSpacesIn : tokensIn;
}

/** Whether one line of an output is right, for a report that marks those that are not. */
export function sameLine(comparison: TextComparison, expected: string, actual: string): boolean {
  const options = optionsOf(comparison);
  const [wanted, got] = [expected, actual].map(splitterFor(options));
  return (
    wanted.length === got.length && wanted.every((text, i) => sameToken(options, text, got[i]))
  );
}

function whitespaceCause({ expected: wanted, actual: got }: Mismatch): string {
  if (got?.includes("\r")) return "a carriage return that is not part of a CRLF";
  if (wanted === "\n")
    return got !== undefined && withoutSpaces(got) === ""
      ? "a space on a blank line"
      : "missing blank line";
  if (got === undefined) return "missing blank line";
  if (wanted === undefined || withoutSpaces(got) === "") return "extra blank line";
  if (`${got}\n` === wanted) return "missing final newline";
  if (got.trimEnd() === wanted.trimEnd())
    return got.length > wanted.length ? "trailing space" : "missing trailing space";
  if (got.trim() === wanted.trim()) return "leading space";
  if (withoutSpaces(got) !== withoutSpaces(wanted)) return "a line break is missing or misplaced";
  return "different spacing within a line";
}

export function differenceAt({ line, expected, actual }: Mismatch): Difference {
  return { line, ...showBoth(expected, actual) };
}

function byTokens(expected: Content, actual: Content, options: TokenOptions): Compared {
  let caseDiffers = false as boolean;
  const mismatch = firstDifferentPiece(expected, actual, splitterFor(options), (wanted, got) => {
    if (wanted === got) return true;
    caseDiffers ||= !NUMBER.test(wanted) && lowered(wanted) === lowered(got);
    return sameToken(options, wanted, got);
  });
  if (mismatch) return { verdict: "WA", difference: differenceAt(mismatch) };
  return caseDiffers ? { verdict: "AC", caseDiffers } : { verdict: "AC" };
}

function exactly(expected: Content, actual: Content): Compared {
  const line = firstDifferentLine(expected, actual);
  if (!line) return { verdict: "AC" };
  // A whitespace fault must not hide a wrong answer further on.
  const wrong = firstDifferentPiece(
    expected,
    actual,
    withoutSpaces,
    (wanted, got) => wanted === got,
  );
  if (wrong) return { verdict: "WA", difference: differenceAt(wrong) };
  return { verdict: "PE", cause: whitespaceCause(line), difference: differenceAt(line) };
}

export function compareText(
  expected: Content,
  actual: Content,
  comparison: TextComparison,
): Compared {
  if (sameBytes(expected, actual)) return { verdict: "AC" };
  const compared =
    comparison === "exact"
      ? exactly(expected, actual)
      : byTokens(expected, actual, optionsOf(comparison));
  const encoding = markedEncoding(actual()() ?? new Uint8Array(0));
  if (compared.verdict !== "AC" || !encoding) return compared;
  return {
    verdict: "PE",
    cause: encoding === "utf-8" ? "byte-order mark" : "UTF-16 with a byte-order mark",
  };
}

/** The same comparison, except that whitespace never counts. */
export function ignoringWhitespace(comparison: Comparison = "exact"): Comparison {
  if (comparison === "exact") return "tokens";
  if (typeof comparison !== "object") return comparison;
  return { ...statedOptions(comparison), spaceChangeSensitive: false };
}

/** Whether an output is right. A checker that fails is shown with what it was given. */
export async function checkOutput(comparison: Comparison, outputs: Outputs): Promise<Compared> {
  const { input, answer, output } = outputs;
  if (typeof comparison !== "function") return compareText(answer, output, comparison);
  try {
    return await comparison(outputs);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const parts = {
      "The input": input,
      "The right answer": answer,
      "The output that it was given": output,
    };
    const shown = Object.entries(parts).map(([title, content]) =>
      exhibit(title, textIn(content, 1 << 16)),
    );
    throw new ProblemError([error.message, ...shown].join("\n"));
  }
}

/** Whether a judge's answer file, as `output`, agrees with the answer. How it was saved does not count. */
export async function checkAnswerFile(comparison: Comparison, outputs: Outputs): Promise<Compared> {
  const compared = await checkOutput(forAnswerFile(ignoringWhitespace(comparison)), outputs);
  return compared.verdict === "PE" && typeof comparison !== "function"
    ? { verdict: "AC" }
    : compared;
}

import { type Difference, showBoth } from "../text/difference.ts";
import { markedEncoding } from "../text/encoding.ts";
import {
  firstDifferentLine,
  firstDifferentPiece,
  type Mismatch,
  substance,
  tokensIn,
} from "../text/mismatch.ts";
import type { Content } from "../text/source.ts";
import { sameBytes, textIn } from "../text/streamed_lines.ts";
import type { Comparison, Rule } from "./problem.ts";

export interface Compared {
  verdict: "AC" | "WA" | "PE";
  /** In words. */
  cause?: string;
  /** Its line is one of the expected output. */
  difference?: Difference;
  /** True if the output is accepted although its letter case differs. */
  caseDiffers?: boolean;
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function lowered(token: string): string {
  return token.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** Whether a token is right by a rule. */
export function sameToken(rule: Rule, expected: string, actual: string): boolean {
  if (expected === actual) return true;
  if (rule === "exact" || rule === "tokens") return false;
  if (rule === "loose" || !NUMBER.test(expected) || !NUMBER.test(actual))
    return lowered(expected) === lowered(actual);
  const error = Math.abs(Number(expected) - Number(actual));
  // The slack is for an error of exactly the tolerance, which binary fractions overshoot.
  return (
    Number.isFinite(error) &&
    error <= rule.tolerance * Math.max(1, Math.abs(Number(expected))) * (1 + 1e-9)
  );
}

function whitespaceCause({ expected: wanted, actual: got }: Mismatch): string {
  if (got?.includes("\r")) return "a carriage return that is not part of a CRLF";
  if (wanted === "\n")
    return got !== undefined && substance(got) === ""
      ? "a space on a blank line"
      : "missing blank line";
  if (got === undefined) return "missing blank line";
  if (wanted === undefined || substance(got) === "") return "extra blank line";
  if (`${got}\n` === wanted) return "missing final newline";
  if (got.trimEnd() === wanted.trimEnd())
    return got.length > wanted.length ? "trailing space" : "missing trailing space";
  if (got.trim() === wanted.trim()) return "leading space";
  if (substance(got) !== substance(wanted)) return "a line break is missing or misplaced";
  return "different spacing within a line";
}

export function differenceAt({ line, expected, actual }: Mismatch): Difference {
  return { line, ...showBoth(expected, actual) };
}

function byTokens(expected: Content, actual: Content, rule: Rule): Compared {
  let caseDiffers = false as boolean;
  const mismatch = firstDifferentPiece(expected, actual, tokensIn, (wanted, got) => {
    if (wanted === got) return true;
    caseDiffers ||= !NUMBER.test(wanted) && lowered(wanted) === lowered(got);
    return sameToken(rule, wanted, got);
  });
  if (mismatch) return { verdict: "WA", difference: differenceAt(mismatch) };
  return caseDiffers ? { verdict: "AC", caseDiffers } : { verdict: "AC" };
}

function exactly(expected: Content, actual: Content): Compared {
  const line = firstDifferentLine(expected, actual);
  if (!line) return { verdict: "AC" };
  // A whitespace fault must not hide a wrong answer further on.
  const wrong = firstDifferentPiece(expected, actual, substance, (wanted, got) => wanted === got);
  if (wrong) return { verdict: "WA", difference: differenceAt(wrong) };
  return { verdict: "PE", cause: whitespaceCause(line), difference: differenceAt(line) };
}

/** Compares an output with the right one. Only a problem's own function asks for the datasets. */
export function compareOutput(
  expected: Content,
  actual: Content,
  comparison: Comparison,
  datasets: () => readonly unknown[],
): Compared {
  if (typeof comparison === "function") {
    const result = comparison(textIn(actual), textIn(expected), datasets());
    return result === true ? { verdict: "AC" } : { verdict: "WA", cause: result };
  }
  if (sameBytes(expected, actual)) return { verdict: "AC" };
  const compared =
    comparison === "exact" ? exactly(expected, actual) : byTokens(expected, actual, comparison);
  const encoding = markedEncoding(actual()() ?? new Uint8Array(0));
  if (compared.verdict !== "AC" || !encoding) return compared;
  return {
    verdict: "PE",
    cause: encoding === "utf-8" ? "byte-order mark" : "UTF-16 with a byte-order mark",
  };
}

/** The problem's comparison, but never one that minds whitespace. */
export function byTokensAtMost(comparison: Comparison = "exact"): Comparison {
  return comparison === "exact" ? "tokens" : comparison;
}

/** Whether a judge's answer file agrees with the right output. How it was saved does not count. */
export function compareAnswerFile(
  right: Content,
  file: Content,
  comparison: Comparison | undefined,
  datasets: () => readonly unknown[],
): Compared {
  const compared = compareOutput(right, file, byTokensAtMost(comparison), datasets);
  return compared.verdict === "PE" ? { verdict: "AC" } : compared;
}

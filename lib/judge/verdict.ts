import { sum } from "../machine/lists.ts";
import type { Execution, Limits } from "../programs/program.ts";
import { type Difference, firstDifference, showBoth } from "../text/difference.ts";
import { decode, markedEncoding } from "../text/encoding.ts";
import { commonPrefix, splitLines } from "../text/lines.ts";

export type Verdict = "AC" | "WA" | "PE" | "TLE" | "RTE" | "OLE";

export const VERDICT_NAMES: Record<Verdict, string> = {
  AC: "Accepted",
  WA: "Wrong Answer",
  PE: "Presentation Error",
  TLE: "Time Limit Exceeded",
  RTE: "Runtime Error",
  OLE: "Output Limit Exceeded",
};

export interface Judgement {
  verdict: Verdict;
  /** In words. Two runs fail in the same way if their verdicts and causes are the same. */
  cause?: string;
  /** Its line is one of the expected output. */
  difference?: Difference & { dataset: number };
}

export interface Rules {
  seconds: number;
  /** Accept any whitespace between tokens. */
  tokens: boolean;
}

/** Output beyond twice the answer's size and this much more is OLE. */
const SPARE_MIB = 4;

export function limitsFor(answers: readonly string[], seconds: number): Limits {
  return { seconds, outputBytes: 2 * sum(answers, (answer) => answer.length) + (SPARE_MIB << 20) };
}

/** What a program printed, with CRLF as LF. */
export function textOf(stdout: Uint8Array): string {
  const encoding = markedEncoding(stdout);
  return (encoding ? decode(stdout) : Buffer.from(stdout).toString()).replaceAll("\r\n", "\n");
}

/** Without any whitespace: equal for two outputs that give the same answer. */
export function substance(text: string): string {
  return text.replace(/\s+/g, "");
}

function tokensOf(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

/** The index of the line that holds character `index` of the lines' substance. */
function lineHolding(lines: string[], index: number): number {
  let seen = 0;
  const line = lines.findIndex((text) => (seen += substance(text).length) > index);
  return line < 0 ? lines.length : line;
}

/** The first line whose words differ, so that a whitespace fault does not hide it. */
function firstWrongLine(expected: string, actual: string): Difference {
  const [wanted, got] = [expected, actual].map((text) => splitLines(text));
  const [wantedWords, gotWords] = [wanted, got].map((lines) => lines.map(substance));
  const [wantedFull, gotFull] = [wantedWords, gotWords].map((lines) =>
    lines.filter((line) => line !== ""),
  );
  const same = commonPrefix(wantedFull, gotFull);
  const offset = sum(wantedFull.slice(0, same), (line) => line.length);
  const index = lineHolding(wanted, offset);
  return { line: index + 1, ...showBoth(wanted.at(index), got.at(lineHolding(got, offset))) };
}

function whitespaceCause(wanted: string | undefined, got: string | undefined): string {
  if (wanted === "\n") return "missing blank line";
  if (got?.includes("\r")) return "a carriage return that is not part of a CRLF";
  if (got === undefined || wanted === undefined || got.trim() === "") return "extra blank line";
  if (`${got}\n` === wanted) return "missing final newline";
  if (got.trimEnd() === wanted.trimEnd()) return "trailing space";
  if (got.trim() === wanted.trim()) return "leading space";
  if (substance(got) !== substance(wanted)) return "a line break is missing or misplaced";
  return "different spacing within a line";
}

/** Compares a program's output with the answers to the datasets of its input. */
export function compareOutput(
  answers: readonly string[],
  stdout: Uint8Array,
  tokens: boolean,
): Judgement {
  const expected = answers.join("");
  const actual = textOf(stdout);
  const encoding = markedEncoding(stdout);
  const isRight = expected === actual || (tokens && tokensOf(expected) === tokensOf(actual));
  if (isRight && !encoding) return { verdict: "AC" };
  if (isRight)
    return {
      verdict: "PE",
      cause: encoding === "utf-8" ? "byte-order mark" : "UTF-16 with a byte-order mark",
    };

  const located = (difference: Difference): Judgement["difference"] => {
    let lines = 0;
    const index = answers.findIndex(
      (answer) => (lines += splitLines(answer).length) >= difference.line,
    );
    return { ...difference, dataset: index < 0 ? answers.length : index + 1 };
  };
  if (substance(expected) !== substance(actual)) {
    return { verdict: "WA", difference: located(firstWrongLine(expected, actual)) };
  }
  const difference = firstDifference(expected, actual);
  if (tokens) return { verdict: "WA", difference: located(difference) };
  const [wanted, got] = [expected, actual].map((text) => splitLines(text).at(difference.line - 1));
  return { verdict: "PE", cause: whitespaceCause(wanted, got), difference: located(difference) };
}

/** How a run ended comes first: a wrong line and then a hang is TLE. */
export function judgeRun(
  answers: readonly string[],
  { stopped, crash, stdout }: Execution,
  tokens: boolean,
): Judgement {
  if (stopped === "time") return { verdict: "TLE" };
  if (stopped === "output")
    return { verdict: "OLE", cause: `over ${SPARE_MIB} MiB more than twice the answer` };
  return crash ? { verdict: "RTE", cause: crash } : compareOutput(answers, stdout, tokens);
}

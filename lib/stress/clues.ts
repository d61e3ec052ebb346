// Guesses at the cause of a failure that apply to any problem. A guess is made only with evidence
// for it.
import { failsAlike, type TestResult } from "../judge/verdict.ts";
import { fits } from "../machine/input_builder.ts";
import { times } from "../machine/collections.ts";
import { findShape } from "../machine/recipe.ts";
import { tokensIn, withoutSpaces } from "../text/difference.ts";
import { commonPrefix, splitLines } from "../text/lines.ts";
import { escaped } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import { FILE_ADVICE } from "./file_hints.ts";
import { randomFor } from "./random_tests.ts";
import type { Searchable } from "./searchable.ts";
import type { StressResult, Submission } from "./submission.ts";
import { testOf } from "./test.ts";

type Outputs = Pick<TestResult, "expected" | "actual">;

function wordsOf(text: string): string[] {
  return splitLines(text).map((line) => tokensIn(line).join(" "));
}

/** The indexes of the output's extra lines, if the output is the right answer without them. */
export function extraLines({ expected, actual }: Outputs): number[] | undefined {
  const wanted = wordsOf(expected).filter((line) => line !== "");
  let found = 0;
  const extra = wordsOf(actual).flatMap((line, index) => {
    if (line !== "" && line !== wanted[found]) return index;
    if (line !== "") found++;
    return [];
  });
  return wanted.length > 0 && found === wanted.length && extra.length > 0 ? extra : undefined;
}

/** `others` are more runs of the same program, right or wrong. */
export function outputClues(failure: TestResult, others: readonly TestResult[]): string[] {
  const { verdict, expected, actual, execution } = failure;
  // If an exception ended a thread, its trace says more than any guess.
  if (verdict !== "WA" || execution.crashReport?.isSanitizer === false) return [];
  const finished = others.filter(
    (other) => other.answeredBy && ["AC", "WA", "PE"].includes(other.verdict),
  );
  const isSilent = [failure, ...finished].every((other) => withoutSpaces(other.expected) === "");
  if (isSilent && failure.answeredBy === "reference")
    return [
      `The reference printed nothing for any input that was tried, so it may be at fault. ${FILE_ADVICE}`,
    ];
  const isAlways = finished.every((other) => other.actual === actual);
  if (withoutSpaces(actual) === "") {
    if (execution.files.length > 1)
      return [
        `It printed nothing and wrote ${escaped(execution.files.join(", "))}. A file is taken as its output only if it writes no other, so turn off any debug file.`,
      ];
    if (!isAlways) return ["It printed nothing for this input, though it does for others."];
    return [`It printed nothing. ${FILE_ADVICE}`];
  }
  if (isAlways && new Set([failure, ...finished].map((other) => other.expected)).size >= 3)
    return [`It printed the same for every input that was tried. ${FILE_ADVICE}`];
  const extra = extraLines(failure);
  // An extra line that looks like the right ones, from a program that passes other inputs, is
  // probably a wrong answer and not debug output.
  const formOf = (line: string): string => line.replace(/\d+/g, "0");
  const [forms, lines] = [new Set(wordsOf(expected).map(formOf)), wordsOf(actual)];
  const isForeign = extra?.some((index) => !forms.has(formOf(lines[index])));
  if (extra && (isForeign === true || finished.every((other) => other.verdict === "WA")))
    return [
      `The right answer is there, with ${counted(extra.length, "extra line")} around it. Is that debug output, or a prompt?`,
    ];
  if (
    withoutSpaces(actual).toLowerCase() === withoutSpaces(expected).toLowerCase() &&
    withoutSpaces(actual) !== withoutSpaces(expected)
  )
    return ["Only the letter case differs. If your judge ignores that, add --ignore-case."];
  return [];
}

/** Runs a few other inputs, to see if a program that has always printed the same prints anything else. */
export async function tryOtherInputs(
  submission: Submission,
  failure: StressResult,
  seed: number,
): Promise<void> {
  const { problem, batchSize, failures, passes } = submission;
  if (!problem) return;
  const shapes = problem.shapes.slice(0, 2);
  const random = randomFor(seed, -1);
  const isAlwaysSame = (): boolean =>
    [...failures, ...passes].every(({ actual }) => actual === failure.actual);
  for (
    let runs = 0;
    failure.verdict === "WA" && shapes.length > 0 && runs < 6 && isAlwaysSame();
    runs++
  ) {
    const datasets = times(batchSize.min, () => shapes[runs % shapes.length].make(random));
    if (fits(problem, datasets)) await submission.runAnswered(testOf(problem, datasets));
  }
}

const BITS = [16n, 32n, 64n];

function integersIn(text: string): bigint[] {
  return tokensIn(text.slice(0, 1e5)).flatMap((token) =>
    /^-?\d{1,40}$/.test(token) ? BigInt(token) : [],
  );
}

function overflow({ test, expected, actual }: StressResult, isShrunk: boolean): string | undefined {
  const [given, wanted, got] = [test.input.toString(), expected, actual].map(integersIn);
  const at = commonPrefix(wanted, got);
  const gap = at < wanted.length && at < got.length ? wanted[at] - got[at] : 1n;
  const isEdge = (value: bigint, bits: bigint): boolean =>
    [bits - 1n, bits].some((power) =>
      [-1n, 0n, 1n].includes((value < 0n ? -value : value) - 2n ** power),
    );
  for (const bits of BITS.toReversed()) {
    const edge = given.find((value) => isEdge(value, bits));
    if (isShrunk && edge !== undefined)
      return `The input shrank to ${edge}, the edge of ${bits} bits. Look for an overflow.`;
    if (gap % 2n ** bits === 0n)
      return `The output is off by a multiple of 2^${bits}. Look for a ${bits}-bit overflow.`;
  }
  return undefined;
}

/** A round number that an array might have been given as its size, at or a little below this one. */
function roundBelow(size: number): number | undefined {
  const power = 10 ** Math.floor(Math.log10(size));
  const rounds = [Math.floor(size / power) * power, 2 ** Math.floor(Math.log2(size))];
  return rounds.find(
    (round) => round >= 16 && size - round <= (round < 100 ? 1 : round < 1000 ? 6 : 11),
  );
}

/** True if fresh inputs of this size fail as well, while those that are one smaller pass. */
async function isThreshold(
  submission: Submission,
  problem: Searchable,
  failure: StressResult,
  size: number,
  seed: number,
): Promise<boolean> {
  const { batchSize } = submission;
  if (size > (problem.size?.contest.max ?? 0)) return false;
  const random = randomFor(seed, -3);
  for (const tried of [size, size - 1, size, size - 1]) {
    const datasets = times(batchSize.min, () => findShape(problem, "max").make(random, tried));
    const result =
      fits(problem, datasets) && (await submission.runLike(failure, testOf(problem, datasets)));
    if (!result || !(tried === size ? failsAlike(result, failure) : result.verdict === "AC"))
      return false;
  }
  return true;
}

async function pastRoundSize(
  submission: Submission,
  failure: StressResult,
  seed: number,
): Promise<string | undefined> {
  const { problem } = submission;
  if (!problem) return undefined;
  const { datasets, input } = failure.test;
  const text = input.toString();
  const longest = tokensIn(text).reduce((most, token) => Math.max(most, token.length), 0);
  // A number is a size only if the input is long enough to hold that many of something.
  const counts = integersIn(text)
    .slice(0, 4)
    .map(Number)
    .filter((count) => count <= text.length);
  // A tuned problem's weight starts with the dataset's size. A format's weight is only a count of
  // tokens.
  const { shapes, weight } = problem;
  const ownSize = shapes.some(({ isDerived }) => isDerived) ? 0 : weight(datasets[0])[0];
  for (const size of new Set([datasets.length, ...counts, longest, ownSize])) {
    const round = size > 0 ? roundBelow(size) : undefined;
    if (
      round &&
      (size === datasets.length || (await isThreshold(submission, problem, failure, size, seed)))
    )
      return `It fails from a size of ${grouped(size)}, ${size === round ? "a round number" : `just past ${grouped(round)}`}. Is an array too small, or a limit handled wrongly?`;
  }
  return undefined;
}

/** The clues in the input itself. Its size is a clue only if it has been shrunk as far as it goes. */
export async function inputClues(
  submission: Submission,
  failure: StressResult,
  seed: number,
  isShrunk: boolean,
): Promise<string[]> {
  const { verdict } = failure;
  const { length } = failure.test.datasets;
  if (verdict === "PE") return [];
  if (isShrunk && length > submission.batchSize.min && length <= 3)
    return [
      `It takes ${length} datasets, and none can be left out. Is state left over from an earlier one, or some of it left unread?`,
    ];
  const mayBeSize = isShrunk && (verdict === "WA" || verdict === "RTE");
  const clue =
    overflow(failure, isShrunk) ??
    (mayBeSize ? await pastRoundSize(submission, failure, seed) : undefined);
  return clue ? [clue] : [];
}

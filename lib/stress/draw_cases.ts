// `new-case --draw`: draws many inputs, and keeps a few that differ as much as possible.
import { pMapIterable } from "p-map";
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { WHOLE_OUTPUT_BYTES } from "../cases/snapshot_entry.ts";
import { referenceOf } from "../judge/reference.ts";
import { maxBy, sum } from "../machine/collections.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { digestOf } from "../system/digest.ts";
import { tokensIn } from "../text/difference.ts";
import { splitLines } from "../text/lines.ts";
import { textIn } from "../text/source.ts";
import { counted } from "../text/words.ts";
import { batchSizeOf } from "./batch.ts";
import { boundsOf } from "./coverage.ts";
import { describeRareLine, linesByKind, rareKinds, traitsOf } from "./describe_case.ts";
import { RandomTests, unlessDropped } from "./random_tests.ts";
import { explainReferenceFault } from "./reference_fault.ts";
import { usualJobs } from "./search.ts";
import { type Searchable, searchable } from "./searchable.ts";
import { SlowReference } from "./slow_reference.ts";
import type { StressTest } from "./test.ts";

export interface DrawnCase {
  test: StressTest;
  why: string;
}

interface Candidate {
  test: StressTest;
  /** The bounds that it reaches, and the structures that it has, in words. */
  bounds: Set<string>;
  structures: Set<string>;
  /**
   * The forms of its answer's lines, such as "two numbers of three digits". Cases should vary in
   * these.
   */
  answers: Set<string>;
  /** A line of each kind in its answer, to tell whether that is a rare one. */
  lines: Map<string, string>;
  answerBytes: number;
}

interface Draws {
  candidates: Candidate[];
  /** Every bound that applied to some drawn input, reached or not. */
  bounds: Set<string>;
  /** How many inputs the reference was too slow to answer. */
  unanswered: number;
  /** How many draws took too long. */
  dropped: number;
}

export interface DrawnCorpus extends Pick<Draws, "unanswered" | "dropped"> {
  cases: DrawnCase[];
  /** The bounds that none of them reaches. */
  notReached: string[];
}

/**
 * How many inputs are drawn: `each` for each case that is wanted, but at `least` so many, and
 * `large` more for each large case.
 */
const DRAWS = { each: 5, least: 200, large: 3 };
/**
 * A case is large if its input has more than `bytes`, or its answer is too long for a snapshot to hold
 * whole. One case in `oneIn` may be large. After the first, their inputs must stay under `together`.
 */
const LARGE = { bytes: 1 << 15, oneIn: 10, together: 16e6 };
/** A small case holds at most this many datasets, so that a person can still read it. */
const MOST_DATASETS = 30;

/** The form of a token: -99 for -47, a short word as it is, and only a rough length for a long one. */
function formOfToken(token: string): string {
  if (/^-?\d$/.test(token)) return token;
  const form = token.replace(/\d/g, "9");
  return form.length <= 12 ? form : `${Math.ceil(Math.log2(form.length))} long`;
}

function formsOfAnswer(answer: string): Set<string> {
  const lines = splitLines(answer);
  const kinds = lines.slice(0, 1000).map((line) => {
    const tokens = tokensIn(line);
    return [Math.ceil(Math.log2(tokens.length)), ...tokens.slice(0, 2).map(formOfToken)].join(" ");
  });
  return new Set([...kinds, `${Math.ceil(Math.log2(lines.length))} lines`]);
}

function hasLargeInput({ test }: { test: StressTest }): boolean {
  return test.input.length > LARGE.bytes;
}

function isLarge(candidate: Candidate): boolean {
  return hasLargeInput(candidate) || candidate.answerBytes > WHOLE_OUTPUT_BYTES;
}

function* drawTests(
  problem: Searchable,
  wanted: number,
  seed: number,
): Generator<StressTest | undefined, void> {
  const { min, max } = batchSizeOf(problem);
  const random = new RandomTests(
    problem,
    { min, max: Math.max(min, Math.min(max, MOST_DATASETS)) },
    { seed, extreme: false },
  );
  const count = Math.max(DRAWS.least, DRAWS.each * wanted);
  for (let index = 0; index < count; index++) yield unlessDropped(() => random.smallTest(index));
  // Where the bounds are small, the inputs that reach them are not large, and more are drawn.
  let large = DRAWS.large * Math.max(3, Math.ceil(wanted / LARGE.oneIn));
  let bytes = DRAWS.large * LARGE.together;
  for (let index = 0; random.large.length > 0 && index < count / 4; index++) {
    if (large <= 0 || bytes <= 0) return;
    const test = unlessDropped(() => random.largeTest(index), true);
    if (!test || hasLargeInput({ test })) large--;
    bytes -= test?.input.length ?? 0;
    yield test;
  }
}

async function drawCandidates(
  problem: Searchable,
  tests: Iterable<StressTest | undefined>,
  taken: Set<string>,
  onProgress: (text: string) => void,
): Promise<Draws> {
  const reference = new SlowReference({ reference: referenceOf(problem), seconds: 0 });
  const draws: Draws = { candidates: [], bounds: new Set(), unanswered: 0, dropped: 0 };
  const { candidates } = draws;
  async function examine(test: StressTest | undefined): Promise<Candidate | undefined> {
    if (!test) {
      draws.dropped++;
      return undefined;
    }
    const hash = digestOf(test.input);
    if (taken.has(hash) || test.input.length >= CASE_LIMIT_MB * 1e6) return undefined;
    taken.add(hash);
    const bounds = [...boundsOf(problem, test.datasets)];
    for (const [bound] of bounds) draws.bounds.add(bound);
    const answer = await reference.answer(test);
    if (!answer) {
      draws.unanswered++;
      return undefined;
    }
    const answerBytes = answer.size;
    const start = textIn(answer.content, WHOLE_OUTPUT_BYTES);
    // The last line of a long answer's start may have been cut.
    const text =
      answerBytes > WHOLE_OUTPUT_BYTES ? start.slice(0, start.lastIndexOf("\n") + 1) : start;
    answer.close();
    return {
      test,
      bounds: new Set(bounds.flatMap(([bound, isReached]) => (isReached ? bound : []))),
      structures: new Set(test.datasets.flatMap((dataset) => problem.structures?.(dataset) ?? [])),
      answers: formsOfAnswer(start),
      lines: linesByKind(text),
      answerBytes,
    };
  }
  // The reference answers some inputs while the next are drawn. They are still taken in order.
  for await (const candidate of pMapIterable(tests, examine, { concurrency: usualJobs() })) {
    if (candidate) candidates.push(candidate);
    onProgress(`drawing: ${counted(candidates.length, "input")} to choose from`);
  }
  return draws;
}

/**
 * Greedy set cover: each choice is the candidate that adds the most new bounds, structures and forms
 * of answer to those of the cases chosen before it.
 * `existing` holds the inputs that are cases already.
 */
export async function drawCases(
  given: Problem,
  wanted: number,
  seed: number,
  existing: Uint8Array[],
  onProgress: (text: string) => void,
): Promise<DrawnCorpus> {
  if (given.hasNoReference)
    throw new UsageError(
      `a case needs its answer, and ${given.name} has neither solution nor answer`,
    );
  const problem = searchable(given);
  const taken = new Set(existing.map(digestOf));
  const draws = await drawCandidates(
    problem,
    drawTests(problem, wanted, seed),
    taken,
    onProgress,
  ).catch((error: unknown) => explainReferenceFault(error, { problem }));
  let { candidates } = draws;
  const rare = rareKinds(candidates.map(({ lines }) => lines));

  const covered = new Map<string, number>();
  const novelty = (features: Iterable<string>): number =>
    sum([...features], (feature) => 1 / (1 + (covered.get(feature) ?? 0)) ** 2);
  const sizeOf = ({ test }: Candidate): string =>
    `${test.origin ?? ""} ${Math.ceil(Math.log2(test.input.length))}`;
  const isAtBounds = ({ test }: Candidate): boolean =>
    problem.shapes.some(({ name, isLarge }) => isLarge && name === test.origin);
  // The square roots keep a candidate with many datasets or a long answer from always winning.
  const score = (each: Candidate): number =>
    [...each.bounds].filter((bound) => !covered.has(bound)).length * 3 +
    Math.sqrt(novelty([...each.bounds, ...each.structures])) +
    Math.sqrt(novelty(each.answers)) +
    Math.sqrt(novelty([sizeOf(each)]));

  // A limit on a total needs two large cases: one with many datasets, and one with a single huge
  // dataset.
  const mostLarge = Math.max(wanted / LARGE.oneIn, problem.hasTotals?.() && wanted > 3 ? 2 : 1);
  const chosen: DrawnCase[] = [];
  const large: number[] = [];
  while (chosen.length < wanted && candidates.length > 0) {
    // The large ones are chosen first, since only they can catch a slow program.
    const hasRoom = ({ test }: Candidate): boolean =>
      large.length === 0 || sum(large, Number) + test.input.length < LARGE.together;
    candidates = candidates.filter(
      (each) => !isLarge(each) || (large.length < mostLarge && hasRoom(each)),
    );
    const pool =
      [hasLargeInput, isLarge]
        .map((is) => candidates.filter(is))
        .find(({ length }) => length > 0) ?? candidates;
    const best = maxBy(pool, (each) => score(each) * (isLarge(each) && isAtBounds(each) ? 2 : 1));
    if (!best) break;

    const words = traitsOf(problem, best.test.datasets);
    const traits = [...best.bounds, ...best.structures]
      .sort((a, b) => novelty([b]) - novelty([a]))
      .slice(0, 3)
      // A bound on the number of datasets is about the whole input, so it needs no dataset's
      // number.
      .map((trait) => words.get(trait) ?? trait);
    const rareLine = [...best.lines].find(([kind]) => rare.has(kind))?.[1];
    if (rareLine !== undefined) traits.push(describeRareLine(rareLine));
    chosen.push({
      test: best.test,
      why: [`Drawn as ${best.test.origin ?? ""}`, ...traits].join("; "),
    });
    for (const feature of [...best.bounds, ...best.structures, ...best.answers, sizeOf(best)])
      covered.set(feature, (covered.get(feature) ?? 0) + 1);
    if (isLarge(best)) large.push(best.test.input.length);
    candidates = candidates.filter((each) => each !== best);
  }
  const notReached = [...draws.bounds].filter((bound) => !covered.has(bound));
  return { cases: chosen, notReached, unanswered: draws.unanswered, dropped: draws.dropped };
}

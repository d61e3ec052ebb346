// Chooses varied cases from many drawn inputs, with no wrong program to go by.
import { pMapIterable } from "p-map";
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { referenceOf } from "../judge/reference.ts";
import { groupedBy, maxBy, sum } from "../machine/collections.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { digestOf } from "../system/digest.ts";
import { tokensIn } from "../text/difference.ts";
import { splitLines } from "../text/lines.ts";
import { textIn } from "../text/source.ts";
import { counted } from "../text/words.ts";
import { batchSizeOf } from "./batch.ts";
import { boundsOf } from "./coverage.ts";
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
  /** The kinds of line in its answer. */
  answers: Set<string>;
}

interface Draws {
  candidates: Candidate[];
  /** Every bound that was in view. */
  bounds: Set<string>;
  /** How many inputs the reference did not get through. */
  unanswered: number;
  /** How many draws took too long. */
  dropped: number;
}

export interface DrawnCorpus extends Pick<Draws, "unanswered" | "dropped"> {
  cases: DrawnCase[];
  /** The bounds that none of them reaches. */
  notReached: string[];
}

/** How many inputs are drawn for each that is wanted, and the fewest that are worth choosing from. */
const DRAWS = { each: 5, least: 200, large: 3 };
/** An input of more bytes is large. One case in so many may be, and past the first only to this size in all. */
const LARGE = { bytes: 1 << 15, oneIn: 10, together: 16e6 };
/** A case that holds many datasets is still one that a person can read. */
const MOST_DATASETS = 30;

/** A number's sign and length, and a word as it is, unless it is long enough to be data. */
function kindOfToken(token: string): string {
  if (/^-?\d$/.test(token)) return token;
  const form = token.replace(/\d/g, "9");
  return form.length <= 12 ? form : `${Math.ceil(Math.log2(form.length))} long`;
}

function kindsOfAnswer(answer: string): Set<string> {
  const lines = splitLines(answer);
  const kinds = lines.slice(0, 1000).map((line) => {
    const tokens = tokensIn(line);
    return [Math.ceil(Math.log2(tokens.length)), ...tokens.slice(0, 2).map(kindOfToken)].join(" ");
  });
  return new Set([...kinds, `${Math.ceil(Math.log2(lines.length))} lines`]);
}

function isLarge({ test }: { test: StressTest }): boolean {
  return test.input.length > LARGE.bytes;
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
    if (!test || isLarge({ test })) large--;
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
    const answers = kindsOfAnswer(textIn(answer.content, 1 << 16));
    answer.close();
    return {
      test,
      bounds: new Set(bounds.flatMap(([bound, isReached]) => (isReached ? bound : []))),
      structures: new Set(test.datasets.flatMap((dataset) => problem.structures?.(dataset) ?? [])),
      answers,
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
 * Greedy set cover: each choice is the candidate with the most that those before it have little of.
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
  // A number of another length is a variation, but no other kind of answer to speak of.
  const roughly = (kind: string): string => kind.replace(/9+/g, "9");
  const frequencies = groupedBy(
    candidates.flatMap(({ answers }) => [...new Set([...answers].map(roughly))]),
    (kind) => kind,
  );
  const isRare = (kind: string): boolean =>
    (frequencies.get(roughly(kind))?.length ?? 0) * 20 < candidates.length;

  const covered = new Map<string, number>();
  const novelty = (features: Iterable<string>): number =>
    sum([...features], (feature) => 1 / (1 + (covered.get(feature) ?? 0)) ** 2);
  const sizeOf = ({ test }: Candidate): string =>
    `${test.origin ?? ""} ${Math.ceil(Math.log2(test.input.length))}`;
  const isAtBounds = ({ test }: Candidate): boolean =>
    problem.shapes.some(({ name, isLarge }) => isLarge && name === test.origin);
  // The roots keep a candidate with many datasets or a long answer from always winning.
  const score = (each: Candidate): number =>
    [...each.bounds].filter((bound) => !covered.has(bound)).length * 3 +
    Math.sqrt(novelty([...each.bounds, ...each.structures])) +
    Math.sqrt(novelty(each.answers)) +
    Math.sqrt(novelty([sizeOf(each)]));

  // With a total there are two ends to reach: many datasets, and one that takes it all.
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
    const pool = candidates.some(isLarge) ? candidates.filter(isLarge) : candidates;
    const best = maxBy(pool, (each) => score(each) * (isLarge(each) && isAtBounds(each) ? 2 : 1));
    if (!best) break;

    const traits = [...best.bounds, ...best.structures]
      .sort((a, b) => novelty([b]) - novelty([a]))
      .slice(0, 3);
    if ([...best.answers].some((kind) => !covered.has(kind) && isRare(kind)))
      traits.push("a rare kind of answer");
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

import { Interrupted } from "../system/interrupt.ts";
import { grouped } from "../text/words.ts";
import { realTimeout } from "./confirm.ts";
import { diagnose, type Diagnosis } from "./diagnose.ts";
import { inputClues, outputClues, probe } from "./hints.ts";
import { explainedFault } from "./reference_fault.ts";
import { type Attempt, type Coverage, type Known, type Plan, Search } from "./search.ts";
import { Shrinker } from "./shrink.ts";
import { type Contestant, ReferenceFault, type Trial } from "./submission.ts";

/** What a hunt found. With no failure, the program passed all that was tried. */
export interface Findings {
  failure?: Trial;
  /** The known input that it was found in, unless it was drawn. */
  source?: Known;
  /** Why the work stopped early, if it did: the failure may then not be the smallest. */
  cutShort?: "time" | "interrupt";
  /** Two runs on one input with different results. */
  unstable?: [Trial, Trial];
  /** A whitespace fault that the program has besides. */
  alsoPresentation?: string;
  diagnosis?: Diagnosis;
  /** What else the evidence says of the cause. */
  clues: string[];
  shrinkingRuns: number;
  coverage: Coverage;
}

/** Shrinking gets twice as long as the search, but no less than this. */
const LEAST_SHRINK_SECONDS = 20;
/** How often the smallest failure is run again, to see if the program wavers. */
const REPEATS = 3;

function wavers(first: Trial, again: Trial): boolean {
  // A program that was stopped may well have got further or less far.
  if (first.execution.stopped || again.execution.stopped) return false;
  return again.actual !== first.actual || again.verdict !== first.verdict;
}

/** Runs a failure again, with nothing else running. Gives nothing if the fault may have been ours. */
async function confirmed(
  contestant: Contestant,
  search: Search,
  findings: Findings,
  { trial, known, index }: Attempt,
): Promise<Trial | undefined> {
  const { room } = contestant;
  known?.check?.(trial);
  if (trial.verdict === "TLE") {
    const again = known
      ? await contestant.try(trial.datasets)
      : await realTimeout(contestant, trial.datasets);
    if (again && again.verdict !== "AC") return again;
    if (!known && trial.datasets.length > room.min) {
      room.max = Math.max(room.min, trial.datasets.length >> 3);
      search.next = index;
    }
    return undefined;
  }
  const again = await contestant.try(trial.datasets);
  if (!wavers(trial, again)) return trial;
  if (search.jobs === 1) {
    findings.unstable = [trial, again];
    return trial;
  }
  // Two copies of a program may get in each other's way, as through a file of their own.
  contestant.failures.length = 0;
  [search.jobs, search.next] = [1, index];
  return undefined;
}

async function shrink(
  contestant: Contestant,
  plan: Plan,
  findings: Findings,
  failure: Trial,
): Promise<void> {
  const deadline = performance.now() + Math.max(LEAST_SHRINK_SECONDS, 2 * plan.seconds) * 1000;
  const before = contestant.runs;
  const shrinker = new Shrinker(contestant, failure, deadline, ({ input }) =>
    plan.onProgress(
      `shrinking: ${grouped(input.length)} bytes after ${contestant.runs} runs (Ctrl-C stops here)`,
    ),
  );
  try {
    findings.cutShort = (await shrinker.run()) ? undefined : "time";
  } finally {
    findings.failure = shrinker.best;
    findings.shrinkingRuns = contestant.runs - before;
  }
}

/** Looks until something worse than whitespace fails, or the time is up. */
async function findAndShrink(
  contestant: Contestant,
  search: Search,
  plan: Plan,
  findings: Findings,
): Promise<void> {
  const isNews = ({ verdict }: Trial): boolean =>
    verdict !== "AC" && !(verdict === "PE" && findings.failure);
  for (let attempt; (attempt = await search.find(isNews));) {
    const failure = await confirmed(contestant, search, findings, attempt);
    if (!failure) continue;
    findings.alsoPresentation = findings.failure?.cause;
    [findings.failure, findings.source] = [failure, attempt.known];
    // A whitespace fault too is shrunk at once, so that Ctrl-C has something small to report.
    await shrink(contestant, plan, findings, failure);
    if (failure.verdict !== "PE") return;
  }
}

async function explain(
  contestant: Contestant,
  seed: number,
  findings: Findings,
  failure: Trial,
): Promise<void> {
  for (let runs = 0; runs < REPEATS && !findings.unstable && !failure.execution.stopped; runs++) {
    const again = await contestant.try(failure.datasets);
    if (wavers(failure, again)) findings.unstable = [failure, again];
  }
  if (findings.unstable) return;
  await probe(contestant, failure, seed);
  const plain = outputClues(failure, [...contestant.failures, ...contestant.passes]);
  const diagnosis = await diagnose(contestant, failure, seed);
  const circumstantial = findings.cutShort ? [] : inputClues(contestant, failure);
  // A mistake that fits only some failures is never offered beside a better explanation.
  const isBest = diagnosis?.fitsAll || plain.length + circumstantial.length === 0;
  if (isBest) findings.diagnosis = diagnosis;
  findings.clues = findings.diagnosis ? [] : plain.length > 0 ? plain : circumstantial;
}

/** Finds a failure, shrinks it and looks for its cause. After Ctrl-C, returns what it has. */
export async function hunt(contestant: Contestant, plan: Plan): Promise<Findings> {
  const search = new Search(contestant, plan);
  const findings: Findings = { clues: [], shrinkingRuns: 0, coverage: search.coverage };
  try {
    await findAndShrink(contestant, search, plan, findings);
    if (findings.failure) await explain(contestant, plan.seed, findings, findings.failure);
  } catch (error) {
    if (error instanceof Interrupted) findings.cutShort = "interrupt";
    else if (!(error instanceof ReferenceFault)) throw error;
    // Once there is a failure to report, it matters more.
    else if (!findings.failure) throw await explainedFault(contestant.problem, error);
  }
  return findings;
}

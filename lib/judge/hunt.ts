import { Interrupted } from "../programs/program.ts";
import { grouped } from "../text/words.ts";
import { diagnose, type Diagnosis } from "./diagnose.ts";
import { type Batch, batches } from "./search.ts";
import { Shrinker } from "./shrink.ts";
import type { Subject, Trial } from "./trial.ts";

export interface Plan {
  seed: number;
  /** For the search. */
  seconds: number;
  extreme: boolean;
  /** Datasets to try before any are generated. */
  start?: unknown[];
  onProgress: (text: string) => void;
}

/** What a hunt found. With no failure, the program passed all that was tried. */
export interface Findings {
  failure?: Trial;
  /** Why the work stopped early, if it did: the failure may then not be the smallest. */
  cutShort?: "time" | "interrupt";
  /** True if the failure was found in the datasets given to start from. */
  fromStart: boolean;
  /** Two runs on one input with different results. */
  unstable?: [Trial, Trial];
  /** A whitespace fault that the program has besides. */
  alsoPresentation?: string;
  diagnosis?: Diagnosis;
}

/** Shrinking gets twice as long as the search, but no less than this. */
const LEAST_SHRINK_SECONDS = 20;

/** Looks until something worse than whitespace fails, or the time is up. */
async function search(subject: Subject, plan: Plan, findings: Findings): Promise<void> {
  const generated = batches(subject, plan.extreme, plan.seed);
  let batch: Batch = plan.start
    ? { shape: "the given file", datasets: plan.start }
    : generated.next().value;
  for (let spent = 0; spent < plan.seconds * 1000;) {
    const started = performance.now();
    const doing = findings.failure ? "found a whitespace fault, searching for worse" : "searching";
    plan.onProgress(`${doing}: ${grouped(subject.datasetsTried)} datasets, now ${batch.shape}`);
    const trial = await subject.try(batch.datasets);
    const isGiven = batch.datasets === plan.start;
    batch = generated.next().value;
    spent += performance.now() - started;
    if (trial.verdict === "AC" || (trial.verdict === "PE" && findings.failure)) continue;

    findings.alsoPresentation = findings.failure?.cause;
    findings.failure = trial;
    findings.fromStart = isGiven;
    await checkStability(subject, findings, trial, 1);
    // A whitespace fault too is shrunk at once, so that Ctrl-C has something small to report.
    await shrink(subject, plan, findings, trial);
    if (trial.verdict !== "PE") return;
  }
}

/** Repeats a failure `least` times, and on while that is quick, to see if the program wavers. */
async function checkStability(
  subject: Subject,
  findings: Findings,
  failure: Trial,
  least: number,
): Promise<void> {
  // A program that was stopped may well have got further or less far.
  if (failure.execution.stopped) return;
  const quickUntil = performance.now() + 200;
  for (let runs = 0; runs < least || (runs < 10 && performance.now() < quickUntil); runs++) {
    const again = await subject.try(failure.datasets);
    if (
      again.execution.stopped ||
      (again.actual === failure.actual && again.verdict === failure.verdict)
    )
      continue;
    findings.unstable = [failure, again];
    return;
  }
}

async function shrink(
  subject: Subject,
  plan: Plan,
  findings: Findings,
  failure: Trial,
): Promise<void> {
  const deadline = performance.now() + Math.max(LEAST_SHRINK_SECONDS, 2 * plan.seconds) * 1000;
  const shrinker = new Shrinker(subject, failure, deadline, ({ input }) =>
    plan.onProgress(
      `shrinking: ${grouped(input.length)} bytes after ${subject.runs} runs (Ctrl-C stops here)`,
    ),
  );
  try {
    findings.cutShort = (await shrinker.run()) ? undefined : "time";
  } finally {
    findings.failure = shrinker.best;
  }
}

/** Finds a failure, shrinks it and looks for its cause. After Ctrl-C, returns what it has. */
export async function hunt(subject: Subject, plan: Plan): Promise<Findings> {
  const findings: Findings = { fromStart: false };
  try {
    await search(subject, plan, findings);
    if (!findings.failure) return findings;
    await checkStability(subject, findings, findings.failure, 2);
    if (findings.fromStart && diagnose(subject, findings.failure)) {
      // A given file may be too small to tell one mistake from another.
      const generated = batches(subject, plan.extreme, plan.seed);
      for (let runs = 0; runs < 2; runs++) await subject.try(generated.next().value.datasets);
    }
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    findings.cutShort = "interrupt";
  }
  if (findings.failure && !findings.unstable)
    findings.diagnosis = diagnose(subject, findings.failure);
  return findings;
}

import { writeInput } from "../machine/input_builder.ts";
import { compareWeights, inTurn, lighter, shorter, using } from "../machine/shrink_pass.ts";
import { type Contestant, failsAlike, ReferenceFault, type Trial } from "./submission.ts";

type Input = readonly unknown[];

/** The time for shrinking is up. */
class OutOfTime extends Error {}

/** A candidate that has no right answer shows nothing about the contestant. */
function ifReferenceFails<T>(result: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof ReferenceFault) return result;
    throw error;
  };
}

/** A failure being made smaller. Whenever it is stopped, `best` fails as the first one did. */
export class Shrinker {
  best: Trial;

  private readonly contestant: Contestant;
  private readonly deadline: number;
  private readonly onBetter: (best: Trial) => void;
  private readonly seen: unknown[];
  private readonly tried = new Set<string>();
  /** The failure to improve on. It runs ahead of `best` while timeouts are only presumed. */
  private current: Trial;
  private presumed: Trial[] = [];
  private patient = false;
  private canCombine: boolean;

  constructor(
    contestant: Contestant,
    failure: Trial,
    deadline: number,
    onBetter: (best: Trial) => void,
  ) {
    this.contestant = contestant;
    this.best = this.current = failure;
    this.seen = lightestFirst(contestant, failure.datasets);
    // What has passed need not be run again.
    for (const { input, verdict } of contestant.passes) if (verdict === "AC") this.tried.add(input);
    this.deadline = deadline;
    this.onBetter = onBetter;
    const { min, max } = contestant.room;
    this.canCombine = failure.difference?.dataset !== undefined && min === 1 && max >= 5;
  }

  /** Goes on until no change keeps the failure. False if the deadline came first. */
  async run(): Promise<boolean> {
    try {
      await this.isolate();
      await this.simplify();
      if (await this.confirmTimeouts()) return true;
      // The program is slow rather than stuck, and only the full limit tells how slow.
      this.patient = true;
      this.tried.clear();
      await this.simplify();
      return true;
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      await this.confirmTimeouts();
      return false;
    }
  }

  private async simplify(): Promise<void> {
    for (let before; before !== this.current;) {
      before = this.current;
      await this.exhaust((input) => shorter(input, this.contestant.room.min));
      if (this.canCombine && this.current.datasets.length === 1) {
        this.canCombine = await this.simplifyTogether().catch(ifReferenceFails(false));
        if (this.canCombine) return;
      }
      await this.simplifyEach();
    }
  }

  /** Most faults need only the dataset that was answered wrongly, or that and the one before. */
  private async isolate(): Promise<void> {
    const { datasets, difference } = this.current;
    const wrong = difference?.dataset;
    if (!wrong) return;
    for (const count of [1, 2, wrong]) {
      const kept = datasets.slice(Math.max(0, wrong - count), wrong);
      if (kept.length >= this.contestant.room.min && (await this.attempt(kept))) return;
    }
  }

  /** Returns false if trying many candidates in one run cannot be trusted with this fault. */
  private async simplifyTogether(): Promise<boolean> {
    const { contestant } = this;
    const run = (input: Input): Promise<Trial> => this.trial(input, contestant.rules.seconds);
    let [lead] = this.current.datasets;
    for (let round = 1; ; round++) {
      const candidates = inTurn(this.lighterSeen(lead), contestant.problem.simpler(lead));
      const result = await tryTogether(contestant, candidates, lead, this.current, run);
      if (typeof result === "object") lead = result.suspect;
      // Only a run alone proves a suspect, but proving each one would double the runs.
      const isDue = typeof result === "string" || round % 4 === 0;
      if (isDue && lead !== this.current.datasets[0] && !(await this.attempt([lead]))) return false;
      if (typeof result === "string") return result === "all pass";
    }
  }

  /** Datasets of the first failing input that weigh less than this one, the lightest first. */
  private lighterSeen(dataset: unknown): unknown[] {
    return [...lighter(dataset, this.contestant.problem.weight, this.seen)];
  }

  private async simplifyEach(): Promise<void> {
    const { simpler, write, resumesSimpler } = this.contestant.problem;
    // A fault that needs many datasets seldom cares which, and copies can be simplified as one.
    if (this.current.datasets.length > 2) {
      const [lightest] = lightestFirst(this.contestant, this.current.datasets);
      await this.attempt(this.current.datasets.map(() => lightest));
      if (new Set(this.current.datasets.map(write)).size === 1) {
        await this.exhaust(
          (input) => using(simpler(input[0]), (dataset) => input.map(() => dataset)),
          resumesSimpler,
        );
      }
    }
    for (let index = 0; index < this.current.datasets.length; index++) {
      const { datasets } = this.current;
      const lightest = this.lighterSeen(datasets[index]).at(0);
      if (lightest) await this.attempt(datasets.with(index, lightest));
      await this.exhaust(
        (input) => using(simpler(input[index]), (dataset) => input.with(index, dataset)),
        resumesSimpler,
      );
    }
  }

  /**
   * Takes each change that keeps the failure, until a whole pass finds none. After a success it
   * goes on from the same place in the new list: the bolder changes before it have just failed.
   */
  private async exhaust(
    changes: (input: Input) => Iterable<Input>,
    resumesItself = false,
  ): Promise<void> {
    for (let from = 0; ;) {
      let index = 0;
      let improved = false;
      for (const input of changes(this.current.datasets)) {
        if (index >= from && (improved = await this.attempt(input))) break;
        index++;
      }
      if (!improved && from === 0) return;
      from = improved && !resumesItself ? index : 0;
    }
  }

  private async attempt(input: Input): Promise<boolean> {
    const text = writeInput(this.contestant.problem, input);
    if (this.tried.has(text) || text === this.current.input) return false;
    this.tried.add(text);
    const seconds = this.timeLimit();
    const trial = await this.trial(input, seconds).catch(ifReferenceFails(undefined));
    if (!trial || !failsAlike(trial, this.current)) return false;
    this.current = trial;
    if (trial.verdict === "TLE" && seconds < this.contestant.rules.seconds)
      this.presumed.push(trial);
    else this.onBetter((this.best = trial));
    return true;
  }

  /** Waiting out the full limit at every step would use up the time, so a hang is cut short. */
  private timeLimit(): number {
    const { contestant, best } = this;
    if (this.patient) return contestant.rules.seconds;
    return contestant.shortLimit(best.verdict === "TLE" ? undefined : best.execution.seconds);
  }

  /** Makes the smallest presumed timeout that is a real one the best. True if that is the last. */
  private async confirmTimeouts(): Promise<boolean> {
    const presumed = this.presumed;
    this.presumed = [];
    let [low, high] = [0, presumed.length];
    for (let index = high - 1; low < high; index = (low + high) >> 1) {
      const trial = await this.contestant.try(presumed[index].datasets);
      if (trial.verdict !== "TLE") high = index;
      else [low, this.best] = [index + 1, trial];
    }
    this.current = this.best;
    return low === presumed.length;
  }

  private trial(input: Input, seconds: number): Promise<Trial> {
    // Presumed timeouts are confirmed by bisection, which has to fit in before the deadline too.
    const confirming = Math.log2(this.presumed.length + 1) * this.contestant.rules.seconds * 1000;
    if (performance.now() + confirming > this.deadline) throw new OutOfTime();
    return this.contestant.try(input, seconds);
  }
}

export type Outcome = { suspect: unknown } | "all pass" | "unreliable";

export function lightestFirst({ problem }: Contestant, datasets: readonly unknown[]): unknown[] {
  const weighed = datasets.map((dataset) => ({ dataset, weight: problem.weight(dataset) }));
  return weighed.sort((a, b) => compareWeights(a.weight, b.weight)).map(({ dataset }) => dataset);
}

/**
 * Starting a program costs far more than one dataset does, so this tries many candidates in one
 * run, lightest first, and picks the first that is answered wrongly.
 *
 * The dataset that is known to fail goes in after them, as a control. If it passes there, the fault
 * depends on a dataset's company, and a pass in company says nothing about a candidate alone.
 */
export async function tryTogether(
  contestant: Contestant,
  candidates: Iterable<unknown>,
  control: unknown,
  failure: Trial,
  run: (datasets: unknown[]) => Promise<Trial>,
): Promise<Outcome> {
  const source = candidates[Symbol.iterator]();
  for (;;) {
    const batch = lightestFirst(contestant, contestant.batch(source, contestant.room.max - 2));
    if (batch.length === 0) return "all pass";
    // Something follows the control, as some faults show only in the last dataset.
    const trial = await run([...batch, control, batch[0]]);
    const index = failsAlike(trial, failure)
      ? (trial.difference?.dataset ?? Infinity) - 1
      : Infinity;
    if (index < batch.length) return { suspect: batch[index] };
    if (index > batch.length) return "unreliable";
  }
}

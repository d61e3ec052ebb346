import { writeInput } from "../machine/datasets.ts";
import { inTurn, lighter, shorter, using } from "../machine/simplify.ts";
import { lightestFirst, screen } from "./screen.ts";
import { failsAlike, type Subject, type Trial } from "./trial.ts";

type Input = readonly unknown[];

/** The time for shrinking is up. */
class OutOfTime extends Error {}

/** A failure being made smaller. Whenever it is stopped, `best` fails as the first one did. */
export class Shrinker {
  best: Trial;

  private readonly subject: Subject;
  private readonly deadline: number;
  private readonly onBetter: (best: Trial) => void;
  private readonly seen: unknown[];
  private readonly tried = new Set<string>();
  /** The failure to improve on. It runs ahead of `best` while timeouts are only presumed. */
  private current: Trial;
  private presumed: Trial[] = [];
  private patient = false;
  private canScreen: boolean;

  constructor(subject: Subject, failure: Trial, deadline: number, onBetter: (best: Trial) => void) {
    this.subject = subject;
    this.best = this.current = failure;
    this.seen = lightestFirst(subject, failure.datasets);
    this.deadline = deadline;
    this.onBetter = onBetter;
    this.canScreen = failure.difference !== undefined && subject.problem.framing.kind !== "single";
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
      await this.exhaust((input) => shorter(input, 1));
      if (this.canScreen && this.current.datasets.length === 1) {
        this.canScreen = await this.simplifyByScreening();
        if (this.canScreen) return;
      }
      await this.simplifyEach();
    }
  }

  /** Most faults need only the dataset that was answered wrongly, or that and the one before. */
  private async isolate(): Promise<void> {
    const { datasets, difference } = this.current;
    if (!difference) return;
    for (const count of [1, 2, difference.dataset]) {
      const from = Math.max(0, difference.dataset - count);
      if (await this.attempt(datasets.slice(from, difference.dataset))) return;
    }
  }

  /** Returns false if screening cannot be trusted with this fault. */
  private async simplifyByScreening(): Promise<boolean> {
    const { subject } = this;
    const run = (input: Input): Promise<Trial> => this.trial(input, subject.rules.seconds);
    let [lead] = this.current.datasets;
    for (let round = 1; ; round++) {
      const candidates = inTurn(this.lighterSeen(lead), subject.problem.simpler(lead));
      const result = await screen(subject, candidates, lead, this.current, run);
      if (typeof result === "object") lead = result.suspect;
      // Only a run alone proves a suspect, but proving each one would double the runs.
      const isDue = typeof result === "string" || round % 4 === 0;
      if (isDue && lead !== this.current.datasets[0] && !(await this.attempt([lead]))) return false;
      if (typeof result === "string") return result === "all pass";
    }
  }

  /** Datasets of the first failing input that weigh less than this one, the lightest first. */
  private lighterSeen(dataset: unknown): unknown[] {
    return [...lighter(dataset, this.subject.problem.weight, this.seen)];
  }

  private async simplifyEach(): Promise<void> {
    const { simpler, write } = this.subject.problem;
    // A fault that needs many datasets seldom cares which, and copies can be simplified as one.
    if (this.current.datasets.length > 2) {
      const [lightest] = lightestFirst(this.subject, this.current.datasets);
      await this.attempt(this.current.datasets.map(() => lightest));
      if (new Set(this.current.datasets.map(write)).size === 1) {
        await this.exhaust((input) =>
          using(simpler(input[0]), (dataset) => input.map(() => dataset)),
        );
      }
    }
    for (let index = 0; index < this.current.datasets.length; index++) {
      const { datasets } = this.current;
      const lightest = this.lighterSeen(datasets[index]).at(0);
      if (lightest) await this.attempt(datasets.with(index, lightest));
      await this.exhaust((input) =>
        using(simpler(input[index]), (dataset) => input.with(index, dataset)),
      );
    }
  }

  /**
   * Takes each change that keeps the failure, until a whole pass finds none. After a success it
   * goes on from the same place in the new list: the bolder changes before it have just failed.
   */
  private async exhaust(changes: (input: Input) => Iterable<Input>): Promise<void> {
    for (let from = 0; ;) {
      let index = 0;
      let improved = false;
      for (const input of changes(this.current.datasets)) {
        if (index >= from && (improved = await this.attempt(input))) break;
        index++;
      }
      if (!improved && from === 0) return;
      from = improved ? index : 0;
    }
  }

  private async attempt(input: Input): Promise<boolean> {
    const text = writeInput(this.subject.problem, input);
    if (this.tried.has(text) || text === this.current.input) return false;
    this.tried.add(text);
    const seconds = this.timeLimit();
    const trial = await this.trial(input, seconds);
    if (!failsAlike(trial, this.current)) return false;
    this.current = trial;
    if (trial.verdict === "TLE" && seconds < this.subject.rules.seconds) this.presumed.push(trial);
    else this.onBetter((this.best = trial));
    return true;
  }

  /** Waiting out the full limit at every step would use up the time, so a hang is cut short. */
  private timeLimit(): number {
    const { rules, quickest } = this.subject;
    if (this.patient) return rules.seconds;
    const usual =
      this.best.verdict === "TLE"
        ? Number.isFinite(quickest)
          ? quickest
          : 0
        : this.best.execution.seconds;
    return Math.min(rules.seconds, 0.25 + 4 * usual);
  }

  /** Makes the smallest presumed timeout that is a real one the best. True if that is the last. */
  private async confirmTimeouts(): Promise<boolean> {
    const presumed = this.presumed;
    this.presumed = [];
    let [low, high] = [0, presumed.length];
    for (let index = high - 1; low < high; index = (low + high) >> 1) {
      const trial = await this.subject.try(presumed[index].datasets);
      if (trial.verdict !== "TLE") high = index;
      else [low, this.best] = [index + 1, trial];
    }
    this.current = this.best;
    return low === presumed.length;
  }

  private trial(input: Input, seconds: number): Promise<Trial> {
    // Presumed timeouts are confirmed by bisection, which has to fit in before the deadline too.
    const confirming = Math.log2(this.presumed.length + 1) * this.subject.rules.seconds * 1000;
    if (performance.now() + confirming > this.deadline) throw new OutOfTime();
    return this.subject.try(input, seconds);
  }
}

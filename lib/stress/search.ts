import { pMapIterable } from "p-map";
import type { Verdict } from "../judge/verdict.ts";
import { escaped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { type Batch, drawnBatches } from "./random_tests.ts";
import type { Contestant, Trial } from "./submission.ts";

/** An input that exists already, such as a case. It is read only when its turn comes. */
export interface Known {
  kind: "last" | "file" | "data" | "case";
  name: string;
  /** Nothing, if it turns out not to be fit to try. */
  datasets: () => readonly unknown[] | undefined;
  /** Throws if a failure on it is not to be trusted. */
  check?: (failure: Trial) => void;
}

export interface Plan {
  seed: number;
  /** For the drawn inputs. Every known one is tried first, however long that takes. */
  seconds: number;
  extreme: boolean;
  known: readonly Known[];
  /** How many inputs to run at once. */
  jobs: number;
  onProgress: (text: string) => void;
}

export interface Attempt {
  index: number;
  trial: Trial;
  known?: Known;
  origin: string;
}

/** What has been tried, for the report of a clean run. */
export interface Coverage {
  known: Map<Known, Verdict>;
  /** Datasets, by their shape. */
  drawn: Map<string, number>;
  largestBytes: number;
}

/** Goes through the known inputs and then the drawn ones. Their order alone decides what is found. */
export class Search {
  readonly coverage: Coverage = { known: new Map(), drawn: new Map(), largestBytes: 0 };
  jobs: number;
  /** The number of the input to try next. */
  next = 0;

  private readonly contestant: Contestant;
  private readonly plan: Plan;
  private readonly drawn: (index: number) => Batch;
  private drawingMs = 0;

  constructor(contestant: Contestant, plan: Plan) {
    this.contestant = contestant;
    this.plan = plan;
    this.jobs = plan.jobs;
    this.drawn = drawnBatches(contestant, plan.extreme, plan.seed);
  }

  /** The next attempt that `isWanted`, or nothing once the time is up. Nothing is left running. */
  async find(isWanted: (trial: Trial) => boolean): Promise<Attempt | undefined> {
    const controller = new AbortController();
    const running = new Set<Promise<unknown>>();
    const start = (index: number): Promise<Attempt | { error: unknown } | undefined> => {
      // An error waits its turn too, or a later input's could come before an earlier failure.
      const attempt = this.attempt(index, controller.signal).catch((error: unknown) => ({ error }));
      running.add(attempt);
      return attempt.finally(() => running.delete(attempt));
    };
    try {
      const options = { concurrency: this.jobs, backpressure: this.jobs === 1 ? 1 : 8 * this.jobs };
      for await (const attempt of pMapIterable(this.indexes(controller.signal), start, options)) {
        if (!attempt) continue;
        if ("error" in attempt) throw attempt.error;
        this.note(attempt);
        if (isWanted(attempt.trial)) return attempt;
      }
      return undefined;
    } finally {
      controller.abort();
      await Promise.all(running);
    }
  }

  private *indexes(cancel: AbortSignal): Generator<number, void> {
    let last = performance.now();
    for (let index = this.next; !cancel.aborted; index++) {
      const now = performance.now();
      if (index > this.plan.known.length) this.drawingMs += now - last;
      if (this.drawingMs >= this.plan.seconds * 1000) return;
      last = now;
      yield index;
    }
  }

  private async attempt(index: number, cancel: AbortSignal): Promise<Attempt | undefined> {
    const known = this.plan.known.at(index);
    const { origin, datasets } = known
      ? { origin: known.name, datasets: known.datasets() }
      : this.drawn(index - this.plan.known.length);
    if (!datasets || cancel.aborted) return undefined;
    return { index, known, origin, trial: await this.contestant.run(datasets, undefined, cancel) };
  }

  private note({ index, trial, known, origin }: Attempt): void {
    const { coverage, contestant } = this;
    this.next = index + 1;
    contestant.note(trial);
    if (known) coverage.known.set(known, trial.verdict);
    else coverage.drawn.set(origin, (coverage.drawn.get(origin) ?? 0) + trial.datasets.length);
    coverage.largestBytes = Math.max(coverage.largestBytes, trial.input.length);
    this.plan.onProgress(
      `searching: ${grouped(contestant.datasetsTried)} datasets, now ${escaped(origin)}`,
    );
  }
}

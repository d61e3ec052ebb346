import type { Verdict } from "../judge/verdict.ts";
import type { Problem } from "../machine/problem.ts";
import { digestOf } from "../system/digest.ts";
import { counted } from "../text/words.ts";
import type { SetAside } from "./confirm.ts";
import { GENERATED } from "./generator.ts";
import type { StoredTest } from "./stored_tests.ts";
import type { StressResult } from "./submission.ts";

/** How many of the largest inputs are kept, for the sanitizers. */
const MOST_LARGEST = 3;

/** Each bound that applies to an input, perhaps more than once, and whether it is reached there. */
export function* boundsOf(
  { framing, bounds }: Problem,
  datasets: readonly unknown[],
): Generator<[string, boolean], void> {
  if (framing.kind === "counted" && framing.range)
    yield [counted(framing.range.max, "dataset"), datasets.length === framing.range.max];
  for (const dataset of datasets) yield* bounds?.(dataset) ?? [];
}

/** What a search has tried, which is all that a clean result says anything about. */
export class Coverage {
  readonly stored = new Map<StoredTest, Verdict>();
  /** How many datasets were drawn, by their origin. */
  readonly drawn = new Map<string, number>();
  /** The hashes of the generator's inputs. */
  readonly generated = new Set<string>();
  /** Each bound that was in view, and whether some input reached it. */
  readonly bounds = new Map<string, boolean>();
  /** Of the inputs that passed. */
  largest: StressResult[] = [];
  largestAnswered: StressResult | undefined;
  slowest: StressResult | undefined;
  unanswered = 0;
  /** True if the reference ran out of stack or memory on some of those. */
  referenceHadNoRoom = false;
  megabytes = 0;
  /** How many failures were seen and could not be confirmed, for each reason. */
  readonly setAside: Partial<Record<SetAside, number>> = {};
  /** How many draws took too long. */
  dropped = 0;

  get hasSetAside(): boolean {
    return Object.keys(this.setAside).length > 0;
  }

  add(problem: Problem, result: StressResult, stored?: StoredTest): void {
    const { test, verdict, answeredBy, execution } = result;
    const { origin = "", datasets, input } = test;
    if (stored) this.stored.set(stored, verdict);
    if (verdict !== "AC") return;
    if (!stored) this.drawn.set(origin, (this.drawn.get(origin) ?? 0) + datasets.length);
    if (origin === GENERATED && !stored) this.generated.add(digestOf(test.input));

    for (const [bound, isReached] of boundsOf(problem, datasets))
      if (!this.bounds.get(bound)) this.bounds.set(bound, isReached);

    this.largest = [...this.largest, result]
      .sort((a, b) => b.test.input.length - a.test.input.length)
      .slice(0, MOST_LARGEST);
    if (!answeredBy) this.unanswered++;
    else if (input.length > (this.largestAnswered?.test.input.length ?? 0))
      this.largestAnswered = result;
    if (execution.seconds > (this.slowest?.execution.seconds ?? -1)) this.slowest = result;
    this.megabytes = Math.max(this.megabytes, execution.megabytes ?? 0);
  }
}

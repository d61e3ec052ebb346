import type { Jury } from "../judge/jury.ts";
import type { Verdict } from "../judge/verdict.ts";
import { compareText } from "../machine/compare.ts";
import type { Comparison, Problem } from "../machine/problem.ts";
import { digestOf } from "../system/digest.ts";
import { tokensIn } from "../text/difference.ts";
import { contentOf } from "../text/source.ts";
import { counted } from "../text/words.ts";
import type { SetAside } from "./confirm.ts";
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
  for (const dataset of new Set(datasets)) yield* bounds?.(dataset) ?? [];
}

/**
 * An answer's tokens. Where the input holds many datasets or queries and each has the same line, only
 * that line is kept, so NO for five of them is the same answer as NO for two.
 */
function answerKey({ expected, test }: StressResult): string {
  const lines = expected.split("\n").flatMap((line) => tokensIn(line).join(" ") || []);
  const unnumbered = new Set(lines.map((line) => line.replace(/^(case|test) ?#?\d+:? ?/i, "")));
  const hasRoomForEach = test.input.length >= 2 * lines.length;
  return unnumbered.size === 1 && hasRoomForEach ? [...unnumbered][0] : lines.join(" ");
}

/** What a search has tried. A clean report lists this, since it proves nothing about other inputs. */
export class Coverage {
  readonly stored = new Map<StoredTest, Verdict>();
  /** How many datasets were drawn, by their origin. */
  readonly drawn = new Map<string, number>();
  /** The hashes of the inputs that passed: those whose output was compared, and the others. */
  readonly compared = new Set<string>();
  readonly unanswered = new Set<string>();
  /** The hashes of the generator's inputs among those. */
  readonly generated = new Set<string>();
  /** The first two different answers to inputs that were not stored. */
  readonly searchedAnswers = new Set<string>();
  /** Each bound that applied to some input, and whether one reached it. */
  readonly bounds = new Map<string, boolean>();
  /** `largest`, `largestAnswered` and `slowest` count only the inputs that passed. */
  largest: StressResult[] = [];
  largestAnswered: StressResult | undefined;
  slowest: StressResult | undefined;
  megabytes = 0;
  /** True if some output was accepted in another letter case. */
  caseDiffered = false;
  /** How many failures were seen and could not be confirmed, for each reason. */
  readonly setAside: Partial<Record<SetAside, number>> = {};
  /** How many draws took too long. */
  dropped = 0;

  get hasSetAside(): boolean {
    return Object.keys(this.setAside).length > 0;
  }

  add({ problem, checker }: Jury, result: StressResult, stored?: StoredTest): void {
    const { test, verdict, answeredBy, execution } = result;
    const { origin = "", datasets, input } = test;
    if (stored) this.stored.set(stored, verdict);
    else if (answeredBy && this.searchedAnswers.size < 2)
      this.addAnswer(answerKey(result), checker);
    if (verdict !== "AC") return;

    const hash = digestOf(input);
    (answeredBy ? this.compared : this.unanswered).add(hash);
    if (!stored && test.generated) this.generated.add(hash);
    else if (!stored) this.drawn.set(origin, (this.drawn.get(origin) ?? 0) + datasets.length);
    for (const [bound, isReached] of problem ? boundsOf(problem, datasets) : [])
      if (!this.bounds.get(bound)) this.bounds.set(bound, isReached);
    this.caseDiffered ||= result.caseDiffers ?? false;

    if (input.length > (this.largest.at(MOST_LARGEST - 1)?.test.input.length ?? -1))
      this.largest = [...this.largest, result]
        .sort((a, b) => b.test.input.length - a.test.input.length)
        .slice(0, MOST_LARGEST);
    if (answeredBy && input.length > (this.largestAnswered?.test.input.length ?? -1))
      this.largestAnswered = result;
    // A worker's time and memory are not those that a judge would see.
    if (execution.isFromWorker) return;
    if (execution.seconds > (this.slowest?.execution.seconds ?? -1)) this.slowest = result;
    this.megabytes = Math.max(this.megabytes, execution.megabytes ?? 0);
  }

  /** An answer that would be accepted in place of the first, as within a tolerance, is not another. */
  private addAnswer(answer: string, checker: Comparison): void {
    const isAlike = (first: string): boolean =>
      typeof checker !== "function" &&
      compareText(contentOf(answer), contentOf(first), checker).verdict === "AC";
    if (![...this.searchedAnswers].some(isAlike)) this.searchedAnswers.add(answer);
  }
}

import { compareWeights } from "../machine/simplify.ts";
import { type Contestant, failsAlike, type Trial } from "./trial.ts";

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

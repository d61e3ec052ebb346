import type { Contestant, Trial } from "./submission.ts";

/**
 * A timeout on many datasets that we chose to put together may only mean that there were many.
 * Narrows them down to a few that time out however long their parts take, or gives nothing.
 */
export async function realTimeout(
  contestant: Contestant,
  datasets: readonly unknown[],
): Promise<Trial | undefined> {
  const { room, rules } = contestant;
  if (datasets.length < 2 * room.min) {
    const again = await contestant.try(datasets);
    return again.verdict === "TLE" ? again : undefined;
  }
  const middle = datasets.length >> 1;
  let spent = 0;
  for (const half of [datasets.slice(0, middle), datasets.slice(middle)]) {
    const { verdict, execution } = await contestant.try(half, contestant.shortLimit());
    if (verdict === "TLE") return realTimeout(contestant, half);
    spent += execution.seconds;
  }
  // Each half is quick alone, so only a hang that needs both can take this long.
  const whole = await contestant.try(datasets, rules.seconds + 3 * spent);
  return whole.verdict === "TLE" ? whole : undefined;
}

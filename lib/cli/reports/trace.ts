import type { Trace, TraceLimits } from "../../render/trace.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";

/** What a limit has left out, and how to see it. `again` is the command that made these traces. */
export function cutNotice(
  traces: Trace[],
  datasets: number,
  { frames, pieces }: TraceLimits,
  again: string,
): string | undefined {
  const last = traces.at(-1);
  if (!last?.cut) return undefined;
  const { number } = last;
  const limit = `${grouped(frames)} steps, or ${grouped(pieces)} cards or pieces over all steps`;
  const later =
    number + 1 < datasets ? `datasets ${number + 1} to ${datasets} are` : `dataset ${datasets} is`;
  const lost = `Dataset ${number} is cut after ${counted(Math.max(0, last.frames.length - 1), "step")}${number < datasets ? `, and ${later} left out` : ""}.`;
  const next = traces.length > 1 ? number : number + 1;
  const advice =
    next <= datasets
      ? `To see one: ${escaped(again)} --dataset ${next}`
      : "For all its steps, give a smaller input.";
  return `The trace stopped at its limit of ${limit}.\n${lost} ${advice}`;
}

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { UsageError } from "../../machine/errors.ts";
import { PAGE_START } from "../../render/replay_page.ts";
import type { Trace, TraceLimits } from "../../render/trace.ts";
import { isFile, replaceFile } from "../../system/files.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { print } from "../terminal.ts";

/** Replaces an earlier replay, but no other file. */
export function savePage(path: string, page: string): void {
  if (existsSync(path) && !(isFile(path) && readFileSync(path, "latin1").startsWith(PAGE_START))) {
    throw new UsageError(`${escaped(path)} exists and is not a replay page; choose another name`);
  }
  replaceFile(path, (draft) => writeFileSync(draft, page));
  print(`Wrote ${escaped(path)}; open it in a browser.`);
}

/** What a limit has left out, and how to see it. `again` is the command that made these traces. */
export function missingFrom(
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
      ? `To see one: ${again} --dataset ${next}`
      : "For all its steps, give a smaller input.";
  return `The trace stopped at its limit of ${limit}.\n${lost} ${advice}`;
}

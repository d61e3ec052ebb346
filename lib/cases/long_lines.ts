import { commonPrefix, commonSuffix } from "../text/lines.ts";
import { clipped } from "../text/visible.ts";

/** Lines of up to this length are shown whole. */
const WIDTH = 160;
/** So many equal characters are kept on each side of a difference. */
const CONTEXT = 40;

/** Two versions of a line. If they are long, what they share at each end is replaced by "…". */
export function aroundDifference(before: string, after: string, most = WIDTH): [string, string] {
  const shortest = Math.min(before.length, after.length);
  if (Math.max(before.length, after.length) <= WIDTH) return [before, after];
  const prefix = commonPrefix(before, after);
  const suffix = Math.min(commonSuffix(before, after), shortest - prefix);
  const [head, tail] = [prefix, suffix].map((length) => Math.max(0, length - CONTEXT));
  const part = (line: string): string =>
    clipped((head ? "…" : "") + line.slice(head, line.length - tail) + (tail ? "…" : ""), most);
  return [part(before), part(after)];
}

// Markdown in which text from a case stays text: no markup, link or mention in it takes effect.
import { joinLines } from "../text/lines.ts";
import { clipped, escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";

// The width lets through any line that a snapshot shows whole.
const MOST = { lines: 40, run: 12, width: 520, edits: 2000 };

function harmless(text: string): string {
  return clipped(text, MOST.width).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

/** More backticks in a row than the text has anywhere. */
function fenceFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(Math.max(least, ...runs.map((run) => run.length + 1)));
}

export function code(text: string): string {
  const safe = harmless(text);
  const fence = fenceFor(safe, 1);
  return fence.length > 1 ? `${fence} ${safe} ${fence}` : fence + safe + fence;
}

/** Plain words stay as they are. Escaping does not stop GitHub's links and mentions; code does. */
export function prose(text: string): string {
  const isPlain = /^([\p{L}\p{N} ,;'"()?!%/-]|[.:]( |$))*$/u.test(text) && !/gh-\d/i.test(text);
  return isPlain ? harmless(text) : code(text);
}

async function diffLines(before: string[], after: string[]): Promise<string[]> {
  // Loaded on demand, or every verb would wait for it.
  const { structuredPatch } = await import("diff");
  const options = { context: 3, maxEditLength: MOST.edits };
  const patch = structuredPatch("", "", joinLines(before), joinLines(after), "", "", options);
  if (!patch) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ lines }, index) => (index > 0 ? ["@@", ...lines] : lines));
}

/** Cuts each long run of removed or added lines, so that the old text cannot crowd out the new. */
function withShortRuns(lines: string[]): string[] {
  const runs: string[][] = [];
  for (const [index, line] of lines.entries()) {
    if (index > 0 && line[0] === lines[index - 1][0]) runs[runs.length - 1].push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) =>
    run.length > MOST.run + 1
      ? [...run.slice(0, MOST.run), `@@ and ${counted(run.length - MOST.run, "more line")} @@`]
      : run,
  );
}

/** Lists of lines in one fence. Each is cut with a count, so that the first cannot crowd out the last. */
export function textBlock(lists: string[][]): string[] {
  const shown = lists.flatMap((lines) =>
    lines.length > MOST.run + 2
      ? [...lines.slice(0, MOST.run), `~ and ${counted(lines.length - MOST.run, "more line")}`]
      : lines,
  );
  const fence = fenceFor(shown.join("\n"), 3);
  return [`${fence}text`, ...shown.map(harmless), fence];
}

/** A fenced diff of two lists of lines, cut with a count if it is long. */
export async function diffBlock(before: string[], after: string[]): Promise<string[]> {
  const lines = withShortRuns(await diffLines(before, after));
  const shown = lines.slice(0, MOST.lines).map(harmless);
  const fence = fenceFor(shown.join("\n"), 3);
  const rest =
    lines.length > MOST.lines
      ? ["", `… and ${counted(lines.length - MOST.lines, "more line")} of this diff.`]
      : [];
  return [`${fence}diff`, ...shown, fence, ...rest];
}

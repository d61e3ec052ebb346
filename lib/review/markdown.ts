// Markdown in which text from a case stays text: no markup, link or mention in it takes effect.
import { aroundDifference } from "../cases/long_lines.ts";
import { joinLines } from "../text/lines.ts";
import { clipped, escaped } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";

/** The limits of a diff: its lines, one run of changed lines, a line, and the edits to search for. */
const MOST = { lines: 40, run: 12, width: 520, edits: 2000 };

function harmless(text: string): string {
  return clipped(text, MOST.width).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

/** A run of backticks that is longer than any in the text. */
function fenceFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(Math.max(least, ...runs.map((run) => run.length + 1)));
}

export function code(text: string): string {
  const safe = harmless(text);
  const fence = fenceFor(safe, 1);
  return fence.length > 1 ? `${fence} ${safe} ${fence}` : fence + safe + fence;
}

/** Plain words stay as they are. Anything else becomes code, since GitHub links even escaped text. */
export function prose(text: string): string {
  const isPlain = /^([\p{L}\p{N} ,;'"()?!%/-]|[.:]( |$))*$/u.test(text) && !/gh-\d/i.test(text);
  return isPlain ? harmless(text) : code(text);
}

/** `url` must be percent-encoded already, except for its brackets. */
export function link(text: string, url: string): string {
  return `[${code(text)}](${url.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

export function fenced(language: string, lines: string[]): string[] {
  const shown = lines.map(harmless);
  const fence = fenceFor(shown.join("\n"), 3);
  return [fence + language, ...shown, fence];
}

/** Shortens each long removed line, and the added line that replaces it, to where they differ. */
function withShortLines(lines: string[]): string[] {
  const shown = [...lines];
  for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
    for (end = start; lines.at(end)?.startsWith("-");) end++;
    for (let old = start, now = end; old < end && lines.at(now)?.startsWith("+"); old++, now++) {
      const pair = aroundDifference(lines[old].slice(1), lines[now].slice(1), MOST.width - 1);
      [shown[old], shown[now]] = [`-${pair[0]}`, `+${pair[1]}`];
    }
  }
  return shown;
}

/** The changed lines and three around each. With `hasLineNumbers`, each hunk says where it starts. */
export async function diffLines(
  before: string[],
  after: string[],
  hasLineNumbers = true,
): Promise<string[]> {
  const { structuredPatch } = await import("diff");
  const options = { context: 3, maxEditLength: MOST.edits };
  const patch = structuredPatch("", "", joinLines(before), joinLines(after), "", "", options);
  if (!patch) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ lines, newStart }) => [
    ...(newStart > 1 ? [hasLineNumbers ? `@@ from line ${grouped(newStart)} @@` : "@@"] : []),
    ...withShortLines(lines),
  ]);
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
  return fenced("text", shown);
}

/** Fences the lines of a diff. If there are many, it shows the first and counts the rest. */
export function diffBlock(diff: string[]): string[] {
  const lines = withShortRuns(diff);
  const rest = lines.length - MOST.lines;
  return [
    ...fenced("diff", lines.slice(0, MOST.lines)),
    ...(rest > 0 ? ["", `… and ${counted(rest, "more line")} of this diff.`] : []),
  ];
}

// Lays out an input and two outputs in a given number of rows.
import { sameLine } from "../../machine/compare.ts";
import { times } from "../../machine/collections.ts";
import type { TextComparison } from "../../machine/problem.ts";
import { extraLines } from "../../stress/clues.ts";
import { commonPrefix, splitLines } from "../../text/lines.ts";
import { clipped, excerpt, visible } from "../../text/visible.ts";
import { grouped } from "../../text/words.ts";
import { bold, red } from "../terminal.ts";
import { columns, indented, SCREEN } from "./layout.ts";

export interface Shown {
  input: string;
  titles: [string, string];
  outputs: [string, string];
  /** Tells which lines are the same. With none, no line is marked. */
  rule?: TextComparison;
  /**
   * True if the input must be shown whole or not at all, since the failing test may be anywhere in
   * it.
   */
  isUncut?: boolean;
}

/** The most of an input that is shown past one screen. */
const MOST_UNCUT = { lines: 200, characters: 10_000 };

interface SideBySide {
  left?: string;
  right?: string;
  differs: boolean;
}

/** Lines side by side. Where the right answer is all there, only the extra lines are marked. */
function pairsOf({ outputs: [expected, actual], rule }: Shown): SideBySide[] {
  const [left, right] = [expected, actual].map((text) =>
    splitLines(text).map((line) => line.replace(/\n$/, "")),
  );
  const extra = new Set(rule && extraLines({ expected, actual }));
  const same = (a?: string, b?: string): boolean => {
    if (!rule || a === b) return true;
    return rule !== "exact" && sameLine(rule, a ?? "", b ?? "");
  };
  const pairs: SideBySide[] = [];
  for (let i = 0, j = 0; i < left.length || j < right.length; j++) {
    const line = extra.has(j) ? undefined : left.at(i++);
    pairs.push({
      left: line,
      right: right.at(j),
      differs: extra.has(j) || !same(line, right.at(j)),
    });
  }
  while (pairs.at(-1)?.left === "" && !pairs.at(-1)?.differs) pairs.pop();
  return pairs;
}

function cell(line: string | undefined, differs: boolean): string {
  if (line === undefined) return differs ? "(no line)" : "";
  return line === "" && differs ? "(empty line)" : visible(line.slice(0, 200));
}

function firstDifference(pairs: SideBySide[]): number {
  const index = pairs.findIndex(({ differs }) => differs);
  return Math.max(0, index);
}

/** The rows round the first difference, with a count of those that are cut. */
function outputRows(pairs: SideBySide[], most: number): string[][] {
  const first = firstDifference(pairs);
  const from =
    pairs.length <= most || first < most - 1
      ? 0
      : Math.max(0, first - Math.max(0, (most - 3) >> 1));
  const room = most - Number(from > 0);
  const to = pairs.length - from <= room ? pairs.length : Math.max(first + 1, from + room - 1);
  const rows = pairs
    .slice(from, to)
    .map(({ left, right, differs }) => [
      cell(left, differs),
      differs ? "≠" : " ",
      cell(right, differs),
    ]);
  const note = (count: number, where: string): string[][] =>
    count > 0 ? [[`… ${grouped(count)} ${where}`, " ", ""]] : [];
  return [...note(from, "before"), ...rows, ...note(pairs.length - to, "more")];
}

function table(heading: string[], rows: string[][]): string[] | undefined {
  const [first, ...lines] = columns([heading, ...rows]);
  if ([first, ...lines].some((line) => line.length >= SCREEN.width)) return undefined;
  return [bold(first), ...lines.map((line, i) => (rows[i].includes("≠") ? red(line) : line))];
}

/** Two long lines, one above the other, from a little before where they differ. */
export function stacked(titles: readonly string[], lines: readonly string[]): string[] {
  const margin = Math.max(...titles.map(({ length }) => length)) + 2;
  const width = SCREEN.width - margin - 1;
  const same = commonPrefix(lines[0], lines[1]);
  const from = same < width - 12 ? 0 : same - (width >> 1);
  const shown = lines.map((line) =>
    clipped((from > 0 ? "…" : "") + visible(line.slice(from, from + 2 * width)), width),
  );
  const caret =
    lines[0] === lines[1] ? [] : [`${" ".repeat(margin + commonPrefix(shown[0], shown[1]))}^`];
  return [...shown.map((line, i) => bold(titles[i].padEnd(margin)) + line), ...caret];
}

export function inputRows(input: string, most: number, title = "Input", isUncut = false): string[] {
  if (
    isUncut &&
    (input.length > MOST_UNCUT.characters || splitLines(input).length > MOST_UNCUT.lines)
  )
    return [`${bold(title)} is too long to show: see its file.`];
  const lines = isUncut
    ? excerpt(input, Infinity, Infinity)
    : excerpt(input, Math.max(2, most - 1), SCREEN.width - 3);
  return [bold(title), ...indented(lines)];
}

/** In three columns if they fit; or else the input above the two outputs. */
export function inputAndOutputs(shown: Shown, height: number): string[] {
  const { input, titles, isUncut } = shown;
  const pairs = pairsOf(shown);
  const inputs = excerpt(input, height - 1, SCREEN.width);
  const beside = outputRows(pairs, height - 1);
  const wide = times(Math.max(inputs.length, beside.length), (i) => [
    `${inputs.at(i) ?? ""} `,
    ...(beside.at(i) ?? ["", " ", ""]),
  ]);
  const together = table(["Input", titles[0], "", titles[1]], wide);
  if (together && !(isUncut && splitLines(input).length > height - 1)) return together;

  const first = firstDifference(pairs);
  const { left = "(no line)", right = "(no line)" } = pairs.at(first) ?? {};
  const rows = outputRows(pairs, Math.max(3, height - 2 - inputs.length));
  const outputs = table([titles[0], "", titles[1]], rows) ?? [
    ...(pairs.length > 1 ? [`Line ${grouped(first + 1)} of ${grouped(pairs.length)}:`] : []),
    ...stacked(titles, [left, right]),
  ];
  return [...inputRows(input, height - outputs.length, "Input", isUncut), ...outputs];
}

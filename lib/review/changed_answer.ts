// One changed answer, with all that a reviewer needs to judge it: the input and the step that differs.
import { type Entry, isCut, linesOfRows } from "../cases/snapshot_entry.ts";
import { ANSWER_PARTS, type ChangedEntry } from "./changes.ts";
import { code, diffBlock, diffLines, fenced, link, prose } from "./markdown.ts";
import { firstChangedStep, type Step } from "./trace_steps.ts";

/** A longer input gets only a link. */
const SHORT_INPUT = { lines: 30, characters: 1500 };

/** Where a case's input is: the file's path in the workspace, and a URL for it. */
export type InputLocator = (id: string) => { path: string; url: string };

/** A fenced diff of those of the named parts that have changed, each under its heading. */
export async function partsDiff(before: Entry, after: Entry, names: string[]): Promise<string[]> {
  const lines: string[] = [];
  for (const name of names) {
    const [old, now] = [before, after].map(({ parts }) => parts.get(name));
    if (old?.join("\n") === now?.join("\n")) continue;
    const sign = old && now ? " " : old ? "-" : "+";
    const hasLineNumbers = !isCut(old ?? []) && !isCut(now ?? []);
    lines.push(`${sign}== ${name}`, ...(await diffLines(old ?? [], now ?? [], hasLineNumbers)));
  }
  return diffBlock(lines);
}

function inputLines({ id, after }: ChangedEntry, locate: InputLocator): string[] {
  const rows = after.parts.get("input") ?? [];
  const lines = linesOfRows(rows);
  const isShort =
    !isCut(rows) &&
    lines.length <= SHORT_INPUT.lines &&
    lines.join("").length <= SHORT_INPUT.characters;
  if (isShort) return ["Its input:", "", ...fenced("text", lines), ""];
  const { path, url } = locate(id);
  return [`Its input is too long to show here: ${link(path, url)}`, ""];
}

function traceLines({ before: old, after: now }: ChangedEntry): string[] {
  const [oldRows, newRows] = [old, now].map(({ parts }) => parts.get("trace"));
  if (!oldRows || !newRows) return [];
  if (oldRows.join("\n") === newRows.join("\n")) return ["Its trace has not changed.", ""];
  const { previous, before, after } = firstChangedStep(oldRows, newRows) ?? {};
  const step = before ?? after;
  if (!step) return ["Its trace has changed too, but the snapshots do not show at which step.", ""];
  const place = step.number === 0 ? "the start" : `step ${step.number}`;
  const dataset = step.dataset ? ` of dataset ${step.dataset}` : "";
  const signed = (sign: string, shown?: Step): string[] =>
    (shown?.lines ?? ["(no more steps)"]).map((line) => sign + line);
  return [
    `Its trace first differs at ${place}${dataset}:`,
    "",
    ...fenced("diff", [
      ...(previous ? signed(" ", previous) : []),
      ...signed("-", before),
      ...signed("+", after),
    ]),
    "",
  ];
}

/** The case's id and description, as the heading of its diff. */
export function caseHeading({ id, was, after }: ChangedEntry): string[] {
  return [`#### ${code(id)}${was ? ` (was ${code(was)})` : ""}: ${prose(after.why)}`, ""];
}

export async function changedAnswer(change: ChangedEntry, locate: InputLocator): Promise<string[]> {
  const { before, after } = change;
  const isPartial = isCut(after.parts.get("output") ?? []);
  return [
    ...caseHeading(change),
    ...(await partsDiff(before, after, ANSWER_PARTS)),
    "",
    ...(isPartial
      ? ["One of the two outputs is stored cut, so only their ends are compared.", ""]
      : []),
    ...inputLines(change, locate),
    ...traceLines(change),
  ];
}

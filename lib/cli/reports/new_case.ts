// What `new-case` says of the cases that it has added, or refused.
import { EXPECTED } from "../../cases/case.ts";
import type { CheckedCase } from "../../cases/create_cases.ts";
import type { Fault } from "../../cases/faults.ts";
import { parseEntry, writeEntry } from "../../cases/snapshot_entry.ts";
import { sum } from "../../machine/collections.ts";
import type { Problem } from "../../machine/problem.ts";
import type { DrawnCorpus } from "../../stress/draw_cases.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { indented } from "./layout.ts";
import { faultLines } from "./run_all.ts";

const PRINTED_ROWS = 40;

/** Why a case was refused. With -d, `file` is the test that it was to be made from. */
export function refusal(fault: Fault, file?: string): string {
  const isAccepted = fault.kind === "files" && !file;
  return [
    ...(file ? [`${escaped(file)} cannot be a case's ${EXPECTED}:`] : []),
    ...faultLines(
      isAccepted ? { ...fault, message: "--error is given, but the input is accepted" } : fault,
    ),
    "Nothing was written.",
  ].join("\n");
}

/** Why judge data is refused. `notes` has a sentence for each file that could not be used. */
export function unusedFiles(notes: string[]): string {
  return [
    "nothing was written. Mend or remove these files first:",
    ...indented(notes.slice(0, 10)),
    ...(notes.length > 10 ? [`  and ${grouped(notes.length - 10)} more`] : []),
  ].join("\n");
}

/** The new entry, with the middle of each long part left out. */
export function caseSummary(path: string, entry: string): string[] {
  const { why, parts } = parseEntry(entry);
  for (const [name, rows] of parts)
    if (rows.length > PRINTED_ROWS) {
      const hidden = rows.length - PRINTED_ROWS + 1;
      const remark = `… ${counted(hidden, "more line")} in the snapshot`;
      parts.set(name, rows.toSpliced(PRINTED_ROWS / 2, hidden, remark));
    }
  return [`Added ${path} and its snapshot entry:`, "", writeEntry({ why, parts })];
}

export function dataSummary(added: readonly CheckedCase[], tests: number): string {
  const old = tests - added.length;
  return `Added ${counted(added.length, "case")}${old > 0 ? `; ${counted(old, "was", "were")} there already` : ""}.`;
}

export function drawnWarnings(
  problem: Problem,
  { dropped, unanswered, notReached }: DrawnCorpus,
): string[] {
  const more = notReached.length > 6 ? "; …" : ".";
  return [
    problem.shortfall?.(),
    dropped > 0 && `dropped ${counted(dropped, "draw")} that took too long.`,
    unanswered > 0 &&
      `left out ${counted(unanswered, "input")} that the reference was too slow for, or ran out of stack or memory on.`,
    notReached.length > 0 && escaped(`no new case has ${notReached.slice(0, 6).join("; ")}${more}`),
  ].flatMap((text) => (text ? `warning: ${text}` : []));
}

export function drawnSummary(
  { name }: Problem,
  { cases }: DrawnCorpus,
  earlier: readonly Uint8Array[],
): string {
  const kilobytes = (bytes: number): string => `${grouped(Math.ceil(bytes / 1000))} KB`;
  const added = sum(cases, ({ test }) => test.input.length);
  const all = added + sum(earlier, ({ length }) => length);
  return `Added ${counted(cases.length, "case")} of ${kilobytes(added)}. The inputs of ${name} now take ${kilobytes(all)}.`;
}

import type { SuiteResult, TestRow } from "../../judge/suite.ts";
import type { Skipped } from "../../judge/case_tests.ts";
import { inputOf } from "../../judge/test.ts";
import type { Jury } from "../../judge/jury.ts";
import { isRejection, type TestResult } from "../../judge/verdict.ts";
import { groupedBy } from "../../machine/collections.ts";
import type { Examined } from "../../stress/examine_worst.ts";
import { splitLines } from "../../text/lines.ts";
import { textIn } from "../../text/source.ts";
import { clipped, escaped, excerpt } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import type { Invocation } from "../invocation.ts";
import type { JudgingFlags } from "../judging.ts";
import { bold, dim, green, red, yellow } from "../terminal.ts";
import {
  crashNotes,
  extremeNote,
  headline,
  oneScreen,
  stderrRows,
  TOKENS_NOTE,
} from "./failure.ts";
import { indented, SCREEN, wrapped } from "./layout.ts";
import { inputRows, stacked } from "./outputs.ts";

export function rowLine({ verdict, seconds, name, cause }: TestRow): string {
  const time = verdict === "DATA" ? "" : `${Math.round(seconds * 1000)} ms`;
  return `${(verdict === "AC" ? green : red)(verdict.padEnd(4))} ${dim(time.padStart(7))}  ${escaped(name)}${cause ? `: ${cause}` : ""}`;
}

function skippedNote({ notStrict, extreme }: Skipped): string[] {
  const reasons = [
    ...(notStrict > 0 ? [`${counted(notStrict, "case")} outside the statement`] : []),
    ...(extreme > 0 ? [`${counted(extreme, "extreme case")} (add --extreme)`] : []),
  ];
  return reasons.length > 0 ? [`Left out: ${reasons.join(", ")}.`] : [];
}

export function noCaseToRun({ hint }: Invocation, skipped: Skipped): string {
  const start = `Add one with ${hint("new-case")}, give judge data with -d, or draw inputs with ${hint("stress")}.`;
  return [`there is no case to run. ${start}`, ...skippedNote(skipped)].join("\n");
}

function tally(rows: readonly TestRow[]): string {
  const byVerdict = groupedBy(rows, (row) => row.verdict);
  const counts = [...byVerdict].map(([verdict, { length }]) => `${length} ${verdict}`);
  return `${counted(rows.length, "case")}: ${counts.join(", ")}`;
}

function notesOn({ row, crash, clues, isLayoutAtFault }: Examined): string[] {
  const { verdict, extreme, notStrict = "it has CRLF line ends." } = row;
  return [
    ...(isLayoutAtFault
      ? [
          `It passes once the file is in the statement's layout, so the file may be at fault: ${notStrict}`,
        ]
      : []),
    ...crashNotes(crash),
    ...clues,
    ...(verdict === "PE" && row.difference ? [TOKENS_NOTE] : []),
    ...(extreme && verdict !== "AC" ? [extremeNote(extreme)] : []),
  ];
}

/** A program that crashed or hung has no output to compare, but its last lines show how far it got. */
function outputBeforeEnd({ verdict, actual }: TestResult): string[] {
  if (verdict !== "RTE" && verdict !== "TLE" && verdict !== "MLE") return [];
  const when = verdict === "RTE" ? "before the crash" : "before it was stopped";
  const lines = splitLines(actual.trimEnd());
  if (lines.length === 0) return [];
  const shown = excerpt(lines.join(""), 4, SCREEN.width - 3);
  return [bold(`Output ${when}`), ...indented(shown)];
}

function failureScreen(examined: Examined, jury: Jury, ending: string[]): string[] {
  const { row, result, crash } = examined;
  const { verdict, difference } = row;
  const title = headline(row, jury);
  const titles = verdict === "DATA" ? ["Reference", "File"] : ["Expected", "Actual"];
  const outputs = difference
    ? [
        `Line ${grouped(difference.line)} of the output:`,
        ...stacked(titles, [difference.expected, difference.actual]),
      ]
    : outputBeforeEnd(result);
  const input = row.input ?? textIn(inputOf(result.test), 1 << 16);
  const middle = (height: number): string[] => [
    ...(input === ""
      ? []
      : inputRows(
          input,
          height - outputs.length,
          row.input ? `Dataset ${difference?.dataset ?? 1}` : "Input",
        )),
    ...outputs,
  ];
  const top = wrapped(`Case ${escaped(clipped(row.name, 60))}: ${title}`).map(
    verdict === "AC" ? yellow : red,
  );
  return oneScreen(top, middle, [
    stderrRows(result.execution.stderr, 3, crash),
    notesOn(examined).flatMap((note) => wrapped(note)),
    ending,
  ]);
}

export function suiteJson({ verdict, rows }: SuiteResult, skipped: Skipped): object {
  const passed = rows.filter((row) => row.verdict === "AC").length;
  return { verdict, passed, failed: rows.length - passed, skipped, cases: rows };
}

/** The `stress` command that holds the program to the same limits, if there is a failure to shrink. */
function stressHint(
  { hint }: Invocation,
  { problem }: Jury,
  flags: JudgingFlags,
  { verdict, worst }: SuiteResult,
): string[] {
  if (!problem || !isRejection({ verdict })) return [];
  const args = ["-c", flags.command ?? ""];
  if (flags.dir) args.push("-d", flags.dir);
  if (flags["time-limit"]) args.push("-t", String(flags["time-limit"]));
  if (flags.memory) args.push("-m", String(flags.memory));
  if (flags.checker) args.push("--checker", flags.checker);
  if (flags.tolerance !== undefined) args.push("--tolerance", String(flags.tolerance));
  if (flags.tokens) args.push("--tokens");
  if (flags["ignore-case"]) args.push("--ignore-case");
  if (flags["input-file"]) args.push("--input-file", flags["input-file"]);
  if (worst?.row.extreme) args.push("--extreme");
  return [`Find the smallest failing input: ${escaped(hint("stress", problem.name, ...args))}`];
}

/** What follows the rows: the worst result in full, the counts, and what to do next. */
export function suiteReport(
  {
    call,
    jury,
    flags,
    skipped,
  }: { call: Invocation; jury: Jury; flags: JudgingFlags; skipped: Skipped },
  suite: SuiteResult,
  worst: Examined | undefined,
): string[] {
  const ending = [
    ...wrapped([`${tally(suite.rows)}.`, ...skippedNote(skipped)].join(" ")),
    ...stressHint(call, jury, flags, suite),
  ];
  return ["", ...(worst ? failureScreen(worst, jury, ending) : ending)];
}

// What the reports of judge and stress share.
import type { CrashExplanation } from "../../judge/sanitize.ts";
import type { Jury } from "../../judge/jury.ts";
import { type Judgement, type Verdict, VERDICT_NAMES } from "../../judge/verdict.ts";
import { formatCrashReport } from "../../programs/crash_report.ts";
import { splitLines } from "../../text/lines.ts";
import { clipped, excerpt } from "../../text/visible.ts";
import { bold } from "../terminal.ts";
import { heightOf, indented, SCREEN } from "./layout.ts";

export function headline({ verdict, cause }: Judgement, { seconds, megabytes }: Jury): string {
  const limits: Partial<Record<Verdict, string>> = {
    TLE: `still running after ${seconds} s${cause ? `; ${cause}` : ""}`,
    MLE: `over ${megabytes ?? 0} MB`,
  };
  const why = limits[verdict] ?? cause;
  return `${VERDICT_NAMES[verdict]}${why ? `: ${clipped(why, verdict === "DATA" ? 200 : 130)}` : ""}`;
}

export function extremeNote(reason: string): string {
  return `This input is extreme (${reason}): it is legal by the statement, though real judges may not use it.`;
}

export const TOKENS_NOTE = "Only whitespace differs. If your judge ignores that, add --tokens.";

export function crashNotes({ report, note }: CrashExplanation): string[] {
  const said =
    report && `${report.isSanitizer ? "A sanitizer says: " : ""}${formatCrashReport(report)}`;
  return [said, note].filter((text) => text !== undefined);
}

/**
 * The end of the program's standard error, without a stack trace that the crash report already sums
 * up.
 */
export function stderrRows(stderr: string, most: number, { report }: CrashExplanation): string[] {
  const text = stderr.replaceAll("\r\n", "\n").replaceAll("\t", "  ");
  const own = report?.place
    ? text.split(
        /^(?:={20}|Traceback|Exception in|AddressSan|thread '|.*: runtime error|.*Assertion|terminate called|(?:file:\/)?\/.*:\d+$)/m,
      )[0]
    : text;
  const lines = splitLines(own.trimEnd());
  if (lines.length === 0) return [];
  const title = lines.length > most ? "End of standard error" : "Standard error";
  return [bold(title), ...indented(excerpt(lines.slice(-most).join(""), most, SCREEN.width - 3))];
}

/**
 * Stacks blocks of lines to fit one screen. The middle block gets the rows that the others leave.
 * If rows are still left, blank lines go between the blocks, and then the `optional` block is
 * added.
 */
export function oneScreen(
  top: string[],
  middle: (height: number) => string[],
  rest: string[][],
  optional: string[] = [],
): string[] {
  const below = rest.filter((block) => block.length > 0);
  const left = SCREEN.height - heightOf([...top, ...below.flat()]);
  const airy = left - below.length - 1;
  const tight = middle(Math.max(6, left));
  if (tight.length > airy && airy < 12) return [...top, ...tight, ...below.flat()];
  const main = tight.length > airy ? middle(airy) : tight;
  const hasRoom = optional.length > 0 && main.length + heightOf(optional) < airy;
  return [
    ...top,
    ...[main, ...(hasRoom ? [optional] : []), ...below].flatMap((block) => ["", ...block]),
  ];
}

import type { Judged, TestRow } from "../../judge/rows.ts";
import type { Autopsy } from "../../judge/sanitize.ts";
import { inputOf, type Skipped } from "../../judge/suite.ts";
import type { Rules } from "../../judge/verdict.ts";
import { textIn } from "../../text/source.ts";
import { clipped, escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { dim, green, red, yellow } from "../colour.ts";
import {
  autopsyNotes,
  extremeNote,
  headline,
  oneScreen,
  stderrRows,
  TOKENS_NOTE,
} from "./failure.ts";
import { wrapped } from "./fit.ts";
import { inputRows, stacked } from "./outputs.ts";

/** The one failure that is shown in full, and what more has been learnt of it. */
export interface Examined extends Judged {
  autopsy: Autopsy;
  clues: string[];
  /** True if the program passes once the file is in the statement's layout. */
  isLayoutAtFault: boolean;
}

export function rowLine({ verdict, seconds, name, cause }: TestRow): string {
  const time = verdict === "DATA" ? "" : `${Math.round(seconds * 1000)} ms`;
  return `${(verdict === "AC" ? green : red)(verdict.padEnd(4))} ${dim(time.padStart(7))}  ${escaped(name)}${cause ? `: ${cause}` : ""}`;
}

export function skippedNote({ notStrict, extreme }: Skipped): string[] {
  const reasons = [
    ...(notStrict > 0 ? [`${counted(notStrict, "case")} outside the statement`] : []),
    ...(extreme > 0 ? [`${counted(extreme, "extreme case")} (add --extreme)`] : []),
  ];
  return reasons.length > 0 ? [`Left out: ${reasons.join(", ")}.`] : [];
}

export function tally(rows: readonly TestRow[]): string {
  const verdicts = [...new Set(rows.map((row) => row.verdict))];
  const counts = verdicts.map(
    (each) => `${rows.filter((row) => row.verdict === each).length} ${each}`,
  );
  return `${counted(rows.length, "case")}: ${counts.join(", ")}`;
}

function notesOn({ row, autopsy, clues, isLayoutAtFault }: Examined): string[] {
  const { verdict, extreme, notStrict = "" } = row;
  return [
    ...(isLayoutAtFault
      ? [
          `It passes once the file is in the statement's layout, so the file may be at fault: ${notStrict}`,
        ]
      : []),
    ...autopsyNotes(autopsy),
    ...clues,
    ...(verdict === "PE" && row.difference ? [TOKENS_NOTE] : []),
    ...(extreme && verdict !== "AC" ? [extremeNote(extreme)] : []),
  ];
}

export function failureScreen(examined: Examined, rules: Rules, ending: string[]): string[] {
  const { row, test, log, autopsy } = examined;
  const { verdict, difference, cause } = row;
  const title =
    verdict === "DATA"
      ? `The data is at fault: ${clipped(cause ?? "", 200)}`
      : headline({ verdict, cause }, rules);
  const titles = verdict === "DATA" ? ["Reference", "File"] : ["Expected", "Actual"];
  const outputs = difference
    ? [
        `Line ${grouped(difference.line)} of the output:`,
        ...stacked(titles, [difference.expected, difference.actual]),
      ]
    : [];
  const input = row.input ?? textIn(inputOf(test), 1 << 16);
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
    stderrRows(log, 3, autopsy),
    notesOn(examined).flatMap((note) => wrapped(note)),
    ending,
  ]);
}

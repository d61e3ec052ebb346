import type { Row } from "../../judge/rows.ts";
import type { Suite } from "../../judge/suite.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { dim, green, red } from "../colour.ts";
import { endOfStderr, excerpt, extremeNote } from "../contestant.ts";
import { print } from "../io.ts";
import { columns, indented } from "./table.ts";

function details({ verdict, difference, input, stderr = "", extreme, notStrict }: Row): string[] {
  const lines = endOfStderr(stderr);
  if (difference) {
    const [right, wrong] = verdict === "DATA" ? ["simulator:", "file:"] : ["expected:", "actual:"];
    if (input) lines.push(`Dataset ${difference.dataset}:`, ...indented(excerpt(input, 16, 120)));
    const both = columns(
      [
        [right, difference.expected],
        [wrong, difference.actual],
      ],
      " ",
    );
    lines.push(`Line ${difference.line} of the output:`, ...indented(both));
  }
  if (extreme && verdict !== "AC") lines.push(extremeNote(extreme));
  if (notStrict && verdict !== "AC")
    lines.push(`The file may be at fault, as --strict refuses it: ${notStrict}`);
  return lines;
}

export function printRow(row: Row): void {
  const verdict = (row.verdict === "AC" ? green : red)(row.verdict.padEnd(4));
  const time = row.verdict === "DATA" ? "" : `${Math.round(row.seconds * 1000)} ms`;
  const cause = row.cause ? `: ${row.cause}` : "";
  print(
    `${verdict} ${dim(time.padStart(7))}  ${escaped(row.name)}${cause}`,
    ...indented(details(row), " ".repeat(16)),
  );
}

export function skippedNote({ skipped }: Suite): string[] {
  const reasons = [
    ...(skipped.notStrict > 0
      ? [`${counted(skipped.notStrict, "case")} that --strict refuses`]
      : []),
    ...(skipped.extreme > 0 ? [`${counted(skipped.extreme, "extreme case")} (add --extreme)`] : []),
  ];
  return reasons.length > 0 ? [`Left out: ${reasons.join(", ")}.`] : [];
}

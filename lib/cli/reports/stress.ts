import type { Diagnosis } from "../../judge/diagnose.ts";
import type { Findings } from "../../judge/hunt.ts";
import { needsStderr } from "../../judge/rows.ts";
import { extremeIn } from "../../judge/suite.ts";
import type { Subject, Trial } from "../../judge/trial.ts";
import { VERDICT_NAMES } from "../../judge/verdict.ts";
import type { Problem } from "../../machine/problem.ts";
import { record } from "../../render/record.ts";
import { drawReels, TEXT_SIDE } from "../../render/text.ts";
import { firstDifference } from "../../text/difference.ts";
import { commonPrefix } from "../../text/lines.ts";
import { counted } from "../../text/words.ts";
import { bold, red, traceStyle } from "../colour.ts";
import { endOfStderr, excerpt, extremeNote } from "../contestant.ts";
import { columns, indented } from "./table.ts";

const MOST_LINES = { input: 250, output: 30, steps: 24 };

function section(title: string, lines: string[]): string[] {
  return ["", bold(title), ...indented(lines.length > 0 ? lines : ["(nothing)"])];
}

/** Two outputs in columns, with a mark where they differ. Long lines go one above the other. */
function sideBySide(titles: string[], texts: string[], fromLine = 1): string[] {
  const skipped = fromLine > MOST_LINES.output - 5 ? fromLine - 5 : 0;
  const [left, right] = texts.map((text) => {
    const lines = excerpt(text.split("\n").slice(skipped).join("\n"), MOST_LINES.output, 200);
    return skipped > 0 ? [`… ${counted(skipped, "line")} before`, ...lines] : lines;
  });
  if ([...left, ...right].some((line) => line.length > 50)) {
    const column = commonPrefix(left.at(0) ?? "", right.at(0) ?? "");
    const caret =
      left.length === 1 && right.length === 1 && left[0] !== right[0]
        ? [`${" ".repeat(column)}^`]
        : [];
    return [...section(titles[0], left), ...section(titles[1], [...right, ...caret])];
  }

  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, i) => {
    const [a, b] = [left.at(i), right.at(i)];
    const cells = [a, b].map((line) =>
      a === b ? (line ?? "") : line === "" ? "(empty line)" : (line ?? "(no line)"),
    );
    return [`  ${cells[0]}`, a === b ? " " : "≠", cells[1]];
  });
  if (rows.at(-1)?.join("").trim() === "") rows.pop();
  const [heading, ...lines] = columns([[titles[0], "", titles[1]], ...rows]);
  return ["", bold(heading), ...lines.map((line, i) => (rows[i][1] === "≠" ? red(line) : line))];
}

function diagnosisLines({ mistakes, fitsAll }: Diagnosis, failures: number): string[] {
  const [only, ...more] = mistakes.map(({ id, says }) => `${says} (${id})`);
  const naming =
    more.length === 0
      ? [`Your output is that of a program that ${only}.`]
      : [
          "Your output is that of a program that does any of these:",
          ...[only, ...more].map((each) => `- ${each}`),
        ];
  if (!fitsAll)
    return [
      "What follows fits this input only, not every failure seen, so it may be chance.",
      ...naming,
    ];
  return [
    ...naming,
    `That fits ${failures > 1 ? `every failure seen (${failures} inputs)` : "this input only"}.`,
  ];
}

function sizeNotes({ cutShort }: Findings, { datasets: { length }, verdict }: Trial): string[] {
  const notes = cutShort
    ? [
        `Stopped by ${cutShort === "time" ? "the time budget" : "Ctrl-C"}: this is the smallest failing input so far.`,
      ]
    : [];
  if (length === 1) return notes;
  notes.push(
    cutShort
      ? `It has ${length} datasets.`
      : `It takes ${length} datasets: with any one left out, this failure is gone.`,
  );
  if (verdict === "TLE" && length > 2)
    notes.push("If your program is only slow on each of them, raise -t.");
  else if (!cutShort && length === 2)
    notes.push("Is some state not reset, or some input left unread, between them?");
  return notes;
}

function steps(problem: Problem, { datasets }: Trial): string[] {
  const reels = [...record(problem, datasets, { side: TEXT_SIDE, frameLimit: MOST_LINES.steps })];
  const style = traceStyle();
  const lines = drawReels(reels, { ...style, width: style.width - 2 }).flat();
  const rest = reels.at(-1)?.cut
    ? ["For all of them, give the input to trace, or --save it and trace that case."]
    : [];
  return section("The right steps", [...lines, ...rest]);
}

function unstableReport(
  subject: Subject,
  findings: Findings,
  failure: Trial,
  runs: Trial[],
): string[] {
  const lead = [
    red("Your program answered the same input differently on two runs."),
    "Look for uninitialised memory, an index out of bounds, or randomness.",
  ];
  if (runs[0] !== failure) {
    return [
      ...lead,
      "That input was larger than this one, on which it fails too.",
      "",
      ...explained(subject, findings, failure),
    ];
  }
  const titles = runs.map(({ verdict }, i) => `Run ${i + 1} (${verdict})`);
  const [first, second] = runs.map(({ actual }) => actual);
  return [
    ...lead,
    ...section("Input", excerpt(failure.input, MOST_LINES.input)),
    ...section("Expected", excerpt(failure.expected, MOST_LINES.output)),
    ...sideBySide(titles, [first, second], firstDifference(first, second).line),
  ];
}

function explained(subject: Subject, findings: Findings, failure: Trial): string[] {
  const { verdict, cause, execution } = failure;
  const { diagnosis, alsoPresentation } = findings;
  const why = verdict === "TLE" ? `still running after ${subject.rules.seconds} s` : cause;
  const known = diagnosis
    ? diagnosisLines(diagnosis, subject.failures.length)
    : ["No known mistake gives this output."];
  return [
    red(`${VERDICT_NAMES[verdict]}${why ? `: ${why}` : ""}`),
    ...sizeNotes(findings, failure),
    ...section("Input", excerpt(failure.input, MOST_LINES.input)),
    ...sideBySide(
      ["Expected", "Actual"],
      [failure.expected, failure.actual],
      failure.difference?.line,
    ),
    ...(needsStderr(failure, execution) ? ["", ...endOfStderr(execution.stderr)] : []),
    ...(verdict === "PE"
      ? ["", "Every answer seen was right but for whitespace."]
      : steps(subject.problem, failure)),
    ...(diagnosis || (verdict === "WA" && !findings.unstable) ? section("Diagnosis", known) : []),
    ...(alsoPresentation
      ? ["", `The output has a whitespace fault as well: ${alsoPresentation}.`]
      : []),
  ];
}

export function failureReport(subject: Subject, findings: Findings, failure: Trial): string[] {
  const { unstable } = findings;
  const extreme = extremeIn(subject.problem, failure.datasets);
  return [
    ...(unstable
      ? unstableReport(subject, findings, failure, unstable)
      : explained(subject, findings, failure)),
    ...(extreme ? ["", extremeNote(extreme)] : []),
  ];
}

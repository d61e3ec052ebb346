import { extremeIn } from "../../judge/test.ts";
import type { Jury } from "../../judge/verdict.ts";
import { byTokensAtMost } from "../../machine/compare.ts";
import { drawTraces, TEXT_SIDE } from "../../render/draw_traces.ts";
import { TEXT_LIMITS, traceDatasets } from "../../render/trace.ts";
import type { Diagnosis } from "../../stress/diagnose.ts";
import type { Findings } from "../../stress/stress.ts";
import type { StressResult, Submission } from "../../stress/submission.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { type Invocation, shortPath } from "../invocation.ts";
import { bold, red, traceStyle } from "../terminal.ts";
import {
  crashNotes,
  extremeNote,
  headline,
  oneScreen,
  stderrRows,
  TOKENS_NOTE,
} from "./failure.ts";
import { indented, SCREEN, wrapped } from "./layout.ts";
import { inputAndOutputs, type Shown } from "./outputs.ts";

/** All that a report of `stress` goes by. */
export interface Outcome {
  submission: Submission;
  findings: Findings;
  seed: number;
}

function diagnosisNotes({ mistakes, fitsAll, isByInput }: Diagnosis): string[] {
  const named = mistakes.map(({ id, says }) => `${says} (${id})`).join(", or that ");
  if (isByInput) return [`It fails on just the inputs that trip up a program that ${named}.`];
  const fit = fitsAll
    ? "every failure seen"
    : "this input and fresh ones, but not every failure: there may be a second bug";
  return [`Your output is that of a program that ${named}. That fits ${fit}.`];
}

/** The likely cause, the strongest evidence first. */
export function causes({
  findings: { failure, unstable, diagnosis, clues, crash },
}: Outcome): string[] {
  const notes = [...crashNotes(crash), ...(diagnosis ? diagnosisNotes(diagnosis) : []), ...clues];
  if (unstable && !crash.report)
    notes.push("Look for uninitialised memory, an index out of bounds, or randomness.");
  return failure?.verdict === "PE" && failure.difference ? [...notes, TOKENS_NOTE] : notes;
}

function remarks({ submission, findings }: Outcome, failure: StressResult): string[] {
  const { cutShort, alsoPresentation } = findings;
  const extreme = extremeIn(submission.problem, failure.test.datasets);
  const { length } = failure.test.datasets;
  return [
    cutShort &&
      `${cutShort === "time" ? "Time was up" : "Stopped by Ctrl-C"}: this is the smallest failing input so far.`,
    length > 3 && `It has ${length} datasets${cutShort ? "" : ", and none can be left out"}.`,
    alsoPresentation && `The output has a whitespace fault as well: ${alsoPresentation}.`,
    extreme && extremeNote(extreme),
  ].filter((text) => typeof text === "string");
}

/** All the right steps, if they are few. */
function steps({ problem }: Submission, { test: { datasets }, verdict }: StressResult): string[] {
  if (!problem.scene || verdict !== "WA") return [];
  const traces = [
    ...traceDatasets(problem, datasets, {
      side: TEXT_SIDE,
      limits: { ...TEXT_LIMITS, frames: SCREEN.height },
    }),
  ];
  const lines = drawTraces(traces, { ...traceStyle(), width: SCREEN.width - 3 }).flat();
  return traces.at(-1)?.cut ? [] : [bold("The right steps"), ...indented(lines)];
}

function footer(
  { hint }: Invocation,
  { submission, findings: { source, file = "" }, seed }: Outcome,
  saved?: string,
): string[] {
  const { problem, runs } = submission;
  const from =
    source &&
    {
      last: "Your last failure fails again.",
      case: `From the case ${source.name}.`,
      data: `From ${source.name}.`,
      file: "",
    }[source.kind];
  const more = [
    "--json shows it uncut",
    ...(source?.kind === "last" ? [] : [`--seed ${seed} repeats it`]),
    ...(saved ? [] : ["--save NAME makes it a case"]),
  ];
  return [
    `Input file: ${escaped(shortPath(file))}`,
    `${problem.scene ? "Its steps: " : "Its answer:"} ${escaped(hint(problem.scene ? "trace" : "solve", problem.name))} ${escaped(shortPath(file))}`,
    ...wrapped(escaped(`${from ? `${from} ` : ""}${counted(runs, "run")}. ${more.join(", ")}.`)),
    ...(saved ? [saved] : []),
  ];
}

function outputsToShow(
  failure: StressResult,
  unstable: Findings["unstable"],
  { checker }: Jury,
): Shown {
  const { test, verdict, expected, actual, execution } = failure;
  const input = test.input.toString();
  if (unstable?.[0].test.input.equals(test.input)) {
    const [first, second] = unstable;
    const titles: Shown["titles"] = [`Run 1 (${first.verdict})`, `Run 2 (${second.verdict})`];
    return { input, titles, outputs: [first.actual, second.actual], rule: "exact" };
  }
  const rule = verdict === "PE" ? "exact" : byTokensAtMost(checker);
  return {
    input,
    titles: ["Expected", "Actual"],
    // Endless output is not worth laying out, or counting.
    outputs: [expected, execution.stopped ? actual.slice(0, expected.length + 200) : actual],
    rule: typeof rule === "function" ? undefined : rule,
  };
}

export function failureReport(
  call: Invocation,
  outcome: Outcome,
  failure: StressResult,
  saved?: string,
): string[] {
  const {
    submission,
    findings: { unstable, crash },
  } = outcome;
  const title = unstable
    ? "Unstable: your program answered one input differently on two runs"
    : headline(failure, submission.jury);
  const shown = outputsToShow(failure, unstable, submission.jury);
  const middle = (height: number): string[] => inputAndOutputs(shown, height);
  const notes = [...causes(outcome), ...remarks(outcome, failure)].flatMap((note) => wrapped(note));
  return oneScreen(
    wrapped(title).map(red),
    middle,
    [stderrRows(failure.execution.stderr, 3, crash), notes, footer(call, outcome, saved)],
    steps(submission, failure),
  );
}

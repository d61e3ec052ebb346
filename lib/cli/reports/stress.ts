import { extremeIn } from "../../judge/test.ts";
import type { Jury } from "../../judge/jury.ts";
import { ignoringWhitespace } from "../../machine/compare.ts";
import { drawTraces } from "../../render/draw_traces.ts";
import { TEXT_LIMITS, traceDatasets } from "../../render/trace.ts";
import type { Diagnosis } from "../../stress/diagnose.ts";
import { describeEdits } from "../../stress/generator_constants.ts";
import type { Failed } from "../../stress/outcome.ts";
import { MUTATED } from "../../stress/random_tests.ts";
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
import { inputAndOutputs, inputRows, type Shown } from "./outputs.ts";

function diagnosisNotes({ mistakes, fitsAll, isByInput }: Diagnosis): string[] {
  const named = mistakes.map(({ id, says }) => `${says} (${id})`).join(", or that ");
  if (isByInput) return [`It fails on just the inputs that trip up a program that ${named}.`];
  const fit = fitsAll
    ? "every failure seen"
    : "this input and fresh ones, but not every failure: there may be a second bug";
  return [`Your output is that of a program that ${named}. That fits ${fit}.`];
}

/** The likely cause, the strongest evidence first. */
export function causes({ failure, unstable, diagnosis, clues, crash, usualRun }: Failed): string[] {
  const notes = [...crashNotes(crash), ...(diagnosis ? diagnosisNotes(diagnosis) : []), ...clues];
  if (usualRun?.verdict === "AC") {
    const did = usualRun.answeredBy ? "got the right answer" : "ran to its end";
    notes.push(
      `The usual build ${did} by luck. With another compiler, as on the judge, it may not.`,
    );
  }
  if (unstable && !crash.report)
    notes.push("Look for uninitialised memory, an index out of bounds, or randomness.");
  return failure.verdict === "PE" && failure.difference ? [...notes, TOKENS_NOTE] : notes;
}

const SHRINKING: Partial<Record<Failed["shrinking"]["ending"], string>> = {
  stopped: "Time was up: this is the smallest failing input so far.",
  interrupted: "Stopped by Ctrl-C: this is the smallest failing input so far.",
  slow: "It is shrunk no further, as a smaller input might pass on a faster machine.",
  "no choices":
    "This is the smallest failure of those tried. Shrinking it further needs a generator that uses only Python's random, or rand or <random> in C or C++.",
  "no source": "It is not shrunk: that needs a PROBLEM, whose format says which inputs are valid.",
  "no answer":
    "It is not shrunk, since there is no reference to give the answers to smaller inputs.",
};

function lesserNote({ verdict, cause = "", test }: StressResult): string {
  return verdict === "TLE"
    ? `It is too slow as well, on an input of ${counted(test.input.length, "byte")}.`
    : `The output has a whitespace fault as well: ${cause}.`;
}

/** What a reader has to know of the failing input. */
function remarks({
  submission: { problem },
  failure,
  shrinking,
  failedOnce,
  lesser,
  usualRun,
}: Failed): string[] {
  const { datasets } = failure.test;
  const extreme = problem && extremeIn(problem, datasets);
  const cutShort = SHRINKING[shrinking.ending];
  return [
    failedOnce && "It failed once, and that did not repeat on any later run.",
    cutShort,
    datasets.length > 3 &&
      `It has ${counted(datasets.length, "dataset")}${cutShort ? "" : ", and none can be left out"}.`,
    !(usualRun ?? failure).answeredBy && "Its right answer is not known.",
    lesser && lesserNote(lesser),
    extreme && extremeNote(extreme),
  ].filter((text) => typeof text === "string");
}

/** All the right steps, if they are few. */
function steps({ problem }: Submission, { test: { datasets }, verdict }: StressResult): string[] {
  if (!problem?.scene || verdict !== "WA") return [];
  const traces = [
    ...traceDatasets(problem, datasets, {
      limits: { ...TEXT_LIMITS, frames: SCREEN.height },
    }),
  ];
  const lines = drawTraces(traces, { ...traceStyle(), width: SCREEN.width - 3 }).flat();
  return traces.at(-1)?.cut ? [] : [bold("The right steps"), ...indented(lines)];
}

function origin({ stored, failure, foundIn }: Failed): string {
  const edits = failure.test.generated?.edits ?? [];
  if (edits.length > 0) return `From the generator, with ${describeEdits(edits)}. `;
  if (stored?.kind === "last") return "Your last failure fails again. ";
  if (stored?.kind === "case") return `From the case ${escaped(stored.name)}. `;
  if (stored?.kind === "data") return `From the test ${escaped(stored.name)}. `;
  return foundIn.generated ? "From the generator. " : "";
}

function fileLines(
  { hint }: Invocation,
  { file, foundFile, foundIn, submission, failure }: Failed,
): string[] {
  if (!file) return ["The input could not be written to a file, as there is no room for one."];
  const { problem, jury } = submission;
  const path = escaped(shortPath(file));
  const lines = [`Input file: ${path}`];
  if (foundFile) lines.push(`As found:   ${escaped(shortPath(foundFile))}`);
  if (foundIn.generated?.edits.length)
    lines.push("It was found with lowered constants, so check that it keeps to the statement.");
  else if (foundFile)
    lines.push("Use that one if the shrunk input breaks a rule of the statement.");
  if (problem && !problem.hasNoReference && failure.answeredBy && !jury.brute) {
    const [what, verb] = problem.scene ? ["Its steps: ", "trace"] : ["Its answer:", "solve"];
    lines.push(`${what} ${escaped(hint(verb, problem.name))} ${path}`);
  }
  return lines;
}

function footer(call: Invocation, failed: Failed, saved?: string): string[] {
  const { submission, failure, plan, stored, foundIn, failedOnce, shrinking } = failed;
  const { problem, runs } = submission;
  // --seed may not repeat a failure that was varied from the slowest input, since which input that
  // is depends on the machine. Nor may it with a generator whose choices could not be recorded.
  const repeats =
    stored?.kind !== "last" &&
    foundIn.origin !== MUTATED &&
    shrinking.ending !== "no choices" &&
    !failedOnce;
  const canSave = problem && !problem.hasNoReference && failure.answeredBy !== undefined;
  const more = [
    "--json shows it uncut",
    repeats && plan.source.sizes.length > 0 && `--seed ${plan.seed} repeats it`,
    canSave && !saved && "--save NAME makes it a case",
  ];
  return [
    ...fileLines(call, failed),
    ...wrapped(`${origin(failed)}${counted(runs, "run")}. ${more.filter(Boolean).join(", ")}.`),
    ...(saved ? [saved] : []),
  ];
}

function outputsToShow(
  failure: StressResult,
  unstable: Failed["unstable"],
  { checker }: Jury,
): Shown {
  const { test, verdict, expected, actual, execution } = failure;
  const input = test.input.toString();
  if (unstable?.[0].test.input.equals(test.input)) {
    const [first, second] = unstable;
    const titles: Shown["titles"] = [`Run 1 (${first.verdict})`, `Run 2 (${second.verdict})`];
    return { input, titles, outputs: [first.actual, second.actual], rule: "exact" };
  }
  const rule = verdict === "PE" ? "exact" : ignoringWhitespace(checker);
  return {
    input,
    titles: ["Expected", "Actual"],
    // Endless output is not worth laying out, or counting.
    outputs: [expected, execution.stopped ? actual.slice(0, expected.length + 200) : actual],
    rule: typeof rule === "function" ? undefined : rule,
  };
}

export function failureReport(call: Invocation, failed: Failed, saved?: string): string[] {
  const { submission, failure, unstable, crash, usualRun } = failed;
  const title = unstable
    ? "Unstable: your program answered one input differently on two runs"
    : headline(failure, submission.jury);
  // If only the sanitizers found the failure, the output to show is that of the usual build.
  const result = usualRun ?? failure;
  const shown = outputsToShow(result, unstable, submission.jury);
  shown.isUncut = !submission.problem;
  const middle = (height: number): string[] =>
    result.answeredBy || unstable
      ? inputAndOutputs(shown, height)
      : inputRows(shown.input, height, "Input", shown.isUncut);
  const notes = [...causes(failed), ...remarks(failed)].flatMap((note) => wrapped(note));
  return oneScreen(
    wrapped(title).map(red),
    middle,
    [stderrRows(failure.execution.stderr, 3, crash), notes, footer(call, failed, saved)],
    steps(submission, failure),
  );
}

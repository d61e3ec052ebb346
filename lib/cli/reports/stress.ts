import { extremeIn } from "../../judge/test.ts";
import type { Jury } from "../../judge/jury.ts";
import { byTokensAtMost } from "../../machine/compare.ts";
import { drawTraces } from "../../render/draw_traces.ts";
import { TEXT_LIMITS, traceDatasets } from "../../render/trace.ts";
import type { Diagnosis } from "../../stress/diagnose.ts";
import { GENERATED } from "../../stress/generator.ts";
import { MUTATED } from "../../stress/random_tests.ts";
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
export function causes({ failure, unstable, diagnosis, clues, crash }: Findings): string[] {
  const notes = [...crashNotes(crash), ...(diagnosis ? diagnosisNotes(diagnosis) : []), ...clues];
  if (unstable && !crash.report)
    notes.push("Look for uninitialised memory, an index out of bounds, or randomness.");
  return failure?.verdict === "PE" && failure.difference ? [...notes, TOKENS_NOTE] : notes;
}

const CUT_SHORT: Record<NonNullable<Findings["cutShort"]>, string> = {
  time: "Time was up: this is the smallest failing input so far.",
  interrupt: "Stopped by Ctrl-C: this is the smallest failing input so far.",
  slow: "It is shrunk no further, as a smaller input might pass on a faster machine.",
  "no choices": "It is not shrunk, but is the smallest failure of those tried.",
  "no answer":
    "With no reference it cannot be shrunk: only its answer file tells that it is wrong.",
};

/** What a reader has to know of the failing input. */
function remarks(findings: Findings, failure: StressResult): string[] {
  const { submission, cutShort, failedOnce, alsoPresentation } = findings;
  const extreme = extremeIn(submission.problem, failure.test.datasets);
  const { length } = failure.test.datasets;
  const whyNot = findings.plan.generator?.whyNotSupplied;
  return [
    failedOnce && "It failed once, and that did not repeat on any later run.",
    cutShort && CUT_SHORT[cutShort],
    cutShort === "no choices" &&
      whyNot &&
      `The generator's random choices are not ours to make: ${whyNot}.`,
    length > 3 &&
      `It has ${counted(length, "dataset")}${cutShort ? "" : ", and none can be left out"}.`,
    !failure.answeredBy && "Its right answer is not known.",
    alsoPresentation && `The output has a whitespace fault as well: ${alsoPresentation}.`,
    extreme && extremeNote(extreme),
  ].filter((text) => typeof text === "string");
}

/** All the right steps, if they are few. */
function steps({ problem }: Submission, { test: { datasets }, verdict }: StressResult): string[] {
  if (!problem.scene || verdict !== "WA") return [];
  const traces = [
    ...traceDatasets(problem, datasets, {
      limits: { ...TEXT_LIMITS, frames: SCREEN.height },
    }),
  ];
  const lines = drawTraces(traces, { ...traceStyle(), width: SCREEN.width - 3 }).flat();
  return traces.at(-1)?.cut ? [] : [bold("The right steps"), ...indented(lines)];
}

function origin({ source, foundIn, plan: { generator } }: Findings): string {
  if (source?.kind === "last") return "Your last failure fails again. ";
  if (source?.kind === "case") return `From the case ${source.name}. `;
  if (source?.kind === "data") return `From the test ${source.name}. `;
  if (foundIn?.origin !== GENERATED) return "";
  // The user can give it that seed again only if it is the generator's own randomness that follows it.
  const isByOwnSeed = generator?.isRepeatable && generator.whyNotSupplied;
  return `From ${isByOwnSeed ? foundIn.name : "the generator"}. `;
}

function footer({ hint }: Invocation, findings: Findings, saved?: string): string[] {
  const { problem, jury, runs } = findings.submission;
  const path = escaped(shortPath(findings.file ?? ""));
  const [what, verb] = problem.scene ? ["Its steps: ", "trace"] : ["Its answer:", "solve"];
  const canAnswer = !problem.hasNoReference && findings.failure?.answeredBy !== undefined;
  // Which input is the slowest, and so is varied, depends on the machine.
  const repeats =
    findings.source?.kind !== "last" &&
    findings.foundIn?.origin !== MUTATED &&
    findings.plan.generator?.isRepeatable !== false &&
    !findings.failedOnce;
  const more = [
    "--json shows it uncut",
    repeats && `--seed ${findings.plan.seed} repeats it`,
    canAnswer && !saved && "--save NAME makes it a case",
  ];
  return [
    `Input file: ${path}`,
    ...(findings.foundFile && !findings.plan.generator?.whyNotSupplied
      ? [
          `As found:   ${escaped(shortPath(findings.foundFile))}`,
          "Use that one if the first breaks a rule that your generator keeps only by luck.",
        ]
      : []),
    ...(canAnswer && !jury.isBrute ? [`${what} ${escaped(hint(verb, problem.name))} ${path}`] : []),
    ...wrapped(
      escaped(`${origin(findings)}${counted(runs, "run")}. ${more.filter(Boolean).join(", ")}.`),
    ),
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
  findings: Findings,
  failure: StressResult,
  saved?: string,
): string[] {
  const { submission, unstable, crash } = findings;
  const title = unstable
    ? "Unstable: your program answered one input differently on two runs"
    : headline(failure, submission.jury);
  const shown = outputsToShow(failure, unstable, submission.jury);
  shown.isUncut = submission.problem.hasNoFormat;
  const middle = (height: number): string[] =>
    failure.answeredBy || unstable
      ? inputAndOutputs(shown, height)
      : inputRows(shown.input, height, "Input", shown.isUncut);
  const notes = [...causes(findings), ...remarks(findings, failure)].flatMap((note) =>
    wrapped(note),
  );
  return oneScreen(
    wrapped(title).map(red),
    middle,
    [stderrRows(failure.execution.stderr, 3, crash), notes, footer(call, findings, saved)],
    steps(submission, failure),
  );
}

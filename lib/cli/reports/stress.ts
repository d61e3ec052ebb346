import type { Autopsy } from "../../judge/sanitize.ts";
import { extremeIn } from "../../judge/suite.ts";
import { drawTraces, TEXT_SIDE } from "../../render/draw_traces.ts";
import { TEXT_LIMITS, traceDatasets } from "../../render/trace.ts";
import type { Diagnosis } from "../../stress/diagnose.ts";
import type { Findings } from "../../stress/stress.ts";
import type { Contestant, Trial } from "../../stress/submission.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { bold, red, traceStyle } from "../colour.ts";
import { type Invocation, shortPath } from "../invocation.ts";
import {
  autopsyNotes,
  extremeNote,
  headline,
  oneScreen,
  stderrRows,
  TOKENS_NOTE,
} from "./failure.ts";
import { SCREEN, wrapped } from "./fit.ts";
import { inputAndOutputs, type Shown } from "./outputs.ts";
import { indented } from "./table.ts";

/** All that the report of a hunt goes by. */
export interface Hunted {
  contestant: Contestant;
  findings: Findings;
  autopsy: Autopsy;
  seed: number;
  /** The file that holds the whole failing input. */
  file?: string;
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
  findings: { failure, unstable, diagnosis, clues },
  autopsy,
}: Hunted): string[] {
  const notes = [
    ...autopsyNotes(autopsy),
    ...(diagnosis ? diagnosisNotes(diagnosis) : []),
    ...clues,
  ];
  if (unstable && !autopsy.complaint)
    notes.push("Look for uninitialised memory, an index out of bounds, or randomness.");
  return failure?.verdict === "PE" && failure.difference ? [...notes, TOKENS_NOTE] : notes;
}

function remarks({ contestant, findings }: Hunted, failure: Trial): string[] {
  const { cutShort, alsoPresentation } = findings;
  const extreme = extremeIn(contestant.problem, failure.datasets);
  const { length } = failure.datasets;
  return [
    cutShort &&
      `${cutShort === "time" ? "Time was up" : "Stopped by Ctrl-C"}: this is the smallest failing input so far.`,
    length > 3 && `It has ${length} datasets${cutShort ? "" : ", and none can be left out"}.`,
    alsoPresentation && `The output has a whitespace fault as well: ${alsoPresentation}.`,
    extreme && extremeNote(extreme),
  ].filter((text) => typeof text === "string");
}

/** All the right steps, if they are few. */
function steps({ problem }: Contestant, { datasets, verdict }: Trial): string[] {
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
  { contestant, findings: { source }, seed, file = "" }: Hunted,
  saved?: string,
): string[] {
  const { problem, runs } = contestant;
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

export function failureReport(
  call: Invocation,
  hunted: Hunted,
  failure: Trial,
  saved?: string,
): string[] {
  const {
    contestant,
    findings: { unstable },
    autopsy,
  } = hunted;
  const { compare } = contestant.rules;
  const title = unstable
    ? "Unstable: your program answered one input differently on two runs"
    : headline(failure, contestant.rules);
  const shown: Shown =
    unstable?.[0].input === failure.input
      ? {
          input: failure.input,
          titles: [`Run 1 (${unstable[0].verdict})`, `Run 2 (${unstable[1].verdict})`],
          outputs: [unstable[0].actual, unstable[1].actual],
          rule: "exact",
        }
      : {
          input: failure.input,
          titles: ["Expected", "Actual"],
          // Endless output is not worth laying out, or counting.
          outputs: [
            failure.expected,
            failure.execution.stopped
              ? failure.actual.slice(0, failure.expected.length + 200)
              : failure.actual,
          ],
          rule:
            typeof compare === "function"
              ? undefined
              : failure.verdict === "PE"
                ? "exact"
                : compare === "exact"
                  ? "tokens"
                  : compare,
        };
  const middle = (height: number): string[] => inputAndOutputs(shown, height);
  const notes = [...causes(hunted), ...remarks(hunted, failure)].flatMap((note) => wrapped(note));
  return oneScreen(
    wrapped(title).map(red),
    middle,
    [stderrRows(failure.execution.stderr, 3, autopsy), notes, footer(call, hunted, saved)],
    steps(contestant, failure),
  );
}

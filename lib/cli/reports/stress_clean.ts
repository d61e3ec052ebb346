// A clean run says what it covered and what it did not, since that is all that it proves.
import type { SetAside } from "../../stress/confirm.ts";
import type { Coverage } from "../../stress/coverage.ts";
import { describeEdits } from "../../stress/generator_constants.ts";
import type { Passed, Searched, Stopped } from "../../stress/outcome.ts";
import type { StoredTest } from "../../stress/stored_tests.ts";
import type { StressResult } from "../../stress/submission.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { shortPath } from "../invocation.ts";
import { green, yellow } from "../terminal.ts";
import { crashNotes } from "./failure.ts";
import { wrapped } from "./layout.ts";

const MOST_BOUNDS = 6;

const SET_ASIDE: Record<SetAside, (count: number) => string> = {
  batch: (count) =>
    `${counted(count, "timeout")} on legal input with many datasets, each of which passes alone. The statement does not limit their total size, so a judge is unlikely to use so many.`,
  once: (count) =>
    `${counted(count, "timeout")} that did not come again when the input was run alone.`,
  clash: () =>
    "failures that came only while two copies ran at once. Does the program use a file of its own?",
  flaky: () => "a failure that came once, and not again on the same input.",
  worker: () =>
    "a failure that came only when the program was reused for several inputs, and never when it was started afresh. The search went on with a fresh start for each input.",
};

function covered({ stored, drawn, generated }: Coverage): string | false {
  const count = (kind: StoredTest["kind"]): number =>
    [...stored.keys()].filter((test) => test.kind === kind).length;
  const shapes = [...drawn].map(([origin, datasets]) => `${grouped(datasets)} ${escaped(origin)}`);
  const parts = [
    count("last") > 0 && "your last failure",
    count("file") > 0 && "the given file",
    count("data") > 0 && `${counted(count("data"), "file")} of judge data`,
    count("case") > 0 && counted(count("case"), "case"),
    generated.size > 0 && `${counted(generated.size, "different input")} from the generator`,
    shapes.length > 0 && `drawn datasets (${shapes.join(", ")})`,
  ].filter(Boolean);
  return parts.length > 0 && `Covered: ${parts.join("; ")}.`;
}

function lowered({ largestAnswered }: Coverage): string | false {
  const edits = largestAnswered?.test.generated?.edits ?? [];
  return (
    edits.length > 0 &&
    `The brute force cannot answer the generator's own inputs, so answers were compared with ${describeEdits(edits)}.`
  );
}

function compared({ coverage, submission }: Searched): string | false {
  const { largest, largestAnswered, unanswered } = coverage;
  if (largest.length === 0) return false;
  const bytes = ({ test }: StressResult): string => counted(test.input.length, "byte");
  if (!largestAnswered) return `The largest input had ${bytes(largest[0])}.`;
  const upTo = `Answers were compared on inputs of up to ${bytes(largestAnswered)}`;
  if (unanswered.size === 0) return `${upTo}, the largest tried.`;
  const unable = submission.reference.hasRunOutOfRoom
    ? "The reference ran out of stack, memory or time on"
    : "The reference is too slow for";
  return `${upTo}. ${submission.jury.reference ? unable : "There was no answer to"} ${counted(unanswered.size, "input")}, of up to ${bytes(largest[0])}, so those were run only for crashes and limits.`;
}

function notReached({ coverage: { drawn, bounds }, submission, plan }: Searched): string | false {
  const shapes = submission.problem?.shapes.filter(({ name }) => !plan.shape && !drawn.has(name));
  const missed = [...bounds].filter(([, isReached]) => !isReached).map(([bound]) => bound);
  const parts = [
    ...(shapes ?? []).map(
      ({ name, extreme }) =>
        `${name} (${extreme && !plan.extreme ? "add --extreme" : "raise --seconds"})`,
    ),
    ...missed.slice(0, MOST_BOUNDS),
    ...(missed.length > MOST_BOUNDS ? [counted(missed.length - MOST_BOUNDS, "more bound")] : []),
  ];
  return parts.length > 0 && escaped(`Not reached: ${parts.join("; ")}.`);
}

/** The sentences of a clean report, which its JSON has too. */
export function cleanNotes(outcome: Passed | Stopped): string[] {
  const { coverage, submission } = outcome;
  const { slowest, megabytes, dropped, setAside } = coverage;
  const memory = megabytes > 0 ? `, and the most memory seen was ${Math.ceil(megabytes)} MB` : "";
  const sanitized = outcome.kind === "passed" ? outcome.sanitized : 0;
  return [
    covered(coverage),
    lowered(coverage),
    compared(outcome),
    notReached(outcome),
    submission.problem?.shortfall?.(),
    dropped > 0 && `Dropped ${counted(dropped, "draw")} that took too long.`,
    slowest &&
      `The slowest run took ${slowest.execution.seconds.toFixed(2)} s of the ${submission.jury.seconds} s allowed${memory}.`,
    ...Object.entries(setAside).map(
      ([why, count]) => `Set aside: ${SET_ASIDE[why as SetAside](count)}`,
    ),
    typeof sanitized === "string"
      ? sanitized
      : sanitized > 0 && `The sanitizers ran on ${sanitized} of the largest inputs.`,
  ].filter((text) => typeof text === "string");
}

function headline({ kind, coverage }: Passed | Stopped): string {
  const { compared, unanswered, hasSetAside } = coverage;
  const inputs = `${counted(compared.size, "input")} compared`;
  if (kind === "interrupted") return `Stopped by Ctrl-C with no failure in ${inputs}.`;
  if (compared.size === 0)
    return yellow(
      `No answer was checked. No crash or timeout in ${counted(unanswered.size, "input")}.`,
    );
  if (hasSetAside) return yellow(`No confirmed failure in ${inputs}, but some were set aside.`);
  if (unanswered.size === 0) return green(`No failure in ${inputs}.`);
  return yellow(
    `No failure in ${inputs}, and ${grouped(unanswered.size)} more run with no answer.`,
  );
}

function survivedFinding({ survived }: Passed): string[] {
  if (!survived) return [];
  const notes = crashNotes({ report: survived.result.execution.crashReport });
  return [
    ...wrapped(`The output was right, but: ${notes.join(" ")}`).map(yellow),
    ...(survived.file ? [`Input file: ${escaped(shortPath(survived.file))}`] : []),
  ];
}

export function cleanReport(outcome: Passed | Stopped): string[] {
  return [
    headline(outcome),
    ...cleanNotes(outcome).flatMap((note) => wrapped(note, "  ")),
    ...(outcome.kind === "passed" ? survivedFinding(outcome) : []),
    `Seed ${outcome.plan.seed}, ${counted(outcome.submission.runs, "run")}.`,
  ];
}

// A clean run says what it covered and what it did not, since that is all that it proves.
import type { Jury } from "../../judge/jury.ts";
import type { Coverage } from "../../stress/coverage.ts";
import { GENERATED } from "../../stress/generator.ts";
import type { Plan } from "../../stress/search.ts";
import type { Searchable } from "../../stress/searchable.ts";
import type { StoredTest } from "../../stress/stored_tests.ts";
import type { Findings } from "../../stress/stress.ts";
import type { StressResult } from "../../stress/submission.ts";
import { escaped } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { shortPath } from "../invocation.ts";
import { green, yellow } from "../terminal.ts";
import { crashNotes } from "./failure.ts";
import { wrapped } from "./layout.ts";

const MOST_BOUNDS = 6;

function covered({ stored, drawn, generated }: Coverage): string | false {
  const count = (kind: StoredTest["kind"]): number =>
    [...stored.keys()].filter((test) => test.kind === kind).length;
  const shapes = [...drawn]
    .filter(([origin]) => origin !== GENERATED)
    .map(([origin, datasets]) => `${grouped(datasets)} ${escaped(origin)}`);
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

function compared(
  { largest, largestAnswered, unanswered, referenceHadNoRoom }: Coverage,
  { reference }: Jury,
): string | false {
  if (largest.length === 0) return false;
  const bytes = ({ test }: StressResult): string => counted(test.input.length, "byte");
  const ending = `only for crashes and limits; the largest had ${bytes(largest[0])}`;
  const unable = referenceHadNoRoom
    ? "ran out of stack or memory, or of time, on"
    : "is too slow for";
  if (!largestAnswered)
    return `No answer was checked, as ${reference ? `the reference ${unable} every input` : "there is no reference"}. The inputs were run ${ending}.`;
  const upTo = `Answers were compared on inputs of up to ${bytes(largestAnswered)}`;
  if (unanswered === 0) return `${upTo}, the largest tried.`;
  return `${upTo}. ${reference ? `The reference ${unable}` : "There was no answer to"} ${counted(unanswered, "input")}, run ${ending}.`;
}

function notReached({ drawn, bounds }: Coverage, problem: Searchable, plan: Plan): string | false {
  const shapes = problem.shapes.filter(({ name }) => !plan.shape && !drawn.has(name));
  const missed = [...bounds].filter(([, isReached]) => !isReached).map(([bound]) => bound);
  const parts = [
    ...shapes.map(
      ({ name, extreme }) =>
        `${name} (${extreme && !plan.extreme ? "add --extreme" : "raise --seconds"})`,
    ),
    ...missed.slice(0, MOST_BOUNDS),
    ...(missed.length > MOST_BOUNDS ? [counted(missed.length - MOST_BOUNDS, "more bound")] : []),
  ];
  return parts.length > 0 && escaped(`Not reached: ${parts.join("; ")}.`);
}

/** The sentences of a clean report, which its JSON has too. */
export function cleanNotes({
  submission: { problem, jury },
  coverage,
  crash,
  sanitized,
  plan,
}: Findings): string[] {
  const { slowest, megabytes, dropped } = coverage;
  const { batch = 0, once = 0, clash = 0 } = coverage.setAside;
  const memory = megabytes > 0 ? `, and the most memory seen was ${Math.ceil(megabytes)} MB` : "";
  return [
    covered(coverage),
    compared(coverage, jury),
    notReached(coverage, problem, plan),
    problem.shortfall?.(),
    dropped > 0 && `Dropped ${counted(dropped, "draw")} that took too long.`,
    slowest &&
      `The slowest run took ${slowest.execution.seconds.toFixed(2)} s of the ${jury.seconds} s allowed${memory}.`,
    batch > 0 &&
      `Set aside: ${counted(batch, "timeout")} on legal input with many datasets, which each pass alone. No total says how many a judge puts in one input.`,
    once > 0 && `Set aside: ${counted(once, "timeout")} that did not come again in a run alone.`,
    clash > 0 &&
      "Set aside: failures while two copies ran at once, which did not come in a run alone. Does it use a file of its own?",
    sanitized > 0 && `The sanitizers ran on ${sanitized} of the largest inputs.`,
    crash.note,
  ].filter((text) => typeof text === "string");
}

export function cleanReport(findings: Findings): string[] {
  const { submission, plan, coverage, cutShort, crash, file } = findings;
  const { hasSetAside, largestAnswered, unanswered } = coverage;
  // A generator may print the same input again and again.
  const tried = submission.problem.hasNoFormat
    ? counted(coverage.generated.size + coverage.stored.size, "input")
    : counted(submission.datasetsTried, "dataset");
  let headline = green(`No failure in ${tried}.`);
  if (submission.problem.hasNoFormat && unanswered > 0)
    headline = yellow(`No failure in ${tried}, but ${counted(unanswered, "run")} had no answer.`);
  if (!largestAnswered) headline = yellow(`No crash or timeout in ${tried}.`);
  if (hasSetAside) headline = yellow(`No confirmed failure in ${tried}, but some were set aside.`);
  return [
    cutShort ? `Stopped by Ctrl-C after ${tried} with no failure.` : headline,
    ...cleanNotes(findings).flatMap((note) => wrapped(note, "  ")),
    ...(file
      ? [
          ...wrapped(`The output was right, but: ${crashNotes(crash).join(" ")}`).map(yellow),
          `Input file: ${escaped(shortPath(file))}`,
        ]
      : []),
    `Seed ${plan.seed}, ${counted(submission.runs, "run")}.`,
  ];
}

import type { CheckerControls } from "../machine/checker_controls.ts";
import { checkOutput, compareText, differenceAt, forAnswerFile } from "../machine/compare.ts";
import type { Compared, Outputs, Problem } from "../machine/problem.ts";
import { readInput, type ReadOptions } from "../machine/read_input.ts";
import { datasetAnswering, solve } from "../machine/solve.ts";
import { drawTraces } from "../render/draw_traces.ts";
import { traceDatasets } from "../render/trace.ts";
import { Spool } from "../system/spool.ts";
import { firstDifferentLine } from "../text/difference.ts";
import { InputError } from "../text/input_error.ts";
import { joinLines } from "../text/lines.ts";
import { Output } from "../text/output.ts";
import { type Content, contentOf, sourceOf } from "../text/source.ts";
import { type Case, INPUT } from "./case.ts";
import { standsFor } from "./migration.ts";
import { describeCase, type Row, rowsOf, Summary, writeEntry } from "./snapshot_entry.ts";

/** A new case has its steps in the snapshot if they take no more lines than this. */
const SHORT_TRACE = 200;
const TOO_LARGE_TO_TRACE = 1 << 14;

/** One part of an entry, such as the output. */
export interface Part {
  rows: Row[];
  /** The rows as earlier releases stored them, which cut an output or a trace much sooner. */
  cutRows?: Row[];
  /** The number of the dataset that a line belongs to. It may run the case again. */
  datasetAt?: (line: number) => number | undefined;
}

/** What the simulator makes of a case. */
export interface Run {
  refusal?: InputError;
  /** Set if the output disagrees with expected.txt. */
  contradiction?: Compared;
  /** True if the output differs from expected.txt, and only the checker says that they agree. */
  reliesOnChecker: boolean;
  warnings: string[];
  parts: Map<string, Part>;
  /** The snapshot entry. */
  entry: string;
  /** The same entry as earlier releases stored it. */
  cutEntry: string;
}

function rowsOfAnswer(summary: Summary): Pick<Part, "rows" | "cutRows"> {
  const cutRows = summary.rows();
  return { rows: summary.wholeRows() ?? cutRows, cutRows };
}

/** The datasets of the input, up to the place where the reader refuses it, if it does. */
function* datasetsOf(
  { problem, input, asEarlierRelease }: Case,
  options: ReadOptions = {},
): Generator<unknown, void> {
  try {
    yield* readInput(problem, sourceOf(input), { ...options, asEarlierRelease });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

function inputPart(given: Case): Part {
  const datasetAt = (line: number): number | undefined => {
    let number = 0;
    let isPast = false as boolean;
    const onStart = (start: number): void => {
      isPast = number > 0 && start > line;
      if (!isPast) number++;
    };
    const datasets = datasetsOf(given, { onStart });
    while (!isPast) if (datasets.next().done) break;
    return number || undefined;
  };
  return { rows: rowsOf(given.input), datasetAt };
}

function tracePart(given: Case): Part {
  const traces = drawTraces([...traceDatasets(given.problem, datasetsOf(given))]);
  const datasetAt = (line: number): number | undefined => {
    let lines = 0;
    for (const [index, { length }] of traces.entries()) {
      lines += length;
      if (lines >= line) return index + 1;
    }
    return traces.length || undefined;
  };
  return { ...rowsOfAnswer(new Summary().add(Buffer.from(joinLines(traces.flat())))), datasetAt };
}

/** A new case has its trace turned on if that is short, unless its case.json decides. */
export function withDefaultTrace(given: Case): Case {
  const { problem, settings, input } = given;
  const mayTrace = problem.scene && settings.trace === undefined && !settings.error;
  if (!mayTrace || input.length > TOO_LARGE_TO_TRACE) return given;
  const { rows } = tracePart(given);
  const isShort =
    rows.length > 0 && rows.length <= SHORT_TRACE && rows.every((row) => row.line !== undefined);
  return isShort ? { ...given, settings: { ...settings, trace: true } } : given;
}

function outputsOf(given: Case, answer: Content, output: Content): Outputs {
  return { input: contentOf(given.input), datasets: () => [...datasetsOf(given)], answer, output };
}

/** Judges the output with expected.txt as the right answer, by the problem's own comparison. */
async function compareWithExpected(
  { compare = "exact" }: Problem,
  outputs: Outputs,
): Promise<Pick<Run, "contradiction" | "reliesOnChecker">> {
  const { answer, output } = outputs;
  if (compare === "exact") {
    const mismatch = firstDifferentLine(answer, output);
    const difference = mismatch && differenceAt(mismatch);
    return { contradiction: difference && { verdict: "WA", difference }, reliesOnChecker: false };
  }
  const compared = await checkOutput(forAnswerFile(compare), outputs);
  if (compared.verdict !== "AC") return { contradiction: compared, reliesOnChecker: false };
  const isChecker = typeof compare === "function";
  return { reliesOnChecker: isChecker && compareText(answer, output, "tokens").verdict !== "AC" };
}

/**
 * Runs a case, and with `controls` also tests the checker on it. The output is never held in
 * memory, since it may be ten times as large as the input.
 */
export async function runCase(given: Case, controls?: CheckerControls): Promise<Run> {
  const { problem, input, settings, expected } = given;
  const warnings: string[] = [];
  const summary = new Summary();
  const spool = new Spool();
  const output = new Output((bytes) => {
    summary.add(bytes);
    if (expected !== undefined || controls) spool.write(bytes);
  });
  let refusal: InputError | undefined;
  let agreement = { reliesOnChecker: false };
  try {
    const options = {
      file: INPUT,
      warn: (warning: string) => warnings.push(warning),
      isForAnswerOnly: true,
      asEarlierRelease: given.asEarlierRelease,
    };
    await solve(problem, readInput(problem, sourceOf(input), options), output).catch(
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        refusal = error;
      },
    );
    output.flush();
    const answer = expected === undefined ? spool.content : contentOf(expected);
    const outputs = outputsOf(given, answer, spool.content);
    if (expected !== undefined) agreement = await compareWithExpected(problem, outputs);
    if (!refusal) await controls?.compare(outputs);
  } finally {
    spool.close();
  }

  const parts = new Map([["input", inputPart(given)]]);
  if (settings.trace) parts.set("trace", tracePart(given));
  const datasetAt = (line: number): number | undefined =>
    datasetAnswering(problem, datasetsOf(given), line)?.number;
  parts.set("output", { ...rowsOfAnswer(summary), datasetAt });
  if (warnings.length > 0) parts.set("warnings", { rows: rowsOf(joinLines(warnings)) });
  if (refusal) parts.set("error", { rows: rowsOf(joinLines([refusal.message, refusal.excerpt])) });

  const entryOf = (rowsIn: (part: Part) => Row[]): string => {
    const texts = [...parts].map(
      ([name, part]) => [name, rowsIn(part).map((row) => row.text)] as const,
    );
    return writeEntry({ why: describeCase(settings.why), parts: new Map(texts) });
  };
  const entry = entryOf(({ rows }) => rows);
  const cutEntry = entryOf(({ rows, cutRows = rows }) => cutRows);
  return { refusal, ...agreement, warnings, parts, entry, cutEntry };
}

/** True if a stored entry is this run's, as this release or an earlier one wrote it. */
export function matchesStored({ entry, cutEntry }: Run, stored: string): boolean {
  return standsFor(stored, entry) || standsFor(stored, cutEntry);
}

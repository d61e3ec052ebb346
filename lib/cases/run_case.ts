import { checkOutput, differenceAt, forAnswerFile } from "../machine/compare.ts";
import type { Compared } from "../machine/problem.ts";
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
import { describeCase, type Row, rowsOf, Summary, writeEntry } from "./snapshot_entry.ts";

/** One part of an entry, such as the output. */
export interface Part {
  rows: Row[];
  /** The number of the dataset that a line belongs to. It may run the case again. */
  datasetAt?: (line: number) => number | undefined;
}

/** What the simulator makes of a case. */
export interface Run {
  refusal?: InputError;
  /** How the output goes against expected.txt, if it does. */
  contradiction?: Compared;
  warnings: string[];
  parts: Map<string, Part>;
  /** The snapshot entry. */
  entry: string;
}

/** The datasets before any fault, one at a time. */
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

export function tracePart(given: Case): Part {
  const traces = drawTraces([...traceDatasets(given.problem, datasetsOf(given))]);
  const datasetAt = (line: number): number | undefined => {
    let lines = 0;
    for (const [index, { length }] of traces.entries()) {
      lines += length;
      if (lines >= line) return index + 1;
    }
    return traces.length || undefined;
  };
  return { rows: rowsOf(joinLines(traces.flat())), datasetAt };
}

/** Where whitespace counts, expected.txt is held to it. Elsewhere it is judged as an answer is. */
async function contradictionOf(
  given: Case,
  expected: Content,
  output: Content,
): Promise<Compared | undefined> {
  const { compare = "exact" } = given.problem;
  if (compare !== "exact") {
    const compared = await checkOutput(forAnswerFile(compare), {
      input: contentOf(given.input),
      datasets: () => [...datasetsOf(given)],
      answer: expected,
      output,
    });
    return compared.verdict === "AC" ? undefined : compared;
  }
  const mismatch = firstDifferentLine(expected, output);
  return mismatch && { verdict: "WA", difference: differenceAt(mismatch) };
}

/** Memory does not grow with the output, which may be ten times as large as the input. */
export async function runCase(given: Case): Promise<Run> {
  const { problem, input, settings, expected } = given;
  const warnings: string[] = [];
  const summary = new Summary();
  const spool = new Spool();
  const output = new Output((bytes) => {
    summary.add(bytes);
    if (expected !== undefined) spool.write(bytes);
  });
  let refusal: InputError | undefined;
  let contradiction: Compared | undefined;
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
    if (expected !== undefined)
      contradiction = await contradictionOf(given, contentOf(expected), spool.content);
  } finally {
    spool.close();
  }

  const parts = new Map([["input", inputPart(given)]]);
  if (settings.trace) parts.set("trace", tracePart(given));
  const datasetAt = (line: number): number | undefined =>
    datasetAnswering(problem, datasetsOf(given), line)?.number;
  parts.set("output", { rows: summary.rows(), datasetAt });
  if (warnings.length > 0) parts.set("warnings", { rows: rowsOf(joinLines(warnings)) });
  if (refusal) parts.set("error", { rows: rowsOf(joinLines([refusal.message, refusal.excerpt])) });

  const texts = [...parts].map(([name, { rows }]) => [name, rows.map((row) => row.text)] as const);
  const entry = writeEntry({ why: describeCase(settings.why), parts: new Map(texts) });
  return { refusal, contradiction, warnings, parts, entry };
}

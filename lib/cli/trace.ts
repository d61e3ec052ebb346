// What the trace verb does: it records the steps of an input, as text or as a replay page.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { type Traceable, withSteps } from "../machine/problem.ts";
import { readInput } from "../machine/read_input.ts";
import { drawTraces } from "../render/draw_traces.ts";
import { PAGE_OPTIONS, PAGE_START, replayPage } from "../render/replay_page.ts";
import { TEXT_LIMITS, type Trace, traceDatasets, type TraceOptions } from "../render/trace.ts";
import { isFile, replaceFile } from "../system/files.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { findProblem } from "./catalogue.ts";
import { type Invocation, shellCommand } from "./invocation.ts";
import { cutNotice } from "./reports/trace.ts";
import { type Input, openInput, stream, traceStyle, warn } from "./terminal.ts";
import { openCase } from "./workspace.ts";

/** What the user asked to trace. */
export interface TraceRequest {
  problem: Traceable;
  input: Input;
  path?: string;
  case?: string;
  dataset?: number;
}

/** Finds the problem and opens its input, which is a case, a file or standard input. */
export async function openTrace(
  call: Invocation,
  [name, path]: string[],
  flags: Pick<TraceRequest, "case" | "dataset">,
): Promise<TraceRequest> {
  const problem = withSteps(await findProblem(call, name));
  if (path && flags.case) throw new UsageError("give a FILE or --case, not both");
  const input = flags.case ? openCase(call, problem, flags.case) : openInput(path);
  return { problem, input, path, case: flags.case, dataset: flags.dataset };
}

/** Adds each dataset's trace to `traces`, and returns how many datasets the input holds. */
function record(
  call: Invocation,
  { problem, input: { file, source }, dataset: only }: TraceRequest,
  options: TraceOptions,
  traces: Trace[],
): number {
  let count = 0;
  function* datasets(): Generator<unknown, void> {
    // A page may run a dataset twice, so the reader has to keep its text.
    const reading = { file, warn, others: call.shipped, isForAnswerOnly: !options.isForPage };
    for (const dataset of readInput(problem, source, reading)) {
      count++;
      yield dataset;
    }
  }
  for (const trace of traceDatasets(problem, datasets(), { ...options, only })) traces.push(trace);
  if (only && traces.length === 0)
    throw new UsageError(`there is no dataset ${only}: ${holds(count)}`);
  return count;
}

function holds(count: number): string {
  return `the input holds ${counted(count, "dataset")}`;
}

/** Prints the steps as text. Returns a notice if some are missing. */
export function printSteps(call: Invocation, request: TraceRequest): string | undefined {
  const traces: Trace[] = [];
  let count: number;
  try {
    count = record(call, request, { limits: TEXT_LIMITS }, traces);
  } finally {
    // If a dataset is invalid, the steps of those before it are still printed, as their answers are.
    for (const lines of drawTraces(traces, traceStyle())) stream(`${lines.join("\n")}\n`);
  }
  if (traces.length === 0) return `There is no step to show: ${holds(count)}.`;
  const given = request.case ? ["--case", request.case] : [request.path || "FILE"];
  const again = call.hint("trace", request.problem.name, ...given);
  return cutNotice(traces, request.dataset ?? count, TEXT_LIMITS, again);
}

/** Writes the replay page. Returns a notice if some steps are missing. */
export function writePage(
  call: Invocation,
  request: TraceRequest,
  out: string,
): string | undefined {
  if (existsSync(out) && !(isFile(out) && readFileSync(out, "latin1").startsWith(PAGE_START)))
    throw new UsageError(`${escaped(out)} exists and is not a replay page; choose another name`);
  const { problem, input, path } = request;
  const traces: Trace[] = [];
  const count = record(call, request, PAGE_OPTIONS, traces);
  if (traces.length === 0) throw new UsageError(`there is no dataset to replay: ${holds(count)}`);

  // A page gets sent to other people, so it names none of its author's folders.
  const given = request.case ? ["--case", request.case] : [path ? basename(path) : "FILE"];
  const again = shellCommand(["stackgrid", "trace", problem.name, ...given, "--html", "OUT"]);
  const missing = cutNotice(traces, request.dataset ?? count, PAGE_OPTIONS.limits, again);
  const source = request.case ?? basename(input.file);
  const page = replayPage({ title: problem.title ?? problem.name, source, traces, missing });
  replaceFile(out, (draft) => writeFileSync(draft, page));
  return missing;
}

import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { caseId, caseNames, INPUT, loadCase } from "../../cases/case.ts";
import { CASES } from "../../cases/workspace.ts";
import { UsageError } from "../../machine/errors.ts";
import { type Problem, withSteps } from "../../machine/problem.ts";
import { readInput } from "../../machine/read_input.ts";
import { PAGE_OPTIONS, PAGE_START, replayPage } from "../../render/replay_page.ts";
import { drawTraces, TEXT_SIDE } from "../../render/draw_traces.ts";
import {
  TEXT_LIMITS,
  type Trace,
  traceDatasets,
  type TraceLimits,
  type TraceOptions,
} from "../../render/trace.ts";
import { replaceFile } from "../../system/files.ts";
import { joinLines } from "../../text/lines.ts";
import { sourceOf } from "../../text/source.ts";
import { clipped, escaped, quoted } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { traceStyle } from "../colour.ts";
import { ALL_WELL } from "../exit.ts";
import { type Invocation, shellWord } from "../invocation.ts";
import { type Input, openInput, print, stream, warn } from "../io.ts";
import { idOfPath, problemNamed, workspaceToRead } from "../lookup.ts";

interface TraceFlags {
  case?: string;
  dataset?: number;
  html?: string;
}

function caseInput(call: Invocation, problem: Problem, wanted: string): Input {
  const workspace = workspaceToRead(call);
  const names = caseNames(workspace, problem);
  const id = idOfPath(workspace, wanted) ?? wanted;
  const name = names.find((name) => name === wanted || caseId(problem, name) === id);
  if (name === undefined) {
    const known =
      names.length > 0
        ? `its cases are ${escaped(clipped(names.join(", "), 800))}`
        : "it has none here";
    throw new UsageError(`${problem.name} has no case ${quoted(wanted)}; ${known}`);
  }
  const { input } = loadCase(workspace, problem, name);
  return { file: `${CASES}/${caseId(problem, name)}/${INPUT}`, source: sourceOf(input) };
}

/** Replaces an earlier replay, but no other file. */
function savePage(path: string, page: string): void {
  if (
    existsSync(path) &&
    !(statSync(path).isFile() && readFileSync(path, "latin1").startsWith(PAGE_START))
  ) {
    throw new UsageError(`${escaped(path)} exists and is not a replay page; choose another name`);
  }
  replaceFile(path, (draft) => writeFileSync(draft, page));
  print(`Wrote ${escaped(path)}; open it in a browser.`);
}

/** What a limit has left out, and how to see it. `again` is the command that made these traces. */
function missingFrom(
  traces: Trace[],
  datasets: number,
  { frames, pieces }: TraceLimits,
  again: string,
): string | undefined {
  const last = traces.at(-1);
  if (!last?.cut) return undefined;
  const { number } = last;
  const limit = `${grouped(frames)} steps, or ${grouped(pieces)} cards or pieces over all steps`;
  const later =
    number + 1 < datasets ? `datasets ${number + 1} to ${datasets} are` : `dataset ${datasets} is`;
  const lost = `Dataset ${number} is cut after ${counted(Math.max(0, last.frames.length - 1), "step")}${number < datasets ? `, and ${later} left out` : ""}.`;
  const next = traces.length > 1 ? number : number + 1;
  const advice =
    next <= datasets
      ? `To see one: ${again} --dataset ${next}`
      : "For all its steps, give a smaller input.";
  return `The trace stopped at its limit of ${limit}.\n${lost} ${advice}`;
}

export async function trace(
  call: Invocation,
  operands: string[],
  flags: TraceFlags,
): Promise<number> {
  const problem = withSteps(await problemNamed(call, operands[0]));
  const path = operands.at(1);
  if (path !== undefined && flags.case !== undefined)
    throw new UsageError("give a FILE or --case, not both");
  const { file, source } = flags.case ? caseInput(call, problem, flags.case) : openInput(path);

  let found = 0;
  function* counting(): Generator<unknown, void> {
    for (const dataset of readInput(problem, source, {
      file,
      warn,
      others: call.shipped,
      isForAnswerOnly: true,
    })) {
      found++;
      yield dataset;
    }
  }
  const { dataset: only, html: page } = flags;
  const options: TraceOptions = page ? PAGE_OPTIONS : { side: TEXT_SIDE };
  const traces: Trace[] = [];
  try {
    for (const each of traceDatasets(problem, counting(), { ...options, only })) traces.push(each);
  } finally {
    // Like their answers, the steps of the datasets before a fault are still printed.
    if (!page) for (const lines of drawTraces(traces, traceStyle())) stream(joinLines(lines));
  }
  if (traces.length === 0) {
    const holds = `the input holds ${counted(found, "dataset")}`;
    if (only || page) throw new UsageError(`there is no dataset ${only ?? "to replay"}: ${holds}`);
    warn(`There is no step to show: ${holds}.`);
  }
  const given = flags.case
    ? ["--case", flags.case]
    : [path && page ? basename(path) : (path ?? "FILE")];
  // A page is passed on, so it names no path of its maker's.
  const again = page
    ? [
        "stackgrid trace",
        ...[problem.name, ...given].map((word) => shellWord(word)),
        "--html OUT",
      ].join(" ")
    : call.hint("trace", problem.name, ...given);
  const missing = missingFrom(traces, only ?? found, options.limits ?? TEXT_LIMITS, escaped(again));
  const title = problem.title ?? problem.name;
  if (page)
    savePage(page, replayPage({ title, source: flags.case ?? basename(file), traces, missing }));
  if (missing) warn(missing);
  return ALL_WELL;
}

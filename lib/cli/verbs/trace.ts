import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { caseId, caseNames, INPUT, loadCase } from "../../cases/case.ts";
import { replaceFile } from "../../cases/files.ts";
import { CASES } from "../../cases/workspace.ts";
import { readInput } from "../../machine/likeness.ts";
import { withSteps } from "../../machine/needs.ts";
import type { Problem } from "../../machine/problem.ts";
import { PAGE_START, replayPage } from "../../render/html.ts";
import { HTML_SIDE } from "../../render/html_frames.ts";
import { FRAME_LIMIT, PIECE_LIMIT, record, type Trace } from "../../render/record.ts";
import { drawTraces, TEXT_SIDE } from "../../render/text.ts";
import { joinLines } from "../../text/lines.ts";
import { sourceOf } from "../../text/source.ts";
import { clipped, escaped, quoted } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import { traceStyle } from "../colour.ts";
import { ALL_WELL, UsageError } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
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

function warnIfCut(traces: Trace[]): void {
  const last = traces.at(-1);
  if (!last?.cut) return;
  const limit = `${grouped(FRAME_LIMIT)} steps, or ${grouped(PIECE_LIMIT)} cards or pieces over all steps`;
  const advice =
    traces.length > 1
      ? `Narrow it to one dataset, as with --dataset ${last.number}.`
      : "This dataset alone is too large: narrow it to a smaller input, or pick another with --dataset N.";
  warn(`The trace stopped at its limit of ${limit}.\n${advice}`);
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
  const datasets = readInput(problem, source, {
    file,
    warn,
    others: call.shipped,
    onStart: () => found++,
  });
  const { dataset: only, html: page } = flags;
  const traces: Trace[] = [];
  try {
    for (const trace of record(problem, datasets, { side: page ? HTML_SIDE : TEXT_SIDE, only }))
      traces.push(trace);
  } finally {
    // Like their answers, the steps of the datasets before a fault are still printed.
    if (!page) for (const lines of drawTraces(traces, traceStyle())) stream(joinLines(lines));
  }
  if (traces.length === 0) {
    const holds = `the input holds ${counted(found, "dataset")}`;
    if (only || page) throw new UsageError(`there is no dataset ${only ?? "to replay"}: ${holds}`);
    warn(`There is no step to show: ${holds}.`);
  }
  if (page)
    savePage(page, replayPage(problem.title ?? problem.name, flags.case ?? basename(file), traces));
  warnIfCut(traces);
  return ALL_WELL;
}

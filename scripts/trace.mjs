#!/usr/bin/env zx
import { basename } from "node:path";
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, openCase, openInput } = await load("cli/mod");
const { counted, escaped, shellCommand, stream, traceStyle, warn } = await load("cli/mod");
const { missingFrom, savePage } = await load("cli/reports/trace");
const { withSteps } = await load("machine/problem");
const { readInput } = await load("machine/read_input");
const { drawTraces } = await load("render/draw_traces");
const { PAGE_OPTIONS, replayPage } = await load("render/replay_page");
const { TEXT_LIMITS, traceDatasets } = await load("render/trace");

const usage = {
  operands: "PROBLEM [FILE]",
  flags: {
    case: flag.text("--case NAME", "trace a case instead of a file"),
    dataset: flag.integer("--dataset N", "trace only the Nth dataset", 1),
    html: flag.text("--html OUT", "write a page that replays the steps in a browser"),
  },
  example: ["chessboard-dance", "--case", "statement-sample"],
};

await command(import.meta.url, usage, async (call, [name, path], flags) => {
  const { dataset: only, html: page } = flags;
  const problem = withSteps(await findProblem(call, name));
  if (path && flags.case) throw new UsageError("give a FILE or --case, not both");
  const { file, source } = flags.case ? openCase(call, problem, flags.case) : openInput(path);

  let count = 0;
  function* datasets() {
    const options = { file, warn, others: call.shipped, isForAnswerOnly: true };
    for (const dataset of readInput(problem, source, options)) {
      count++;
      yield dataset;
    }
  }

  const options = page ? PAGE_OPTIONS : { limits: TEXT_LIMITS };
  const traces = [];
  try {
    for (const trace of traceDatasets(problem, datasets(), { ...options, only }))
      traces.push(trace);
  } finally {
    // Like their answers, the steps of the datasets before a fault are still printed.
    if (!page)
      for (const lines of drawTraces(traces, traceStyle())) stream(`${lines.join("\n")}\n`);
  }
  if (traces.length === 0) {
    const holds = `the input holds ${counted(count, "dataset")}`;
    if (only || page) throw new UsageError(`there is no dataset ${only ?? "to replay"}: ${holds}`);
    warn(`There is no step to show: ${holds}.`);
  }

  // A page is passed on, so it names no path of its maker's.
  const given = flags.case
    ? ["--case", flags.case]
    : [(page && path ? basename(path) : path) || "FILE"];
  const again = page
    ? shellCommand(["stackgrid", "trace", name, ...given, "--html", "OUT"])
    : call.hint("trace", name, ...given);
  const missing = missingFrom(traces, only ?? count, options.limits, escaped(again));
  const title = problem.title ?? name;
  if (page)
    savePage(page, replayPage({ title, source: flags.case ?? basename(file), traces, missing }));
  if (missing) warn(missing);
  return EXIT.ok;
});

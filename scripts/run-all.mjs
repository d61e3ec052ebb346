#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, print, printJson } = await load("cli/mod");
const { catalogueFor, filtersOf, workspaceToCheck } = await load("cli/mod");
const { checkCorpus, checkJestSettings, resultsReport, totalsOf } = await load("cli/run_all");

const usage = {
  operands: "[FILTER...]",
  flags: {
    update: flag.on("-u, --update", "write the snapshot entries of the cases that are run"),
    dir: flag.text("--dir DIR", "the folder that holds cases/ (default: this one, or one above)"),
    json: flag.on("--json", "print the results as JSON"),
  },
  details: () => ["A FILTER is a problem, a case's name or path, or any part of PROBLEM/NAME."],
  example: ["--update", "flipper/two-cards"],
};

await command(import.meta.url, usage, async (call, operands, { update = false, dir, json }) => {
  const workspace = workspaceToCheck(call, dir, update);
  const problems = catalogueFor(call, dir && workspace);
  checkJestSettings(workspace, update);

  // Runs each case folder, and checks it against its expected.txt and its snapshot entry.
  const results = await checkCorpus(workspace, problems, filtersOf(workspace, operands), update);

  const totals = totalsOf(results);
  if (json) printJson({ ...totals, cases: results });
  else print(...resultsReport({ hint: call.hint, workspace, dir }, results));

  if (results.some(({ faults }) => faults.at(0)?.kind === "problem")) return EXIT.badInput;
  return totals.failed > 0 ? EXIT.failed : EXIT.ok;
});

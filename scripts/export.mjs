#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, EXIT, UsageError, corporaOf, findProblem } = await load("cli/mod");
const { counted, escaped, print, warn } = await load("cli/mod");
const { caseNames } = await load("cases/case");
const { exportCases } = await load("cases/export_cases");
const { interruptible } = await load("system/interrupt");

const usage = {
  operands: "PROBLEM DIR",
  flags: {},
  example: ["flipper", "data/secret"],
};

await command(import.meta.url, usage, async (call, [name, folder]) => {
  const problem = await findProblem(call, name);
  const workspace = corporaOf(call, problem).find((each) => caseNames(each, problem).length > 0);
  if (!workspace)
    throw new UsageError(`${name} has no case to export; add one with ${call.hint("new-case")}`);
  if (workspace !== call.workspace)
    warn(`There is no ${name} case here, so these are the shipped ones.`);

  const { written, leftOut, hasFailures } = await interruptible((interrupt) =>
    exportCases(workspace, problem, folder, interrupt),
  );

  for (const [each, why] of leftOut) print(`Left out ${escaped(each)}: ${why}`);
  print(`Wrote ${counted(written, "pair")} of NAME.in and NAME.ans to ${escaped(folder)}.`);
  return hasFailures || written === 0 ? EXIT.failed : EXIT.ok;
});

#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, corporaOf, findProblem } = await load("cli/mod");
const { counted, escaped, print, warn } = await load("cli/mod");
const { caseNames } = await load("cases/case");
const { exportCases } = await load("cases/export_cases");
const { interruptible } = await load("system/interrupt");

const usage = {
  operands: "PROBLEM DIR",
  flags: {
    as: flag.choice("--as LAYOUT", "a Kattis package, or NAME.in and NAME.out for oj", [
      "kattis",
      "oj",
    ]),
  },
  example: ["flipper", "data/secret"],
};

await command(import.meta.url, usage, async (call, [name, folder], { as: layout }) => {
  const problem = await findProblem(call, name);
  const workspace = corporaOf(call, problem).find((each) => caseNames(each, problem).length > 0);
  if (!workspace)
    throw new UsageError(`${name} has no case to export; add one with ${call.hint("new-case")}`);
  if (workspace !== call.workspace)
    warn(`There is no ${name} case here, so these are the shipped ones.`);

  const exported = await interruptible((interrupt) =>
    exportCases(workspace, problem, folder, layout, interrupt),
  );
  const { tests, samples, unchanged, leftOut, hasFailures, lacking } = exported;

  for (const [each, why] of leftOut) print(`Left out ${escaped(each)}: ${why}`);
  const what =
    layout === "kattis"
      ? `a Kattis package of ${counted(tests, "test")}`
      : `${counted(tests, "pair")} of NAME.in and NAME.${layout === "oj" ? "out" : "ans"}`;
  const kept =
    unchanged > 0 ? `; ${counted(unchanged, "file was", "files were")} there already` : "";
  print(tests > 0 ? `Wrote ${what} to ${escaped(folder)}${kept}.` : "Nothing was written.");
  if (samples.length > 0) print(`Samples, which contestants see: ${escaped(samples.join(", "))}.`);
  if (lacking.length > 0) print("The package still lacks:", ...lacking.map((part) => `  ${part}`));
  return hasFailures || tests === 0 ? EXIT.failed : EXIT.ok;
});

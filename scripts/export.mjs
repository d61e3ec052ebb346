#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, findProblem, print } = await load("cli/mod");
const { exportCorpus, exportReport } = await load("cli/export");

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

  // Checks each case against its snapshot entry, and writes its input and its answer.
  const exported = await exportCorpus(call, problem, folder, layout);

  print(...exportReport(exported, folder, layout));
  return exported.isWhole ? EXIT.ok : EXIT.failed;
});

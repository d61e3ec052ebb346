#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, print, printJson } = await load("cli/mod");
const { JUDGING_FLAGS, withTests, judgeEachSubmission, judgeProgram, suiteJson, suiteReport } =
  await load("cli/judge");

const usage = {
  operands: "[PROBLEM]",
  flags: {
    ...JUDGING_FLAGS,
    jobs: flag.integer("-j, --jobs N", "how many cases to run at once (default 1)", 1, 256),
  },
  details: () => [
    "With -d and answer files, PROBLEM may be left out.",
    "With a package and no -c, its own submissions are judged.",
  ],
  example: ["flipper", "-c", "mine.cpp"],
};

await command(import.meta.url, usage, (call, [name], flags) =>
  withTests(call, name, flags, async (run) => {
    if (run.submissions) return (await judgeEachSubmission(run)) ? EXIT.ok : EXIT.failed;

    // Runs the program on each test, and prints a line for each as it goes.
    const suite = await judgeProgram(run);

    if (flags.json) printJson(suiteJson(suite, run.skipped));
    else print(...suiteReport(run, suite, suite.examined));
    return suite.verdict === "AC" ? EXIT.ok : EXIT.failed;
  }),
);

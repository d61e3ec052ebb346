#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, EXIT } = await load("cli/mod");
const { STRESS_FLAGS, adviseOnFlags, withSearch, stressEachSubmission, stressOne, printOutcome } =
  await load("cli/stress");

const usage = {
  operands: "[PROBLEM] [FILE]",
  flags: STRESS_FLAGS,
  details: () => [
    "FILE is an input that your program fails on, to start from.",
    "With --gen, or with FILE and --brute, PROBLEM may be left out.",
  ],
  advice: adviseOnFlags,
  example: ["-c", "mine.cpp", "--brute", "brute.py", "--gen", "gen.py"],
};

const EXIT_FOR = { passed: EXIT.ok, failed: EXIT.failed, interrupted: EXIT.interrupted };

await command(import.meta.url, usage, (call, operands, flags) =>
  withSearch(call, operands, flags, async (run) => {
    if (run.submissions) return (await stressEachSubmission(run)) ? EXIT.ok : EXIT.failed;

    // Finds a failure, shrinks it, and looks for its cause.
    const outcome = await stressOne(run);

    await printOutcome(run, outcome);
    return EXIT_FOR[outcome.kind];
  }),
);

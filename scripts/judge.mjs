#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, PROGRAM_FLAGS, verbs } = await load();
const { judge } = await verbs.judge();

await command(import.meta.url, {
  operands: "[PROBLEM]",
  flags: {
    ...PROGRAM_FLAGS,

    jobs: flag.integer("-j, --jobs N", "how many cases to run at once (default 1)", 1, 256),
  },
  details: () => ["With -d and answer files, PROBLEM may be left out."],
  example: ["flipper", "-c", "mine.cpp"],
  run: judge,
});

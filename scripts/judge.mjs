#!/usr/bin/env zx
import { load } from "../lib/build/load.mjs";

const { command, flag, PROGRAM_FLAGS, verbs } = await load();
const { judge } = await verbs.judge();

await command(import.meta.url, {
  operands: "PROBLEM",
  flags: {
    ...PROGRAM_FLAGS,
    dir: flag.text("-d, --dir DIR", "use judge data: NAME.in with NAME.ans or NAME.out"),
    jobs: flag.integer("-j, --jobs N", "how many cases to run at once (default 1)", 1, 256),
  },
  example: ["flipper", "-c", "./a.out"],
  run: judge,
});

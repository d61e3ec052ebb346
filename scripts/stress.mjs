#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, PROGRAM_FLAGS, verbs } = await load();
const { stress } = await verbs.stress();

await command(import.meta.url, {
  operands: "PROBLEM [FILE]",
  flags: {
    ...PROGRAM_FLAGS,
    seed: flag.seed("repeat an earlier run (default: a new seed)"),
    seconds: flag.seconds("--seconds N", "how long to search (default 10)"),
    save: flag.text("--save NAME", "keep the failing input as a case"),
  },
  details: () => ["FILE is an input that your program fails on, to start from."],
  example: ["flipper", "-c", "mine.cpp"],
  run: stress,
});

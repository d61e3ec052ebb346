#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { bench } = await verbs.bench();

await command(import.meta.url, {
  operands: "[PROBLEM]",
  flags: {
    against: flag.text("--against COMMAND", "another solution, to check and time in turn"),
  },
  example: ["flipper", "--against", "./a.out"],
  run: bench,
});

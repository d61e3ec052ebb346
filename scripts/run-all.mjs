#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { runAll } = await verbs.runAll();

await command(import.meta.url, {
  operands: "[FILTER...]",
  flags: {
    update: flag.on("-u, --update", "write the snapshot entries of the cases picked"),
    dir: flag.text("--dir DIR", "the folder that holds cases/; it is an error if there is none"),
    json: flag.on("--json", "print the results as JSON"),
  },
  details: () => ["A FILTER is a problem, a case's name or path, or any part of PROBLEM/NAME."],
  example: ["--update", "flipper/two-cards"],
  run: runAll,
});

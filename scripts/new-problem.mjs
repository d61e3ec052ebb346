#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { newProblem } = await verbs.newProblem();

await command(import.meta.url, {
  operands: "NAME",
  flags: {
    solution: flag.text("--solution FILE", "take the answers from this source file or program"),
  },
  details: () => ["Without --solution, the file has a state machine for you to fill in."],
  example: ["chairs", "--solution", "accepted.cpp"],
  run: newProblem,
});

#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { solve } = await verbs.solve();

await command(import.meta.url, {
  operands: "PROBLEM [FILE]",
  flags: {
    strict: flag.on("--strict", "accept only the statement's exact layout, within its bounds"),
  },
  example: ["flipper", "input.txt"],
  run: solve,
});

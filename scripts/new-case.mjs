#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { newCase } = await verbs.newCase();

await command(import.meta.url, {
  operands: "PROBLEM [NAME] [FILE]",
  flags: {
    expected: flag.text("--expected FILE", "an answer from elsewhere, which must agree"),
    why: flag.text("--why TEXT", "the rule or edge that the case teaches"),
    error: flag.on("--error", "the input must be refused; the snapshot holds the message"),
    dir: flag.text("-d, --dir DATA", "in place of NAME: a case for each test in a folder or a zip"),
  },
  example: ["flipper", "my-case", "input.txt", "--why", "The last flip is R"],
  run: newCase,
});

#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, verbs } = await load();
const { trace } = await verbs.trace();

await command(import.meta.url, {
  operands: "PROBLEM [FILE]",
  flags: {
    case: flag.text("--case NAME", "trace a case instead of a file"),
    dataset: flag.integer("--dataset N", "trace only the Nth dataset", 1),
    html: flag.text("--html OUT", "write a page that replays the steps in a browser"),
  },
  example: ["chessboard-dance", "--case", "statement-sample"],
  run: trace,
});

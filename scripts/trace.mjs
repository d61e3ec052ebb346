#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, escaped, print, warn } = await load("cli/mod");
const { openTrace, printSteps, writePage } = await load("cli/trace");

const usage = {
  operands: "PROBLEM [FILE]",
  flags: {
    case: flag.text("--case NAME", "trace a case instead of a file"),
    dataset: flag.integer("--dataset N", "trace only the Nth dataset", 1),
    html: flag.text("--html OUT", "write a page that replays the steps in a browser"),
  },
  example: ["chessboard-dance", "--case", "statement-sample"],
};

await command(import.meta.url, usage, async (call, operands, { html, ...flags }) => {
  const request = await openTrace(call, operands, flags);

  // Runs the problem's rules on the input, and draws the state after every step.
  const missing = html ? writePage(call, request, html) : printSteps(call, request);

  if (html) print(`Wrote ${escaped(html)}; open it in a browser.`);
  if (missing) warn(missing);
  return EXIT.ok;
});

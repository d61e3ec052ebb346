#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, findProblem, print, workspaceToWrite } = await load("cli/mod");
const { addCase, addDrawnCases, addJudgeData, checkOneWay } = await load("cli/new_case");

const usage = {
  operands: "PROBLEM [NAME] [FILE]",
  flags: {
    expected: flag.text("--expected FILE", "an answer from elsewhere, which must agree"),
    why: flag.text("--why TEXT", "the rule or edge that the case teaches"),
    error: flag.on("--error", "the input must be refused; the snapshot holds the message"),
    dir: flag.text("-d, --dir DATA", "in place of NAME: a case for each test in a folder or a zip"),
    draw: flag.integer("--draw N", "in place of NAME: up to N varied random cases", 1, 1000),
    seed: flag.seed("which cases --draw makes (default 1)"),
  },
  example: ["flipper", "my-case", "input.txt", "--why", "The last flip is R"],
};

await command(import.meta.url, usage, async (call, [name, ...operands], flags) => {
  checkOneWay(operands, flags);
  const problem = await findProblem(call, name);
  const target = { problem, workspace: workspaceToWrite(call), others: call.shipped };

  // Each runs its cases first, and then writes all their folders and snapshot entries, or none.
  let report;
  if (flags.draw) report = await addDrawnCases(target, flags.draw, flags);
  else if (flags.dir) report = await addJudgeData(target, flags.dir, flags);
  else report = await addCase(target, operands, flags);

  if (!report) return EXIT.failed;
  print(...report);
  return EXIT.ok;
});

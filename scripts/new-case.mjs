#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, workspaceToWrite } = await load("cli/mod");
const { addCase, addDrawnCases, addJudgeData } = await load("cli/add_cases");
const { warnOfJest } = await load("cli/jest_notice");
const { interruptible } = await load("system/interrupt");
const { withData } = await load("testdata/judge_data");

const usage = {
  operands: "PROBLEM [NAME] [FILE]",
  flags: {
    expected: flag.text("--expected FILE", "an answer from elsewhere, which must agree"),
    why: flag.text("--why TEXT", "the rule or edge that the case teaches"),
    error: flag.on("--error", "the input must be refused; the snapshot holds the message"),
    dir: flag.text("-d, --dir DATA", "in place of NAME: a case for each test in a folder or a zip"),
    draw: flag.integer(
      "--draw N",
      "in place of NAME: up to N varied cases, drawn at random",
      1,
      1000,
    ),
    seed: flag.seed("which cases --draw makes (default 1)"),
  },
  example: ["flipper", "my-case", "input.txt", "--why", "The last flip is R"],
};

await command(import.meta.url, usage, async (call, [name, ...rest], flags) => {
  const { dir, draw, seed } = flags;
  const ways = [rest.length > 0, dir, draw].filter(Boolean).length;
  if (ways === 0) throw new UsageError("NAME is missing; or give judge data with -d, or --draw N");
  if (ways > 1 || (rest.length === 0 && (flags.expected || flags.error)))
    throw new UsageError(
      "-d and --draw name their cases and have the answers, so each takes no NAME, FILE, --expected or --error, nor the other",
    );
  if (seed !== undefined && !draw) throw new UsageError("--seed goes with --draw");
  const problem = await findProblem(call, name);

  let status;
  if (draw) status = await addDrawnCases(call, problem, draw, seed ?? 1, flags.why);
  else if (dir)
    status = await interruptible((interrupt) =>
      withData(dir, interrupt, (data) => addJudgeData(call, problem, data, flags, interrupt), {
        readsPackage: false,
      }),
    );
  else status = await addCase(call, problem, rest, flags);

  if (status === EXIT.ok) warnOfJest(workspaceToWrite(call), call.home);
  return status;
});

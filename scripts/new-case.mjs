#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, workspaceToWrite } = await load("cli/mod");
const { addCase, addJudgeData } = await load("cli/add_cases");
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
  },
  example: ["flipper", "my-case", "input.txt", "--why", "The last flip is R"],
};

await command(import.meta.url, usage, async (call, [name, ...rest], flags) => {
  const { dir } = flags;
  if (!dir && rest.length === 0)
    throw new UsageError("NAME is missing; or give judge data with -d");
  if (dir && (rest.length > 0 || flags.expected || flags.error))
    throw new UsageError(
      "-d names the cases and has their answers, so it takes no NAME, FILE, --expected or --error",
    );
  const problem = await findProblem(call, name);

  const status = dir
    ? await interruptible((interrupt) =>
        withData(dir, interrupt, (data) => addJudgeData(call, problem, data, flags, interrupt), {
          readsPackage: false,
        }),
      )
    : await addCase(call, problem, rest, flags);

  if (status === EXIT.ok) warnOfJest(workspaceToWrite(call), call.home);
  return status;
});

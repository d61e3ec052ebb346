#!/usr/bin/env zx
import { cpus } from "node:os";
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, columns, print, progress, warn } =
  await load("cli/mod");
const { buildCommand, measureWorkloads, ROUNDS } = await load("cli/bench");

const usage = {
  operands: "[PROBLEM]",
  flags: {
    against: flag.text("--against COMMAND", "another solution, to check and time in turn"),
  },
  example: ["flipper", "--against", "./a.out"],
};

await command(import.meta.url, usage, async (call, [name], { against = "" }) => {
  if (against && !name) throw new UsageError("--against needs the PROBLEM that COMMAND solves");
  const problems = name ? [await findProblem(call, name)] : call.shipped;
  const other = against ? await buildCommand(against) : undefined;

  const rows = await measureWorkloads(call.argv("solve"), problems, other, progress);
  progress("");
  if (!rows) {
    const stress = call.hint("stress", name, "-c", against);
    warn(`The two outputs differ, so times would mean nothing. Find out why: ${stress}`);
    return EXIT.failed;
  }

  const machine = `Node ${process.versions.node} on ${cpus().length} × ${cpus().at(0)?.model ?? "unknown CPU"}`;
  print(
    ...columns(rows),
    "",
    `Median of ${ROUNDS} whole-process runs, output discarded. ${machine}.`,
  );
  return EXIT.ok;
});

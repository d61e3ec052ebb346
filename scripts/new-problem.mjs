#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, columns, escaped, print, workspaceToWrite } = await load("cli/mod");
const { createProblemFile } = await load("cli/create_problem_file");

const usage = {
  operands: "NAME",
  flags: {
    solution: flag.text("--solution FILE", "take the answers from this source file or program"),
  },
  details: () => ["Without --solution, the file has a state machine for you to fill in."],
  example: ["chairs", "--solution", "accepted.cpp"],
};

await command(import.meta.url, usage, (call, [name], { solution }) => {
  const path = createProblemFile(workspaceToWrite(call), name, solution);

  const isShipped = call.shipped.some((problem) => problem.name === name);
  print(
    `Wrote ${escaped(path)}.${isShipped ? " Here it takes the place of the shipped problem." : ""}`,
    `Edit its input function to say what the input looks like${solution ? "" : ", and its rules"}. Then:`,
    ...columns([
      ["  see an input:", call.hint("generate", name, "--shape", "tiny")],
      ["  hunt a bug:", call.hint("stress", name, "-c", "mine.cpp")],
    ]),
  );
  return EXIT.ok;
});

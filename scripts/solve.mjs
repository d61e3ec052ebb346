#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, findProblem, openInput, stream, warn } = await load("cli/mod");
const { checkInput, Output, readInput, solve } = await load("cli/solve");

const usage = {
  operands: "PROBLEM [FILE]",
  flags: {
    strict: flag.on("--strict", "accept only the statement's exact layout, within its bounds"),
  },
  example: ["flipper", "input.txt"],
};

await command(import.meta.url, usage, async (call, [name, path], { strict }) => {
  const problem = await findProblem(call, name);
  const { file, source } = openInput(path);
  const output = new Output(stream);

  // Whoever writes the input may be waiting for the answers so far.
  function flushAndRead() {
    output.flush();
    return source();
  }

  /** @type {import("../lib/machine/read_input.ts").InputOptions} */
  const options = {
    file,
    rigour: strict ? "strict" : "lenient",
    warn,
    others: call.shipped,
    isForAnswerOnly: true,
  };
  if (strict && problem.hasNoReference) checkInput(problem, source, options);
  else
    await solve(problem, readInput(problem, flushAndRead, options), output).finally(() =>
      output.flush(),
    );
  return EXIT.ok;
});

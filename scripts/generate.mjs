#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, findProblem, stream, warn } = await load("cli/mod");
const { generateInput, listShapes } = await load("cli/generate");

const usage = {
  operands: "PROBLEM",
  flags: {
    seed: flag.seed("which input to make (default 1)"),
    datasets: flag.integer("--datasets N", "how many (default 10, or 1 if a file holds one)", 1),
    shape: flag.text("--shape NAME", "what kind (default mixed)"),
    size: flag.integer("--size N", "how large each is; may exceed the contest's bounds", 0),
  },
  details: listShapes,
  example: ["flipper", "--shape", "max", "--seed", "7"],
};

await command(import.meta.url, usage, async (call, [name], recipe) => {
  const problem = await findProblem(call, name);
  for (const chunk of generateInput(problem, recipe, "--", (why) => warn(`warning: ${why}`)))
    stream(chunk);
  return EXIT.ok;
});

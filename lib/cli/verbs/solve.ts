import { printAnswers } from "../../machine/run.ts";
import { readInput } from "../../problems/read.ts";
import { Output } from "../../text/output.ts";
import type { Source } from "../../text/source.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { openInput, stream, warn } from "../io.ts";
import { problemNamed } from "../lookup.ts";

export function solve(_: Invocation, [name, path]: string[], flags: { strict?: boolean }): number {
  const problem = problemNamed(name);
  const { file, source } = openInput(path);
  const output = new Output(stream);
  // Whoever writes the input may be waiting for the answers so far.
  const flushingFirst: Source = () => {
    output.flush();
    return source();
  };
  const rigour = flags.strict ? "strict" : "lenient";
  try {
    printAnswers(problem, readInput(problem, flushingFirst, { file, rigour, warn }), output);
  } finally {
    output.flush();
  }
  return ALL_WELL;
}

import { readInput } from "../../machine/read_input.ts";
import { printSolved } from "../../machine/solve.ts";
import { Output } from "../../text/output.ts";
import type { Source } from "../../text/source.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { openInput, stream, warn } from "../io.ts";
import { problemNamed } from "../lookup.ts";

export async function solve(
  call: Invocation,
  [name, path]: string[],
  flags: { strict?: boolean },
): Promise<number> {
  const problem = await problemNamed(call, name);
  const { file, source } = openInput(path);
  const output = new Output(stream);
  // Whoever writes the input may be waiting for the answers so far.
  const flushingFirst: Source = () => {
    output.flush();
    return source();
  };
  const rigour = flags.strict ? "strict" : "lenient";
  try {
    const options = { file, rigour, warn, others: call.shipped, isForAnswerOnly: true } as const;
    await printSolved(problem, readInput(problem, flushingFirst, options), output);
  } finally {
    output.flush();
  }
  return ALL_WELL;
}

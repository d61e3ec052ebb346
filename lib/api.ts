import { isObject } from "./format/check_definition.ts";
import type { Definition } from "./format/definition.ts";
import { problemOf } from "./format/problem_of.ts";
import { unknownProblem } from "./machine/catalogue.ts";
import { ProblemError } from "./machine/errors.ts";
import type { Simulator } from "./machine/problem.ts";
import { readInput } from "./machine/read_input.ts";
import { printAnswers } from "./machine/solve.ts";
import { SHIPPED } from "./problems/mod.ts";
import { drawTraces } from "./render/draw_traces.ts";
import { traceDatasets } from "./render/trace.ts";
import { joinLines } from "./text/lines.ts";
import { printed } from "./text/output.ts";
import { sourceOf } from "./text/source.ts";

/** The names that `solve` and `trace` take. Later releases may add more. */
export const problems: readonly string[] = Object.freeze(SHIPPED.map(({ name }) => name));

/** A shipped problem's name, or what `defineProblem` returned for a state machine. */
export type Named<Dataset, State> = string | Definition<Dataset, State>;

function simulatorOf(named: unknown): Simulator {
  const problem = isObject(named)
    ? problemOf(named, { name: "the problem" })
    : SHIPPED.find(({ name }) => name === named);
  if (!problem) throw new RangeError(unknownProblem(String(named), problems));
  if (problem.solution) throw new ProblemError("the definition has no answer");
  return problem;
}

function open(named: unknown, input: string | Uint8Array): [Simulator, Iterable<unknown>] {
  const problem = simulatorOf(named);
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new TypeError(`expected the input as a string or a Uint8Array; found ${typeof input}`);
  }
  return [problem, readInput(problem, sourceOf(input), { others: SHIPPED, isForAnswerOnly: true })];
}

/**
 * The right output for an input, byte for byte.
 *
 * @throws InputError if the problem refuses the input, and RangeError if there is no such problem.
 * @example
 * solve("flipper", "2\nUU\nR\n1 1\n0\n"); // "Pile 1\nCard 1 is a face down 2.\n"
 */
export function solve<Dataset, State>(
  problem: Named<Dataset, State>,
  input: string | Uint8Array,
): string {
  const [machine, datasets] = open(problem, input);
  return printed((output) => printAnswers(machine, datasets, output));
}

/**
 * Every step to the answer, drawn as text for people to read. It throws as `solve` does.
 *
 * @example
 * console.log(trace("flipper", "2\nUU\nR\n1 1\n0\n"));
 * // start  [1U] [2U]
 * // R      [2D 1U]     turns 1 card onto the left pile
 */
export function trace<Dataset, State>(
  problem: Named<Dataset, State>,
  input: string | Uint8Array,
): string {
  return joinLines(drawTraces([...traceDatasets(...open(problem, input))]).flat());
}

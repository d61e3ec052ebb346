import { InputError } from "../text/input_error.ts";
import { sourceOf } from "../text/source.ts";
import { closing, opening } from "./input_builder.ts";
import { having, type Problem } from "./problem.ts";
import { readInput } from "./read_input.ts";

/** An input in the strict layout, however it was saved. */
export interface StrictInput {
  text: string;
  /** Why it is extreme, if it is. */
  extreme?: string;
}

/** Rewrites an input in the strict layout, or returns its refusal if it is outside the bounds. */
export function toStrictInput(
  problem: Problem,
  input: Uint8Array,
  file: string,
): StrictInput | InputError {
  const { write } = having(problem, "write");
  const texts: string[] = [];
  let extreme: string | undefined;
  try {
    for (const dataset of readInput(problem, sourceOf(input), { file, rigour: "bounds" })) {
      extreme ??= problem.extreme?.(dataset);
      texts.push(write(dataset));
    }
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  return { text: opening(problem, texts.length) + texts.join("") + closing(problem), extreme };
}

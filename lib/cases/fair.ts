import { closing, opening } from "../machine/datasets.ts";
import { readInput } from "../machine/likeness.ts";
import { having } from "../machine/needs.ts";
import { InputError } from "../text/input_error.ts";
import { Output } from "../text/output.ts";
import { sourceOf } from "../text/source.ts";
import { type Case, INPUT } from "./case.ts";

/** A case as a real judge could have it. */
export interface Fair {
  /** In the statement's exact layout, however the case was saved. */
  input: Buffer;
  /** Why it is extreme, if it is. */
  extreme?: string;
}

/** The input as a judge would have it, or the refusal that says why no judge would. */
export function fairInput({ problem, input }: Pick<Case, "problem" | "input">): Fair | InputError {
  const { write } = having(problem, "write");
  const pieces: Buffer[] = [];
  const output = new Output((bytes) => pieces.push(Buffer.from(bytes)));
  let extreme: string | undefined;
  let count = 0;
  try {
    for (const dataset of readInput(problem, sourceOf(input), { file: INPUT, rigour: "bounds" })) {
      extreme ??= problem.extreme?.(dataset);
      output.text(write(dataset));
      count++;
    }
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  output.text(closing(problem)).flush();
  return { input: Buffer.concat([Buffer.from(opening(problem, count)), ...pieces]), extreme };
}

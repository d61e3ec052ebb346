import { decode, markedEncoding } from "../text/encoding.ts";
import { InputError } from "../text/input_error.ts";
import { CHUNK, concat, type Source, sourceOf, watched } from "../text/source.ts";
import { readDatasets, type ReadOptions } from "./datasets.ts";
import { ProblemError } from "./needs.ts";
import type { Problem } from "./problem.ts";

function startsWithDatasetOf(problem: Problem, head: Uint8Array): boolean {
  try {
    return !readDatasets(problem, sourceOf(head)).next().done;
  } catch (error) {
    if (error instanceof InputError || error instanceof ProblemError) return false;
    throw error;
  }
}

/** Where an input is one dataset, that has to be all: a short list of numbers starts many inputs. */
function isInputOf(problem: Problem, head: Uint8Array): boolean {
  if (!startsWithDatasetOf(problem, head)) return false;
  const warnings: string[] = [];
  if (problem.framing.kind === "single")
    Array.from(
      readDatasets(problem, sourceOf(head), { warn: (warning) => warnings.push(warning) }),
    );
  return warnings.length === 0;
}

/** What a refused input seems to be instead, going by its first bytes. */
function likeness(
  problem: Problem,
  head: Uint8Array,
  others: readonly Problem[],
): string | undefined {
  const start = decode(head.subarray(0, 512)).slice(0, 128);
  if (!markedEncoding(head) && /^\0?([^\0]\0){4}/.test(start)) {
    return "UTF-16 without a byte-order mark; save it as UTF-8";
  }
  const junk = start.match(/[^\P{Cc}\s]|\uFFFD/gu) ?? [];
  if (junk.length > 2 + start.length / 10) return "a binary file, not UTF-8 or UTF-16 text";
  if (others.length === 0 || startsWithDatasetOf(problem, head)) return undefined;
  const other = others.find(
    (candidate) => candidate.name !== problem.name && isInputOf(candidate, head),
  );
  return other && `${other.name} input`;
}

export interface InputOptions extends ReadOptions {
  /** Problems whose input this may be by mistake. What is stored must not depend on any. */
  others?: readonly Problem[];
}

/** Reads an input as every verb does: a refusal also says what else the input looks like. */
export function* readInput(
  problem: Problem,
  source: Source,
  options: InputOptions = {},
): Generator<unknown, void> {
  let head: Uint8Array = new Uint8Array(0);
  const keepHead = (chunk: Uint8Array): void => {
    if (head.length < CHUNK) head = concat(head, chunk);
  };
  try {
    yield* readDatasets(problem, watched(source, keepHead), options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const seems = likeness(problem, head, options.others ?? []);
    if (seems) error.message += ` (this looks like ${seems})`;
    throw error;
  }
}

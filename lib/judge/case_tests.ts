import { type Case, caseNames, EXPECTED, INPUT, loadCase } from "../cases/case.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput } from "../machine/read_input.ts";
import { toStrictInput } from "../machine/strict_input.ts";
import { digestOf } from "../system/digest.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf, sourceOf } from "../text/source.ts";
import type { Test } from "./test.ts";

/** How many cases were left out, for each reason. */
export interface Skipped {
  notStrict: number;
  extreme: number;
}

/** A case's input and answer, or the reason to leave it out. Throws if its input cannot be read. */
function contentsOf(
  { problem, input, expected, settings, asEarlierRelease }: Case,
  withExtreme: boolean,
): Pick<Test, "input" | "answer"> | keyof Skipped {
  const strict = toStrictInput(problem, input, INPUT);
  if (strict instanceof InputError) {
    if (!settings.error) checkInput(problem, sourceOf(input), { file: INPUT, asEarlierRelease });
    return "notStrict";
  }
  if (strict.extreme && !withExtreme) return "extreme";
  const answer =
    expected === undefined
      ? undefined
      : { file: EXPECTED, size: expected.length, content: () => contentOf(expected) };
  return { input: Buffer.from(strict.text), answer };
}

/**
 * The cases that are within the statement's bounds, in the strict layout, from each workspace in
 * turn. If a later workspace has a case of the same name, it is left out when its input is the same
 * too, and is otherwise named "shipped/NAME". A damaged case becomes a test with a flaw.
 */
export function* caseTests(
  workspaces: readonly string[],
  problem: Problem,
  withExtreme: boolean,
  skipped: Skipped = { notStrict: 0, extreme: 0 },
): Generator<Test, void> {
  const earlier = new Map<string, string>();
  for (const workspace of workspaces) {
    for (const name of caseNames(workspace, problem)) {
      const test = { name: earlier.has(name) ? `shipped/${name}` : name, file: INPUT };
      try {
        const loaded = loadCase(workspace, problem, name);
        const hash = digestOf(loaded.input);
        if (earlier.get(name) === hash) continue;
        earlier.set(name, hash);
        const contents = contentsOf(loaded, withExtreme);
        if (typeof contents === "string") skipped[contents]++;
        else yield { ...test, ...contents };
      } catch (error) {
        if (!(error instanceof UsageError || error instanceof InputError)) throw error;
        yield { ...test, input: Buffer.alloc(0), flaw: error.message };
      }
    }
  }
}

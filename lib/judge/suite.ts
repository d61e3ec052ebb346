// The inputs that `judge` runs a program on: a corpus, or a folder of judge data.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import naturalCompare from "natural-compare";
import { glob } from "zx";
import { caseNames, EXPECTED, expectedText, INPUT, loadCase } from "../cases/case.ts";
import { CaseError } from "../cases/files.ts";
import type { ReadOptions } from "../machine/datasets.ts";
import { readInput } from "../machine/likeness.ts";
import type { Problem } from "../machine/problem.ts";
import { answers } from "../machine/run.ts";
import { InputError } from "../text/input_error.ts";
import { sourceOf } from "../text/source.ts";
import { compareOutput, type Judgement } from "./verdict.ts";

/** An input with its right answers. */
export interface Test {
  name: string;
  input: Uint8Array;
  datasets: unknown[];
  answers: string[];
  /** Why the input is extreme, if it is. */
  extreme?: string;
  /** Where judge data departs from what --strict wants, which a program may rely on. */
  notStrict?: string;
  /** Set if the data cannot be trusted, which is not the program's fault. */
  flaw?: Flaw;
}

export interface Flaw extends Pick<Judgement, "difference"> {
  cause: string;
}

export interface Suite {
  tests: Test[];
  /** How many cases were left out, for each reason. */
  skipped: { notStrict: number; extreme: number };
}

export function extremeIn(problem: Problem, datasets: readonly unknown[]): string | undefined {
  return datasets.map((dataset) => problem.extreme?.(dataset)).find((reason) => reason);
}

function flawed(name: string, cause: string): Test {
  return { name, input: new Uint8Array(0), datasets: [], answers: [], flaw: { cause } };
}

function testOf(
  problem: Problem,
  name: string,
  input: Uint8Array,
  options: ReadOptions,
): Test | InputError {
  try {
    const datasets = [...readInput(problem, sourceOf(input), options)];
    return {
      name,
      input,
      datasets,
      answers: answers(problem, datasets),
      extreme: extremeIn(problem, datasets),
    };
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Judges' answer files differ in whitespace often enough that only their words are held to. */
function checkedAgainst(test: Test, answer: string, file: string): Test {
  const { verdict, difference } = compareOutput(test.answers, Buffer.from(answer), true);
  return verdict === "AC"
    ? test
    : { ...test, flaw: { cause: `${file} disagrees with the simulator`, difference } };
}

/** The cases that a real judge could use. */
export async function corpusSuite(
  workspace: string,
  problem: Problem,
  withExtreme: boolean,
): Promise<Suite> {
  const suite: Suite = { tests: [], skipped: { notStrict: 0, extreme: 0 } };
  for (const name of caseNames(workspace, problem)) {
    try {
      const { input, expected } = loadCase(workspace, problem, name);
      const test = testOf(problem, name, input, { file: INPUT, rigour: "strict" });
      if (test instanceof InputError) suite.skipped.notStrict++;
      else if (test.extreme && !withExtreme) suite.skipped.extreme++;
      else
        suite.tests.push(expected === undefined ? test : checkedAgainst(test, expected, EXPECTED));
    } catch (error) {
      if (!(error instanceof CaseError)) throw error;
      suite.tests.push(flawed(name, error.message));
    }
  }
  return suite;
}

/** Every NAME.in below a folder, with NAME.ans (Kattis) or NAME.out (oj) if there is one. */
export async function dataSuite(folder: string, problem: Problem): Promise<Suite> {
  const found = new Set(await glob("**/*.{in,ans,out}", { cwd: folder }));
  const files = [...found].filter((file) => file.endsWith(".in"));
  const tests = files.sort(naturalCompare).map((file) => {
    const name = file.slice(0, -".in".length);
    const input = readFileSync(join(folder, file));
    const strict = testOf(problem, name, input, { file, rigour: "strict" });
    const test = strict instanceof InputError ? testOf(problem, name, input, { file }) : strict;
    if (test instanceof InputError) return flawed(name, test.message);
    if (strict instanceof InputError) test.notStrict = strict.message;
    const answer = [`${name}.ans`, `${name}.out`].find((other) => found.has(other));
    return answer
      ? checkedAgainst(test, expectedText(readFileSync(join(folder, answer))), answer)
      : test;
  });
  return { tests, skipped: { notStrict: 0, extreme: 0 } };
}

// The inputs that `stress` tries before it draws any.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { CASE_LIMIT_MB } from "../cases/case.ts";
import { inputOf, sizeOf, type Test } from "../judge/suite.ts";
import { compareAnswerFile } from "../machine/compare.ts";
import { ProblemError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { type InputOptions, readInput } from "../machine/read_input.ts";
import { cacheFolder } from "../programs/cache.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf, type Source } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Known } from "./search.ts";

/** Where the last failure of a program is kept: for a debugger, and to be tried first next time. */
export function failurePath(problem: Problem, command: string): string {
  const hash = createHash("sha1").update(`${process.cwd()}\0${command}`).digest("hex");
  return join(cacheFolder("failures"), `${problem.name}-${hash.slice(0, 6)}.txt`);
}

/** A counterexample is worth something only within the contest's bounds. */
export function datasetsWithinBounds(
  problem: Problem,
  source: Source,
  options: InputOptions,
): unknown[] {
  return [...readInput(problem, source, { ...options, rigour: "bounds" })];
}

/** `leaveOut` hears once of a test that is not fit to try. */
export function knownTest(
  problem: Problem,
  kind: Known["kind"],
  test: Test,
  leaveOut: (why: string) => void,
): Known {
  const { name, file, answer } = test;
  let isUnfit = false;
  const read = (): unknown[] | string => {
    if (test.flaw !== undefined) return test.flaw;
    if (sizeOf(test) > CASE_LIMIT_MB * 1e6)
      return `${escaped(file)} is past the limit of ${CASE_LIMIT_MB} MB`;
    try {
      return datasetsWithinBounds(problem, inputOf(test)(), { file });
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  };
  return {
    kind,
    name,
    datasets() {
      const datasets = isUnfit ? [] : read();
      if (typeof datasets !== "string") return datasets.length > 0 ? datasets : undefined;
      isUnfit = true;
      leaveOut(datasets);
      return undefined;
    },
    check({ expected, datasets }) {
      if (
        !answer ||
        compareAnswerFile(contentOf(expected), answer.content(), problem.compare, () => datasets)
          .verdict === "AC"
      )
        return;
      const which = kind === "case" ? `${name}/${answer.file}` : answer.file;
      throw new ProblemError(
        `${escaped(which)} disagrees with the answer that ${problem.name} gives, so one of the two is wrong`,
      );
    },
  };
}

export function smallestFirst(tests: Iterable<Test>): Test[] {
  return [...tests].sort((a, b) => sizeOf(a) - sizeOf(b));
}

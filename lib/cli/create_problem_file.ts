// What `new-problem` writes. With rules or with a solution, the file runs as it is.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { PROBLEM_NAME, problemFiles, PROBLEMS } from "../loader/problem_files.ts";
import { UsageError } from "../machine/errors.ts";
import { isFile, isReservedOnWindows } from "../system/files.ts";
import { escaped, quoted } from "../text/visible.ts";

const INPUT = `  // One dataset, top to bottom like the statement's Input section. This one is n and then n numbers.
  // Also: f.bigint, decimal, oneOf, chars, text, lines, grid, until, permutation, edges, total and require.
  input(f) {
    const n = f.int("n", 1, 100);
    f.endLine();
    return f.list(n, () => f.int("value", 1, 1000));
  },`;

const RULES = `  // The rules, as a state machine. These take the numbers one at a time and add them up.
  start: (values) => ({ queue: values, sum: 0 }),

  // The smallest move, made in place. It returns a caption, or null if no move was left.
  step(state) {
    const value = state.queue.shift();
    if (value === undefined) return null;
    state.sum += value;
    return \`adds \${value}, making \${state.sum}\`;
  },

  answer: (state) => state.sum,

  // What trace draws: { row }, { piles } or { grid }.
  scene: (state) => ({ row: state.queue }),`;

function problemTemplate(solution?: string): string {
  const answering =
    solution === undefined
      ? RULES
      : `  // The right answers come from this source file or program, relative to this file.\n  solution: ${JSON.stringify(solution)},`;
  return `import { defineProblem } from "stackgrid";

export default defineProblem({
  // Or { counted: [1, 100] }, { until: "0" } or "until-end", if an input holds several.
  datasets: "one",

${INPUT}

${answering}
});
`;
}

/** Writes problems/NAME.ts, and returns its path. It never replaces a problem. */
export function createProblemFile(workspace: string, name: string, solution?: string): string {
  if (!PROBLEM_NAME.test(name) || isReservedOnWindows(name)) {
    const rule = "up to 60 letters, digits, '-' and '_', that Windows can check out too";
    throw new UsageError(`expected a problem name of ${rule}; found ${quoted(name)}`);
  }
  if (solution !== undefined && !isFile(solution))
    throw new UsageError(`--solution ${escaped(solution)}: there is no such file`);
  // Names that differ only in letter case are one file on macOS and Windows.
  const taken = [...problemFiles(workspace)].find(
    ([other]) => other.toLowerCase() === name.toLowerCase(),
  );
  if (taken)
    throw new UsageError(
      `${escaped(relative(".", taken[1][0]))} exists already; edit it, or choose another name`,
    );

  const path = join(workspace, PROBLEMS, `${name}.ts`);
  const reference = solution && relative(dirname(path), solution).replaceAll(sep, "/");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, problemTemplate(reference), { flag: "wx" });
  return relative(".", path);
}

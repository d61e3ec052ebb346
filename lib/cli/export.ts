// What `export` does between its flags and its exit code.
import { caseNames } from "../cases/case.ts";
import { exportCases, type Exported } from "../cases/export_cases.ts";
import { mentionsStackgrid, problemFiles } from "../loader/problem_files.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { interruptible } from "../system/interrupt.ts";
import type { Layout } from "../testdata/export_files.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import type { Invocation } from "./invocation.ts";
import { warn } from "./terminal.ts";
import { corporaOf } from "./workspace.ts";

/** The file that a problem was loaded from. A shipped problem has none. */
function fileOf(call: Invocation, problem: Problem): string | undefined {
  if (call.shipped.includes(problem)) return undefined;
  const files = problemFiles(call.workspace ?? process.cwd()).get(problem.name) ?? [];
  return files.find(mentionsStackgrid) ?? files[0];
}

/** Exports the user's cases of a problem, or the shipped ones if the user has none. */
export function exportCorpus(
  call: Invocation,
  problem: Problem,
  folder: string,
  layout?: Layout,
): Promise<Exported> {
  const { name } = problem;
  const workspace = corporaOf(call, problem).find((each) => caseNames(each, problem).length > 0);
  if (!workspace)
    throw new UsageError(`${name} has no case to export; add one with ${call.hint("new-case")}`);
  if (workspace !== call.workspace)
    warn(`There is no ${name} case here, so these are the shipped ones.`);
  const source = { home: call.home, file: fileOf(call, problem) };
  return interruptible((interrupt) =>
    exportCases(workspace, problem, { folder, layout, source, interrupt }),
  );
}

export function exportReport(exported: Exported, folder: string, layout?: Layout): string[] {
  const { isWhole, tests, unchanged, updated, leftOut, unusable, samples, lacking } = exported;
  const what =
    layout === "kattis"
      ? `a Kattis package of ${counted(tests, "test")}`
      : `${counted(tests, "pair")} of NAME.in and NAME.${layout === "oj" ? "out" : "ans"}`;
  const kept =
    unchanged > 0 ? `; ${counted(unchanged, "file was", "files were")} there already` : "";
  const listed = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`${title}: ${escaped(names.join(", "))}.`] : [];
  const whyFailed =
    unusable.size > 0
      ? `${counted(unusable.size, "case")} could not be used`
      : "the package cannot judge without an output validator";
  return [
    ...[...leftOut].map(([name, why]) => `Left out ${escaped(name)}: ${why}`),
    ...[...unusable].map(([name, why]) => `FAIL ${escaped(name)}: ${why}`),
    tests > 0 ? `Wrote ${what} to ${escaped(folder)}${kept}.` : "Nothing was written.",
    ...listed("Updated", updated),
    ...listed("Samples, which contestants see", samples),
    ...(lacking.length > 0 ? ["The package still lacks:"] : []),
    ...lacking.map((part) => `  ${part}`),
    ...(tests > 0 && !isWhole ? [`The export is incomplete: ${whyFailed}.`] : []),
  ];
}

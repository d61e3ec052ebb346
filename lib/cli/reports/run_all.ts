import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Result } from "../../cases/check_corpus.ts";
import type { Fault } from "../../cases/faults.ts";
import { snapshotPath } from "../../cases/workspace.ts";
import { escaped } from "../../text/visible.ts";
import { type Invocation, shellWord } from "../invocation.ts";
import { bold, green, red, yellow } from "../terminal.ts";
import { columns, indented } from "./layout.ts";

/** A fault's message, and the two lines that differ if it has them. */
export function faultLines({ kind, message, expected, actual }: Fault): string[] {
  if (expected === undefined || actual === undefined) return [message];
  const other = kind === "expected" ? "  expected:" : "  snapshot:";
  return [
    message,
    ...columns(
      [
        [other, expected],
        ["  actual:", actual],
      ],
      " ",
    ),
  ];
}

const STATUSES = ["passed", "added", "updated", "removed", "failed"] as const;

/** What the advice in a report depends on. */
interface Context {
  hint: Invocation["hint"];
  workspace: string;
  /** As given with --dir. */
  dir?: string;
}

function nextSteps({ hint, workspace, dir }: Context, { id, problem, faults }: Result): string[] {
  if (problem === null) return [];
  const { kind, dataset } = faults.findLast((fault) => fault.dataset) ?? faults[0];
  const only = dataset ? ["--dataset", String(dataset)] : [];
  const trace = hint("trace", problem, "--case", id.slice(problem.length + 1), ...only);
  const steps = `See the steps${dir === undefined ? "" : `, from ${dir}`}: ${trace}`;
  const update = hint("run-all", ...(dir === undefined ? [] : ["--dir", dir]), "--update", id);
  const snapshots = relative(".", join(workspace, snapshotPath(problem)));
  switch (kind) {
    case "files":
    case "problem":
      return [];
    case "refusal":
      return ['Correct the input, or put "error": true in case.json if it is meant to be refused.'];
    case "expected":
      return [
        steps,
        "Correct the rules or expected.txt. --update never stores an output that contradicts it.",
      ];
    case "snapshot":
      return [steps, `If the change is right: ${update}`];
    case "no-snapshot":
      if (existsSync(snapshots)) return [steps, `To store its snapshot: ${update}`];
      return [
        `All of ${snapshots} is missing. If it was deleted: git restore ${shellWord(snapshots)}`,
        `If this is the problem's first case, store its snapshot: ${update}`,
      ];
    case "no-case":
      return [`Restore the folder, or drop the entry: ${update}`];
  }
}

export function totalsOf(results: Result[]): Record<string, number> {
  return Object.fromEntries(
    STATUSES.map((status) => [status, results.filter((result) => result.status === status).length]),
  );
}

function summary(results: Result[]): string {
  const shown = Object.entries(totalsOf(results)).filter(
    ([status, count]) => status === "passed" || count > 0,
  );
  return shown.map(([status, count]) => `${count} ${status}`).join(", ");
}

export function resultsReport(context: Context, results: Result[]): string[] {
  const noteworthy = results.filter(({ status }) => status !== "passed");
  const details = noteworthy.flatMap((result) => {
    const id = escaped(result.id);
    if (result.status !== "failed")
      return [`${yellow(result.status)} ${id}`, ...indented(result.warnings)];
    const lines = [
      ...result.faults.flatMap(faultLines),
      ...nextSteps(context, result).map(escaped),
    ];
    return [`${red("FAIL")} ${bold(id)}`, ...indented(lines), ""];
  });
  if (details.length > 0 && details.at(-1) !== "") details.push("");

  const problems = [...new Set(results.flatMap(({ problem }) => problem ?? []))];
  const rows = problems.map((name) => [
    name,
    summary(results.filter(({ problem }) => problem === name)),
  ]);
  const lines = columns([...rows, ["total", summary(results)]]);
  const paint = totalsOf(results).failed > 0 ? red : green;
  return [...details, ...lines.slice(0, -1), paint(lines[lines.length - 1])];
}

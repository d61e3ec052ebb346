import { checkWorkspace, type Result } from "../../cases/check.ts";
import { escaped } from "../../text/visible.ts";
import { bold, green, red, yellow } from "../colour.ts";
import { ALL_WELL, CHECK_FAILED, UsageError } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print, printJson, warn } from "../io.ts";
import {
  catalogueFor,
  idOfPath,
  ownWorkspace,
  workspaceToRead,
  workspaceToWrite,
} from "../lookup.ts";
import { faultLines } from "../reports/fault_lines.ts";
import { columns, indented } from "../reports/table.ts";

const STATUSES = ["passed", "added", "updated", "removed", "failed"] as const;

function nextSteps({ hint }: Invocation, { id, problem, faults }: Result): string[] {
  if (problem === null) return [];
  const { kind, dataset } = faults.findLast((fault) => fault.dataset) ?? faults[0];
  const only = dataset ? ["--dataset", String(dataset)] : [];
  const steps = `See the steps: ${hint("trace", problem, "--case", id.slice(problem.length + 1), ...only)}`;
  const update = hint("run-all", "--update", id);
  switch (kind) {
    case "files":
      return [];
    case "refusal":
      return ['Correct the input, or put "error": true in case.json if it is meant to be refused.'];
    case "expected":
      return [
        steps,
        "No update locks an output that contradicts expected.txt, or rewrites that file.",
      ];
    case "snapshot":
      return [steps, `If the change is right: ${update}`];
    case "no-snapshot":
      return [steps, `Lock it: ${update}`];
    case "no-case":
      return [`Restore the folder, or drop the entry: ${update}`];
  }
}

function count(results: Result[], status: Result["status"]): number {
  return results.filter((result) => result.status === status).length;
}

function tally(results: Result[]): string {
  const shown = STATUSES.filter((status) => status === "passed" || count(results, status) > 0);
  return shown.map((status) => `${count(results, status)} ${status}`).join(", ");
}

function report(call: Invocation, results: Result[]): void {
  const noteworthy = results.filter(({ status }) => status !== "passed");
  for (const result of noteworthy) {
    const id = escaped(result.id);
    if (result.status !== "failed")
      print(`${yellow(result.status)} ${id}`, ...indented(result.warnings));
    else {
      const lines = [...result.faults.flatMap(faultLines), ...nextSteps(call, result).map(escaped)];
      print(`${red("FAIL")} ${bold(id)}`, ...indented(lines), "");
    }
  }
  if (noteworthy.length > 0 && noteworthy.at(-1)?.status !== "failed") print("");

  const problems = [...new Set(results.flatMap(({ problem }) => problem ?? []))];
  const rows = problems.map((name) => [
    name,
    tally(results.filter(({ problem }) => problem === name)),
  ]);
  const lines = columns([...rows, ["total", tally(results)]]);
  const paint = count(results, "failed") > 0 ? red : green;
  print(...lines.slice(0, -1), paint(lines[lines.length - 1]));
}

export async function runAll(
  call: Invocation,
  filters: string[],
  flags: { update?: boolean; json?: boolean },
): Promise<number> {
  if (ownWorkspace(call) === undefined) {
    const start = call.hint("new-case", "PROBLEM", "NAME", "FILE");
    if (flags.update)
      throw new UsageError(`there is no cases/ folder here to update; start one: ${start}`);
    warn("There is no cases/ folder here or above, so this is the shipped corpus.");
  }
  const workspace = flags.update ? workspaceToWrite(call) : workspaceToRead(call);
  const paths = filters.map((filter) => idOfPath(workspace, filter));
  const ids = paths.includes("") ? [] : paths.map((id, i) => id ?? filters[i]);
  const results = await checkWorkspace(workspace, catalogueFor(call), ids, flags.update ?? false);

  const totals = Object.fromEntries(STATUSES.map((status) => [status, count(results, status)]));
  if (flags.json) printJson({ ...totals, cases: results });
  else report(call, results);
  return totals.failed > 0 ? CHECK_FAILED : ALL_WELL;
}

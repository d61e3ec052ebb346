import { basename, dirname, resolve } from "node:path";
import { checkCorpus } from "../../cases/check_corpus.ts";
import { CASES, hasCases, isInstalledCopy } from "../../cases/workspace.ts";
import { UsageError } from "../../machine/errors.ts";
import { escaped } from "../../text/visible.ts";
import { catalogueIn } from "../catalogue.ts";
import { ALL_WELL, BAD_INPUT, CHECK_FAILED } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print, printJson, warn } from "../io.ts";
import { warnOfJest } from "../jest_notice.ts";
import {
  catalogueFor,
  idOfPath,
  ownWorkspace,
  workspaceToRead,
  workspaceToWrite,
} from "../lookup.ts";
import { resultsReport, totalsOf } from "../reports/run_all.ts";

interface RunAllFlags {
  update?: boolean;
  json?: boolean;
  dir?: string;
}

function workspaceFor(call: Invocation, { dir, update }: RunAllFlags): string {
  if (dir !== undefined) {
    // The folder that holds cases/, or cases/ itself.
    const named = resolve(dir);
    const workspace = basename(named) === CASES && !hasCases(named) ? dirname(named) : named;
    if (!hasCases(workspace))
      throw new UsageError(`--dir ${escaped(dir)}: there is no ${CASES}/ folder in it`);
    if (update && isInstalledCopy(workspace, call.home))
      throw new UsageError("--dir is inside the installed package");
    return workspace;
  }
  if (ownWorkspace(call) === undefined) {
    const start = call.hint("new-case", "PROBLEM", "NAME", "FILE");
    if (update)
      throw new UsageError(`there is no cases/ folder here to update; start one: ${start}`);
    warn(
      "There is no cases/ folder here or above, so this is the shipped corpus. --dir names yours.",
    );
  }
  return update ? workspaceToWrite(call) : workspaceToRead(call);
}

export async function runAll(
  call: Invocation,
  filters: string[],
  flags: RunAllFlags,
): Promise<number> {
  const workspace = workspaceFor(call, flags);
  const paths = filters.map((filter) => idOfPath(workspace, filter));
  const ids = paths.includes("") ? [] : paths.map((id, i) => id ?? filters[i]);
  // Naming a folder is choosing to run its problem files.
  const catalogue =
    flags.dir === undefined ? catalogueFor(call) : catalogueIn(workspace, call.shipped, true);
  const results = await checkCorpus(workspace, catalogue, ids, flags.update ?? false);

  const totals = totalsOf(results);
  if (flags.json) printJson({ ...totals, cases: results });
  else print(...resultsReport({ hint: call.hint, workspace, dir: flags.dir }, results));
  warnOfJest(workspace, call.home);
  if (results.some(({ faults }) => faults.at(0)?.kind === "problem")) return BAD_INPUT;
  return totals.failed > 0 ? CHECK_FAILED : ALL_WELL;
}

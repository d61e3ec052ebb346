// What scripts/run-all.mjs calls.
import { relative } from "node:path";
import { findMissingJestSettings, protectSnapshotsFromJest } from "../cases/jest_settings.ts";
import { UsageError } from "../machine/errors.ts";
import { escaped } from "../text/visible.ts";
import { warn } from "./terminal.ts";

export { checkCorpus } from "../cases/check_corpus.ts";
export { resultsReport, totalsOf } from "./reports/run_all.ts";

/**
 * Jest may have been added to a project after its last snapshot was written. An update then adds
 * the setting that keeps Jest from deleting the snapshots. A plain run writes nothing, so it only
 * warns.
 */
export function checkJestSettings(workspace: string, update: boolean): void {
  if (update) {
    protectSnapshotsFromJest(workspace);
    return;
  }
  try {
    const missing = findMissingJestSettings(workspace).at(0);
    if (missing)
      warn(
        `With the settings in ${escaped(relative(".", missing.file))}, \`jest -u\` would delete the corpus's snapshots. Run run-all --update once to prevent that.`,
      );
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    warn(error.message);
  }
}

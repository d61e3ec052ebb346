// Finds the snapshot entries that are out of date, as far as one can tell without running a case.
import { basename, join } from "node:path";
import { INPUT, SETTINGS } from "../cases/case.ts";
import { listCorpus } from "../cases/list_corpus.ts";
import { standsFor } from "../cases/migration.ts";
import { parseSettings } from "../cases/settings.ts";
import { describeCase, parseEntry, rowsOf } from "../cases/snapshot_entry.ts";
import { CASES, isCorpusSnapshot, SNAPSHOTS } from "../cases/workspace.ts";
import { UsageError } from "../machine/errors.ts";
import { namesIn, readIfFile } from "../system/files.ts";
import { isSystemError } from "../system/system_error.ts";
import { cleanText } from "../text/encoding.ts";

function isStale(folder: string, stored: string): boolean {
  const input = readIfFile(join(folder, INPUT));
  const json = readIfFile(join(folder, SETTINGS));
  const {
    why,
    trace = false,
    error = false,
  } = json ? parseSettings(cleanText(json), SETTINGS) : {};
  const entry = parseEntry(stored);
  const rows = input && rowsOf(input).map(({ text }) => text);
  return (
    !standsFor(entry.why, describeCase(why)) ||
    trace !== entry.parts.has("trace") ||
    error !== entry.parts.has("error") ||
    (rows !== undefined && !standsFor(entry.parts.get("input")?.join("\n") ?? "", rows.join("\n")))
  );
}

/** The cases that have no entry or an outdated one, the entries with no case, and what cannot be read. */
export function findStaleSnapshots(workspace: string): string[] {
  const stored = namesIn(join(workspace, SNAPSHOTS)).filter((name) =>
    isCorpusSnapshot(`${SNAPSHOTS}/${name}`),
  );
  const problems = new Set([
    ...namesIn(join(workspace, CASES)),
    ...stored.map((name) => basename(name, ".snap")),
  ]);
  return [...problems].flatMap((problem) => {
    const { folders, snapshots, ids, unreadable } = listCorpus(workspace, problem);
    if (unreadable) return unreadable.id;
    return ids.filter((id) => {
      const entry = snapshots.get(id);
      try {
        return (
          entry === undefined || !folders.has(id) || isStale(join(workspace, CASES, id), entry)
        );
      } catch (error) {
        if (error instanceof UsageError || isSystemError(error)) return true;
        throw error;
      }
    });
  });
}

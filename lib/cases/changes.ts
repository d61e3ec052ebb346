import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import naturalCompare from "natural-compare";
import { EXPECTED, expectedText } from "./case.ts";
import { type Entry, parseEntry } from "./entry.ts";
import { whatIsAt } from "./files.ts";
import { changedFiles, fileAt } from "./history.ts";
import { parseSnapshots } from "./snap_file.ts";
import { CASES, SNAPSHOTS } from "./workspace.ts";

export interface Versions<T> {
  id: string;
  before: T;
  after: T;
}

/** How a corpus differs from an earlier one, by how much each change matters to a reviewer. */
export interface Changes {
  /** The input is the same and the answer is not. */
  answers: Versions<Entry>[];
  expected: Versions<string | undefined>[];
  inputs: Versions<Entry>[];
  added: [string, Entry][];
  removed: [string, Entry][];
  /** Only the trace, the warnings or the description. */
  minor: Versions<Entry>[];
}

/** A refusal is an answer too. */
export const ANSWER_PARTS = ["output", "error"];

export function differingParts(a: Entry, b: Entry): string[] {
  const names = [...new Set([...a.parts.keys(), ...b.parts.keys()])];
  const parts = names.filter(
    (name) => a.parts.get(name)?.join("\n") !== b.parts.get(name)?.join("\n"),
  );
  return a.why === b.why ? parts : [...parts, "description"];
}

function kindOf(before: Entry, after: Entry): "inputs" | "answers" | "minor" | undefined {
  const parts = differingParts(before, after);
  if (parts.includes("input")) return "inputs";
  if (parts.some((part) => ANSWER_PARTS.includes(part))) return "answers";
  return parts.length > 0 ? "minor" : undefined;
}

/** Sorts the entries of one problem's snapshot file into `changes`. */
function sortEntries(
  before: Map<string, Entry>,
  after: Map<string, Entry>,
  changes: Changes,
): void {
  const removed = [...before].filter(([id]) => !after.has(id));
  changes.removed.push(...removed);
  for (const [id, entry] of after) {
    const earlier = before.get(id);
    const kind = earlier && kindOf(earlier, entry);
    if (earlier && kind) changes[kind].push({ id, before: earlier, after: entry });
    if (earlier) continue;
    changes.added.push([id, entry]);
    // A new name must not hide a new answer to an old input.
    const renamed = removed.find(([, old]) => kindOf(old, entry) === "answers");
    if (renamed)
      changes.answers.push({ id: `${id} (was ${renamed[0]})`, before: renamed[1], after: entry });
  }
}

function entriesOf(bytes: Buffer | undefined, file: string): Map<string, Entry> {
  const snapshots = bytes ? [...parseSnapshots(bytes.toString(), file)] : [];
  return new Map(snapshots.map(([id, entry]) => [id, parseEntry(entry)]));
}

export async function changesSince(workspace: string, commit: string): Promise<Changes> {
  const changes: Changes = {
    answers: [],
    expected: [],
    inputs: [],
    added: [],
    removed: [],
    minor: [],
  };
  const files = await changedFiles(workspace, commit, [CASES, SNAPSHOTS]);
  for (const file of files.sort(naturalCompare)) {
    const isSnapshot = file.startsWith(SNAPSHOTS) && file.endsWith(".snap");
    if (!isSnapshot && basename(file) !== EXPECTED) continue;
    const path = join(workspace, file);
    const before = await fileAt(workspace, commit, file);
    const after = whatIsAt(path) === "file" ? readFileSync(path) : undefined;
    if (isSnapshot)
      sortEntries(
        entriesOf(before, `${commit.slice(0, 7)}:${file}`),
        entriesOf(after, file),
        changes,
      );
    else
      changes.expected.push({
        id: file,
        before: before && expectedText(before),
        after: after && expectedText(after),
      });
  }
  return changes;
}

import { basename, join } from "node:path";
import naturalCompare from "natural-compare";
import { EXPECTED, expectedText } from "../cases/case.ts";
import { asCut, type Entry, isCut, parseEntry, writeEntry } from "../cases/snapshot_entry.ts";
import { parseSnapshots } from "../cases/snapshot_file.ts";
import { CASES, isCorpusSnapshot, SNAPSHOTS } from "../cases/workspace.ts";
import { groupedBy } from "../machine/collections.ts";
import { readIfFile } from "../system/files.ts";
import { type Base, listChangedFiles, listFilesAt, readBlobs } from "./git.ts";

export interface Versions<T> {
  id: string;
  before: T;
  after: T;
}

export interface ChangedEntry extends Versions<Entry> {
  /** The case's id at the base, if it has been renamed. */
  was?: string;
}

/** How a corpus differs from an earlier one, with what matters most to a reviewer first. */
export interface Changes {
  /** The input is the same and the answer is not. */
  answers: ChangedEntry[];
  expected: Versions<string | undefined>[];
  inputs: ChangedEntry[];
  /** Each has the id that it had before, and the one that it has now. */
  renamed: [string, string][];
  added: [string, Entry][];
  removed: [string, Entry][];
  /** Only the trace, the warnings or the description. */
  minor: ChangedEntry[];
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

/**
 * The entry, with each part cut that is cut in the other. Earlier releases cut outputs that are now
 * stored whole, and that alone must not look like a changed answer.
 */
function cutLike(entry: Entry, other: Entry): Entry {
  const parts = [...entry.parts].map(([name, rows]) => {
    const needsCut = !isCut(rows) && isCut(other.parts.get(name) ?? []);
    return [name, needsCut ? asCut(rows) : rows] as const;
  });
  return { ...entry, parts: new Map(parts) };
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
  const inputOf = (entry: Entry): string => entry.parts.get("input")?.join("\n") ?? "";
  const gone = new Map([...before].filter(([id]) => !after.has(id)));
  const fresh = new Map([...after].filter(([id]) => !before.has(id)));
  const pairs = [...after.keys()].filter((id) => before.has(id)).map((id) => [id, id]);
  // A case that is gone was renamed if a new case has the same entry or, failing that, the same input.
  for (const keyOf of [writeEntry, inputOf]) {
    const waiting = groupedBy([...gone].reverse(), ([, entry]) => keyOf(entry));
    for (const [id, entry] of fresh) {
      const old = waiting.get(keyOf(entry))?.pop()?.[0];
      if (old === undefined) continue;
      pairs.push([old, id]);
      changes.renamed.push([old, id]);
      gone.delete(old);
      fresh.delete(id);
    }
  }

  for (const [old, id] of pairs) {
    const earlier = before.get(old);
    const entry = after.get(id);
    if (!earlier || !entry) continue;
    const versions = { before: cutLike(earlier, entry), after: cutLike(entry, earlier) };
    const kind = kindOf(versions.before, versions.after);
    if (kind) changes[kind].push({ id, was: old === id ? undefined : old, ...versions });
  }
  for (const each of gone) changes.removed.push(each);
  for (const each of fresh) changes.added.push(each);
}

export function expectedPath(id: string): string {
  return `${CASES}/${id}/${EXPECTED}`;
}

/** Pairs the old and the new expected.txt of each renamed case, and drops the pairs that are equal. */
function followRenames({ expected, renamed }: Changes): Changes["expected"] {
  const files = new Map(expected.map((file) => [file.id, file]));
  for (const [old, id] of renamed.map((ids) => ids.map(expectedPath))) {
    const before = files.get(old)?.before;
    const after = files.get(id)?.after;
    files.delete(old);
    if (before === after) files.delete(id);
    else files.set(id, { id, before, after });
  }
  return [...files.values()];
}

function entriesOf(bytes: Buffer | undefined, file: string): Map<string, Entry> {
  const snapshots = bytes ? [...parseSnapshots(bytes.toString(), file)] : [];
  return new Map(snapshots.map(([id, entry]) => [id, parseEntry(entry)]));
}

export async function findChanges(
  workspace: string,
  { commit, movedFrom }: Base,
): Promise<Changes> {
  const changes: Changes = {
    answers: [],
    expected: [],
    inputs: [],
    renamed: [],
    added: [],
    removed: [],
    minor: [],
  };
  const folders = [CASES, SNAPSHOTS];
  const changed = await listChangedFiles(workspace, commit, folders);
  const moved =
    movedFrom === undefined ? [] : await listFilesAt(workspace, commit, movedFrom, folders);
  const files = [...new Map([...changed, ...moved])]
    .filter(([file]) => isCorpusSnapshot(file) || basename(file) === EXPECTED)
    .sort(([a], [b]) => naturalCompare(a, b));
  const blobs = await readBlobs(
    workspace,
    files.flatMap(([, blob]) => blob ?? []),
  );
  for (const [file, blob = ""] of files) {
    const before = blobs.get(blob);
    const after = readIfFile(join(workspace, file));
    if (before && after?.equals(before)) continue;
    if (isCorpusSnapshot(file))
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
  return { ...changes, expected: followRenames(changes) };
}

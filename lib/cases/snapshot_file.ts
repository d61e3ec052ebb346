import { lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { replaceFile, whatIsAt } from "../system/files.ts";
import { withLock } from "../system/lock.ts";
import { explainFailure } from "../system/system_error.ts";
import { snapshotPath } from "./workspace.ts";

/** Entry texts by case id. */
export type Snapshots = Map<string, string>;

/**
 * Reads a .snap file as data. Jest's own reader runs it as JavaScript and passes over errors,
 * which suits neither a file from someone's branch nor one with merge conflicts.
 */
export function parseSnapshots(source: string, file: string): Snapshots {
  const text = source.replaceAll("\r\n", "\n");
  let at = 0;
  const refuse = (expected: string): never => {
    const line = text.slice(0, at).split("\n").length;
    throw new UsageError(
      `${file}:${line}: expected ${expected}; is it a merge conflict or a hand edit?`,
    );
  };
  const expect = (pattern: RegExp, what: string): void => {
    pattern.lastIndex = at;
    at += pattern.exec(text)?.[0].length ?? refuse(what);
  };
  const template = (): string => {
    const start = at;
    for (; at < text.length && text[at] !== "`"; at += text[at] === "\\" ? 2 : 1) {
      // Jest escapes only these three. It would read any other, such as \f, as another character.
      if (text[at] === "\\" && !"\\`$".includes(text[at + 1])) refuse("a backslash to be doubled");
      if (text[at] === "$" && text[at + 1] === "{") refuse("plain text");
    }
    return text.slice(start, at).replace(/\\([^])/g, "$1");
  };

  const snapshots: Snapshots = new Map();
  expect(/\/\/ Jest Snapshot v1, .*\s*/y, "Jest's snapshot header");
  while (at < text.length) {
    expect(/exports\[`/y, "a snapshot entry");
    const key = template();
    if (!key.endsWith(" 1")) refuse("the name of a case");
    if (snapshots.has(key.slice(0, -2))) refuse("each case once");
    expect(/`\] = `/y, "the text of an entry");
    snapshots.set(key.slice(0, -2), template().replace(/^\n|\n$/g, ""));
    expect(/`;\s*/y, "the end of an entry");
  }
  return snapshots;
}

export function readSnapshots(workspace: string, problem: string): Snapshots {
  const file = snapshotPath(problem);
  const path = join(workspace, file);
  if (whatIsAt(path) === "nothing") return new Map();
  const source = explainFailure(`cannot read ${file}`, () => readFileSync(path, "utf8"));
  return parseSnapshots(source, file);
}

/**
 * Sets entries of a problem's .snap file, or drops those given as null, and leaves the bytes that
 * Jest would write. Two updates at once lose nothing. `around` may add work that must happen with
 * the write or not at all.
 */
export async function updateSnapshots(
  workspace: string,
  problem: string,
  changes: Map<string, string | null>,
  around = (write: () => void): void => write(),
): Promise<void> {
  const { saveSnapshotFile, testNameToKey } = await import("@jest/snapshot-utils");
  const path = join(workspace, snapshotPath(problem));
  const write = (): void => {
    const merged = new Map([...readSnapshots(workspace, problem), ...changes]);
    const entries = [...merged].flatMap(([id, entry]) =>
      entry === null ? [] : [[testNameToKey(id, 1), `\n${entry}\n`] as const],
    );
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    if (entries.length === 0 && !isLink) rmSync(path, { force: true });
    else replaceFile(path, (draft) => saveSnapshotFile(Object.fromEntries(entries), draft));
  };
  await withLock(`${path}.lock`, () => around(write));
}

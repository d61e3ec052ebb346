import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CaseError, isSystemError, systemReason } from "./files.ts";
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
    throw new CaseError(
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
      if (text.startsWith("${", at)) refuse("plain text");
    }
    return text.slice(start, at).replace(/\\([^])/g, "$1");
  };

  const snapshots: Snapshots = new Map();
  expect(/\/\/ Jest Snapshot v1, .*\s*/y, "Jest's snapshot header");
  while (at < text.length) {
    expect(/exports\[`/y, "a snapshot entry");
    const key = template();
    if (!key.endsWith(" 1")) refuse("the name of a case");
    expect(/`\] = `/y, "the text of an entry");
    snapshots.set(key.slice(0, -2), template().replace(/^\n|\n$/g, ""));
    expect(/`;\s*/y, "the end of an entry");
  }
  return snapshots;
}

export function readSnapshots(workspace: string, problem: string): Snapshots {
  const file = snapshotPath(problem);
  const path = join(workspace, file);
  try {
    return existsSync(path)
      ? parseSnapshots(readFileSync(path, "utf8"), file)
      : new Map<string, string>();
  } catch (error) {
    throw isSystemError(error)
      ? new CaseError(`cannot read ${file}: ${systemReason(error)}`)
      : error;
  }
}

/** Replaces a problem's .snap file in one step, with the bytes that Jest would write. */
export async function writeSnapshots(
  workspace: string,
  problem: string,
  snapshots: Snapshots,
): Promise<void> {
  const path = join(workspace, snapshotPath(problem));
  if (snapshots.size === 0) {
    rmSync(path, { force: true });
    return;
  }

  const { saveSnapshotFile, testNameToKey } = await import("@jest/snapshot-utils");
  const entries = [...snapshots].map(
    ([id, entry]) => [testNameToKey(id, 1), `\n${entry}\n`] as const,
  );
  const draft = `${path}.${process.pid}.tmp`;
  try {
    saveSnapshotFile(Object.fromEntries(entries), draft);
    renameSync(draft, path);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

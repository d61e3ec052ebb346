import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isSystemError, systemReason } from "../programs/system_error.ts";
import { CaseError } from "./files.ts";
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

const LOCK_TRIES = 100;

/** Creates the file that only one process at a time can, waiting a while for its turn. */
async function lock(path: string, shown: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    try {
      writeFileSync(path, "", { flag: "wx" });
      return;
    } catch (error) {
      if (!isSystemError(error) || error.code !== "EEXIST") throw error;
      await sleep(50);
    }
  }
  throw new CaseError(`${shown} exists; if no other update is running, delete it`);
}

/**
 * Sets entries of a problem's .snap file, or drops those given as null, and leaves the bytes that
 * Jest would write. The new file is written as the lock and then renamed, so the change is made in
 * one step and two updates at once lose nothing.
 */
export async function updateSnapshots(
  workspace: string,
  problem: string,
  changes: Map<string, string | null>,
): Promise<void> {
  const { saveSnapshotFile, testNameToKey } = await import("@jest/snapshot-utils");
  const path = join(workspace, snapshotPath(problem));
  const draft = `${path}.lock`;
  await lock(draft, `${snapshotPath(problem)}.lock`);
  try {
    const merged = new Map([...readSnapshots(workspace, problem), ...changes]);
    const entries = [...merged].flatMap(([id, entry]) =>
      entry === null ? [] : [[testNameToKey(id, 1), `\n${entry}\n`] as const],
    );
    saveSnapshotFile(Object.fromEntries(entries), draft);
    renameSync(draft, path);
    if (entries.length === 0) rmSync(path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

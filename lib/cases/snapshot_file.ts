import { accessSync, constants, lstatSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { replaceFile, whatIsAt } from "../system/files.ts";
import { interruptible } from "../system/interrupt.ts";
import { explainFailure } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { protectSnapshotsFromJest } from "./jest_settings.ts";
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

/** A process that was killed leaves its lock behind. After 10 s it is stale, so 15 s is enough. */
const LOCK_RETRIES = { retries: 300, factor: 1, minTimeout: 50 };

/** Does synchronous work while no other process may write the file. Ctrl-C cannot cut it short. */
async function whileLocked(path: string, work: () => void): Promise<void> {
  const { lock } = await import("proper-lockfile");
  const failure = `cannot write ${escaped(relative(".", path))}`;
  // The library retries after any error, so a folder that cannot be written is refused first.
  explainFailure(failure, () => {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
  });
  const release = await lock(path, { realpath: false, retries: LOCK_RETRIES }).catch(() => {
    throw new UsageError(
      `${failure}: if no other update is running, delete ${basename(path)}.lock`,
    );
  });
  await interruptible(async () => {
    try {
      work();
    } finally {
      await release();
    }
  });
}

/**
 * Sets entries of a problem's .snap file, or drops those given as null, and leaves the bytes that
 * Jest would write. Two updates at once lose nothing. `around` may add work that must happen with
 * the write or not at all. Every verb writes snapshots through here.
 */
export async function updateSnapshots(
  workspace: string,
  problem: string,
  changes: Map<string, string | null>,
  around = (write: () => void): void => write(),
): Promise<void> {
  protectSnapshotsFromJest(workspace);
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
  await whileLocked(path, () => around(write));
}

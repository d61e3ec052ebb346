import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import naturalCompare from "natural-compare";
import { UsageError } from "../machine/errors.ts";
import { CHUNK, type Content, contentOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { explainFailure, isSystemError, systemReason } from "./system_error.ts";

// What operating systems and git leave in folders.
const LITTER =
  /^(\.DS_Store|\._.*|__MACOSX|Icon\r|\.directory|(eh)?Thumbs\.db|desktop\.ini|\.git(keep|attributes|ignore))$/i;

/** Like `explainFailure`, for a path that is known to exist, so that ENOENT means a broken link. */
function explainUnreadable<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const reason =
      error.code === "ENOENT" ? "it is a link that leads nowhere" : systemReason(error);
    throw new UsageError(`cannot read ${escaped(relative(".", path) || ".")}: ${reason}`);
  }
}

/** What is at a path. A path that cannot be read is an error, and never counts as "nothing". */
export function whatIsAt(path: string): "folder" | "file" | "nothing" {
  return explainUnreadable(path, () => {
    const above = dirname(path);
    if (above !== path && !existsSync(path) && whatIsAt(above) !== "folder") return "nothing";
    if (!lstatSync(path, { throwIfNoEntry: false })) return "nothing";
    return statSync(path).isDirectory() ? "folder" : "file";
  });
}

/** Unlike `whatIsAt`, this never throws, so it suits text that may be a command and not a path. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function readIfFile(path: string): Buffer | undefined {
  return whatIsAt(path) === "file" ? readFileSync(path) : undefined;
}

export function filesBelow(folder: string): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) return filesBelow(path);
      return stats?.isFile() ? [path] : [];
    });
}

export function isLitter(name: string): boolean {
  return LITTER.test(name);
}

/** The names in a folder in natural order (2 before 10), or none if there is no such folder. */
export function namesIn(folder: string): string[] {
  const names =
    whatIsAt(folder) === "folder" ? explainUnreadable(folder, () => readdirSync(folder)) : [];
  return names.filter((name) => !isLitter(name)).sort(naturalCompare);
}

/** Content that is read a chunk at a time, by a function that returns how many bytes it read. */
export function chunkedContent(readAt: (buffer: Buffer, position: number) => number): Content {
  return () => {
    const buffer = Buffer.allocUnsafe(CHUNK);
    let position = 0;
    return () => {
      const length = readAt(buffer, position);
      position += length;
      return length > 0 ? buffer.subarray(0, length) : undefined;
    };
  };
}

/** Reads a file of any size. It is opened for each chunk, so nothing needs closing. */
export function fileContent(path: string, size: number): Content {
  if (size <= CHUNK) return contentOf(readFileSync(path));
  return chunkedContent((buffer, position) => {
    const descriptor = openSync(path, "r");
    try {
      return readSync(descriptor, buffer, { position });
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Replaces a file in one step, or leaves it as it was. A link stays a link, and the mode is kept. */
export function replaceFile(path: string, write: (temporary: string) => void): void {
  const exists = whatIsAt(path) !== "nothing";
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.draft`;
  try {
    explainFailure(`cannot write ${escaped(relative(".", path))}`, () => {
      if (exists) accessSync(target, constants.W_OK);
      write(temporary);
      if (exists) chmodSync(temporary, statSync(target).mode);
      renameSync(temporary, target);
    });
  } finally {
    if (existsSync(temporary)) rmSync(temporary);
  }
}

export function isReservedOnWindows(name: string): boolean {
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);
}

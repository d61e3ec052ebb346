import { existsSync, readdirSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import naturalCompare from "natural-compare";

/** Something is wrong with a case's files, and the message says what. */
export class CaseError extends Error {}

// What operating systems and git leave in folders.
const LITTER =
  /^(\.DS_Store|\._.*|__MACOSX|Icon\r|\.directory|(eh)?Thumbs\.db|desktop\.ini|\.git(keep|attributes|ignore))$/i;

/** The names in a folder in natural order (2 before 10), or none if it does not exist. */
export function namesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !LITTER.test(name)).sort(naturalCompare);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  // Not `instanceof Error`: under Jest, Node's errors come from another realm.
  return typeof error === "object" && error !== null && "syscall" in error;
}

/** A failed system call in plain words, such as "no such file or directory". */
export function systemReason(error: NodeJS.ErrnoException): string {
  if (error.code === "EISDIR") return "it is a folder, not a file";
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}

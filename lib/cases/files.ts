import { existsSync, readdirSync, statSync } from "node:fs";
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

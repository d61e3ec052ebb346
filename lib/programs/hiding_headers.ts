// A compiler lists the headers that it read, but not the places where it looked for them first. A new
// file in one of those places changes the build, although no file that was read has changed.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ifPossible } from "../system/system_error.ts";

export function isBelow(folder: string, path: string): boolean {
  return path.startsWith(folder + sep);
}

/** The names that a file asks about with `__has_include`. No compiler lists one that is not found. */
function namesAskedFor(file: string): string[] {
  const code = ifPossible(() => readFileSync(file, "utf8")) ?? "";
  return [...code.matchAll(/__has_include\s*\(\s*["<]([^">\n]+)/g)].map(([, name]) => name);
}

/**
 * The missing paths at which a new file would be found in place of one of these headers. All paths
 * are absolute. `#include "…"` looks beside the including file first, so `ownFiles` add their folders.
 */
export function hidingPlaces(
  headers: string[],
  ownFiles: string[],
  searchFolders: string[],
): string[] {
  const ownFolders = [...new Set(ownFiles.map((file) => dirname(file)))];
  const folders = [...ownFolders, ...searchFolders];
  const places = new Set<string>();
  for (const [index, folder] of searchFolders.entries())
    for (const header of headers.filter((each) => isBelow(folder, each)))
      for (const earlier of folders.slice(0, ownFolders.length + index))
        places.add(join(earlier, header.slice(folder.length)));
  for (const name of ownFiles.flatMap(namesAskedFor))
    for (const folder of folders) places.add(join(folder, name));

  // One missing folder stands for all the paths below it, which keeps the list quick to check.
  const known = new Map<string, string | undefined>();
  const firstMissing = (path: string): string | undefined => {
    if (!known.has(path)) {
      const above = dirname(path) === path ? undefined : firstMissing(dirname(path));
      known.set(path, above ?? (existsSync(path) ? undefined : path));
    }
    return known.get(path);
  };
  return [...new Set([...places].flatMap((path) => firstMissing(path) ?? []))];
}

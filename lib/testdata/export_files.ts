// Writes tests in the layouts that other tools take, and never over a file that differs.
import { copyFileSync, mkdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { fileContent, filesBelow, whatIsAt } from "../system/files.ts";
import { ifPossible, isSystemError, systemReason } from "../system/system_error.ts";
import { type Content, sameBytes } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";

/** With no layout, the files lie side by side as NAME.in and NAME.ans. */
export type Layout = "kattis" | "oj";

/** The paths of a test's two files. */
export function testPaths(
  name: string,
  isSample: boolean,
  layout?: Layout,
): { input: string; answer: string } {
  const group = isSample ? "sample" : "secret";
  const stem = layout === "kattis" ? `data/${group}/${name}` : name;
  return { input: `${stem}.in`, answer: `${stem}.${layout === "oj" ? "out" : "ans"}` };
}

function contentAt(path: string): Content {
  return fileContent(path, statSync(path).size);
}

/** Makes a folder and those above it, and adds each that is new to `made`. */
function makeFolder(path: string, made: string[]): void {
  if (whatIsAt(path) === "folder") return;
  makeFolder(dirname(path), made);
  mkdirSync(path);
  made.push(path);
}

/**
 * Copies the files of one folder that another lacks: all of them, or none if any file that it has
 * differs. Returns how many were there already.
 */
export function copyNewFiles(from: string, to: string): number {
  const names = filesBelow(from)
    .map((path) => relative(from, path))
    .sort();
  const present = new Set(names.filter((name) => whatIsAt(join(to, name)) !== "nothing"));
  const differing = [...present].filter((name) => {
    const target = join(to, name);
    return (
      whatIsAt(target) !== "file" || !sameBytes(contentAt(join(from, name)), contentAt(target))
    );
  });
  if (differing.length > 0) {
    const others =
      differing.length > 1 ? `, like ${counted(differing.length - 1, "other file")}` : "";
    throw new UsageError(
      `${escaped(join(to, differing[0]))} exists already and differs${others}, so nothing was written; move what differs, or choose another folder`,
    );
  }

  const folders: string[] = [];
  const copied: string[] = [];
  for (const name of names.filter((each) => !present.has(each))) {
    const target = join(to, name);
    // A file that was cut short under its own name would stand in the way of the next export.
    const draft = join(dirname(target), `.export-${process.pid}`);
    try {
      makeFolder(dirname(target), folders);
      copyFileSync(join(from, name), draft);
      renameSync(draft, target);
      copied.push(target);
    } catch (error) {
      for (const path of [draft, ...copied]) ifPossible(() => rmSync(path));
      for (const path of folders.reverse()) ifPossible(() => rmdirSync(path));
      if (!isSystemError(error)) throw error;
      throw new UsageError(
        `cannot write ${escaped(target)}: ${systemReason(error)}; nothing was written`,
      );
    }
  }
  return present.size;
}

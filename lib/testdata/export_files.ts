// Puts an export's files in their folder, without overwriting anything that the user wrote.
import {
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { digestOf } from "../system/digest.ts";
import { fileContent, filesBelow, replaceFile, whatIsAt } from "../system/files.ts";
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

const SEAL = "stackgrid export replaces this file, unless it has been edited: ";

/** Ends a generated file with a comment that holds its digest, so that an edit can be detected. */
export function sealed(text: string, comment: "#" | "//"): string {
  const start = `${text}${comment} ${SEAL}`;
  return `${start}${digestOf(start)}\n`;
}

/**
 * Whether replacing a file loses nothing: it was generated and not edited since, or is only
 * appended to.
 */
function mayReplace(target: string, fresh: string): boolean {
  if (/\.(in|ans|out)$/.test(target)) return false;
  const old = readFileSync(target);
  if (basename(target) === "problem.yaml") return readFileSync(fresh).indexOf(old) === 0;
  const [start, digest] = old.toString().split(SEAL);
  return digest === `${digestOf(start + SEAL)}\n`;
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
 * Copies the files of one folder into another. If that would overwrite a file of the user's, it
 * copies none. Returns how many files were the same already, and the names of those it replaced.
 */
export function copyExport(from: string, to: string): { unchanged: number; updated: string[] } {
  const names = filesBelow(from)
    .map((path) => relative(from, path))
    .sort();
  const present = new Set(names.filter((name) => whatIsAt(join(to, name)) !== "nothing"));
  const isFileThere = (name: string): boolean => whatIsAt(join(to, name)) === "file";
  const differing = [...present].filter(
    (name) =>
      !isFileThere(name) || !sameBytes(contentAt(join(from, name)), contentAt(join(to, name))),
  );
  const inTheWay = differing.filter(
    (name) => !isFileThere(name) || !mayReplace(join(to, name), join(from, name)),
  );
  if (inTheWay.length > 0) {
    const others =
      inTheWay.length > 1 ? `, like ${counted(inTheWay.length - 1, "other file")}` : "";
    throw new UsageError(
      `${escaped(join(to, inTheWay[0]))} exists already and differs${others}, so nothing was written; move what differs, or choose another folder`,
    );
  }

  const folders: string[] = [];
  const copied: string[] = [];
  for (const name of names.filter((each) => !present.has(each))) {
    const target = join(to, name);
    // The copy is renamed into place, since a half-written file would block the next export.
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
  for (const name of differing)
    replaceFile(join(to, name), (temporary) => copyFileSync(join(from, name), temporary));
  return { unchanged: present.size - differing.length, updated: differing };
}

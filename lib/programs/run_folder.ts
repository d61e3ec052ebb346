// Source runs in an empty folder, as on a judge. So it neither reads nor overwrites the user's files,
// and runs that go on side by side cannot clash.
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix, resolve, win32 } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isFile, isFolder } from "../system/files.ts";
import { ifPossible } from "../system/system_error.ts";
import { inTemporaryFolder, temporaryPath } from "../system/temp_file.ts";
import { escaped } from "../text/visible.ts";

/** The environment variable that names the folder in which a launcher leaves its notes. */
export const NOTES = "STACKGRID_NOTES";

/** A launcher makes a file of one of these names in that folder, to tell us what happened. */
export const THREAD_DIED = "thread_died";
export const HEAP_IS_FULL = "heap_is_full";

/** A sanitizer adds a dot and its process's id to this name. */
const SANITIZER_LOG = "sanitizer";
const SANITIZERS = ["ASAN", "UBSAN", "LSAN", "MSAN", "TSAN"];
const WORKING_FOLDER = "run";

/** The system writes this file after a crash, so it is not the program's output. */
const CORE_DUMP = /^core(\.\d+)?$/;

/**
 * The files that we put in the folder are given this old time, so that a write to one can be
 * detected.
 */
const PLACED_AT = 1e9;

/** Whether a path, taken from some folder, names something below that folder. */
export function staysInFolder(path: string): boolean {
  const [first] = posix.normalize(path.replaceAll("\\", "/")).split("/");
  return win32.parse(path).root === "" && first !== ".." && first !== ".";
}

/** Refuses a name under which the input cannot be put in a run's folder. */
export function checkInputFileName(name: string): void {
  if (!staysInFolder(name) || /(^|[\\/])\.{0,2}$|\0/.test(name))
    throw new UsageError(
      `the input file cannot be named "${escaped(name)}": the program runs in an empty folder, so give a name inside that folder, such as input.txt or data/input.txt`,
    );
}

export interface WrittenFile {
  /** Its path below the run's folder, with forward slashes. */
  name: string;
  size: number;
}

/** What a run's launcher and its sanitizers recorded, apart from the program's own output. */
export interface RunNotes {
  sanitizerLog: string;
  threadDied: boolean;
  isHeapFull: boolean;
}

function removeTree(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  try {
    remove();
  } catch {
    // The program may have made a folder that we cannot enter.
    ifPossible(() => {
      allowAccess(path);
      remove();
    });
  }
}

function allowAccess(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) allowAccess(join(path, name));
}

function namesIn(folder: string): string[] {
  return ifPossible(() => readdirSync(folder)) ?? [];
}

/** A temporary folder for one run, or for one run after another if it is emptied in between. */
export class RunFolder {
  /**
   * The folder that holds the notes. It is above the program's own, so the program does not see
   * them.
   */
  readonly notesPath = temporaryPath();
  /** The program's current folder. */
  readonly path = join(this.notesPath, WORKING_FOLDER);

  constructor() {
    inTemporaryFolder(() => mkdirSync(this.path, { recursive: true, mode: 0o700 }));
  }

  /** The variables to add to a program's environment, so that its notes are left here. */
  settings(environment: NodeJS.ProcessEnv): Record<string, string> {
    const settings: Record<string, string> = { [NOTES]: this.notesPath };
    const log = `log_path="${join(this.notesPath, SANITIZER_LOG)}":log_exe_name=0:print_summary=1`;
    for (const name of SANITIZERS.map((sanitizer) => `${sanitizer}_OPTIONS`))
      settings[name] = environment[name] ? `${environment[name]}:${log}` : log;
    return settings;
  }

  /** Puts a file here, which counts as the program's only if the program changes it. */
  place(name: string, content: Uint8Array | { path: string }): void {
    const path = join(this.path, name);
    inTemporaryFolder(() => {
      if (dirname(path) !== this.path) mkdirSync(dirname(path), { recursive: true });
      if ("path" in content) {
        copyFileSync(content.path, path);
        chmodSync(path, 0o700);
      } else writeFileSync(path, content);
      utimesSync(path, PLACED_AT, PLACED_AT);
    });
  }

  /**
   * Makes the user's own files and folders appear here under these relative paths: a file as a copy,
   * and a folder as a link. Nothing is put in the way of the input's file.
   */
  placeOwn(paths: string[] = [], inputFile?: string): void {
    const overlap = (a: string, b: string): boolean => join(a, "/").startsWith(join(b, "/"));
    for (const path of paths) {
      if (inputFile !== undefined && overlap(inputFile, path)) continue;
      // What is below a linked folder is there already, and a copy would overwrite the original.
      if (paths.some((other) => overlap(path, other) && !overlap(other, path))) continue;
      if (isFile(path)) this.place(path, { path });
      else if (isFolder(path))
        ifPossible(() => {
          const link = resolve(this.path, path);
          mkdirSync(dirname(link), { recursive: true });
          symlinkSync(resolve(path), link, "junction");
        });
    }
  }

  /** The files that the program has written or changed, without the empty ones. */
  writtenFiles(below = ""): WrittenFile[] {
    return namesIn(join(this.path, below))
      .sort()
      .flatMap((entry) => {
        const name = below + entry;
        const stats = ifPossible(() => lstatSync(join(this.path, name)));
        if (stats?.isDirectory()) return this.writtenFiles(`${name}/`);
        if (!stats?.isFile()) return [];
        const isWritten = stats.size > 0 && stats.mtimeMs !== PLACED_AT * 1000;
        return isWritten && !CORE_DUMP.test(name) ? [{ name, size: stats.size }] : [];
      });
  }

  notes(): RunNotes {
    const names = namesIn(this.notesPath);
    const logs = names.filter((name) => name.startsWith(`${SANITIZER_LOG}.`));
    return {
      sanitizerLog: logs.map((name) => readFileSync(join(this.notesPath, name), "utf8")).join(""),
      threadDied: names.includes(THREAD_DIED),
      isHeapFull: names.includes(HEAP_IS_FULL),
    };
  }

  /**
   * Removes the files and the notes. The folder itself is kept, since a worker has it as its
   * current folder.
   */
  empty(): void {
    for (const name of namesIn(this.path)) removeTree(join(this.path, name));
    for (const name of namesIn(this.notesPath))
      if (name !== WORKING_FOLDER) removeTree(join(this.notesPath, name));
  }

  remove(): void {
    try {
      // Most runs leave nothing, and this is quicker than a recursive removal.
      rmdirSync(this.path);
      rmdirSync(this.notesPath);
    } catch {
      removeTree(this.notesPath);
    }
  }
}

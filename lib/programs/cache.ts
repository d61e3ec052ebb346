// Builds are kept between commands, and made again when anything that went into them has changed.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { digestOf } from "../system/digest.ts";
import { filesBelow } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible, isSystemError, systemReason } from "../system/system_error.ts";
import { uniqueName } from "../system/temp_file.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun } from "./command_line.ts";

/** Raise this when any language's flags or launcher change, so that older builds are not used. */
const CACHE_VERSION = 13;
const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

/** A folder that cannot take this many more bytes is full. Kotlin's builds, the largest, take 5 MB. */
const ROOM_FOR_A_BUILD = 8 << 20;

function userCache(): string {
  const { XDG_CACHE_HOME = "", LOCALAPPDATA } = process.env;
  if (isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return (IS_WINDOWS ? LOCALAPPDATA : undefined) ?? join(homedir(), ".cache");
}

/** Where the cache goes if the usual place cannot be written. */
function spareRoot(): string {
  return resolve(tmpdir(), `stackgrid-cache-${process.getuid?.() ?? 0}`);
}

/** The folders for one part of the cache: the usual one, and the spare one. */
function foldersFor(name: string): string[] {
  return [join(userCache(), "stackgrid", name), join(spareRoot(), name)];
}

/** Programs are run from the cache, so the spare one must not be a folder that someone else has made. */
function isTrusted(folder: string): boolean {
  const [root, user] = [dirname(folder), process.getuid?.()];
  return (
    root !== spareRoot() || user === undefined || ifPossible(() => lstatSync(root).uid) === user
  );
}

/** Why a folder cannot be made or cannot take a file of this size, or nothing if it can. */
function whyUnwritable(folder: string, bytes = 0): string | undefined {
  const trial = join(folder, `trial-${uniqueName()}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isTrusted(folder)) return `${dirname(folder)} (it is another user's)`;
    accessSync(folder, constants.W_OK);
    if (bytes > 0) writeFileSync(trial, Buffer.alloc(bytes));
    return undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return `${folder} (${systemReason(error)})`;
  } finally {
    if (bytes > 0) ifPossible(() => rmSync(trial));
  }
}

function noCache(reasons: string[]): CannotRun {
  const advice = "make room there, or set XDG_CACHE_HOME to a folder that can be written";
  return new CannotRun(escaped(`cannot write in ${reasons.join(" or ")}; ${advice}`));
}

/**
 * A folder for what is worth keeping between commands, outside the user's own tree. With `bytes`, it
 * is one that has room for a file of that size.
 */
export function cacheFolder(name: string, bytes = 0): string {
  const reasons: string[] = [];
  for (const folder of foldersFor(name)) {
    const reason = whyUnwritable(folder, bytes);
    if (reason === undefined) return folder;
    reasons.push(reason);
  }
  throw noCache(reasons);
}

/** Removes what has not been used for a month, and all but the `most` entries that were used last. */
export function prune(folder: string, most = Infinity): void {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const used = paths.flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { path, at: stats.mtimeMs } : [];
  });
  for (const [rank, { path, at }] of used.sort((a, b) => b.at - a.at).entries())
    if (rank >= most || Date.now() - at > MONTH_MS) rmSync(path, { recursive: true, force: true });
}

/** What a piece of cached work depends on, besides its key. */
export interface Inputs {
  /** The files that it read. One that is missing must stay missing. */
  dependencies?: string[];
  /** Paths at which a new file or folder could change the result, such as by hiding a header. */
  absent?: string[];
}

/** What a build made. */
export interface Built extends Inputs {
  /** The program to start, and its arguments. */
  command: string[];
  /** The user's own files that it read, besides the source files that it was given. */
  ownFiles?: string[];
  warnings?: string;
}

/** What the cache holds of a piece of work, in KEY.json. */
interface Entry<Result> {
  result: Result;
  folder: string;
  /** All that it read or made. */
  files: { path: string; stamp: string; hash: string }[];
}

/** A file's size and times, which change when the file does and are quick to get. */
export function stampOf(path: string): string {
  const stats = ifPossible(() => statSync(path));
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "missing";
}

export function fileDigest(path: string): string {
  return ifPossible(() => digestOf(readFileSync(path))) ?? "missing";
}

/** A stored result, if nothing that it depends on or made has changed. */
function findResult(entryFile: string): Inputs | undefined {
  const { result, folder, files } = JSON.parse(readFileSync(entryFile, "utf8")) as Entry<Inputs>;
  const hasChanged =
    files.some(({ path, stamp, hash }) => stampOf(path) !== stamp && fileDigest(path) !== hash) ||
    result.absent?.some((path) => existsSync(path));
  if (hasChanged) return undefined;
  const now = new Date();
  for (const path of [entryFile, folder]) ifPossible(() => utimesSync(path, now, now));
  return result;
}

/** Each piece of work has a new folder, so two commands that want the same do not disturb each other. */
async function makeAndStore<Result extends Inputs>(
  entryFile: string,
  make: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(dirname(entryFile), "build-"));
  const draft = `${folder}.json`;
  try {
    const started = statSync(folder).ctimeMs;
    const result = await make(folder);
    const read = [...new Set(result.dependencies?.map((path) => resolve(path)))];
    // If a file was saved during the build, the compiler may have read either version, so nothing
    // is cached.
    const wasSaved = (path: string): boolean => {
      const changed = ifPossible(() => statSync(path).ctimeMs) ?? 0;
      return changed > started && changed <= Date.now() + 1;
    };
    const paths = [...read, ...filesBelow(folder)];
    const files = paths.map((path) => ({ path, stamp: stampOf(path), hash: fileDigest(path) }));
    if (read.some(wasSaved)) return result;
    writeFileSync(draft, JSON.stringify({ result, folder, files } satisfies Entry<Result>));
    renameSync(draft, entryFile);
    return result;
  } catch (error) {
    for (const path of [folder, draft]) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

/** Does the work in the first of the entries' folders that can be written and is not full. */
async function makeWhereThereIsRoom<Result extends Inputs>(
  entryFiles: string[],
  make: (folder: string) => Promise<Result>,
  most: number,
): Promise<Result> {
  const reasons: string[] = [];
  for (const entryFile of entryFiles) {
    const folder = dirname(entryFile);
    const refusal = whyUnwritable(folder);
    if (refusal !== undefined) {
      reasons.push(refusal);
      continue;
    }
    try {
      return await makeAndStore(entryFile, make);
    } catch (error) {
      if (!isSystemError(error) && !(error instanceof CannotRun)) throw error;
      // A compiler fails in the same way on a full disk as on a wrong source, so a trial write
      // tells them apart.
      const reason = whyUnwritable(folder, ROOM_FOR_A_BUILD);
      if (reason === undefined) throw error;
      reasons.push(reason);
    } finally {
      // Each result takes two names in the cache: its folder and its entry.
      ifPossible(() => prune(folder, 2 * most));
    }
  }
  throw noCache(reasons);
}

/** A part of the cache, and how many results it keeps. */
interface Section {
  name: string;
  most: number;
}

/** The work that is under way, by its key. */
const underWay = new Map<string, { title?: string; done: Promise<Inputs> }>();
let onBuilds: (titles: string[]) => void = () => undefined;

/** `listener` is told what is being built, whenever that changes. */
export function watchBuilds(listener: typeof onBuilds): void {
  onBuilds = listener;
}

/**
 * The result that is stored for `parts`, or else the one that `make` gives now, in an empty folder.
 * The result must survive JSON. Work that has no title is too quick to show as a build.
 */
export async function cached<Result extends Inputs>(
  title: string | undefined,
  parts: unknown[],
  make: (folder: string) => Promise<Result>,
  { name, most }: Section = { name: "programs", most: Infinity },
): Promise<Result> {
  const key = digestOf(JSON.stringify([CACHE_VERSION, parts]));
  const entryFiles = foldersFor(name).map((folder) => join(folder, `${key.slice(0, 24)}.json`));
  let found: Promise<Inputs> | Inputs | undefined = underWay.get(key)?.done;
  for (const file of entryFiles)
    if (!found && isTrusted(dirname(file))) found = ifPossible(() => findResult(file));
  if (found) return (await found) as Result;
  const tell = (): void => {
    if (title !== undefined) onBuilds([...underWay.values()].flatMap((each) => each.title ?? []));
  };
  const done = makeWhereThereIsRoom(entryFiles, make, most);
  underWay.set(key, { title, done });
  tell();
  return done.finally(() => {
    underWay.delete(key);
    tell();
  });
}

/** As `cached`, for a build of which only the command is wanted. */
export async function buildOnce(
  title: string,
  parts: unknown[],
  build: (folder: string) => Promise<Built>,
): Promise<string[]> {
  return (await cached(title, parts, build)).command;
}

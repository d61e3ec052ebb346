import {
  accessSync,
  constants,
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
import { ifPossible, isSystemError } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun } from "./command_line.ts";

/** Raise this when any language's flags change, so that builds made with the old ones are not used. */
const CACHE_VERSION = 7;
const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

function userCache(): string {
  const { XDG_CACHE_HOME = "", LOCALAPPDATA } = process.env;
  if (isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return (IS_WINDOWS ? LOCALAPPDATA : undefined) ?? join(homedir(), ".cache");
}

function makeWritableFolder(root: string, name: string): string {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  accessSync(folder, constants.W_OK);
  return folder;
}

/** A folder for what is worth keeping between runs, outside the user's own tree. */
export function cacheFolder(name: string): string {
  try {
    return makeWritableFolder(join(userCache(), "stackgrid"), name);
  } catch (error) {
    if (!isSystemError(error)) throw error;
  }
  const user = process.getuid?.();
  const root = join(tmpdir(), `stackgrid-cache-${user ?? 0}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  // Programs are run from here, so it must not be a folder that someone else has put in the way.
  if (user !== undefined && lstatSync(root).uid !== user)
    throw new CannotRun(
      `${escaped(root)} is another user's; set XDG_CACHE_HOME to a folder of yours`,
    );
  return makeWritableFolder(root, name);
}

/** Drops what has not been used for a month, and all but the `most` that were used last. */
export function prune(folder: string, most = Infinity): void {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const used = paths.flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { path, at: stats.mtimeMs } : [];
  });
  for (const [rank, { path, at }] of used.sort((a, b) => b.at - a.at).entries())
    if (rank >= most || Date.now() - at > MONTH_MS) rmSync(path, { recursive: true, force: true });
}

/** What a build made. */
export interface Built {
  /** The program to start, and its arguments. */
  command: string[];
  /** The files that it read, or would have read if they had been there. */
  dependencies?: string[];
}

/** What the cache holds of a build, in KEY.json. */
interface Entry {
  command: string[];
  folder: string;
  /** All that it read or made. */
  files: { path: string; stamp: string; hash: string }[];
}

/** Changes when the file does, and is quick to get. */
export function stampOf(path: string): string {
  const stats = ifPossible(() => statSync(path));
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "missing";
}

export function fileDigest(path: string): string {
  return ifPossible(() => digestOf(readFileSync(path))) ?? "missing";
}

/** The command of a stored build, if no file that it read or made has changed. */
function findBuild(entryFile: string): string[] | undefined {
  const entry = JSON.parse(readFileSync(entryFile, "utf8")) as Entry;
  if (
    entry.files.some(
      ({ path, stamp, hash }) => stampOf(path) !== stamp && fileDigest(path) !== hash,
    )
  )
    return undefined;
  const now = new Date();
  for (const path of [entryFile, entry.folder]) utimesSync(path, now, now);
  return entry.command;
}

/** A part of the cache, and how many builds it keeps. */
interface Section {
  name: string;
  most: number;
}

/** The builds under way, by their keys. */
const underWay = new Map<string, { title: string; done: Promise<string[]> }>();
let onBuilds: (titles: string[]) => void = () => undefined;

/** `listener` hears what is being built, whenever that changes. */
export function watchBuilds(listener: typeof onBuilds): void {
  onBuilds = listener;
}

/** The command of the build that these parts stand for, which is made now if the cache has none. */
export async function buildOnce(
  title: string,
  parts: unknown[],
  build: (folder: string) => Promise<Built>,
  { name, most }: Section = { name: "programs", most: Infinity },
): Promise<string[]> {
  const key = digestOf(JSON.stringify([CACHE_VERSION, parts]));
  const entryFile = join(cacheFolder(name), `${key.slice(0, 24)}.json`);
  const found = underWay.get(key)?.done ?? ifPossible(() => findBuild(entryFile));
  if (found) return found;
  const tell = (): void => onBuilds([...underWay.values()].map((each) => each.title));
  const done = buildAndStore(entryFile, build);
  underWay.set(key, { title, done });
  tell();
  return done.finally(() => {
    // Each build is a folder and an entry.
    prune(dirname(entryFile), 2 * most);
    underWay.delete(key);
    tell();
  });
}

/** Each build has a new folder, so two runs that want the same program do not disturb each other. */
async function buildAndStore(
  entryFile: string,
  build: (folder: string) => Promise<Built>,
): Promise<string[]> {
  const folder = mkdtempSync(join(dirname(entryFile), "build-"));
  try {
    const started = statSync(folder).ctimeMs;
    const { command, dependencies = [] } = await build(folder);
    const read = dependencies.map((path) => resolve(path));
    // What the compiler saw of a file that was saved in the middle of the build is not known.
    const wasSaved = (path: string): boolean => {
      const changed = ifPossible(() => statSync(path).ctimeMs) ?? 0;
      return changed > started && changed <= Date.now() + 1;
    };
    const paths = [...read, ...filesBelow(folder)];
    const files = paths.map((path) => ({ path, stamp: stampOf(path), hash: fileDigest(path) }));
    if (read.some(wasSaved)) return command;
    const draft = `${folder}.json`;
    writeFileSync(draft, JSON.stringify({ command, folder, files } satisfies Entry));
    renameSync(draft, entryFile);
    return command;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

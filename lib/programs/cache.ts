import { accessSync, constants, lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { isSystemError } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun } from "./command_line.ts";

const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

function userCache(): string {
  const { XDG_CACHE_HOME = "", LOCALAPPDATA } = process.env;
  if (isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return (IS_WINDOWS ? LOCALAPPDATA : undefined) ?? join(homedir(), ".cache");
}

function writable(root: string, name: string): string {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  accessSync(folder, constants.W_OK);
  return folder;
}

/** A folder for what is worth keeping between runs, outside the user's own tree. */
export function cacheFolder(name: string): string {
  try {
    return writable(join(userCache(), "stackgrid"), name);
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
  return writable(root, name);
}

/** Drops what has not been used for a month. */
export function prune(folder: string): void {
  for (const name of readdirSync(folder)) {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > MONTH_MS)
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../machine/errors.ts";
import { escaped } from "../text/visible.ts";
import { checkInterrupt, interruptible } from "./interrupt.ts";
import { ifPossible, isSystemError } from "./system_error.ts";

const WAIT_MS = 30_000;
/** A lock that is still empty after this time was left by a process that died as it made it. */
const UNNAMED_MS = 2000;
/** No write takes this long, so the owner is gone even if that cannot be seen from here. */
const LONGEST_MS = 10 * 60_000;

export function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return isSystemError(error) && error.code === "EPERM";
  }
}

function clearIfDead(path: string): void {
  const owner = ifPossible(() => readFileSync(path, "utf8"));
  const age = Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  const [, pid = "", host] = /^(\d+) (.*)\n$/.exec(owner ?? "") ?? [];
  const isDead =
    pid === ""
      ? age > UNNAMED_MS
      : age > LONGEST_MS || (host === hostname() && !isRunning(Number(pid)));
  // Another process may have cleared it and taken its turn meanwhile.
  if (isDead && ifPossible(() => readFileSync(path, "utf8")) === owner)
    rmSync(path, { force: true });
}

function tryLock(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${process.pid} ${hostname()}\n`, { flag: "wx" });
    return true;
  } catch (error) {
    if (isSystemError(error) && error.code === "EEXIST" && error.syscall === "open") return false;
    throw error;
  }
}

/**
 * Does synchronous work while no other process may. Ctrl-C ends the wait, but not the work, so
 * that nothing is left half done.
 */
export function withLock<T>(path: string, work: () => T): Promise<T> {
  return interruptible(async (interrupt) => {
    const until = Date.now() + WAIT_MS;
    while (!tryLock(path)) {
      await sleep(25);
      await checkInterrupt(interrupt);
      if (Date.now() > until)
        throw new UsageError(
          `${escaped(relative(".", path))} is held; if no other update is running, delete it`,
        );
      clearIfDead(path);
    }
    try {
      return work();
    } finally {
      rmSync(path, { force: true });
    }
  });
}

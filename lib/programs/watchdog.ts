// After `kill -9`, no code of ours runs. So a shell waits beside us for its pipe to close, and then
// kills the programs that are still running and removes our temporary folders. Windows needs none:
// there, Node's children end with it.
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import { namelessFile, OWN_PREFIX, temporaryPath, writeAt } from "../system/temp_file.ts";

/** An environment variable that every process of one run inherits. Its value is a `uniqueName`. */
export const MARK = "STACKGRID_RUN";

/**
 * Descriptor 3 is a file whose first line lists the process groups. Linux also shows the processes
 * that have left their group, by the mark that starts with $1. Our temporary paths start with $2.
 */
const SCRIPT = `read -r line; read -r groups <&3
for group in $groups; do kill -s KILL -- "-$group"; done
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do file=\${file#/proc/}; kill -s KILL "\${file%/*}"; done
rm -rf "$2"* || { sleep 1; rm -rf "$2"*; }`;

const groups = new Set<number>();
/** The list is a file and not a pipe, so that the shell sleeps while programs come and go. */
let list: number | undefined;

/** Starts the watchdog, the first time. Call it before the child that is to be watched is started. */
export function startWatchdog(): void {
  if (IS_WINDOWS || list !== undefined) return;
  list = namelessFile();
  const args = [
    "-c",
    SCRIPT,
    "stackgrid-watchdog",
    `${MARK}=${OWN_PREFIX}`,
    temporaryPath(tmpdir(), OWN_PREFIX),
  ];
  const watchdog = spawn("/bin/sh", args, {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore", list],
  });
  // Programs still run where there is no shell, and are then killed only by stackgrid itself.
  watchdog.on("error", () => undefined).unref();
  (watchdog.stdin as Socket | null)?.unref();
}

function writeList(): void {
  const line = Buffer.from(`${[...groups].join(" ")}\n`);
  ifPossible(() => list !== undefined && writeAt(list, line, 0));
}

/** Has the process group that this child leads killed, if stackgrid ends before the child does. */
export function watched(child: ChildProcess): ChildProcess {
  const { pid } = child;
  if (pid === undefined) return child;
  groups.add(pid);
  writeList();
  return child.once("exit", () => {
    groups.delete(pid);
    writeList();
  });
}

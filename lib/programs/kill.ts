import { type ChildProcess, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";

/** An environment variable that every process of one run inherits. */
export const MARK = "STACKGRID_RUN";

function killWindowsTree(root: number): void {
  const said = (file: string, ...args: string[]): string =>
    ifPossible(() =>
      spawnSync(file, args, { windowsHide: true }).output.join("").replaceAll("\0", ""),
    ) ?? "";
  if (!said("taskkill", "/F", "/T", "/PID", String(root)).includes("invalid command line option"))
    return;
  // Wine's taskkill has no /T.
  const rows = [
    ...said("wmic", "process", "get", "ParentProcessId,ProcessId").matchAll(/(\d+) +(\d+)/g),
  ];
  const tree = new Set([root]);
  for (const parent of tree)
    for (const [, above, pid] of rows) if (Number(above) === parent) tree.add(Number(pid));
  for (const pid of tree) ifPossible(() => process.kill(pid, "SIGKILL"));
}

export function killGroup(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  const isRunning = child.exitCode === null && child.signalCode === null;
  // Windows has no groups, and finds a process's children only while it lives.
  if (!IS_WINDOWS) ifPossible(() => process.kill(-pid, "SIGKILL"));
  else if (isRunning) killWindowsTree(pid);
  if (isRunning) child.kill("SIGKILL");
}

/** Kills the processes of a run that have left its group. Only Linux shows them. */
export function killMarked(id: string): void {
  if (!existsSync("/proc/self/environ")) return;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    ifPossible(() => {
      if (readFileSync(`/proc/${pid}/environ`).includes(`${MARK}=${id}`))
        process.kill(Number(pid), "SIGKILL");
    });
  }
}

// What a running program uses, as Linux shows it. Elsewhere nothing is known.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { sum } from "../machine/lists.ts";
import { ifPossible } from "../system/system_error.ts";

export const CAN_MEASURE = existsSync("/proc/self/status");

function shown(path: string): string {
  return ifPossible(() => readFileSync(`/proc/${path}`, "latin1")) ?? "";
}

function threadsOf(pid: string): string[] {
  return (ifPossible(() => readdirSync(`/proc/${pid}/task`)) ?? []).map(
    (thread) => `${pid}/task/${thread}`,
  );
}

/** A process and its descendants. */
function treeOf(pid: string): string[] {
  const children = threadsOf(pid).flatMap(
    (thread) => shown(`${thread}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.flatMap(treeOf)];
}

/** The resident memory of a process tree: now, or at its largest process's peak if that was more. */
export function megabytesUsed(pid: number): number {
  const statuses = treeOf(String(pid)).map((each) => shown(`${each}/status`));
  const sizes = (field: RegExp): number[] =>
    statuses.map((status) => Number(field.exec(status)?.[1] ?? 0) / 1024);
  return Math.max(
    sum(sizes(/VmRSS:\s*(\d+)/), (size) => size),
    ...sizes(/VmHWM:\s*(\d+)/),
  );
}

/** The longest that any of its threads has been ready to run while the machine ran others. */
export function secondsKeptWaiting(pid: number): number {
  const waits = treeOf(String(pid))
    .flatMap(threadsOf)
    .map((thread) => Number(shown(`${thread}/schedstat`).split(" ").at(1) ?? 0));
  return Math.max(0, ...waits) / 1e9;
}

// What a running program uses, as Linux shows it. Elsewhere nothing is known.
import { existsSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { sum } from "../machine/collections.ts";
import { ifPossible } from "../system/system_error.ts";

export const CAN_MEASURE = existsSync("/proc/self/status");

function readProc(path: string): string {
  if (!CAN_MEASURE) return "";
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
    (thread) => readProc(`${thread}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.flatMap(treeOf)];
}

/** The resident memory of a process tree: now, or at its largest process's peak if that was more. */
export function megabytesUsed(pid: number): number {
  const statuses = treeOf(String(pid)).map((each) => readProc(`${each}/status`));
  const sizes = (field: RegExp): number[] =>
    statuses.map((status) => Number(field.exec(status)?.[1] ?? 0) / 1024);
  return Math.max(
    sum(sizes(/VmRSS:\s*(\d+)/), (size) => size),
    ...sizes(/VmHWM:\s*(\d+)/),
  );
}

/** Linux counts processor time in hundredths of a second, whatever the machine. */
const TICKS_A_SECOND = 100;

/** The fields of a stat file after the program's name, which may hold any character. */
function statFields(path: string): string[] {
  const stat = readProc(`${path}/stat`);
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

function secondsIn(ticks: string[]): number {
  return sum(ticks, Number) / TICKS_A_SECOND;
}

/** The processor time of a process tree, and whether any of it wants a processor or the disk now. */
export function processorUse(pid: number): { seconds: number; isWorking: boolean } {
  const tree = treeOf(String(pid));
  return {
    // User and system time: its own, and that of the children which it has waited for.
    seconds: sum(tree, (each) => secondsIn(statFields(each).slice(11, 15))),
    isWorking: tree.flatMap(threadsOf).some((thread) => /[RD]/.test(statFields(thread)[0])),
  };
}

/** The processor time of all our children that have ended. */
export function secondsOfEndedChildren(): number {
  return secondsIn(statFields("self").slice(13, 15));
}

/** The descriptor of /proc/self/schedstat. It is read twice for each run, so it stays open. */
let ownSchedule: number | undefined;

/** How long this process has waited for a processor because the machine was busy. */
export function secondsKeptWaiting(): number {
  ownSchedule ??= ifPossible(() => openSync("/proc/self/schedstat", "r")) ?? -1;
  if (ownSchedule < 0) return 0;
  const bytes = Buffer.allocUnsafe(64);
  const length = readSync(ownSchedule, bytes, 0, bytes.length, 0);
  return Number(bytes.toString("latin1", 0, length).split(" ").at(1) ?? 0) / 1e9;
}

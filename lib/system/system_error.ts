import { getSystemErrorMap } from "node:util";
import { UsageError } from "../machine/errors.ts";

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  // Not `instanceof Error`: under Jest, Node's errors come from another realm.
  return typeof error === "object" && error !== null && "syscall" in error;
}

/** A failed system call in plain words, such as "no such file or directory". */
export function systemReason(error: NodeJS.ErrnoException): string {
  if (error.code === "EISDIR") return "it is a folder, not a file";
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
}

/** Turns a failed system call into a UsageError such as "cannot read x: permission denied". */
export function explainFailure<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new UsageError(`${what}: ${systemReason(error)}`);
  }
}

/**
 * Gives undefined if the action throws. It is for harmless failures, as with a file that is already
 * gone.
 */
export function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

import { setMaxListeners } from "node:events";
import { IS_WINDOWS } from "./platform.ts";

/** Ctrl-C, a plain kill, a closed terminal, and Ctrl-\ or Ctrl-Break. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", IS_WINDOWS ? "SIGBREAK" : "SIGQUIT"];

export class Interrupted extends Error {}

/**
 * Runs work that must clean up when it is stopped, as by killing its children. Ctrl-C aborts
 * `interrupt`.
 */
export async function interruptible<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  setMaxListeners(0, controller.signal, process);
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    return await work(controller.signal);
  } finally {
    abort(); // Whatever is still running after an error.
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}

/** The signal of the command that is running, if it has one. */
let commandSignal: AbortSignal | undefined;

/** As `interruptible`, for a whole command, whose many runs then share one signal. */
export function interruptibleCommand<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  return interruptible((interrupt) => work((commandSignal = interrupt))).finally(() => {
    commandSignal = undefined;
  });
}

/**
 * As `interruptible`, but reuses the command's signal if there is one, which saves adding
 * listeners.
 */
export function withInterrupt<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  return commandSignal ? work(commandSignal) : interruptible(work);
}

/** Lets a signal arrive that was sent during synchronous work, and ends the work if one has. */
export async function checkInterrupt(interrupt: AbortSignal): Promise<void> {
  for (let turns = 0; turns < 2; turns++) await new Promise(setImmediate);
  if (interrupt.aborted) throw new Interrupted();
}

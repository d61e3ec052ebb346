import { setMaxListeners } from "node:events";
import { IS_WINDOWS } from "./platform.ts";

/** Ctrl-C, a plain kill, a closed terminal, and Ctrl-\ or Ctrl-Break. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", IS_WINDOWS ? "SIGBREAK" : "SIGQUIT"];

export class Interrupted extends Error {}

/** Runs work that has children to kill, or something to finish, when it is told to stop. */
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
let ofCommand: AbortSignal | undefined;

/** As `interruptible`, for a whole command, whose many runs then share one signal. */
export function interruptibleCommand<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  return interruptible((interrupt) => work((ofCommand = interrupt))).finally(() => {
    ofCommand = undefined;
  });
}

/** As `interruptible`, but with the command's signal if there is one, which costs nothing. */
export function withInterrupt<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  return ofCommand ? work(ofCommand) : interruptible(work);
}

/** Lets a signal arrive that was sent during synchronous work, and ends the work if one has. */
export async function checkInterrupt(interrupt: AbortSignal): Promise<void> {
  for (let turns = 0; turns < 2; turns++) await new Promise(setImmediate);
  if (interrupt.aborted) throw new Interrupted();
}

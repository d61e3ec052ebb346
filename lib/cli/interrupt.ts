import { setMaxListeners } from "node:events";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs work that has children to kill, or something to report, when it is told to stop. */
export async function interruptible<T>(work: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  setMaxListeners(0, controller.signal);
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    return await work(controller.signal);
  } finally {
    abort(); // Whatever is still running after an error.
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}

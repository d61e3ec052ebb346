import { type Context, createContext, Script } from "node:vm";
import { isObject } from "../format/check_definition.ts";
import { DefinitionError } from "../format/errors.ts";

/** How long a user's function may run without returning. */
const SECONDS = 10;

let context: Context | undefined;
let call: Script | undefined;
let isRunning = false;

/** Runs synchronous work, and stops it if it never ends. Only a script's timeout can do that. */
export function withTimeLimit<T>(work: () => T, seconds = SECONDS): T {
  // Each limit costs a thread, so work that is under one already starts no other.
  if (isRunning) return work();
  context ??= createContext({ work: undefined });
  call ??= new Script("work()");
  context.work = work;
  isRunning = true;
  const before = process.cpuUsage();
  try {
    const timeout = Math.max(1, Math.ceil(seconds * 1000));
    return call.runInContext(context, { timeout, displayErrors: false }) as T;
  } catch (error) {
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const { user, system } = process.cpuUsage(before);
    const wasKeptWaiting = (user + system) / 1e6 < seconds / 2;
    const advice = `look for a loop, or a step, that never ends${wasKeptWaiting ? ", or try again: the machine was busy for most of that time" : ""}`;
    throw new DefinitionError(
      `its code was still running after ${Math.ceil(seconds)} s; ${advice}`,
      undefined,
      true,
    );
  } finally {
    isRunning = false;
  }
}

import { type Context, createContext, Script } from "node:vm";
import { isObject } from "../format/check_definition.ts";
import { DefinitionError } from "../format/errors.ts";
import { OutOfTime } from "../machine/errors.ts";
import { heartbeat, secondsSinceHeartbeat } from "../machine/time_limit.ts";
import { secondsKeptWaiting } from "../programs/resource_usage.ts";

/** How much processor time a user's code may take without returning or reading on. */
const SECONDS = 10;

let context: Context | undefined;
let call: Script | undefined;
let isRunning = false;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Runs synchronous work, and stops it if it never ends. Only a script's timeout can do that, and it
 * goes by the wall clock, so it is set by how busy the machine has been. `patience` is a wait that
 * the caller chose in its place.
 */
export function withTimeLimit<T>(work: () => T, patience?: number, allowed = SECONDS): T {
  // Each limit costs a thread, so work that is under one already starts no other.
  if (isRunning) return work();
  context ??= createContext({ work: undefined });
  call ??= new Script("work()");
  context.work = work;
  isRunning = true;
  const before = processorSeconds();
  const seconds = patience ?? 1.2 * allowed * Math.min(10, 1 + secondsKeptWaiting() / before);
  try {
    heartbeat();
    const timeout = Math.max(1, Math.ceil(seconds * 1000));
    return call.runInContext(context, { timeout, displayErrors: false }) as T;
  } catch (error) {
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const own = secondsSinceHeartbeat() * Math.min(1, (processorSeconds() - before) / seconds);
    if (own < allowed)
      throw new OutOfTime(
        `stopped after ${Math.ceil(seconds)} s, of which the problem file's code took ${Math.floor(own)} s: the input is very large, or the machine is busy`,
      );
    throw new DefinitionError(
      `its code was still running after ${allowed} s; look for a loop, or a step, that never ends`,
      undefined,
      true,
    );
  } finally {
    isRunning = false;
  }
}

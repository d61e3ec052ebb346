import { type Context, createContext, Script } from "node:vm";
import { isObject } from "../format/check_definition.ts";
import { DefinitionError } from "../format/errors.ts";

/** How long a user's function may run without returning. */
const WATCH_SECONDS = 10;

let context: Context | undefined;
let call: Script | undefined;

/** Runs synchronous work, and stops it if it never ends. Only a script's timeout can do that. */
export function watch<T>(work: () => T): T {
  context ??= createContext({ work: undefined });
  call ??= new Script("work()");
  context.work = work;
  try {
    return call.runInContext(context, { timeout: WATCH_SECONDS * 1000, displayErrors: false }) as T;
  } catch (error) {
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new DefinitionError(
      `its code was still running after ${WATCH_SECONDS} s; look for a loop, or a step, that never ends`,
    );
  }
}

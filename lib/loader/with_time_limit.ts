import { Session } from "node:inspector";
import { runInThisContext } from "node:vm";
import { DefinitionError } from "../format/errors.ts";
import { OutOfTime } from "../machine/errors.ts";
import { heartbeat, secondsSinceHeartbeat } from "../machine/time_limit.ts";
import { secondsKeptWaiting } from "../programs/resource_usage.ts";

/** How much processor time a user's code may take without returning or reading on. */
const SECONDS = 10;

/** The inspector evaluates in Node's main context. Under Jest, `globalThis` is another one's. */
const mainGlobal = runInThisContext("globalThis") as { stackgridWork?: () => void };
let session: Session | undefined;
let isRunning = false;

type Outcome<T> = { value: T } | { error: unknown } | undefined;

/**
 * Runs synchronous work, and gives nothing if it had to be stopped. The timeout of `node:vm` can do
 * this too, but it starts a thread and waits for it on each call, which takes longer than drawing a
 * small input. A session within the process opens no port, and answers before `post` returns.
 */
function runWithTimeout<T>(work: () => T, milliseconds: number): Outcome<T> {
  if (!session) (session = new Session()).connect();
  let outcome: Outcome<T>;
  mainGlobal.stackgridWork = () => {
    try {
      outcome = { value: work() };
    } catch (error) {
      outcome = { error };
    }
  };
  session.post("Runtime.evaluate", { expression: "stackgridWork()", timeout: milliseconds });
  mainGlobal.stackgridWork = undefined;
  return outcome;
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Runs synchronous work, and stops it if it never ends. A timeout goes by the wall clock, so it is
 * made longer the busier the machine has been. `patience` is a wait that the caller chose instead.
 */
export function withTimeLimit<T>(work: () => T, patience?: number, allowed = SECONDS): T {
  // Work that is under a limit already needs no other.
  if (isRunning) return work();
  const before = processorSeconds();
  const seconds = patience ?? 1.2 * allowed * Math.min(10, 1 + secondsKeptWaiting() / before);
  heartbeat();
  let outcome: Outcome<T>;
  try {
    isRunning = true;
    outcome = runWithTimeout(work, Math.max(1, Math.ceil(seconds * 1000)));
  } finally {
    isRunning = false;
  }
  if (outcome && "value" in outcome) return outcome.value;
  if (outcome) throw outcome.error;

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
}

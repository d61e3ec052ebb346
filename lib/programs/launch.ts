import { type ChildProcess, spawn, type SpawnOptions, spawnSync } from "node:child_process";
import { closeSync } from "node:fs";
import { IS_WINDOWS } from "../system/platform.ts";
import type { CommandLine } from "./command_line.ts";
import { STACK_MB } from "./languages.ts";
import { cannotStart } from "./start_failure.ts";

const ULIMIT = `ulimit -s ${STACK_MB << 10} 2>/dev/null || ulimit -s "$(ulimit -Hs)" 2>/dev/null`;

let isStackDeep: boolean | undefined;

/** Raises this process's own limit for its children to inherit, which saves a shell for each run. */
function deepenStack(): boolean {
  const args = ["--pid", String(process.pid), `--stack=${STACK_MB << 20}:`];
  // On Windows the stack's size is part of the program.
  return (isStackDeep ??=
    IS_WINDOWS || spawnSync("prlimit", args, { stdio: "ignore" }).status === 0);
}

/** Starts a program with a judge's deep stack, in a process group of its own, to be killed as one. */
export function launch(command: CommandLine, stdin: number, env: NodeJS.ProcessEnv): ChildProcess {
  const { file, args, shell } = command;
  const options: SpawnOptions = {
    detached: !IS_WINDOWS,
    env,
    stdio: [stdin, "pipe", "pipe"],
    windowsHide: true,
  };
  try {
    if (deepenStack()) return spawn(file, args, { ...options, shell });
    const script = shell ? [`${ULIMIT}; ${file}`] : [`${ULIMIT}; exec "$@"`, "sh", file, ...args];
    return spawn("/bin/sh", ["-c", ...script], options);
  } catch (error) {
    throw cannotStart(command, error);
  } finally {
    closeSync(stdin);
  }
}

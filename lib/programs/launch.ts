// The one place where processes are started and killed.
import {
  type ChildProcess,
  spawn,
  type SpawnOptions,
  spawnSync,
  type SpawnSyncReturns,
} from "node:child_process";
import { closeSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { quoteForShell } from "../system/shell.ts";
import { ifPossible } from "../system/system_error.ts";
import { BATCH_FILE, type CommandLine, stackMegabytes } from "./command_line.ts";
import { cannotStart } from "./start_failure.ts";
import { MARK, startWatchdog, watched } from "./watchdog.ts";

/**
 * A judge sets none of these variables. They colour the output, or make Python's printing much
 * slower.
 */
const NOT_ON_A_JUDGE =
  /^(FORCE_COLOR|CLICOLOR|CLICOLOR_FORCE|COLORTERM|PY_COLORS|PYTHON_COLORS|PYTHONUNBUFFERED)$/i;

/** Lists of folders in which a running program looks for its libraries. */
const LIBRARY_PATH = /^(PYTHONPATH|NODE_PATH|(DY)?LD_LIBRARY_PATH)$/;

/** Source runs in another folder, where a relative path would lead nowhere. */
function withAbsolutePaths(list: string): string {
  const absolute = (path: string): string => (path.startsWith("$") ? path : resolve(path));
  return list.split(delimiter).map(absolute).join(delimiter);
}

/** Our own environment, made fit for a program that is to run as on a judge. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env)
      .filter(([name]) => !NOT_ON_A_JUDGE.test(name))
      .map(([name, value]) => [
        name,
        value && LIBRARY_PATH.test(name) ? withAbsolutePaths(value) : value,
      ]),
  );
}

/** How to start a compiler or another tool, with no input. */
function toolCall(words: string[], options: SpawnOptions): [string, string[], SpawnOptions] {
  const shell = IS_WINDOWS && BATCH_FILE.test(words[0]);
  const [file, ...args] = shell ? [words.map(quoteForShell).join(" ")] : words;
  const env = { ...plainEnvironment(), ...options.env };
  return [
    file,
    args,
    { shell, stdio: ["ignore", "pipe", "pipe"], windowsHide: true, ...options, env },
  ];
}

/** Runs a quick tool to its end. */
export function runTool(words: string[], options: SpawnOptions = {}): SpawnSyncReturns<string> {
  const [file, args, all] = toolCall(words, options);
  return spawnSync(file, args, { ...all, encoding: "utf8" });
}

/** Starts a compiler in a process group of its own, to be killed with all that it starts. */
export function startTool(words: string[], options: SpawnOptions): ChildProcess {
  startWatchdog();
  return watched(spawn(...toolCall(words, { ...options, detached: !IS_WINDOWS })));
}

/** The stack limit that this process last asked for, and whether it got it. */
let raised = { megabytes: 0, isDone: false };

/** Raises this process's own limit for its children to inherit, which saves a shell for each run. */
function deepenStack(megabytes: number): boolean {
  const prlimit = ["prlimit", "--pid", String(process.pid), `--stack=${megabytes * 2 ** 20}:`];
  // On Windows the stack's size is part of the program.
  if (megabytes > raised.megabytes)
    raised = { megabytes, isDone: IS_WINDOWS || runTool(prlimit).status === 0 };
  return raised.isDone;
}

type Output = "pipe" | "ignore" | "inherit";

/**
 * Starts a program with a judge's deep stack, in a process group of its own, to be killed as one.
 * Its standard input is an open file, which is closed here.
 */
export function launch(
  command: CommandLine,
  stdio: [number, ...(Output | number)[]],
  env: NodeJS.ProcessEnv,
  megabytes?: number,
  cwd?: string,
): ChildProcess {
  const { file, args, shell } = command;
  const options: SpawnOptions = { detached: !IS_WINDOWS, cwd, env, stdio, windowsHide: true };
  startWatchdog();
  try {
    const stack = stackMegabytes(megabytes);
    if (deepenStack(stack)) return watched(spawn(file, args, { ...options, shell }));
    const ulimit = `ulimit -s ${stack << 10} 2>/dev/null || ulimit -s "$(ulimit -Hs)" 2>/dev/null`;
    const script = shell ? [`${ulimit}; ${file}`] : [`${ulimit}; exec "$@"`, "sh", file, ...args];
    return watched(spawn("/bin/sh", ["-c", ...script], options));
  } catch (error) {
    throw cannotStart(command, error);
  } finally {
    closeSync(stdio[0]);
  }
}

export function killGroup(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  const isRunning = child.exitCode === null && child.signalCode === null;
  // Windows has no groups, and finds a process's children only while it lives.
  if (!IS_WINDOWS) ifPossible(() => process.kill(-pid, "SIGKILL"));
  else if (isRunning) runTool(["taskkill", "/F", "/T", "/PID", String(pid)]);
  if (isRunning) child.kill("SIGKILL");
}

/** Kills the processes of a run that have left its process group. Only Linux shows them. */
export function killMarked(id: string): void {
  if (!existsSync("/proc/self/environ")) return;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    ifPossible(() => {
      if (readFileSync(`/proc/${pid}/environ`).includes(`${MARK}=${id}`))
        process.kill(Number(pid), "SIGKILL");
    });
  }
}

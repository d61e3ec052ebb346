import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, HOME } from "./folders.ts";

const ZX = join(HOME, "node_modules/zx/build/cli.js");

// What the tests were started from must not show in the hints.
export const ENV = {
  ...process.env,
  npm_command: "",
  // Nor may they leave programs and failures in the user's cache.
  XDG_CACHE_HOME: folderWith(),
  // Reading extra certificates doubles the start-up of each of these many processes.
  NODE_EXTRA_CA_CERTS: undefined,
};

export function zxArgs(verb, args = [], home = HOME) {
  return [ZX, join(home, "scripts", `${verb}.mjs`), ...args];
}

/** Runs a program to its end. */
export function run(file, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(file, args, {
    cwd: HOME,
    env: ENV,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 100_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Runs a script under plain Node, which starts sooner than zx, or else `underZx`. */
export function script(verb, args = [], { home = HOME, underZx = false, ...options } = {}) {
  return run(process.execPath, zxArgs(verb, args, home).slice(underZx ? 0 : 1), options);
}

/** Starts a script. `done` gives what `script` does, once it has ended. */
export function startScript(verb, args, options = {}) {
  const child = spawn(process.execPath, zxArgs(verb, args).slice(1), {
    cwd: HOME,
    env: ENV,
    ...options,
  });
  let [stdout, stderr] = ["", ""];
  child.stdout.on("data", (chunk) => (stdout += chunk));
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const done = new Promise((resolve) =>
    child.on("close", (status) => resolve({ status, stdout, stderr })),
  );
  return { child, done };
}

/** Waits for a condition, and fails if it does not come true. */
export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 3000) throw new Error(`never true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** A killed process that nobody has reaped yet is not alive. */
export function isAlive(pid) {
  if (existsSync("/proc/self"))
    return /^State:\s+[^Z\s]/m.test(run("cat", [`/proc/${pid}/status`]).stdout);
  return /^\s*[^Z\s]/.test(run("ps", ["-o", "stat=", "-p", String(pid)]).stdout);
}

/** Runs git with no settings of the machine's, and fails if it does. */
export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  const env = { ...ENV, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const { status, stdout, stderr } = run("git", [...identity, ...args], { cwd, env });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

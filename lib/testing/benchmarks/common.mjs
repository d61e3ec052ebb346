// What the benchmarks share. STACKGRID names another checkout to measure in place of this one.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const HOME = process.env.STACKGRID ?? fileURLToPath(new URL("../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "stackgrid-benchmark-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// Reading extra certificates slows every start of Node, which flatters a ratio.
export const ENV = { ...process.env, XDG_CACHE_HOME: scratch, NODE_EXTRA_CA_CERTS: undefined };

export function put(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function workspaceWith(files) {
  return put(mkdtempSync(join(scratch, "work-")), files);
}

export function timed(cwd, file, args, options = {}) {
  const started = performance.now();
  const run = spawnSync(file, args, {
    cwd,
    env: ENV,
    encoding: "utf8",
    maxBuffer: 1e9,
    ...options,
  });
  return { ...run, seconds: (performance.now() - started) / 1000 };
}

/** Takes the arguments as words, or as a line with spaces between them. */
export function stackgrid(cwd, words, options = {}) {
  const args = typeof words === "string" ? words.split(" ") : words;
  return timed(cwd, process.execPath, [join(HOME, "scripts/stackgrid.mjs"), ...args], options);
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

export function table(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  for (const line of lines) console.log(line.map((cell, at) => cell.padEnd(widths[at])).join("  "));
}

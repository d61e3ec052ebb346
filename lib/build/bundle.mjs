import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * One module holding `entry` and all that it imports from this project.
 * @param {string} home
 * @param {string} entry
 * @returns {Promise<string>}
 */
export async function bundle(home, entry) {
  const { outputFiles } = await build({
    absWorkingDir: home,
    entryPoints: [entry],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

/**
 * Stores a bundle in one step, since scripts may start at the same time, and drops old ones.
 * @param {string} path
 * @param {string} code
 */
export function cache(path, code) {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > DAY_MS) rmSync(join(folder, name), { force: true });
  }
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, code);
  renameSync(draft, path);
}

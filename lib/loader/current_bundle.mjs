// In a checkout the bundle is named after a hash of the sources: an edit asks for a file that does
// not exist yet, and a stale simulator can never run.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ path: string, code: string }} Bundle */

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * @param {string} home
 * @returns {string}
 */
function sourcesHash(home) {
  const hash = createHash("sha1");
  /** @param {string} folder */
  function visit(folder) {
    for (const entry of readdirSync(join(home, folder), { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (path === "lib/testing" || path === "lib/released") continue;
      if (entry.isDirectory()) visit(path);
      else if (/^[^.].*(?<!_test)\.(ts|mjs|json)$/.test(entry.name)) {
        hash.update(`\0${path}\0`).update(readFileSync(join(home, path)));
      }
    }
  }
  visit("lib");
  return hash.update(readFileSync(join(home, "tsconfig.json"))).digest("hex");
}

/**
 * Stores a bundle in one step, since scripts may start at the same time, and drops old ones.
 * @param {string} path
 * @param {string} code
 */
function cache(path, code) {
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

/**
 * The bundle of the sources as they are now.
 * @param {string} home
 * @returns {Promise<Bundle>}
 */
export async function currentBundle(home) {
  const hash = sourcesHash(home);
  const path = join(home, "node_modules/.cache/stackgrid", `${hash}.cjs`);
  if (existsSync(path)) return { path, code: readFileSync(path, "utf8") };

  const { bundle } = await import("./bundle.mjs");
  const code = await bundle(home);
  // A file saved in the middle of the build would be stored under its old hash.
  if (sourcesHash(home) !== hash) return currentBundle(home);
  try {
    cache(path, code);
  } catch {
    // A read-only checkout bundles again on each run.
  }
  return { path, code };
}

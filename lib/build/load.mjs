// zx cannot import TypeScript on Node 20, so the scripts reach lib/ through a bundle. In a checkout
// the bundle is named after a hash of the sources: an edit asks for a file that does not exist
// yet, and a stale simulator can never run. An installed package has only the prebuilt bundle.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const home = fileURLToPath(new URL("../..", import.meta.url));

/** @returns {string} */
function sourcesHash() {
  const hash = createHash("sha1");
  /** @param {string} folder */
  function visit(folder) {
    for (const entry of readdirSync(join(home, folder), { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) visit(path);
      else if (/^[^.].*(?<!_test)\.(ts|mjs|json)$/.test(entry.name)) {
        hash.update(`\0${path}\0`).update(readFileSync(join(home, path)));
      }
    }
  }
  visit("lib");
  return hash.update(readFileSync(join(home, "tsconfig.json"))).digest("hex");
}

/** @returns {Promise<string>} */
async function currentBundle() {
  if (!existsSync(join(home, "lib/cli/mod.ts"))) return join(home, "dist/cli.js");
  const hash = sourcesHash();
  const path = join(home, "node_modules/.cache/stackgrid", `${hash}.mjs`);
  if (existsSync(path)) return path;

  const { bundle, cache } = await import("./bundle.mjs");
  const code = await bundle(home, "lib/cli/mod.ts");
  // A file saved in the middle of the build would be stored under its old hash.
  if (sourcesHash() !== hash) return currentBundle();
  cache(path, code);
  return path;
}

/** @returns {Promise<typeof import("../cli/mod.ts")>} */
export async function load() {
  const path = await currentBundle().catch((/** @type {unknown} */ error) => {
    const advice = existsSync(join(home, "node_modules/esbuild")) ? "" : "\nRun `npm ci` first.";
    process.stderr.write(`${error instanceof Error ? error.message : String(error)}${advice}\n`);
    process.exit(2);
  });
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- the bundle is mod.ts
  return import(pathToFileURL(path).href);
}

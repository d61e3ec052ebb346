// zx cannot import TypeScript on Node 20, so the scripts reach lib/ through a bundle: the prebuilt
// one in an installed package, and a fresh one in a checkout.
import { createRequire } from "node:module";

/** @typedef {typeof import("../cli/mod.ts")} Cli */
/**
 * @typedef {object} Bundle
 * @property {string} path
 * @property {string} code
 * @property {string} stem A path that holds a hash of the code. V8's cache goes beside it.
 */

// Importing node:fs would load all that it offers, which takes a tenth of a short run.
/**
 * @type {{
 *   (id: "node:fs"): typeof import("node:fs");
 *   (id: "node:path"): typeof import("node:path");
 *   (id: "node:url"): typeof import("node:url");
 *   (id: "node:vm"): typeof import("node:vm");
 * }}
 */
const require = createRequire(import.meta.url);
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
// eslint-disable-next-line @typescript-eslint/unbound-method -- none of them uses `this`
const { basename, dirname, join } = require("node:path");
const home = require("node:url").fileURLToPath(new URL("../..", import.meta.url));

const UNBUILT = `stackgrid was installed without dist/, which npm builds in its "prepare" script.
Allow that script and install again, or install the tarball that \`npm pack\` makes in a checkout.`;

/** @returns {Promise<Bundle>} */
async function findBundle() {
  if (existsSync(join(home, "lib/cli/mod.ts")))
    return (await import("./checkout.mjs")).currentBundle(home);
  const path = join(home, "dist/bundle.cjs");
  if (!existsSync(path)) throw new Error(UNBUILT);
  const code = readFileSync(path, "utf8");
  const modules =
    basename(dirname(home)) === "node_modules" ? dirname(home) : join(home, "node_modules");
  // The build ends the file with its hash.
  return { path, code, stem: join(modules, ".cache/stackgrid", code.slice(-40)) };
}

/**
 * A cache only saves time, so one that cannot be read or written is done without.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function ifCached(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Runs a bundle, with V8's compiled code from an earlier run if there is any.
 * @param {Bundle} bundle
 * @returns {Cli}
 */
function run({ path, code, stem }) {
  const cache = `${stem}-${process.version}-${process.arch}.v8`;
  const cachedData = ifCached(() => readFileSync(cache));
  const { Script } = require("node:vm");
  const script = new Script(`(function (module, require) {${code}\n})`, {
    filename: path,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected) {
    process.once("exit", () =>
      ifCached(() => {
        mkdirSync(dirname(cache), { recursive: true });
        writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
        renameSync(`${cache}.${process.pid}`, cache);
      }),
    );
  }
  /** @type {unknown} */
  const start = script.runInThisContext();
  const module = /** @type {{ exports: { cli: Cli } }} */ ({ exports: {} });
  /** @type {(...args: unknown[]) => void} */ (start)(module, createRequire(path));
  return module.exports.cli;
}

/** @type {Promise<Cli> | undefined} */
let loading;

/** @returns {Promise<Cli>} */
export async function load() {
  try {
    return await (loading ??= findBundle().then(run));
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    console.error(
      code === "MODULE_NOT_FOUND" ? "A library is missing: run `npm ci` first." : message,
    );
    process.exit(2);
  }
}

// zx cannot import TypeScript on Node 20, so the scripts reach lib/ through a bundle: the prebuilt
// one in an installed package, and a fresh one in a checkout.
import { createRequire } from "node:module";

/** @typedef {typeof import("../modules.ts").MODULES} Modules */
/** @typedef {import("./current_bundle.mjs").Bundle} Bundle */

// `import` would load every lazy part of node:fs, which takes a tenth of a short run. `require` does not.
/**
 * @type {{
 *   (id: "node:fs"): typeof import("node:fs");
 *   (id: "node:url"): typeof import("node:url");
 *   (id: "node:vm"): typeof import("node:vm");
 * }}
 */
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs");
const home = require("node:url").fileURLToPath(new URL("../..", import.meta.url));

const UNBUILT = `stackgrid was installed without dist/, which npm builds in its "prepare" script.
Allow that script and install again, or install the tarball that \`npm pack\` makes in a checkout.`;

/** @returns {Promise<Bundle>} */
async function findBundle() {
  if (existsSync(`${home}lib/cli/mod.ts`))
    return (await import("./current_bundle.mjs")).currentBundle(home);
  const path = `${home}dist/bundle.cjs`;
  if (!existsSync(path)) throw new Error(UNBUILT);
  return { path, code: readFileSync(path, "utf8") };
}

/**
 * Runs the bundle from its text, since a read-only checkout has no file to require.
 * @param {Bundle} bundle
 * @returns {Modules}
 */
function runBundle({ path, code }) {
  const module = /** @type {{ exports: { MODULES: Modules } }} */ ({ exports: {} });
  const start = require("node:vm").compileFunction(code, ["module", "require"], { filename: path });
  Reflect.apply(start, undefined, [module, createRequire(path)]);
  return module.exports.MODULES;
}

/** @type {Promise<Modules> | undefined} */
let modules;

/**
 * Imports lib/NAME.ts.
 * @template {keyof Modules} Name
 * @param {Name} name
 * @returns {Promise<Awaited<ReturnType<Modules[Name]>>>}
 */
export async function load(name) {
  try {
    modules ??= findBundle().then(runBundle);
    return /** @type {Awaited<ReturnType<Modules[Name]>>} */ (await (await modules)[name]());
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    console.error(
      code === "MODULE_NOT_FOUND" ? "A library is missing: run `npm ci` first." : message,
    );
    process.exit(2);
  }
}

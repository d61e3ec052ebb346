import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * @type {{
 *   (id: "esbuild"): typeof import("esbuild");
 *   (id: "ajv"): typeof import("ajv");
 *   (id: "ajv/dist/standalone"): { default: (ajv: unknown, validate: unknown) => string };
 *   (id: string): object;
 *   resolve: (id: string) => string;
 * }}
 */
const require = createRequire(import.meta.url);

/**
 * The libraries that are copied into the bundle, with the licence file of each. Node 20 cannot require p-map, and
 * finding pure-rand's files takes longer than solving a small input.
 */
const INSIDE = {
  "p-map": "license",
  "pure-rand/generator/mersenne": "../../LICENSE",
  "pure-rand/distribution/uniformInt": "../../LICENSE",
};

/**
 * Has ajv compile the schema of case.json now, and not on every run.
 * @type {import("esbuild").Plugin}
 */
const compiledSchema = {
  name: "compiled-schema",
  setup(build) {
    build.onLoad({ filter: /cases.compiled_schema\.ts$/ }, ({ path }) => {
      const code = { source: true, esm: true };
      const ajv = new (require("ajv").Ajv)({ allErrors: true, verbose: true, code });
      const validate = ajv.compile(require(join(dirname(path), "schema.json")));
      return { contents: require("ajv/dist/standalone").default(ajv, validate) };
    });
  },
};

/**
 * All of lib/ as one CommonJS module, so that the verbs and the API share each class. In that
 * format a library is required only when the code that needs it first runs.
 * @param {string} home
 * @returns {Promise<string>}
 */
export async function bundle(home) {
  const licences = Object.entries(INSIDE).map(([id, licence]) => {
    const text = readFileSync(join(dirname(require.resolve(id)), licence), "utf8");
    return `/* This file includes ${id.split("/")[0]}.\n\n${text}*/`;
  });
  const { outputFiles } = await require("esbuild").build({
    absWorkingDir: home,
    stdin: {
      contents: `export { MODULES } from "./lib/modules.ts";
        export const api = () => require("./lib/mod.ts");`,
      resolveDir: home,
    },
    bundle: true,
    packages: "external",
    alias: Object.fromEntries(Object.keys(INSIDE).map((id) => [id, require.resolve(id)])),
    plugins: [compiledSchema],
    supported: { "dynamic-import": false },
    platform: "node",
    format: "cjs",
    target: "node20",
    banner: { js: '"use strict";' },
    footer: { js: [...new Set(licences)].join("\n") },
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

// Builds dist/ for an installed package. npm runs this after `npm ci`, and before it packs or
// installs from git. In a checkout the scripts never read dist/: see load.mjs.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.mjs";

const home = fileURLToPath(new URL("../..", import.meta.url));

/** The modules whose type declarations are part of the public API. */
const PUBLIC = ["mod", "api", "format/definition", "text/input_error"];

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  const path = join(home, "dist", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

rmSync(join(home, "dist"), { recursive: true, force: true });
write("bundle.cjs", await bundle(home));
write("mod.cjs", 'module.exports = require("./bundle.cjs").api();\n');
/** @type {(id: string) => object} */
const require = createRequire(import.meta.url);
const names = Object.keys(require(join(home, "dist/mod.cjs"))).join(", ");
write("mod.js", `import api from "./mod.cjs";\n\nexport const { ${names} } = api;\n`);

if (existsSync(join(home, "node_modules/typescript"))) {
  const { default: ts } = await import("typescript");
  for (const name of PUBLIC) {
    const source = readFileSync(join(home, "lib", `${name}.ts`), "utf8");
    const options = { compilerOptions: { stripInternal: true } };
    write(`${name}.d.ts`, ts.transpileDeclaration(source, options).outputText);
  }
} else console.warn("stackgrid: TypeScript is not installed, so dist/ has no type declarations.");

// zx 8.8 reads its own path as a URL. If the path holds "#", "?" or a "%" code, zx concludes that it
// was only imported, so `npx zx SCRIPT` would run nothing and exit with 0.
const zx = join(home, "node_modules/.bin/zx");
if (/[#?]|%[0-9a-f]{2}/i.test(home) && existsSync(zx)) {
  if (process.platform === "win32") {
    console.error('zx cannot run in a path that holds "#" or a "%" code. Move this checkout.');
    process.exit(1);
  }
  rmSync(zx);
  symlinkSync("../../lib/loader/start_zx.mjs", zx);
}

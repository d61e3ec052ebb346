// Builds dist/ for an installed package. npm runs this before it packs or installs from git.
// In a checkout the scripts never read dist/: see load.mjs.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { bundle } from "./bundle.mjs";

const home = fileURLToPath(new URL("../..", import.meta.url));
const dist = join(home, "dist");

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
writeFileSync(join(dist, "cli.js"), await bundle(home, "lib/cli/mod.ts"));
writeFileSync(join(dist, "mod.js"), await bundle(home, "lib/mod.ts"));

// Only these two have declarations that users can reach.
for (const name of ["mod", "text/input_error"]) {
  const source = ts.sys.readFile(join(home, "lib", `${name}.ts`)) ?? "";
  const { outputText } = ts.transpileDeclaration(source, {
    compilerOptions: { stripInternal: true },
  });
  ts.sys.writeFile(join(dist, `${name}.d.ts`), outputText);
}

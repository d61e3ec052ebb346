// Most of the time that it takes to build a contest's C++ goes into <bits/stdc++.h>.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildOnce, type Built, stampOf } from "./cache.ts";
import { asCompileError, type Build, prerequisitesIn, runCompiler } from "./compiler.ts";

export const HEADER = "bits/stdc++.h";

/** Each takes over 100 MB. One set of flags needs two: with the sanitizers, and without. */
const SECTION = { name: "headers", most: 4 };

/** A #define or a #pragma before the header may change what it means, so only comments may be there. */
export function startsWithHeader(text: Buffer): boolean {
  const code = text.toString().replace(/(\s|\/\/.*(?<!\\)$|\/\*[^]*?\*\/)*/my, "");
  return /^#\s*include\s*["<]bits\/stdc\+\+\.h[">]/.test(code);
}

/**
 * A folder for the include path, and the files that went into it. GCC takes the header from there if
 * it suits the build, and reads the usual one if not. Nothing, if it cannot be made with these flags.
 */
export async function precompileHeader(
  build: Build,
  flags: string[],
  identity: unknown,
): Promise<{ folder: string; dependencies: string[] } | undefined> {
  const parts = [build.tool, stampOf(build.tool[0]), flags, identity];
  async function make(folder: string): Promise<Built> {
    const [source, rules] = ["all.h", "all.d"].map((name) => join(folder, name));
    mkdirSync(join(folder, "bits"));
    writeFileSync(source, `#include <${HEADER}>\n`);
    const output = ["-o", join(folder, `${HEADER}.gch`), "-MD", "-MF", rules];
    await runCompiler(build, [...flags, "-x", "c++-header", source, ...output]);
    // GCC looks for the header itself beside it, if a source includes it a second time.
    writeFileSync(join(folder, HEADER), `#include_next <${HEADER}>\n`);
    const headers = prerequisitesIn(readFileSync(rules, "utf8")).filter((path) => path !== source);
    return { command: [folder, ...headers], dependencies: headers };
  }
  const made = await buildOnce(`${HEADER} (only once)`, parts, make, SECTION).catch(asCompileError);
  return Array.isArray(made) ? { folder: made[0], dependencies: made.slice(1) } : undefined;
}

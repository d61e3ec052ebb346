// Most of the time that it takes to build a contest's C++ goes into <bits/stdc++.h>.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { CompilerFacts } from "./c_compiler.ts";
import { cached, type Inputs, stampOf } from "./cache.ts";
import { CannotRun } from "./command_line.ts";
import { type Build, prerequisitesIn, runCompiler } from "./compiler.ts";
import { hidingPlaces } from "./hiding_headers.ts";

export const HEADER = "bits/stdc++.h";

/**
 * Only a few headers are cached, since each takes over 100 MB. One set of flags needs two: with the
 * sanitizers, and without.
 */
const SECTION = { name: "headers", most: 4 };

/** A #define or a #pragma before the header may change what it means, so only comments may be there. */
export function startsWithHeader(text: Buffer): boolean {
  const code = text.toString().replace(/(\s|\/\/.*(?<!\\)$|\/\*[^]*?\*\/)*/my, "");
  return /^#\s*include\s*["<]bits\/stdc\+\+\.h[">]/.test(code);
}

export interface PrecompiledHeader extends Inputs {
  folder: string;
  /** The compiler's arguments that make a build use it. */
  flags: string[];
  dependencies: string[];
}

/** The header for these flags, or nothing if the source cannot use one or it cannot be made. */
export async function precompiledHeader(
  build: Build,
  flags: string[],
  { isClang, searchFolders }: CompilerFacts,
): Promise<PrecompiledHeader | undefined> {
  const hasOwnHeader = existsSync(join(dirname(build.files[0]), HEADER));
  if (hasOwnHeader || !build.texts.every(startsWithHeader)) return undefined;

  async function make(folder: string): Promise<PrecompiledHeader> {
    const [source, rules] = ["all.h", "all.d"].map((name) => join(folder, name));
    const output = join(folder, `${HEADER}.gch`);
    mkdirSync(dirname(output));
    writeFileSync(source, `#include <${HEADER}>\n`);
    // Without -c, a linker flag among the user's would make the compiler try to link.
    const only = ["-w", "-c", "-x", "c++-header", source, "-o", output, "-MD", "-MF", rules];
    await runCompiler(build, [...flags, ...only]);
    // If a source includes the header a second time, GCC looks for its text beside the precompiled
    // file.
    writeFileSync(join(folder, HEADER), `#include_next <${HEADER}>\n`);
    const dependencies = prerequisitesIn(readFileSync(rules, "utf8"))
      .map((path) => resolve(path))
      .filter((path) => path !== source);
    return {
      folder,
      // GCC finds it on the search path. Clang never does, and has to be given the file.
      flags: isClang ? ["-include-pch", output] : ["-I", folder],
      dependencies,
      absent: hidingPlaces(dependencies, [], searchFolders),
    };
  }

  // A flag such as `-include debug.h` names a file from the current folder.
  const paths = flags.filter((flag) => existsSync(flag)).map((path) => resolve(path));
  const parts = [build.tool, stampOf(build.tool[0]), flags, paths, searchFolders];
  return cached(`${HEADER} (only once)`, parts, make, SECTION).catch((error: unknown) => {
    if (error instanceof CannotRun) return undefined;
    throw error;
  });
}

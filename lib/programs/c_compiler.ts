// What a C or C++ compiler says of itself. It is asked once, and the answer is cached.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cached, type Inputs, stampOf } from "./cache.ts";
import { asCompileError, type Build, CompileError, compilerOutput } from "./compiler.ts";

/** The variables that add to a C or C++ compiler's include path. A judge sets none of them. */
export const INCLUDE_PATHS = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
/** The environment variables that add to the folders which a compiler searches. */
const SEARCH_VARIABLES = [...INCLUDE_PATHS, "LIBRARY_PATH"];

export function searchVariables(): unknown[] {
  return SEARCH_VARIABLES.map((name) => process.env[name]);
}

export interface Dialect {
  /** The language's name after `-x`. */
  name: "c" | "c++";
  /** The newest is first. */
  standards: string[];
  flagsVariable: string;
}

export interface CompilerFacts extends Inputs {
  /** The flags for each standard that it has, with the newest first. */
  standards: string[][];
  /** On macOS, `gcc` and `g++` are Clang too. */
  isClang: boolean;
  /** Where it looks for a header, in order. Folders that do not exist yet are at the front. */
  searchFolders: string[];
  /** The search folders that the compiler uses by default, without the user's flags and variables. */
  systemFolders: string[];
}

/** GCC and Clang print their search path in the same form for `-v`. */
function searchFoldersIn(verbose: string): string[] {
  const missing = [...verbose.matchAll(/^ignoring nonexistent directory "(.*)"/gm)];
  const list = /^#include "\.\.\." search starts here:[^]*^End of search list/m.exec(verbose)?.[0];
  const searched = [...(list ?? "").matchAll(/^ (.*?)(?: \(framework directory\))?$/gm)];
  return [...missing, ...searched].map(([, folder]) => resolve(folder));
}

export function compilerFacts(
  build: Build,
  { name, standards }: Dialect,
  userFlags: string[],
): Promise<CompilerFacts> {
  const { tool } = build;
  const isCustomised = userFlags.length > 0 || searchVariables().some(Boolean);
  // The user's flags and variables may hold relative paths.
  const custom = isCustomised && [userFlags, searchVariables(), process.cwd()];
  return cached<CompilerFacts>(
    undefined,
    ["compiler", name, tool, stampOf(tool[0]), custom],
    async (folder) => {
      const [empty, macros] = [join(folder, "empty"), join(folder, "macros")];
      writeFileSync(empty, "");
      const ask = (flags: string[], env = {}): Promise<string[] | CompileError> =>
        compilerOutput(build, [...flags, "-E", "-dM", "-v", "-x", name, empty, "-o", macros], {
          env: { ...env, LC_ALL: "C" },
        }).then(({ stderr }) => searchFoldersIn(stderr), asCompileError);

      const hasOwnStandard = [...tool, ...userFlags].some((flag) => flag.startsWith("-std="));
      const candidates = hasOwnStandard ? [[]] : standards.map((standard) => [`-std=${standard}`]);
      const noVariables = Object.fromEntries(SEARCH_VARIABLES.map((each) => [each, undefined]));
      for (const [index, standard] of candidates.entries()) {
        const systemFolders = await ask(standard, noVariables);
        if (systemFolders instanceof CompileError) continue;
        const isClang = readFileSync(macros, "utf8").includes("#define __clang__ ");
        // If the compiler refuses the user's flags, the build itself will say why.
        const all = isCustomised ? await ask([...standard, ...userFlags]) : systemFolders;
        const searchFolders = all instanceof CompileError ? systemFolders : all;
        return { standards: candidates.slice(index), isClang, searchFolders, systemFolders };
      }
      // A compiler that refuses every standard may still build with its default. If not, the build
      // says why.
      return { standards: [[]], isClang: false, searchFolders: [], systemFolders: [] };
    },
  );
}

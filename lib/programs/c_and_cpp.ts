import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { isFile, readIfFile } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import type { Built } from "./cache.ts";
import { supplyingChoices } from "./random_choices.ts";
import { STACK_MB, wordsOfVariable } from "./command_line.ts";
import {
  asCompileError,
  binaryIn,
  type Build,
  type CompileError,
  filesToCompile,
  type Language,
  prerequisitesIn,
  runCompiler,
} from "./compiler.ts";
import { precompileHeader, startsWithHeader } from "./precompiled_header.ts";
import { sourceText } from "./source_text.ts";

const FLAGS = ["-O2", "-w", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS = [
  "-O1",
  "-g1",
  "-fno-omit-frame-pointer",
  "-fsanitize=address,undefined",
  // It would report an overflow before the address sanitizer does, and say less.
  "-fno-sanitize=object-size",
  "-D_GLIBCXX_ASSERTIONS",
];
const LINKER_FLAGS = IS_WINDOWS ? ["-lm", `-Wl,--stack,${STACK_MB << 20}`] : ["-lm"];
const SEARCH_PATHS = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

function searchPaths(): unknown[] {
  return SEARCH_PATHS.map((name) => process.env[name]);
}

/** One try at a build. `flags` are ours, and the user's come last. */
async function compileWith(
  build: Build,
  flags: string[],
  userFlags: string[],
  { isCpp, isFirstTry }: { isCpp: boolean; isFirstTry: boolean },
): Promise<Built> {
  const { files, folder, variant } = build;
  // The user's flags may hold paths, which are relative.
  const identity = [searchPaths(), userFlags.length > 0 && process.cwd()];
  const header =
    isCpp && isFirstTry && build.texts.every(startsWithHeader)
      ? await precompileHeader(build, [...flags, ...userFlags], identity)
      : undefined;
  const rules = join(folder, "program.d");
  const compiled = filesToCompile(build, (file) => `#line 1 ${JSON.stringify(file)}\n`);
  // A copy finds the headers that stand beside its original.
  const sources = compiled === files ? files : ["-iquote", dirname(files[0]), ...compiled];
  const link = (more: string[]): Promise<string> =>
    runCompiler(build, [
      ...[...flags, ...(header ? ["-I", header.folder] : []), ...more, ...sources],
      ...["-o", binaryIn(folder), "-MD", "-MF", rules, ...LINKER_FLAGS, ...userFlags],
    ]);
  const withChoices = async (): Promise<string> =>
    link(await supplyingChoices(build, header !== undefined));
  // A generator that does not build with our code in it still makes inputs.
  if (variant !== "choices" || typeof (await withChoices().catch(asCompileError)) !== "string")
    await link([]);

  // Of several files, the compiler has listed only what the last one reads.
  const listed =
    files.length > 1
      ? await runCompiler(build, [...flags, ...sources, "-M", ...userFlags])
      : (readIfFile(rules)?.toString() ?? "");
  const read = prerequisitesIn(listed).filter(
    (path) => !path.startsWith(folder) && !path.endsWith(".gch"),
  );
  const dependencies = [...read, ...(header?.dependencies ?? []), ...userFlags.filter(isFile)];
  return { command: [binaryIn(folder)], dependencies };
}

/**
 * Builds with the first of the standards that the compiler has and that takes the source, since a
 * new one refuses some old code. A compiler refuses a standard that it lacks at once.
 */
async function compile(build: Build, standards: string[], flagsVariable: string): Promise<Built> {
  const userFlags = wordsOfVariable(flagsVariable);
  const hasOwnStandard = [...build.tool, ...userFlags].some((flag) => flag.startsWith("-std="));
  const attempts = hasOwnStandard ? [[]] : standards.map((standard) => [`-std=${standard}`]);
  const errors: CompileError[] = [];
  for (const standard of attempts) {
    const flags = [
      ...standard,
      ...FLAGS,
      ...(build.variant === "sanitizers" ? SANITIZER_FLAGS : []),
    ];
    const kind = { isCpp: flagsVariable === "CXXFLAGS", isFirstTry: errors.length === 0 };
    const result = await compileWith(build, flags, userFlags, kind).catch(asCompileError);
    if ("command" in result) return result;
    const isUnknown = standard.some((flag) => result.output.split("\n")[0].includes(flag));
    if (!isUnknown || (errors.length === 0 && standard === attempts.at(-1))) errors.push(result);
  }
  // The shortest errors come from the standard that the source was written for.
  throw errors.reduce((best, error) => (error.output.length < best.output.length ? error : best));
}

/** The headers that a source names and that stand beside it: a new one can change a build. */
function headersBeside(file: string): string[] {
  const includes = sourceText(file)
    .toString()
    .matchAll(/include[\s(]*"([^"\n]+)"/g);
  return [...includes].map(([, name]) => resolve(dirname(file), name)).filter(existsSync);
}

function builtWith(
  standards: string[],
  flagsVariable: string,
): Pick<Language, "identity" | "build" | "mainFunction" | "variants"> {
  return {
    identity: (files) => [process.env[flagsVariable], searchPaths(), files.map(headersBeside)],
    build: (build) => compile(build, standards, flagsVariable),
    mainFunction: /^(?:[\w \t]*[ \t])?main\s*\(|\bint\s+main\s*\(/m,
    variants: ["sanitizers", "choices"],
  };
}

/** Such as g++-14 and g++-13, as Homebrew names them, with the newest first. */
function numberedCompilers(): string[] {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ifPossible(() => readdirSync(folder)) ?? [])
    .filter((name) => /^g\+\+-\d+$/.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

export const C: Language = {
  name: "C",
  extensions: [".c"],
  tools: () => ["gcc", "cc", "clang"],
  toolVariable: "CC",
  ...builtWith(["gnu2x", "gnu17"], "CFLAGS"),
};

export const CPP: Language = {
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  // On macOS g++ is clang, which has no <bits/stdc++.h>.
  tools: () => [
    ...(process.platform === "darwin" ? numberedCompilers() : []),
    "g++",
    "c++",
    "clang++",
  ],
  toolVariable: "CXX",
  ...builtWith(["gnu++2c", "gnu++2b", "gnu++2a", "gnu++17", "gnu++14"], "CXXFLAGS"),
};

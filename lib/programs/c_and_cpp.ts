import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, resolve } from "node:path";
import { isFile } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import type { Built } from "./cache.ts";
import { STACK_MB, wordsOfVariable } from "./command_line.ts";
import {
  binaryIn,
  type Build,
  CompileError,
  type Language,
  prerequisitesIn,
  runCompiler,
} from "./compiler.ts";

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

/**
 * Builds with the first of the standards that the compiler has and that takes the source, since a
 * new one refuses some old code. A compiler refuses a standard that it lacks at once.
 */
function compile(build: Build, standards: string[], userFlags: string[]): Built {
  const { files, folder, sanitize } = build;
  const hasOwnStandard = [...build.tool, ...userFlags].some((flag) => flag.startsWith("-std="));
  const attempts = hasOwnStandard ? [[]] : standards.map((standard) => [`-std=${standard}`]);
  const errors: CompileError[] = [];
  for (const standard of attempts) {
    const args = [...standard, ...FLAGS, ...(sanitize ? SANITIZER_FLAGS : []), ...files];
    try {
      runCompiler(build, [...args, "-o", binaryIn(folder), ...LINKER_FLAGS, ...userFlags]);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const isUnknown = standard.some((flag) => error.output.split("\n")[0].includes(flag));
      if (!isUnknown || (errors.length === 0 && standard === attempts.at(-1))) errors.push(error);
      continue;
    }
    const headers = prerequisitesIn(runCompiler(build, [...args, "-M", ...userFlags]));
    return { command: [binaryIn(folder)], dependencies: [...headers, ...userFlags.filter(isFile)] };
  }
  // The shortest errors come from the standard that the source was written for.
  throw errors.reduce((best, error) => (error.output.length < best.output.length ? error : best));
}

/** The headers that a source names and that stand beside it: a new one can change a build. */
function headersBeside(file: string): string[] {
  const includes = readFileSync(file, "utf8").matchAll(/include[\s(]*"([^"\n]+)"/g);
  return [...includes].map(([, name]) => resolve(dirname(file), name)).filter(existsSync);
}

function builtWith(
  standards: string[],
  flagsVariable: string,
): Pick<Language, "identity" | "build" | "mainFunction" | "hasSanitizers"> {
  return {
    identity: (files) => [
      [flagsVariable, ...SEARCH_PATHS].map((name) => process.env[name]),
      files.map(headersBeside),
    ],
    build: (build) => compile(build, standards, wordsOfVariable(flagsVariable)),
    mainFunction: /^(?:[\w \t]*[ \t])?main\s*\(|\bint\s+main\s*\(/m,
    hasSanitizers: true,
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
  ...builtWith(["gnu++2c", "gnu++2b", "gnu++2a"], "CXXFLAGS"),
};

import { readdirSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { isFile, readIfFile } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import { type CompilerFacts, compilerFacts, type Dialect, searchVariables } from "./c_compiler.ts";
import type { Built } from "./cache.ts";
import { wordsOfVariable } from "./command_line.ts";
import {
  asCompileError,
  binaryIn,
  type Build,
  CompileError,
  compilerOutput,
  filesToCompile,
  firstLines,
  type Language,
  macStackFlag,
  prerequisitesIn,
  type Printed,
  runCompiler,
} from "./compiler.ts";
import { hidingPlaces, isBelow } from "./hiding_headers.ts";
import { type PrecompiledHeader, precompiledHeader } from "./precompiled_header.ts";
import { hookArguments } from "./random_choices.ts";

const FLAGS = ["-O2", "-DONLINE_JUDGE"];
const SANITIZER_FLAGS = [
  "-O1",
  "-g1",
  "-fno-omit-frame-pointer",
  "-fsanitize=address,undefined",
  // This check would report an overflow before the address sanitizer does, and say less about it.
  "-fno-sanitize=object-size",
  "-D_GLIBCXX_ASSERTIONS",
];

/** `-Wl,`, `-Wa,` and `-Wp,` pass a flag to another tool, and `-Wno-` asks for less. */
const ASKS_FOR_WARNINGS = /^-(W(?![lap],|no-)|pedantic)/;
const WARNING_LINES = 30;

/** The user's flags. A judge refuses no source for a warning, so warnings are not made errors. */
async function userFlagsOf({ flagsVariable }: Dialect): Promise<string[]> {
  return (await wordsOfVariable(flagsVariable))
    .filter((flag) => flag !== "-Werror")
    .map((flag) => flag.replace(/^-Werror[=-]/, "-W").replace(/^-pedantic-errors$/, "-pedantic"));
}

function linkerFlags(build: Build): string[] {
  const windowsStack = IS_WINDOWS ? [`-Wl,--stack,${build.linkedStackBytes ?? 0}`] : [];
  return ["-lm", ...windowsStack, ...macStackFlag(build)];
}

/** One way to compile a build's source. */
interface Attempt {
  build: Build;
  facts: CompilerFacts;
  /** stackgrid's own flags. The first names the standard. */
  flags: string[];
  /** The user's flags. They come last, and so override stackgrid's. */
  userFlags: string[];
  header?: PrecompiledHeader;
}

/** The arguments that name the source. */
function sourceArguments(build: Build): string[] {
  const compiled = filesToCompile(build, (file) => `#line 1 ${JSON.stringify(file)}\n`);
  // A copy finds the headers that stand beside its original.
  return compiled === build.files ? compiled : ["-iquote", dirname(build.files[0]), ...compiled];
}

/** What a build depends on, from the rules for make that the compiler has written. */
function inputsOf(
  { build, facts, userFlags, header }: Attempt,
  rules: string,
): Omit<Built, "command"> {
  const isInCache = (path: string): boolean =>
    [build, header].some((each) => each && isBelow(each.folder, path));
  const headers = [...new Set([...prerequisitesIn(rules), ...(header?.dependencies ?? [])])]
    .map((path) => resolve(path))
    .filter((path) => !isInCache(path));
  const ownFiles = headers.filter(
    (path) => !facts.systemFolders.some((folder) => isBelow(folder, path)),
  );
  const includers = [...build.files.map((file) => resolve(file)), ...ownFiles];
  return {
    dependencies: [...headers, ...userFlags.filter(isFile)],
    absent: hidingPlaces(headers, includers, facts.searchFolders),
    ownFiles,
  };
}

async function compileWith(attempt: Attempt): Promise<Built> {
  const { build, flags, userFlags, header } = attempt;
  const { files, folder, variant } = build;
  const wantsWarnings = !variant && userFlags.some((flag) => ASKS_FOR_WARNINGS.test(flag));
  const sources = sourceArguments(build);
  const rules = join(folder, "program.d");
  const link = (more: string[]): Promise<Printed> =>
    compilerOutput(build, [
      ...[
        ...flags,
        ...(wantsWarnings ? [] : ["-w"]),
        ...(header?.flags ?? []),
        ...more,
        ...sources,
      ],
      ...["-o", binaryIn(folder), "-MD", "-MF", rules, ...linkerFlags(build), ...userFlags],
    ]);
  const withChoices = async (): Promise<Printed> =>
    link(await hookArguments(build, header !== undefined));
  const tried = variant === "choices" ? await withChoices().catch(asCompileError) : undefined;
  // If a generator does not compile with our hooks, it is built without them, and can still make
  // inputs.
  const { stderr } = !tried || tried instanceof CompileError ? await link([]) : tried;

  // With several source files, the compiler has listed the headers of only the last, so it is asked
  // again.
  const listed =
    files.length > 1
      ? await runCompiler(build, [...flags, ...sources, "-M", ...userFlags])
      : (readIfFile(rules)?.toString() ?? "");
  const warnings = wantsWarnings ? firstLines(stderr, WARNING_LINES).join("\n") : "";
  return {
    command: [binaryIn(folder)],
    ...inputsOf(attempt, listed),
    warnings: warnings || undefined,
  };
}

function checkSyntax(
  { build, flags, userFlags }: Attempt,
  sources: string[],
): Promise<string | CompileError> {
  const args = [...flags, "-w", "-fsyntax-only", ...sources, ...userFlags];
  return runCompiler(build, args).catch(asCompileError);
}

/**
 * Builds with the compiler's newest standard. A new standard refuses some old code, and a precompiled
 * header may not suit a source. So after a failure, it builds without that header, under the newest
 * standard for which a syntax check takes the source.
 */
async function compile(build: Build, dialect: Dialect): Promise<Built> {
  const userFlags = await userFlagsOf(dialect);
  const facts = await compilerFacts(build, dialect, userFlags);
  const ours = [...FLAGS, ...(build.variant === "sanitizers" ? SANITIZER_FLAGS : [])];
  const attempts = facts.standards.map((standard): Attempt => ({
    build,
    facts,
    flags: [...standard, ...ours],
    userFlags,
  }));
  const [newest] = attempts;
  const header =
    dialect.name === "c++"
      ? await precompiledHeader(build, [...newest.flags, ...userFlags], facts)
      : undefined;
  const first = await compileWith({ ...newest, header }).catch(asCompileError);
  if (!(first instanceof CompileError)) return first;

  const sources = sourceArguments(build);
  const checks = await Promise.all(attempts.map((attempt) => checkSyntax(attempt, sources)));
  const taken = checks.findIndex((check) => !(check instanceof CompileError));
  // The syntax check passes with the very flags that failed, so the error came from the linker.
  if (taken === 0 && !header) throw first;
  if (taken >= 0) return compileWith(attempts[taken]);
  // The shortest errors come from the standard that the source was written for.
  throw checks
    .map(asCompileError)
    .reduce((best, error) => (error.output.length < best.output.length ? error : best));
}

function builtWith(
  dialect: Dialect,
): Pick<Language, "identity" | "build" | "mainFunction" | "variants"> {
  return {
    identity: () => [process.env[dialect.flagsVariable], searchVariables()],
    build: (build) => compile(build, dialect),
    mainFunction: /^(?:[\w \t]*[ \t])?main\s*\(|\bint\s+main\s*\(/m,
    variants: ["sanitizers", "choices"],
  };
}

/** The compilers with names such as g++-14, as Homebrew installs them, with the newest first. */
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
  ...builtWith({ name: "c", standards: ["gnu2x", "gnu17"], flagsVariable: "CFLAGS" }),
};

export const CPP: Language = {
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  // On macOS g++ is Clang, which has no <bits/stdc++.h>.
  tools: () => [
    ...(process.platform === "darwin" ? numberedCompilers() : []),
    "g++",
    "c++",
    "clang++",
  ],
  toolVariable: "CXX",
  ...builtWith({
    name: "c++",
    standards: ["gnu++2c", "gnu++2b", "gnu++2a", "gnu++17", "gnu++14"],
    flagsVariable: "CXXFLAGS",
  }),
};

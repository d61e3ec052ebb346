import { readFileSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { escaped } from "../text/visible.ts";
import { C, CPP } from "./c_and_cpp.ts";
import { CannotRun, which } from "./command_line.ts";
import {
  binaryIn,
  filesToCompile,
  type Language,
  macStackFlag,
  prerequisitesIn,
  runCompilerOnCopies,
} from "./compiler.ts";
import { JAVA } from "./java.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { runTool } from "./launch.ts";
import { PYTHON } from "./python.ts";

const KOTLIN: Language = {
  name: "Kotlin",
  extensions: [".kt"],
  tools: () => ["kotlinc"],
  identity: () => process.env.JAVA_HOME,
  mainFunction: /\bfun\s+main\s*\(/,
  async build(build) {
    const jar = join(build.folder, "program.jar");
    await runCompilerOnCopies(
      build,
      ["-nowarn", "-include-runtime", "-d", jar],
      filesToCompile(build),
    );
    if (!KOTLIN.mainFunction?.test(build.texts[0].toString()))
      throw new CannotRun(`${escaped(build.source)} has no main function`);
    // The program runs on the same Java as kotlinc.
    const { JAVA_HOME } = process.env;
    const java = JAVA_HOME ? which(join(JAVA_HOME, "bin", "java")).at(0) : undefined;
    return { command: [java ?? "java", "-XX:+UseSerialGC", "-jar", jar] };
  },
  runsOnJvm: true,
};

const GO: Language = {
  name: "Go",
  extensions: [".go"],
  tools: () => ["go"],
  mainFunction: /\bfunc\s+main\s*\(/,
  async build(build) {
    const binary = binaryIn(build.folder);
    const files = filesToCompile(build, (file) => `//line ${resolve(file)}:1\n`);
    // A judge has no go.mod above the source.
    const env = { GO111MODULE: "off" };
    await runCompilerOnCopies(build, ["build", "-o", binary], files, { env });
    if (!/^\s*package\s+main\b/m.test(build.texts[0].toString()))
      throw new CannotRun(`${escaped(build.source)} is not in package main`);
    return { command: [binary] };
  },
};

const RUST: Language = {
  name: "Rust",
  extensions: [".rs"],
  tools: () => ["rustc"],
  // rustup's rustc stays the same file when the compiler behind it changes.
  identity: (tool) => runTool([...tool, "-vV"]).stdout,
  mainFunction: /\bfn\s+main\s*\(/,
  mainFile: /^main\./,
  async build(build) {
    const binary = binaryIn(build.folder);
    const flags = ["--edition=2021", "--crate-name=program", "-O", "-Awarnings"];
    const [main] = filesToCompile(build);
    if (main !== build.files[0])
      flags.push(`--remap-path-prefix=${dirname(main)}=${dirname(build.files[0])}`);
    flags.push(...macStackFlag(build).map((flag) => `-Clink-arg=${flag}`));
    flags.push("--emit=link,dep-info", "--out-dir", build.folder);
    await runCompilerOnCopies(build, flags, [main]);
    const rules = readFileSync(join(build.folder, "program.d"), "utf8");
    const modules = prerequisitesIn(rules).filter((path) => path !== main);
    return { command: [binary], dependencies: modules, ownFiles: modules };
  },
};

const LANGUAGES = [C, CPP, GO, JAVA, JAVASCRIPT, KOTLIN, PYTHON, RUST];

export const EXTENSIONS = LANGUAGES.flatMap(({ extensions }) => extensions);

export function languageOf(path: string): Language | undefined {
  const withExtension = (extension: string): Language | undefined =>
    LANGUAGES.find(({ extensions }) => extensions.includes(extension));
  return withExtension(extname(path)) ?? withExtension(extname(path).toLowerCase());
}

import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { escaped } from "../text/visible.ts";
import { C, CPP } from "./c_and_cpp.ts";
import { PYTHON_PRELUDE } from "./choices.ts";
import { CannotRun, which } from "./command_line.ts";
import { binaryIn, type Language, prerequisitesIn, runCompiler } from "./compiler.ts";
import { JAVA } from "./java.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { runTool } from "./launch.ts";

const interpreters = new Map<string, string | undefined>();

/**
 * The interpreter behind a python3. A version manager's shim takes longer than a small program, and
 * the Microsoft Store's stub may have no Python behind it.
 */
export function resolvePython(path: string): string | undefined {
  if (!/[\\/](shims|WindowsApps)[\\/]/i.test(path)) return path;
  if (!interpreters.has(path)) {
    const { status, stdout } = runTool([path, "-c", "import sys; print(sys.executable)"], {
      env: { PYTHONIOENCODING: "utf-8" },
      timeout: 60_000,
    });
    interpreters.set(path, status === 0 ? which(stdout.trim()).at(0) : undefined);
  }
  return interpreters.get(path);
}

const CHECK_PYTHON =
  "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const PYTHON: Language = {
  name: "Python 3",
  extensions: [".py", ".py3"],
  tools: () => (IS_WINDOWS ? ["py", "python", "python3"] : ["python3"]),
  resolveTool: resolvePython,
  mainFile: /^(main|__main__)\./i,
  async build(build) {
    await runCompiler(build, ["-c", CHECK_PYTHON, build.files[0]]);
    const prelude = build.variant === "choices" ? ["-c", PYTHON_PRELUDE] : [];
    return { command: [...build.tool, "-B", "-X", "utf8", ...prelude, build.files[0]] };
  },
  variants: ["choices"],
};

const KOTLIN: Language = {
  name: "Kotlin",
  extensions: [".kt"],
  tools: () => ["kotlinc"],
  identity: () => process.env.JAVA_HOME,
  mainFunction: /\bfun\s+main\s*\(/,
  async build(build) {
    const jar = join(build.folder, "program.jar");
    await runCompiler(build, [...build.files, "-nowarn", "-include-runtime", "-d", jar]);
    if (!KOTLIN.mainFunction?.test(readFileSync(build.files[0], "utf8")))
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
    // A judge has no go.mod above the source.
    await runCompiler(build, ["build", "-o", binary, ...build.files], {
      env: { GO111MODULE: "off" },
    });
    if (!/^\s*package\s+main\b/m.test(readFileSync(build.files[0], "utf8")))
      throw new CannotRun(`${escaped(build.source)} is not in package main`);
    return { command: [binary] };
  },
};

const RUST: Language = {
  name: "Rust",
  extensions: [".rs"],
  tools: () => ["rustc"],
  // rustup's rustc stays the same file when the compiler behind it changes.
  identity: (_, tool) => runTool([...tool, "-vV"]).stdout,
  mainFunction: /\bfn\s+main\s*\(/,
  mainFile: /^main\./,
  async build(build) {
    const binary = binaryIn(build.folder);
    const flags = ["--edition=2021", "--crate-name=program", "-O", "-Awarnings"];
    await runCompiler(build, [
      ...flags,
      "--emit=link,dep-info",
      "--out-dir",
      build.folder,
      build.files[0],
    ]);
    const rules = readFileSync(join(build.folder, "program.d"), "utf8");
    return { command: [binary], dependencies: prerequisitesIn(rules) };
  },
};

const LANGUAGES = [C, CPP, GO, JAVA, JAVASCRIPT, KOTLIN, PYTHON, RUST];

export const EXTENSIONS = LANGUAGES.flatMap(({ extensions }) => extensions);

export function languageOf(path: string): Language | undefined {
  const withExtension = (extension: string): Language | undefined =>
    LANGUAGES.find(({ extensions }) => extensions.includes(extension));
  return withExtension(extname(path)) ?? withExtension(extname(path).toLowerCase());
}

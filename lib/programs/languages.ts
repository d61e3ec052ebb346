import { extname, join } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { javaBeside, javaCopy, mainClass } from "./java.ts";

/** What judges commonly give. */
export const STACK_MB = 256;

/** The places that one build uses. */
export interface Site {
  /** The full path of the compiler or interpreter. */
  tool: string;
  source: string;
  /** An empty folder at first, and in the end all that is kept. */
  folder: string;
  /** The memory limit. */
  megabytes?: number;
}

export interface Language {
  name: string;
  extensions: string[];
  /** The first of these on the PATH is used. */
  tools: string[];
  /** Arguments that make the tool print all that the build depends on besides the source. */
  survey?: (source: string) => string[];
  /** Arguments that make it list in a file, as for make, the files that the source takes in. */
  includes?: (source: string, list: string) => string[];
  /** The arguments that are the same for every build. */
  flags: string[];
  /** The rest of those that compile the source, or only check it. */
  build: (site: Site) => string[];
  /** More of them, for a build that stops at undefined behaviour. */
  sanitizers?: string[];
  run: (site: Site) => string[];
}

const binaryIn = (folder: string): string => join(folder, IS_WINDOWS ? "program.exe" : "program");

function native(name: string, extensions: string[], tools: string[], standard: string): Language {
  const flags = [`-std=${standard}`, "-O2", "-w", "-DONLINE_JUDGE"];
  const stack = IS_WINDOWS ? [`-Wl,--stack,${STACK_MB << 20}`] : [];
  return {
    ...{ name, extensions, tools, flags },
    // Every header as it is found today, and the compiler's own version among the macros.
    survey: (source) => [...flags, "-E", "-dD", source],
    build: ({ source, folder }) => [source, "-o", binaryIn(folder), "-lm", ...stack],
    sanitizers: ["-O0", "-g", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"],
    run: ({ folder }) => [binaryIn(folder)],
  };
}

const RUST = ["--edition=2021", "--crate-name=program", "-O", "-Awarnings"];

const LANGUAGES: readonly Language[] = [
  native("C", [".c"], ["gcc", "cc", "clang"], "gnu17"),
  native("C++", [".cpp", ".cc", ".cxx", ".c++", ".C"], ["g++", "c++", "clang++"], "gnu++2a"),
  {
    name: "Java",
    extensions: [".java"],
    tools: ["javac"],
    flags: ["-encoding", "UTF-8", "-nowarn"],
    build: ({ source, folder }) => ["-cp", folder, "-d", folder, javaCopy(source, folder)],
    run: ({ tool, source, folder, megabytes }) => [
      javaBeside(tool),
      ...(megabytes ? [`-Xmx${Math.ceil(megabytes)}m`] : []),
      ...[`-Xss${STACK_MB}m`, "-XX:+UseSerialGC", "-cp", folder],
      mainClass(source, folder),
    ],
  },
  {
    name: "Python 3",
    extensions: [".py"],
    tools: IS_WINDOWS ? ["py", "python", "python3"] : ["python3"],
    flags: [
      "-c",
      "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
    ],
    build: ({ source }) => [source],
    run: ({ tool, source }) => [tool, "-B", source],
  },
  {
    name: "JavaScript",
    extensions: [".js", ".mjs", ".cjs"],
    tools: [process.execPath],
    flags: ["--check"],
    build: ({ source }) => [source],
    // Only Linux lets the stack grow as far as V8 is told that it may.
    run: ({ tool, source }) => [
      tool,
      ...(process.platform === "linux" ? ["--stack-size=60000"] : []),
      source,
    ],
  },
  {
    name: "Rust",
    extensions: [".rs"],
    tools: ["rustc"],
    flags: RUST,
    survey: () => ["-vV"],
    includes: (source, list) => [...RUST, `--emit=dep-info=${list}`, source],
    build: ({ source, folder }) => [source, "-o", binaryIn(folder)],
    run: ({ folder }) => [binaryIn(folder)],
  },
];

export function languageOf(path: string): Language | undefined {
  const having = (extension: string): Language | undefined =>
    LANGUAGES.find(({ extensions }) => extensions.includes(extension));
  return having(extname(path)) ?? having(extname(path).toLowerCase());
}

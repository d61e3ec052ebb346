// Java ties a file's name to its class, and contestants' files are named as they please.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { filesBelow } from "../system/files.ts";
import { decode } from "../text/encoding.ts";
import { escaped } from "../text/visible.ts";
import type { Built } from "./cache.ts";
import { CannotRun } from "./command_line.ts";
import {
  type Build,
  CompileError,
  type Language,
  runCompiler,
  runCompilerOnCopies,
} from "./compiler.ts";

const COMMENTS_AND_STRINGS =
  /\/\*[^]*?\*\/|\/\/.*|"""[^]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const CLASS = /(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const CLASSIC_MAIN = /\b(public\s+static|static\s+public)\s+void\s+main\s*\(\s*[^)\s]/;

function codeOf(file: string): string {
  return decode(readFileSync(file)).replace(COMMENTS_AND_STRINGS, " ");
}

/** A file's top-level classes. */
function classesOf(file: string): { name: string; isPublic: boolean }[] {
  let code = codeOf(file);
  while (/\{[^{}]*\}/.test(code)) code = code.replace(/\{[^{}]*\}/g, ";");
  return [...code.matchAll(CLASS)].map((match) => ({
    name: match[2],
    isPublic: Boolean(match[1]),
  }));
}

export function publicClassOf(file: string): string | undefined {
  return classesOf(file).find(({ isPublic }) => isPublic)?.name;
}

function compiledName(file: string): string {
  return publicClassOf(file) ?? "Main";
}

/** Which of these files holds a class, as a stack trace names it. */
export function fileOfClass(files: string[], className: string): string | undefined {
  const outermost = className.replace(/^.*\.|\$.*/g, "");
  return files.find((file) => classesOf(file).some(({ name }) => name === outermost));
}

/** The folder below which a source's package, and so its helper classes, are found. */
function sourceRoot(file: string): string {
  const folder = dirname(resolve(file));
  const name = /\bpackage\s+([^\s;]+)/.exec(codeOf(file))?.[1];
  const ending = name && sep + name.replaceAll(".", sep);
  return ending && folder.endsWith(ending) ? folder.slice(0, -ending.length) : folder;
}

/** The release of the JDK if it has a plain `void main()` and the source may need that, or else 0. */
async function releaseForPlainMain(build: Build): Promise<number> {
  if (CLASSIC_MAIN.test(codeOf(build.files[0]))) return 0;
  const release = Number(/javac (\d+)/.exec(await runCompiler(build, ["-version"]))?.[1]);
  return release >= 21 ? release : 0;
}

/** Compiles copies that have the names which javac wants. */
async function compileCopies(build: Build, flags: string[]): Promise<void> {
  const copies = build.files.map((file, index) => {
    const copy = join(build.folder, String(index), `${compiledName(file)}.java`);
    mkdirSync(dirname(copy), { recursive: true });
    // javac refuses a byte-order mark, and a comment in another encoding.
    writeFileSync(copy, decode(readFileSync(file)));
    return copy;
  });
  await runCompilerOnCopies(build, flags, copies);
}

/** The class with a main method: the public one if several have, and else one of the same file. */
function mainClass({ source, files }: Build, classes: string, allowsPlainMain: boolean): string {
  const hasMain = (file: string): boolean => {
    const bytes = readFileSync(file);
    const takesStrings = bytes.includes("([Ljava/lang/String;)V");
    return bytes.includes("\x01\x00\x04main") && (takesStrings || allowsPlainMain);
  };
  const mains = filesBelow(classes).filter(hasMain);
  const preferred = [compiledName(files[0]), ...classesOf(files[0]).map(({ name }) => name)];
  const own = preferred.flatMap((name) =>
    mains.filter((file) => basename(file, ".class") === name),
  );
  const main = own.at(0) ?? mains.at(0);
  if (!main) throw new CannotRun(`${escaped(source)} has no class with a main(String[]) method`);
  return relative(classes, main).slice(0, -".class".length).replaceAll(sep, ".");
}

/** The runtime of the same release as the compiler. */
function javaBeside(javac: string): string {
  const java = join(dirname(realpathSync(javac)), `java${extname(javac)}`);
  return existsSync(java) ? java : "java";
}

async function compile(build: Build): Promise<Built> {
  const classes = join(build.folder, "classes");
  mkdirSync(classes);
  const release = await releaseForPlainMain(build);
  const preview = release > 0 && release < 25 ? ["--enable-preview"] : [];
  const flags = ["-encoding", "UTF-8", "-nowarn", "-cp", classes, "-d", classes];
  if (preview.length > 0) flags.push(...preview, "--release", String(release));
  const root = sourceRoot(build.files[0]);
  let dependencies: string[] = [];
  try {
    // Alone at first: another submission beside it, such as Stack.java, would hide java.util's class.
    await compileCopies(build, flags);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    await compileCopies(build, [...flags, "-sourcepath", root]);
    dependencies = filesBelow(classes).map((file) =>
      join(root, relative(classes, file).replace(/class$/, "java")),
    );
  }
  const main = mainClass(build, classes, release > 0);
  const java = javaBeside(build.tool[0]);
  return { command: [java, ...preview, "-XX:+UseSerialGC", "-cp", classes, main], dependencies };
}

export const JAVA: Language = {
  name: "Java",
  extensions: [".java"],
  tools: () => ["javac"],
  mainFunction: /\bvoid\s+main\s*\(/,
  mainFile: /^Main\./,
  build: compile,
  runsOnJvm: true,
};

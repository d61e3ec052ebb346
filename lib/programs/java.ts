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
  writeCopy,
} from "./compiler.ts";
import { LAUNCHER_CLASS, LAUNCHER_SOURCE } from "./java_launcher.ts";
import { sourceText } from "./source_text.ts";

const COMMENTS_AND_STRINGS =
  /\/\*[^]*?\*\/|\/\/.*|"""[^]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const CLASS = /(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const CLASSIC_MAIN = /\b(public\s+static|static\s+public)\s+void\s+main\s*\(\s*[^)\s]/;

function codeOf(text: Buffer): string {
  return decode(text).replace(COMMENTS_AND_STRINGS, " ");
}

/** A file's top-level classes. */
function classesOf(text: Buffer): { name: string; isPublic: boolean }[] {
  let code = codeOf(text);
  while (/\{[^{}]*\}/.test(code)) code = code.replace(/\{[^{}]*\}/g, ";");
  return [...code.matchAll(CLASS)].map((match) => ({
    name: match[2],
    isPublic: Boolean(match[1]),
  }));
}

function publicClassIn(text: Buffer): string | undefined {
  return classesOf(text).find(({ isPublic }) => isPublic)?.name;
}

export function publicClassOf(file: string): string | undefined {
  return publicClassIn(sourceText(file));
}

function compiledName(text: Buffer): string {
  return publicClassIn(text) ?? "Main";
}

/** Which of these files holds a class, as a stack trace names it. */
export function fileOfClass(files: string[], className: string): string | undefined {
  const outermost = className.replace(/^.*\.|\$.*/g, "");
  return files.find((file) => classesOf(sourceText(file)).some(({ name }) => name === outermost));
}

/** The folder below which a source's package, and so its helper classes, are found. */
function sourceRoot({ files: [file], texts: [text] }: Build): string {
  const folder = dirname(resolve(file));
  const name = /\bpackage\s+([^\s;]+)/.exec(codeOf(text))?.[1];
  const ending = name && sep + name.replaceAll(".", sep);
  return ending && folder.endsWith(ending) ? folder.slice(0, -ending.length) : folder;
}

/** The JDK's release, if it allows a plain `void main()` and the source may need that. Otherwise 0. */
async function releaseForPlainMain(build: Build): Promise<number> {
  if (CLASSIC_MAIN.test(codeOf(build.texts[0]))) return 0;
  const release = Number(/javac (\d+)/.exec(await runCompiler(build, ["-version"]))?.[1]);
  return release >= 21 ? release : 0;
}

/** Compiles copies that have the names which javac wants. */
async function compileCopies(build: Build, flags: string[]): Promise<void> {
  // javac refuses a byte-order mark, and a comment in another encoding.
  const copies = build.texts.map((text, index) =>
    writeCopy(build, index, decode(text), `${compiledName(text)}.java`),
  );
  const launcher = join(build.folder, `${LAUNCHER_CLASS}.java`);
  writeFileSync(launcher, LAUNCHER_SOURCE);
  await runCompilerOnCopies(build, [...flags, launcher], copies);
}

/** The class with a main method. Of several, the public one comes first, and then its file's others. */
function mainClass({ source, texts }: Build, classes: string, allowsPlainMain: boolean): string {
  const hasMain = (file: string): boolean => {
    const bytes = readFileSync(file);
    const takesStrings = bytes.includes("([Ljava/lang/String;)V");
    return bytes.includes("\x01\x00\x04main") && (takesStrings || allowsPlainMain);
  };
  const mains = filesBelow(classes).filter(
    (file) => basename(file, ".class") !== LAUNCHER_CLASS && hasMain(file),
  );
  const preferred = [compiledName(texts[0]), ...classesOf(texts[0]).map(({ name }) => name)];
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
  const root = sourceRoot(build);
  let dependencies: string[] = [];
  try {
    // The source is first compiled alone, since a neighbour such as Stack.java would hide java.util's.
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
  return {
    command: [java, ...preview, "-XX:+UseSerialGC", "-cp", classes, LAUNCHER_CLASS, main],
    dependencies,
    ownFiles: dependencies.filter((file) => existsSync(file)),
  };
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

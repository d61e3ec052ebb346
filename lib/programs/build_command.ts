// From what the user typed, which may be a source file or a folder, to a command that can be started.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { digestOf } from "../system/digest.ts";
import { filesBelow, isFile, isFolder } from "../system/files.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { shellWords } from "../system/shell.ts";
import { escaped } from "../text/visible.ts";
import { either } from "../text/words.ts";
import { buildOnce, cached, fileDigest, stampOf } from "./cache.ts";
import {
  CannotRun,
  type CommandLine,
  parseCommandLine,
  programName,
  stackMegabytes,
  type Variant,
  which,
  withArguments,
  withJvmFlags,
  wordsOfVariable,
} from "./command_line.ts";
import { type Language, runCompiler } from "./compiler.ts";
import { withNodeFlags } from "./javascript.ts";
import { EXTENSIONS, languageOf } from "./languages.ts";
import { asksForPyPy, isPython3, resolvePython } from "./python.ts";
import { staysInFolder } from "./run_folder.ts";
import { ownInterpreter } from "./shebang.ts";
import { sourceText } from "./source_text.ts";

export interface BuildOptions {
  /** The memory limit, which a JVM must be told. */
  megabytes?: number;
  /** A language that has no such build ignores this, and so does a command. */
  variant?: Variant;
  /** A package may ask for PyPy for a source whose own first line does not. */
  wantsPyPy?: boolean;
  /** Built in place of the main source file's text. The file itself is not touched. */
  code?: string;
  cancel?: AbortSignal;
}

/** The source files of one program. The one where it starts is first. */
interface Sources {
  language: Language;
  files: string[];
}

/** Whether a folder has the Kattis format's own scripts to build or to run its program. */
function hasScripts(folder: string): boolean {
  return isFile(join(folder, "build")) || isFile(join(folder, "run"));
}

/** A compiler would take a name that starts with a dash for a flag. */
function asArgument(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}

/** The one program of a source file or a folder. */
function findSources(path: string): Sources {
  const refuse = (why: string): CannotRun => new CannotRun(escaped(`${path} ${why}`));
  const paths = isFolder(path)
    ? readdirSync(path)
        .filter((name) => !name.startsWith("."))
        .sort()
        .map((name) => join(path, name))
    : [path];
  const files = paths.filter((file) => languageOf(file) && isFile(file)).map(asArgument);
  const languages = [...new Set(files.flatMap((file) => languageOf(file) ?? []))];
  if (languages.length === 0)
    throw refuse(`holds no program: no build or run script, and no ${either(EXTENSIONS)} file`);
  if (languages.length > 1)
    throw refuse(`is not one program: it holds ${languages.map(({ name }) => name).join(" and ")}`);
  const [language] = languages;
  if (files.length === 1) return { language, files };

  const { mainFile, mainFunction } = language;
  const mains = files.filter((file) => mainFunction?.test(sourceText(file).toString()));
  const candidates = mainFunction ? mains : files;
  const main =
    mains.length === 1 ? mains[0] : candidates.find((file) => mainFile?.test(basename(file)));
  if (main) return { language, files: [main, ...files.filter((file) => file !== main)] };
  if (mains.length > 1)
    throw refuse(
      `is not one program: ${mains.map((file) => basename(file)).join(" and ")} each have a main function`,
    );
  const missing = mainFunction ? "has a main function" : `is main${language.extensions[0]}`;
  throw refuse(`is not one program: none of its ${files.length} source files ${missing}`);
}

/** Whether this is a source file of a known language, or a folder that holds one program. */
export function isProgramSource(path: string): boolean {
  try {
    if (!hasScripts(path)) findSources(path);
    return true;
  } catch (error) {
    if (error instanceof CannotRun) return false;
    throw error;
  }
}

/** The tools that could build a language here, each with its own arguments. The best is first. */
async function findTools(
  source: string,
  { language: { name, tools, toolVariable, resolveTool }, files }: Sources,
  wantsPyPy: boolean,
): Promise<string[][]> {
  const chosen = toolVariable ? await wordsOfVariable(toolVariable) : [];
  const names = chosen.length > 0 ? [chosen[0]] : tools(files[0], wantsPyPy);
  const paths = names.flatMap((tool) =>
    which(tool)
      .flatMap((path) => (resolveTool ? (resolveTool(path) ?? []) : path))
      .slice(0, 1),
  );
  if (paths.length === 0) {
    const wanted =
      chosen.length > 0 ? `${chosen[0]}, which ${String(toolVariable)} names,` : either(names);
    throw new CannotRun(escaped(`${source} is ${name}, but ${wanted} is not on the PATH`));
  }
  return paths.map((path) => [path, ...chosen.slice(1)]);
}

async function buildSources(
  source: string,
  { language, files }: Sources,
  tool: string[],
  { megabytes, variant: wanted, code, cancel }: BuildOptions,
): Promise<CommandLine> {
  const variant = language.variants?.find((each) => each === wanted);
  const texts = files.map(sourceText);
  if (code !== undefined) texts[0] = Buffer.from(code);
  const compiler = [tool, stampOf(tool[0]), language.identity?.(tool)];
  const isStackLinked = IS_WINDOWS || process.platform === "darwin";
  // A 32-bit program on Windows has 2 GB of addresses, for its stack and all else.
  const linkedStackBytes = isStackLinked
    ? Math.min(1024, stackMegabytes(megabytes)) << 20
    : undefined;
  // Paths in flags and in a program's messages are relative, so the current folder is part of the
  // cache key.
  const parts = [process.cwd(), files, texts.map(digestOf), compiler, variant, linkedStackBytes];
  const title = variant === "sanitizers" ? `${source} with the sanitizers` : source;
  const built = await cached(title, parts, async (folder) => {
    const build = { source, files, texts, tool, folder, variant, linkedStackBytes, cancel };
    const result = await language.build(build);
    return { ...result, dependencies: [...files, ...(result.dependencies ?? [])] };
  });
  const dependencies = [
    ...new Set([...files, ...(built.ownFiles ?? [])].map((path) => resolve(path))),
  ];
  // Source files are built from the text that was first read. A header cannot be, so one that has
  // been edited since stops the build.
  const saved = dependencies
    .slice(files.length)
    .find((path) => digestOf(sourceText(path)) !== fileDigest(path));
  if (saved !== undefined)
    throw new CannotRun(
      escaped(
        `cannot build ${source} as it was: ${relative(".", saved)} was changed while stackgrid ran`,
      ),
    );
  const [file, ...args] = built.command;
  const command = {
    ...{ text: source, file, args, shell: false },
    ...{ source, language: language.name, variant, dependencies, warnings: built.warnings },
  };
  return language.runsOnJvm ? withJvmFlags(command, megabytes) : command;
}

/** Runs a folder's `build` script in a copy of it. Its `run` script is then the program. */
async function buildByScripts(source: string): Promise<CommandLine> {
  const files = filesBelow(source);
  const [file] = await buildOnce(source, [process.cwd(), files], async (folder) => {
    for (const original of files) {
      const copy = join(folder, relative(source, original));
      mkdirSync(dirname(copy), { recursive: true });
      // A script that came in a zip is no longer marked as executable.
      writeFileSync(copy, readFileSync(original), { mode: 0o700 });
    }
    const tool = [join(folder, "build")];
    if (isFile(tool[0])) await runCompiler({ source, tool }, [], { cwd: folder });
    const run = join(folder, "run");
    if (!isFile(run))
      throw new CannotRun(`the build script of ${escaped(source)} made no file named run`);
    return { command: [run], dependencies: files };
  });
  return {
    text: source,
    file,
    args: [],
    shell: false,
    source,
    dependencies: files.map((path) => resolve(path)),
  };
}

/** What a shell would start by itself: a program on the PATH, or a script with its own #! line. */
function startsByItself(text: string): boolean {
  if (IS_WINDOWS) return isFolder(text) && which(text).length > 0;
  if (!text.includes("/")) return which(text).length > 0;
  const [interpreter, ...args] = ownInterpreter(text);
  // A script that names a plain Python 3 is run as source, by that Python and with a judge's settings.
  return Boolean(interpreter) && (args.length > 0 || !isPython3(interpreter));
}

/** A command or a program that needs no build. */
function readyCommand(text: string, megabytes?: number): CommandLine {
  const extension = extname(text);
  const isSource =
    extension !== "" && isFile(text) && [text, `./${text}`].flatMap(which).length === 0;
  if (isSource)
    throw new CannotRun(
      escaped(
        `cannot start ${text}: it is not executable, and ${extension} is not one of ${EXTENSIONS.join(" ")}; for another language, give the whole command that runs it`,
      ),
    );
  const command = parseCommandLine(text, megabytes);
  if (command.shell || !/^(python|pypy)[\d.]*$/.test(programName(command.file))) return command;
  const found = which(command.file).at(0);
  return { ...command, file: (found && resolvePython(found)) ?? command.file };
}

/** The source file or folder that the user typed, if it is one, and the arguments after a file. */
async function sourceIn(text: string): Promise<string[] | undefined> {
  const isSourceFile = (path: string): boolean => isFile(path) && languageOf(path) !== undefined;
  if (isFolder(text) || isSourceFile(text)) return [text];
  const words = (await shellWords(text)) ?? [];
  const isForShell = /[|&;<>$`*]/.test(text.replace(/'[^']*'|"[^"$`]*"/g, ""));
  return words.length > 0 && isSourceFile(words[0]) && !isForShell ? words : undefined;
}

/**
 * Makes the paths among a program's arguments work in its empty folder. A word such as `10` may
 * name a file only by chance, so a path below the current folder is not rewritten. Its file is put
 * in the empty folder instead.
 */
function withOwnArguments(command: CommandLine, args: string[]): CommandLine {
  const namedPaths = new Set<string>();
  const words = args.map((arg) => {
    const flag = /^-[^=]*=/.exec(arg)?.[0] ?? "";
    const path = arg.slice(flag.length);
    if (!existsSync(path)) return arg;
    if (staysInFolder(path)) namedPaths.add(path);
    const leadsUp = /(^|[\\/])\.\.[\\/]/.test(path) && !staysInFolder(path);
    return leadsUp ? flag + resolve(path) : arg;
  });
  return { ...withArguments(command, words), namedPaths: [...namedPaths] };
}

/** How to start a source file, a folder that holds one program, an executable or a shell command. */
export async function buildCommand(
  typed: string,
  options: BuildOptions = {},
): Promise<CommandLine> {
  const command = await buildOrFind(typed.trim(), options);
  const isNode = command.file === process.execPath || programName(command.file) === "node";
  return isNode && !command.shell ? withNodeFlags(command, options.megabytes) : command;
}

async function buildOrFind(text: string, options: BuildOptions): Promise<CommandLine> {
  const [source, ...args] = (await sourceIn(text)) ?? [];
  const isReady = !source || startsByItself(source);
  if (options.code !== undefined && (isReady || hasScripts(source)))
    throw new CannotRun(
      `${escaped(text)} is not built from source, so no edited copy can be built`,
    );
  if (isReady) return readyCommand(text, options.megabytes);
  if (hasScripts(source)) return buildByScripts(source);
  const sources = findSources(source);
  const wantsPyPy = options.wantsPyPy ?? asksForPyPy(sources.files[0]);
  const [best, ...others] = await findTools(source, sources, wantsPyPy);
  const command = await buildSources(source, sources, best, options).catch((error: unknown) => {
    // Homebrew's g++ comes without sanitizers on some Macs, where Apple's has them.
    const other = others.findLast(([path]) => realpathSync(path) !== realpathSync(best[0]));
    if (!(error instanceof CannotRun) || options.variant !== "sanitizers" || !other) throw error;
    return buildSources(source, sources, other, options);
  });
  const lacksPyPy = wantsPyPy && !process.env.PYTHON && !best[0].includes("pypy");
  const whySlow = lacksPyPy ? "it ran under python3, as pypy3 is not on the PATH" : undefined;
  return { ...withOwnArguments(command, args), text, whySlow };
}

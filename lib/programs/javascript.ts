// A judge has no package.json above a submission, so here only its own syntax says what a .js file is.
import { realpathSync, writeFileSync } from "node:fs";
import { dirname, extname, join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { ifPossible } from "../system/system_error.ts";
import { buildOnce, type Built } from "./cache.ts";
import { type CommandLine, stackMegabytes } from "./command_line.ts";
import {
  asCompileError,
  type Build,
  type Language,
  runCompiler,
  runCompilerOnCopies,
  writeCopy,
} from "./compiler.ts";

/**
 * On a judge, output goes to a file. Into a pipe Node writes asynchronously, and `process.exit()`
 * would lose the rest, so this makes the writes block.
 */
const BLOCKING_OUTPUT = "process.stdout._handle?.setBlocking?.(true);\n";

/** Gives a `node` command a judge's settings. Its own flags come later, and so override these. */
export async function withNodeFlags(
  command: CommandLine,
  megabytes?: number,
): Promise<CommandLine> {
  const flags = await buildOnce(command.text, [BLOCKING_OUTPUT], (folder) => {
    const file = join(folder, "blocking_output.cjs");
    writeFileSync(file, BLOCKING_OUTPUT);
    return Promise.resolve({ command: ["--require", file] });
  });
  // Only Linux lets the stack grow as far as V8 is told that it may. Node's own code needs the rest.
  const stack = `--stack-size=${(stackMegabytes(megabytes) - 2) << 10}`;
  const args = [...flags, ...(process.platform === "linux" ? [stack] : []), ...command.args];
  return { ...command, args };
}

/** A script that runs a copy as the main module, as CommonJS, and as if it stood at `file`. */
function commonJsLauncher(file: string, copy: string): string {
  return `const Module = require("node:module");
const load = Module._extensions[".js"];
const read = (file) => require("node:fs").readFileSync(file, "utf8").replace(/^\\uFEFF/, "");
Module._extensions[".js"] = (module, file) =>
  file.endsWith(".js") && !file.includes("node_modules")
    ? module._compile(read(file), file)
    : load(module, file);
const main = new Module(".", null);
main.filename = process.argv[1] = ${JSON.stringify(file)};
main.path = require("node:path").dirname(main.filename);
main.paths = Module._nodeModulePaths(main.path);
process.mainModule = Module._cache[main.filename] = main;
main._compile(read(${JSON.stringify(copy)}), main.filename);
`;
}

/**
 * A script to preload, which makes Node load a copy in place of the ES module `file`. A loader hook
 * slows Node's start, so it is registered only if the file differs from the copy.
 */
function copyLoader(file: string, copy: string): string {
  const hook = `import { readFileSync } from "node:fs";
export const load = (url, context, next) => url === ${JSON.stringify(pathToFileURL(file))}
  ? { format: "module", source: readFileSync(${JSON.stringify(copy)}), shortCircuit: true }
  : next(url, context);`;
  return `const [file, copy] = ${JSON.stringify([file, copy])}.map((path) => require("node:fs").readFileSync(path));
if (!file.equals(copy) && require("node:worker_threads").isMainThread)
  require("node:module").register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
`;
}

function isCommonJs(file: string, text: Buffer): boolean {
  if (extname(file) !== ".js") return extname(file) === ".cjs";
  const code = text.toString().replace(/^\uFEFF?#!/, "//");
  return ifPossible(() => compileFunction(code)) !== undefined;
}

function packageFilesAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [join(folder, "package.json"), ...packageFilesAbove(folder)];
}

async function prepare(build: Build): Promise<Built> {
  const file = realpathSync(build.files[0]);
  const [text] = build.texts;
  const node = build.tool;
  const isModule = !isCommonJs(file, text);
  const copy = writeCopy(build, 0, text, `${parse(file).name}.${isModule ? "mjs" : "cjs"}`);
  if (isModule || extname(file) !== ".js") await runCompilerOnCopies(build, ["--check"], [copy]);
  const launcher = join(build.folder, "launcher.cjs");
  writeFileSync(launcher, (isModule ? copyLoader : commonJsLauncher)(file, copy));
  if (!isModule) return { command: [...node, launcher] };
  // An ES module is run from its own path if Node treats it as a module there, so that its imports
  // are found.
  const runsInPlace =
    extname(file) !== ".js" ||
    typeof (await runCompiler(build, ["--check", file]).catch(asCompileError)) === "string";
  return {
    command: [...node, ...(runsInPlace ? ["--require", launcher, file] : [copy])],
    dependencies: packageFilesAbove(file),
  };
}

export const JAVASCRIPT: Language = {
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  tools: () => [process.execPath],
  mainFile: /^(main|index)\./i,
  build: prepare,
};

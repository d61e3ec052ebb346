// A judge has no package.json above a submission, so here only its own syntax says what a .js file is.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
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
} from "./compiler.ts";

/** A judge's output is a file. Into a pipe Node writes later, and `process.exit()` drops the rest. */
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

/** A script that runs a file where it stands as the main module, and as CommonJS. */
function commonJsLauncher(file: string): string {
  return `const Module = require("node:module");
const load = Module._extensions[".js"];
Module._extensions[".js"] = (module, file) =>
  file.endsWith(".js") && (module.id === "." || !file.includes("node_modules"))
    ? module._compile(require("node:fs").readFileSync(file, "utf8").replace(/^\\uFEFF/, ""), file)
    : load(module, file);
process.argv[1] = ${JSON.stringify(resolve(file))};
Module._load(process.argv[1], null, true);
`;
}

function isCommonJs(file: string): boolean {
  const code = readFileSync(file, "utf8").replace(/^\uFEFF?#!/, "//");
  return ifPossible(() => compileFunction(code)) !== undefined;
}

function packageFilesAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [join(folder, "package.json"), ...packageFilesAbove(folder)];
}

async function prepare(build: Build): Promise<Built> {
  const [file] = build.files;
  const node = build.tool;
  if (extname(file) !== ".js") {
    await runCompiler(build, ["--check", file]);
    return { command: [...node, file] };
  }
  if (isCommonJs(file)) {
    const launcher = join(build.folder, "launcher.cjs");
    writeFileSync(launcher, commonJsLauncher(file));
    return { command: [...node, launcher] };
  }
  const copy = join(build.folder, `${basename(file, ".js")}.mjs`);
  copyFileSync(file, copy);
  await runCompilerOnCopies(build, ["--check"], [copy]);
  // An ES module runs where it stands if Node takes it for one there, so that its imports are found.
  const checked = await runCompiler(build, ["--check", file]).catch(asCompileError);
  return {
    command: [...node, typeof checked === "string" ? file : copy],
    dependencies: packageFilesAbove(resolve(file)),
  };
}

export const JAVASCRIPT: Language = {
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  tools: () => [process.execPath],
  mainFile: /^(main|index)\./i,
  build: prepare,
};

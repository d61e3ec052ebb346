// Copies a reference or a checker into a Kattis package, with the files that it needs.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, extname, join, relative, resolve } from "node:path";
import { buildCommand } from "../programs/build_command.ts";
import { INCLUDE_PATHS } from "../programs/c_compiler.ts";
import { publicClassOf } from "../programs/java.ts";
import { languageOf } from "../programs/languages.ts";
import { runTool } from "../programs/launch.ts";
import { isFile } from "../system/files.ts";
import { quoteForSh } from "../system/shell.ts";
import { sealed } from "./export_files.ts";

/** Does this work without the user's include path, which would hide a header that a copy lacks. */
export async function withoutIncludePaths(work: () => Promise<void>): Promise<void> {
  const set = Object.entries(process.env).filter(([name]) => INCLUDE_PATHS.includes(name));
  for (const [name] of set) Reflect.deleteProperty(process.env, name);
  try {
    await work();
  } finally {
    Object.assign(process.env, Object.fromEntries(set));
  }
}

/** Prints the file of each module that a script imports from its own folder, without running it. */
const FIND_MODULES = `import json, modulefinder, os, sys
finder = modulefinder.ModuleFinder([os.path.dirname(sys.argv[1])])
finder.run_script(sys.argv[1])
print(json.dumps([module.__file__ for module in finder.modules.values() if module.__file__]))`;

/** The lines of the `build` and `run` scripts for a checker in each language, given its quoted name. */
const SCRIPTS: Partial<Record<string, (file: string) => { build?: string; run: string }>> = {
  C: (file) => ({ build: `cc -O2 -I. -o checker ./${file} -lm`, run: '"$here/checker"' }),
  "C++": (file) => ({
    build: `for std in 2a 17 14; do c++ -std=gnu++$std -O2 -I. -o checker ./${file} && exit; done`,
    run: '"$here/checker"',
  }),
  "Python 3": (file) => ({ run: `python3 "$here"/${file}` }),
  JavaScript: (file) => ({ run: `node "$here"/${file}` }),
};

/**
 * The files that a source includes or imports, as its own compiler finds them. If the list is
 * incomplete, export finds out when it tries the copy.
 */
async function dependenciesOf(source: string): Promise<string[]> {
  const command = await buildCommand(source);
  switch (languageOf(source)?.name) {
    case "Python 3": {
      const { status, stdout } = runTool([command.file, "-I", "-c", FIND_MODULES, source]);
      return status === 0 ? (JSON.parse(stdout) as string[]) : [];
    }
    case "JavaScript": {
      const { build } = await import("esbuild");
      const result = await build({
        entryPoints: [source],
        absWorkingDir: process.cwd(),
        bundle: true,
        packages: "external",
        format: "esm",
        platform: "node",
        metafile: true,
        write: false,
        logLevel: "silent",
      }).catch(() => undefined);
      return Object.keys(result?.metafile.inputs ?? {});
    }
    default:
      return command.dependencies ?? [];
  }
}

/** The other files of a program, each under the name that its copy is to have. */
async function otherFilesOf(source: string): Promise<Map<string, string>> {
  const main = resolve(source);
  const includePath = INCLUDE_PATHS.flatMap((name) => process.env[name]?.split(delimiter) ?? []);
  const files = new Map<string, string>();
  for (const path of (await dependenciesOf(main)).map((each) => resolve(each))) {
    if (path === main || !isFile(path)) continue;
    // A header from the include path, such as testlib.h, is copied to where the source finds it
    // with no such path.
    const names = [...includePath.filter(Boolean), dirname(main)]
      .map((folder) => relative(folder, path))
      .filter((name) => !name.startsWith(".."));
    files.set(names.at(0) ?? basename(path), path);
  }
  return files;
}

function copyInto(folder: string, files: Map<string, string>): void {
  for (const [name, path] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    copyFileSync(path, join(folder, name));
  }
}

/** Copies a program as one file, or as one folder if it has several. Returns the copy's path. */
export async function copyProgram(source: string, into: string): Promise<string> {
  const files = await otherFilesOf(source);
  const extension = extname(source);
  const folder = files.size > 0 ? join(into, basename(source, extension)) : into;
  // Kattis starts a script of several files at the one named main, and javac wants a file named for
  // its class.
  const isRenamed = files.size > 0 && /\.(py|[cm]?js)$/.test(source);
  const className = extension === ".java" ? publicClassOf(source) : undefined;
  const main = (isRenamed ? "main" : (className ?? basename(source, extension))) + extension;
  copyInto(folder, files.set(main, source));
  return folder === into ? join(into, main) : folder;
}

/** Writes the two scripts by which Kattis's tools build and run the program in a folder. */
export function writeScripts(
  folder: string,
  run: string,
  build = "# There is nothing to compile.",
): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ build, run }))
    writeFileSync(join(folder, name), sealed(`#!/bin/sh\n${text}\n`, "#"), { mode: 0o755 });
}

/**
 * Copies a testlib checker, with scripts that make it a Kattis output validator. The script decides
 * as programs/checker.ts does. Returns false if there are no such scripts for its language.
 */
export async function adaptChecker(source: string, folder: string): Promise<boolean> {
  const scriptsFor = SCRIPTS[languageOf(source)?.name ?? ""];
  if (!scriptsFor) return false;
  copyInto(folder, (await otherFilesOf(source)).set(basename(source), source));
  const { build, run } = scriptsFor(quoteForSh(basename(source)));
  writeScripts(
    folder,
    `# Runs a checker of the testlib convention as a Kattis output validator.
here=$(dirname "$0")
message="$3/judgemessage.txt"
cat > "$3/team_output"
${run} "$1" "$3/team_output" "$2" 2> "$message"
status=$?
has_trace() { grep -q -e '^Traceback (most recent' -e '^Node.js v' "$1"; }
has_trace "$3/team_output" && output_has_trace=yes
rm "$3/team_output"
# A partial score is a wrong answer, although testlib may end with exit code 0 for it.
grep -q '^partially correct ([0-9]*)' "$message" && exit 43
[ $status = 0 ] && exit 42
# A failed assert is a rejection. Any other exception is the checker's own crash, although it ends
# with exit code 1 too. A trace that the checker only quotes from the output is no crash.
grep -q -e '^AssertionError' -e 'Assertion .* failed' "$message" && exit 43
if [ -z "$output_has_trace" ] && has_trace "$message"; then
  cat "$message" >&2
  exit 1
fi
case $status in
  1 | 2 | 4 | 7 | 8) exit 43 ;;
  *) exit 1 ;;
esac`,
    build,
  );
  return true;
}

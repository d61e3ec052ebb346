// What a Kattis package holds besides its tests. It is in the legacy format, which every version of
// Kattis's tools and of DOMjudge reads.
import { copyFileSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { groupedBy } from "../machine/collections.ts";
import { optionsOf } from "../machine/compare.ts";
import type { Problem, TextComparison } from "../machine/problem.ts";
import { isProgramSource } from "../programs/build_command.ts";
import { publicClassOf } from "../programs/java.ts";
import { languageOf } from "../programs/languages.ts";
import { digestOf } from "../system/digest.ts";
import { filesBelow, namesIn, whatIsAt } from "../system/files.ts";
import { quoteForSh } from "../system/shell.ts";
import { escaped } from "../text/visible.ts";
import type { PackageChecker } from "./problem_package.ts";

export type CheckerFile = Pick<PackageChecker, "path" | "convention">;

const C_REFERENCE = /(?<=^\s*#\s*include\s*["<])[^">]+/gm;
const JS_REFERENCE: [RegExp, string] = [/(?<=["']\.\/)[^"']+/g, ".js"];
/** For each ending, how a source names another file beside it, and the ending that it may leave out. */
const REFERENCES: Partial<Record<string, [RegExp, string]>> = {
  ".py": [/(?<=(^|[;:])[ \t]*(import|from)[ \t]([^#\n]|\\\r?\n)*)\b\w+(\.\w+)*/gm, ".py"],
  ".js": JS_REFERENCE,
  ".mjs": JS_REFERENCE,
  ".cjs": JS_REFERENCE,
  ".java": [/\b[A-Z]\w*/g, ".java"],
};

/** How a package's scripts compile and start a checker in each language, given its quoted name. */
const SCRIPTS: Partial<Record<string, (file: string) => { build?: string; run: string }>> = {
  C: (file) => ({ build: `cc -O2 -o checker ./${file} -lm`, run: '"$here/checker"' }),
  "C++": (file) => ({
    build: `for std in 2a 17 14; do c++ -std=gnu++$std -O2 -I. -o checker ./${file} && exit; done`,
    run: '"$here/checker"',
  }),
  "Python 3": (file) => ({ run: `python3 "$here"/${file}` }),
  JavaScript: (file) => ({ run: `node "$here"/${file}` }),
};

function flagsOf(comparison: TextComparison): string[] {
  const options = optionsOf(comparison);
  const { absoluteTolerance: absolute, relativeTolerance: relative } = options;
  const flags: string[] = [];
  if (options.caseSensitive) flags.push("case_sensitive");
  if (options.spaceChangeSensitive) flags.push("space_change_sensitive");
  if (absolute !== undefined && absolute === relative)
    return [...flags, `float_tolerance ${absolute}`];
  if (absolute !== undefined) flags.push(`float_absolute_tolerance ${absolute}`);
  if (relative !== undefined) flags.push(`float_relative_tolerance ${relative}`);
  return flags;
}

/** A source and the headers, modules or classes that it takes from its own folder or below. */
function filesOfProgram(source: string): string[] {
  const [pattern, ending] = REFERENCES[extname(source)] ?? [C_REFERENCE, ""];
  const files = new Set([basename(source)]);
  for (const file of files) {
    for (const [word] of readFileSync(join(dirname(source), file), "latin1").matchAll(pattern)) {
      const stem = ending === ".py" ? word.replaceAll(".", "/") : word;
      const name = (ending === ".js" ? [stem, stem + ending] : [stem + ending])
        .map((each) => join(dirname(file), each))
        .find((each) => whatIsAt(join(dirname(source), each)) === "file");
      if (name && !name.startsWith("..")) files.add(name);
    }
  }
  return [...files];
}

function copyInto(folder: string, source: string, name: string): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  copyFileSync(source, join(folder, name));
}

/** Copies a program as one file, or as one folder if it takes several. */
function copyProgram(source: string, into: string): void {
  if (whatIsAt(source) === "folder") {
    cpSync(source, join(into, basename(source)), { recursive: true, dereference: true });
    return;
  }
  const [main, ...others] = filesOfProgram(source);
  const folder = others.length > 0 ? join(into, basename(main, extname(main))) : into;
  for (const name of others) copyInto(folder, join(dirname(source), name), name);
  // The format starts a script of several files at the one named main, and javac goes by the class.
  const isRenamed = others.length > 0 && /\.(py|[cm]?js)$/.test(main);
  const className = main.endsWith(".java") ? publicClassOf(source) : undefined;
  const stem = isRenamed ? "main" : className;
  copyInto(folder, source, stem ? stem + extname(main) : main);
}

/** Copies a testlib checker with scripts that make it an output validator, if its language allows. */
function wrapChecker(source: string, folder: string): boolean {
  const scriptsFor = SCRIPTS[languageOf(source)?.name ?? ""];
  if (!scriptsFor) return false;
  for (const name of filesOfProgram(source)) copyInto(folder, join(dirname(source), name), name);
  const { build, run } = scriptsFor(quoteForSh(basename(source)));
  const writeScript = (name: string, text: string): void =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  writeScript("build", build ?? "# There is nothing to compile.");
  writeScript(
    "run",
    `# Runs a checker of the testlib convention as a Kattis output validator.
here=$(dirname "$0")
cat > "$3/team_output"
${run} "$1" "$3/team_output" "$2" 2> "$3/judgemessage.txt"
status=$?
# An exception in Python or Node ends with exit code 1 too, but only a failed assert is a verdict.
# The checker may also be quoting the output.
has_trace() { grep -q -e '^Traceback (most recent' -e '^Node.js v' "$1"; }
has_trace "$3/team_output" && quotes=yes
rm "$3/team_output"
[ $status = 0 ] && exit 42
grep -q -e '^AssertionError' -e 'Assertion .* failed' "$3/judgemessage.txt" && exit 43
if [ -z "$quotes" ] && has_trace "$3/judgemessage.txt"; then
  cat "$3/judgemessage.txt" >&2
  exit 1
fi
case $status in
  1 | 2) exit 43 ;;
  *) exit 1 ;;
esac`,
  );
  return true;
}

/** Writes the output validator, or says why there can be none. */
function writeValidator({ path, convention }: CheckerFile, root: string): string | undefined {
  const into = join(root, "output_validators");
  const name = escaped(basename(path));
  if (!isProgramSource(path)) return `${name} is no source file`;
  if (convention === "kattis") copyProgram(path, into);
  else if (!wrapChecker(path, join(into, "checker")))
    return `${name} takes testlib's arguments, and only one in C, C++, Python or JavaScript is adapted`;
  return undefined;
}

/** True if a C or C++ checker finds testlib.h on an include path, which a judge will not have. */
function lacksTestlib(path: string): boolean {
  return (
    whatIsAt(path) === "file" &&
    /^\s*#\s*include\s*["<].*testlib\.h/m.test(readFileSync(path, "latin1")) &&
    !filesOfProgram(path).some((name) => basename(name) === "testlib.h")
  );
}

/** Writes problem.yaml and the programs. Returns what the package lacks that should be among them. */
export function writeKattisPackage(
  root: string,
  { name, title = name, compare = "exact", solutionFile }: Problem,
  checker?: CheckerFile,
): string[] {
  const lacking: string[] = [];
  const settings = [`name: ${JSON.stringify(title)}`];
  if (checker) {
    const why = writeValidator(checker, root);
    if (why) lacking.push(`an output validator: ${why}`);
    else settings.push("validation: custom");
    if (lacksTestlib(checker.path)) lacking.push("testlib.h, beside the checker");
  } else if (typeof compare === "function")
    lacking.push("an output validator: the checker exists only as a function in the problem file");
  else if (flagsOf(compare).length > 0)
    settings.push(`validator_flags: ${flagsOf(compare).join(" ")}`);
  writeFileSync(join(root, "problem.yaml"), `${settings.join("\n")}\n`);

  if (solutionFile && isProgramSource(solutionFile))
    copyProgram(solutionFile, join(root, "submissions/accepted"));
  if (solutionFile && /\.[cm]js$/.test(solutionFile))
    lacking.push(
      escaped(`a submission that Kattis can run: it knows .js, but not ${basename(solutionFile)}`),
    );
  return lacking;
}

/** What Kattis's tools would object to in the tests of the package in this folder. */
function findFaultyTests(root: string, settings: string): string[] {
  const files = filesBelow(join(root, "data")).sort();
  const shown = (path: string): string => escaped(relative(root, path));
  const tooLong = files.find((path) => path.endsWith(".ans") && statSync(path).size > 8 << 20);
  const inputs = files.filter((path) => path.endsWith(".in"));
  const alike = [...groupedBy(inputs, (path) => digestOf(readFileSync(path))).values()];
  return [
    ...(tooLong && !/^\s+output:/m.test(settings)
      ? [`limits.output, in problem.yaml: ${shown(tooLong)} is over the default of 8 MiB`]
      : []),
    ...alike
      .filter(({ length }) => length > 1)
      .map((paths) => `inputs that differ: ${paths.map(shown).join(" and ")} are the same`),
  ];
}

/** What the format requires, and the package in this folder does not have. */
export function findMissingParts(root: string): string[] {
  const settings = readFileSync(join(root, "problem.yaml"), "utf8");
  const parts: [string, string[]][] = [
    ["a statement, in problem_statement/", ["problem_statement", "statement"]],
    ["an input validator, in input_validators/", ["input_validators", "input_format_validators"]],
    ['a sample: no case has "sample" in its name', ["data/sample"]],
    ['a secret test: every case has "sample" in its name', ["data/secret"]],
    ["an accepted submission: the reference is no source file", ["submissions/accepted"]],
  ];
  return [
    ...parts
      .filter(([, folders]) => folders.every((folder) => namesIn(join(root, folder)).length === 0))
      .map(([part]) => part),
    ...(/^uuid:/m.test(settings) ? [] : ["a uuid, in problem.yaml"]),
    ...(/^[a-z0-9]+$/.test(basename(resolve(root))) ? [] : ["a folder name of only a-z and 0-9"]),
    ...findFaultyTests(root, settings),
  ];
}

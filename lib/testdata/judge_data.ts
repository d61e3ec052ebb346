// Judge data as it is published: a folder or a zip.
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isLitter, whatIsAt } from "../system/files.ts";
import { ifPossible } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { foldersWith, type Pair, pairFiles, type Pairing } from "./pair_files.ts";
import { FULL_PACKAGE, PackageFolder, type ProblemPackage } from "./problem_package.ts";
import type { Zip } from "./zip.ts";

export interface DataFile {
  /** Its path within the data. */
  name: string;
  /** Where it can be read. */
  path: string;
  size: number;
}

export interface DataTest {
  name: string;
  input: DataFile;
  answer?: DataFile;
}

export interface JudgeData {
  tests: DataTest[];
  /** A sentence for each file that looks like a test and is not used. */
  leftOut: string[];
  /** Its settings, if the data is one problem package, holds one, or lies among the tests of one. */
  package?: ProblemPackage;
}

/** The top folder of a package holds one of these. */
const PACKAGE_FILES = ["problem.yaml", "domjudge-problem.ini", ".timelimit", "problem.xml"];
/** What is unpacked of a package besides its tests: all that its settings may refer to. */
const PACKAGE_PARTS =
  /^(data\/.*\.(yaml|files\/.*)|(submissions|solutions|output_validators?|include|graders|static_validator)\/.*|(files\/)?[^/]+(?<!\.(exe|pdf|zip)))$/;

function isHidden(name: string): boolean {
  if (PACKAGE_FILES.includes(name)) return false;
  return name.startsWith(".") || name === "node_modules" || isLitter(name);
}

/**
 * Every file below a folder. Links are followed, but not round in a circle. zx's glob goes round
 * until the system stops it, and passes over a link that leads nowhere.
 */
function listFiles(root: string, below = "", above: string[] = []): string[] {
  const real = realpathSync(join(root, below));
  if (above.includes(real)) return [];
  return readdirSync(real, { withFileTypes: true }).flatMap((entry) => {
    if (isHidden(entry.name)) return [];
    const path = below + entry.name;
    const isFolder = entry.isSymbolicLink()
      ? ifPossible(() => statSync(join(root, path)).isDirectory())
      : entry.isDirectory();
    // A broken link with no ending may have been a folder of tests, so whatIsAt is left to refuse it.
    if (isFolder === undefined && !entry.name.includes(".")) whatIsAt(join(root, path));
    return isFolder ? listFiles(root, `${path}/`, [...above, real]) : path;
  });
}

function filesOf({ input, answer }: Pair): string[] {
  return answer === undefined ? [input] : [input, answer];
}

function dataOf(
  given: string,
  { pairs, leftOut }: Pairing,
  locate: (name: string) => string,
): JudgeData {
  const notes = leftOut.map(([path, why]) => escaped(`Left out ${path}: ${why}.`));
  if (pairs.length === 0) {
    const forms = "NAME.in, 01 with 01.a, input01.txt, or a folder in/";
    throw new UsageError(
      [
        `there is no test in ${escaped(given)}; expected inputs such as ${forms}`,
        ...notes.slice(0, 5),
      ].join("\n"),
    );
  }
  const file = (name: string): DataFile => ({
    name,
    path: locate(name),
    size: statSync(locate(name)).size,
  });
  const tests = pairs.map(({ name, input, answer }) => ({
    name,
    input: file(input),
    answer: answer === undefined ? undefined : file(answer),
  }));
  return { tests, leftOut: notes };
}

/**
 * The top folder of the package that all the tests belong to. One set of settings cannot serve the
 * tests of several problems, so those of any other package are noted as left out.
 */
function findPackageWithin(paths: string[], { pairs, leftOut }: Pairing): string | undefined {
  const roots = new Set(PACKAGE_FILES.flatMap((file) => foldersWith(file, paths)));
  if (pairs.length === 0 && foldersWith("problem.xml", paths).length > 0)
    leftOut.push(["problem.xml", FULL_PACKAGE]);
  let found: string | undefined;
  for (const root of [...roots].sort()) {
    const inside = pairs.filter(({ input }) => input.startsWith(root)).length;
    if (inside === 0) continue;
    if (inside === pairs.length) found = root;
    else leftOut.push([`the settings of ${root}`, "it is not the only problem; give it by itself"]);
  }
  return found;
}

/** The top folder of the package in whose data/ or tests/ this folder lies. */
function findPackageAbove(folder: string): string | undefined {
  for (let at = resolve(folder); at !== dirname(at); at = dirname(at)) {
    if (!["data", "tests"].includes(basename(at))) continue;
    const root = dirname(at);
    if (PACKAGE_FILES.some((file) => existsSync(join(root, file))))
      return relative(".", root) || ".";
  }
  return undefined;
}

async function readPackage(folder: PackageFolder): Promise<ProblemPackage> {
  const read =
    folder.has("problem.xml") && !folder.has("problem.yaml")
      ? (await import("./polygon_package.ts")).readPolygonPackage
      : (await import("./kattis_package.ts")).readKattisPackage;
  // The comparison is read last, so any fault that ends the reading leaves it unknown.
  await folder.tryToRead("comparison", () => read(folder));
  return folder.settings;
}

async function readFolder(
  given: string,
  scratch: () => string,
  readsPackage: boolean,
): Promise<JudgeData> {
  const paths = listFiles(given);
  const pairing = pairFiles(paths);
  const within = readsPackage ? findPackageWithin(paths, pairing) : undefined;
  const data = dataOf(given, pairing, (name) => join(given, name));
  if (!readsPackage) return data;
  const root = within === undefined ? findPackageAbove(given) : join(given, within);
  if (root === undefined) return data;
  const inputs = data.tests.map(({ input }) => relative(root, input.path).replaceAll(sep, "/"));
  data.package = await readPackage(new PackageFolder(root, root, inputs, scratch));
  return data;
}

async function readZip(
  given: string,
  zip: Zip,
  scratch: () => string,
  readsPackage: boolean,
  interrupt: AbortSignal,
): Promise<JudgeData> {
  const paths = zip.paths.filter((path) => !path.split("/").some(isHidden));
  const all = pairFiles(paths);
  const pairing: Pairing = { pairs: [], leftOut: all.leftOut };
  for (const pair of all.pairs) {
    if (!filesOf(pair).some((path) => zip.links.has(path))) pairing.pairs.push(pair);
    else
      pairing.leftOut.push([
        pair.input,
        "it, or its answer, is a link; unpack the zip to follow it",
      ]);
  }
  // Tests get numbers for names, since not every system allows every name. Programs need their own.
  const files = pairing.pairs.flatMap(filesOf);
  const targets = new Map(files.map((path, index) => [path, join(scratch(), String(index))]));
  const root = readsPackage ? findPackageWithin(paths, pairing) : undefined;
  const unpacked = join(scratch(), "package");
  for (const path of paths) {
    if (root === undefined || !path.startsWith(root) || targets.has(path)) continue;
    const name = path.slice(root.length);
    if (!PACKAGE_PARTS.test(name)) continue;
    if (zip.links.has(path))
      pairing.leftOut.push([path, "it is a link; unpack the zip to follow it"]);
    else targets.set(path, join(unpacked, name));
  }
  await zip.unpack(targets, interrupt);

  const data = dataOf(given, pairing, (name) => targets.get(name) ?? name);
  if (root === undefined) return data;
  const inputs = pairing.pairs.map(({ input }) => input.slice(root.length));
  data.package = await readPackage(new PackageFolder(unpacked, join(given, root), inputs, scratch));
  return data;
}

/**
 * Calls `work` with the tests of a folder or a zip. What is unpacked stays until the work is done. A caller
 * that judges nothing need not read a package's settings, nor be stopped by a fault in them.
 */
export async function withData<T>(
  given: string,
  interrupt: AbortSignal,
  work: (data: JudgeData) => Promise<T>,
  { readsPackage = true } = {},
): Promise<T> {
  const kind = whatIsAt(given);
  if (kind === "nothing")
    throw new UsageError(`-d ${escaped(given)}: there is no such folder or zip`);
  const zip = kind === "file" ? await (await import("./zip.ts")).openZip(given) : undefined;
  let made: string | undefined;
  const scratch = (): string => (made ??= mkdtempSync(join(tmpdir(), "stackgrid-data-")));
  try {
    const data = zip
      ? await readZip(given, zip, scratch, readsPackage, interrupt)
      : await readFolder(given, scratch, readsPackage);
    return await work(data);
  } finally {
    zip?.close();
    if (made) rmSync(made, { recursive: true, force: true });
  }
}

// Judge data as it is published: a folder or a zip.
import {
  accessSync,
  constants,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { languageOf } from "../programs/languages.ts";
import { fileContent, isLitter, whatIsAt } from "../system/files.ts";
import { ifPossible, isSystemError, systemReason } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { filesOf, foldersWith, type Pair, pairFiles, type Pairing } from "./pair_files.ts";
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
  /**
   * A sentence for each file that was meant as a test but cannot be used. Any of them fails the
   * run.
   */
  leftOut: string[];
  /** The package's settings, if the data is a problem package, holds one, or is a part of one. */
  package?: ProblemPackage;
}

/** The top folder of a package holds one of these. */
const PACKAGE_FILES = ["problem.yaml", "domjudge-problem.ini", ".timelimit", "problem.xml"];
/** Besides its tests, a package's settings and programs are unpacked from a zip. */
const PACKAGE_PARTS =
  /^(data\/.*\.(yaml|files\/.*)|(submissions|solutions|output_validators?|include|graders|static_validator)\/.*|(files\/)?[^/]+(?<!\.(exe|pdf|zip)))$/;

const IS_A_LINK = "it is a link; unpack the zip, and give -d the folder";

function isHidden(name: string): boolean {
  if (PACKAGE_FILES.includes(name)) return false;
  return name.startsWith(".") || name === "node_modules" || isLitter(name);
}

/**
 * Every file below a folder, following links. zx's glob will not do here: it follows a cycle of
 * links until the system stops it, and silently skips a broken link.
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
    // A broken link with no extension may have been a folder of tests. whatIsAt throws for it.
    if (isFolder === undefined && !entry.name.includes(".")) whatIsAt(join(root, path));
    return isFolder ? listFiles(root, `${path}/`, [...above, real]) : path;
  });
}

/** Why one of a pair's files cannot be read, if so. */
function whyUnreadable(pair: Pair, locate: (name: string) => string): [string, string] | undefined {
  for (const name of filesOf(pair)) {
    try {
      accessSync(locate(name), constants.R_OK);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      return [name, error.code === "ENOENT" ? "it is a broken link" : systemReason(error)];
    }
  }
  return undefined;
}

function dataOf(given: string, pairing: Pairing, locate: (name: string) => string): JudgeData {
  const file = (name: string): DataFile => ({
    name,
    path: locate(name),
    size: statSync(locate(name)).size,
  });
  const tests: DataTest[] = [];
  const unusable = [...pairing.leftOut];
  for (const pair of pairing.pairs) {
    const { name, input, answer } = pair;
    const fault = whyUnreadable(pair, locate);
    if (fault) unusable.push(fault);
    else tests.push({ name, input: file(input), answer: answer ? file(answer) : undefined });
  }
  const leftOut = unusable.map(([path, why]) => escaped(`${path} cannot be used: ${why}.`));
  if (tests.length > 0) return { tests, leftOut };
  const forms = "NAME.in, 01 with 01.a, input01.txt, or a folder in/";
  throw new UsageError(
    [
      `there is no test in ${escaped(given)}; expected inputs such as ${forms}`,
      ...leftOut.slice(0, 5),
    ].join("\n"),
  );
}

/** The top folder of the package that all the tests belong to, if they belong to one. */
function findPackageWithin(given: string, paths: string[], { pairs }: Pairing): string | undefined {
  const roots = new Set(PACKAGE_FILES.flatMap((file) => foldersWith(file, paths)));
  if (pairs.length === 0 && foldersWith("problem.xml", paths).length > 0)
    throw new UsageError(`there is no test in ${escaped(given)}: ${FULL_PACKAGE}`);
  let found: string | undefined;
  for (const root of [...roots].sort()) {
    const outside = pairs.filter(({ input }) => !input.startsWith(root));
    if (outside.length === pairs.length) continue;
    if (outside.length > 0)
      throw new UsageError(
        escaped(
          `${given} holds the package ${root} and also other tests, such as ${outside[0].input}. The package's settings do not apply to those, so give -d one problem at a time`,
        ),
      );
    found = root;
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

/** The data with the settings of its package. */
async function withPackage(data: JudgeData, folder: PackageFolder): Promise<JudgeData> {
  const read =
    folder.has("problem.xml") && !folder.has("problem.yaml")
      ? (await import("./polygon_package.ts")).readPolygonPackage
      : (await import("./kattis_package.ts")).readKattisPackage;
  // A fault that ends the reading, such as invalid YAML, leaves every setting unknown.
  await folder.tryToRead(["seconds", "megabytes", "comparison"], () => read(folder));
  const leftOut = [...data.leftOut, ...folder.missingTests];
  return { ...data, leftOut, package: folder.settings };
}

/** The one test that a file belongs to. Its answer is looked for in the same folder. */
function pairOfFile(path: string): Pairing {
  const name = basename(path);
  const { pairs } = pairFiles(readdirSync(dirname(path)));
  const pair = pairs.find((each) => filesOf(each).includes(name));
  return { pairs: [pair ?? { name, input: name }], leftOut: [] };
}

/** With `only`, that is the one file of the folder to take as a test. */
async function readFolder(given: string, scratch: () => string, only?: string): Promise<JudgeData> {
  const paths = only === undefined ? listFiles(given) : [];
  const pairing = only === undefined ? pairFiles(paths) : pairOfFile(only);
  const within = findPackageWithin(given, paths, pairing);
  const data = dataOf(given, pairing, (name) => join(given, name));
  const root = within === undefined ? findPackageAbove(given) : join(given, within);
  if (root === undefined) return data;
  const inputs = data.tests.map(({ input }) => relative(root, input.path).replaceAll(sep, "/"));
  const whole = await withPackage(data, new PackageFolder(root, root, inputs, scratch));
  // The package's other tests are not missing if only one was asked for.
  return only === undefined ? whole : { ...whole, leftOut: data.leftOut };
}

async function readZip(
  given: string,
  zip: Zip,
  scratch: () => string,
  interrupt: AbortSignal,
): Promise<JudgeData> {
  const paths = zip.paths.filter((path) => !path.split("/").some(isHidden));
  const all = pairFiles(paths);
  const pairing: Pairing = { pairs: [], leftOut: all.leftOut };
  for (const pair of all.pairs) {
    const link = filesOf(pair).find((path) => zip.links.has(path));
    if (link === undefined) pairing.pairs.push(pair);
    else pairing.leftOut.push([link, IS_A_LINK]);
  }
  // Tests are unpacked under numbers, since not every system allows every name. Programs keep theirs.
  const files = pairing.pairs.flatMap(filesOf);
  const targets = new Map(files.map((path, index) => [path, join(scratch(), String(index))]));
  const root = findPackageWithin(given, paths, pairing);
  const unpacked = join(scratch(), "package");
  for (const path of paths) {
    if (root === undefined || !path.startsWith(root) || targets.has(path)) continue;
    const name = path.slice(root.length);
    if (!PACKAGE_PARTS.test(name)) continue;
    if (!zip.links.has(path)) targets.set(path, join(unpacked, name));
    // Without a setting or a program, the verdicts would not be the package's.
    else if (name.includes("/") || PACKAGE_FILES.includes(name) || languageOf(name))
      throw new UsageError(escaped(`${join(given, path)}: ${IS_A_LINK}`));
  }
  await zip.unpack(targets, interrupt);

  const data = dataOf(given, pairing, (name) => targets.get(name) ?? name);
  if (root === undefined) return data;
  const inputs = pairing.pairs.map(({ input }) => input.slice(root.length));
  return withPackage(data, new PackageFolder(unpacked, join(given, root), inputs, scratch));
}

/** A package may be a zip by another name, such as NAME.kpp. */
function startsAsZip(path: string): boolean {
  const start = fileContent(path, statSync(path).size)()() ?? [];
  return Buffer.from(start).toString("latin1", 0, 4) === "PK\x03\x04";
}

/**
 * Calls `work` with the tests of a folder, a zip or one input file, and then deletes any unpacked
 * files.
 */
export async function withData<T>(
  given: string,
  interrupt: AbortSignal,
  work: (data: JudgeData) => Promise<T>,
): Promise<T> {
  const kind = whatIsAt(given);
  if (kind === "nothing")
    throw new UsageError(`-d ${escaped(given)}: there is no such file or folder`);
  const isZip = kind === "file" && (/\.zip$/i.test(given) || startsAsZip(given));
  const only = kind === "file" && !isZip ? given : undefined;
  const zip = isZip ? await (await import("./zip.ts")).openZip(given) : undefined;
  let made: string | undefined;
  const scratch = (): string => (made ??= mkdtempSync(join(tmpdir(), "stackgrid-data-")));
  try {
    const data = zip
      ? await readZip(given, zip, scratch, interrupt)
      : await readFolder(only === undefined ? given : dirname(given), scratch, only);
    return await work(data);
  } finally {
    zip?.close();
    if (made) rmSync(made, { recursive: true, force: true });
  }
}

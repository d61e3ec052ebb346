// Judge data as it is published: a folder or a zip.
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isLitter, whatIsAt } from "../system/files.ts";
import { ifPossible } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { type Pair, pairFiles, type Pairing } from "./pair_files.ts";
import type { ProblemPackage } from "./problem_package.ts";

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

function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || isLitter(name);
}

/** Every file below a folder. Links are followed, but not round in a circle. */
function filesBelow(root: string, below = "", above: string[] = []): string[] {
  const real = realpathSync(join(root, below));
  if (above.includes(real)) return [];
  return readdirSync(real, { withFileTypes: true }).flatMap((entry) => {
    if (isHidden(entry.name)) return [];
    const path = below + entry.name;
    const isFolder = entry.isSymbolicLink()
      ? ifPossible(() => statSync(join(root, path)).isDirectory())
      : entry.isDirectory();
    if (isFolder === undefined && !/\./.test(entry.name)) whatIsAt(join(root, path));
    return isFolder ? filesBelow(root, `${path}/`, [...above, real]) : path;
  });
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

/** Lends out the tests of a folder or a zip. A zip's are unpacked until the work is done. */
export async function withData<T>(
  given: string,
  interrupt: AbortSignal,
  work: (data: JudgeData) => Promise<T>,
): Promise<T> {
  const kind = whatIsAt(given);
  if (kind === "nothing")
    throw new UsageError(`-d ${escaped(given)}: there is no such folder or zip`);
  if (kind === "folder")
    return work(dataOf(given, pairFiles(filesBelow(given)), (name) => join(given, name)));

  const zip = await (await import("./zip.ts")).openZip(given);
  const scratch = mkdtempSync(join(tmpdir(), "stackgrid-data-"));
  try {
    const { pairs, leftOut } = pairFiles(
      zip.paths.filter((path) => !path.split("/").some(isHidden)),
    );
    const filesOf = ({ input, answer }: Pair): string[] =>
      answer === undefined ? [input] : [input, answer];
    const links = new Set(zip.links);
    const isLinked = (pair: Pair): boolean => filesOf(pair).some((name) => links.has(name));
    for (const { input } of pairs.filter(isLinked))
      leftOut.push([input, "it, or its answer, is a link; unpack the zip to follow it"]);
    const plain = pairs.filter((pair) => !isLinked(pair));
    const unpacked = await zip.unpack([...new Set(plain.flatMap(filesOf))], scratch, interrupt);
    return await work(
      dataOf(given, { pairs: plain, leftOut }, (name) => unpacked.get(name) ?? name),
    );
  } finally {
    zip.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

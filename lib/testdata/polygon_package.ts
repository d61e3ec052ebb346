// Reads the problem.xml of a package from Polygon, the tool in which Codeforces problems are set.
import { copyFileSync, mkdirSync } from "node:fs";
import { join, posix } from "node:path";
import { parseXml, type XmlElement, type XmlError } from "@rgrove/parse-xml";
import { counted } from "../text/words.ts";
import { FULL_PACKAGE, type PackageFolder } from "./problem_package.ts";
import type { Expectation, SubmissionFile } from "./submissions.ts";

const PROBLEM = "problem.xml";
const TESTLIB = "testlib.h";

/** The verdict that each tag requires of a solution. Other tags require none. */
const TAGS: Partial<Record<string, Expectation>> = {
  main: "accepted",
  accepted: "accepted",
  "wrong-answer": "wrong_answer",
  "presentation-error": "wrong_answer",
  "time-limit-exceeded": "time_limit_exceeded",
  "memory-limit-exceeded": "run_time_error",
  "time-limit-exceeded-or-memory-limit-exceeded": "brute_force",
  rejected: "rejected",
};

const LIMITS = [
  ["seconds", "time-limit", (milliseconds: number) => milliseconds / 1000],
  ["megabytes", "memory-limit", (bytes: number) => Math.ceil(bytes / 2 ** 20)],
] as const;

function readXml(folder: PackageFolder): XmlElement | undefined {
  const text = folder.read(PROBLEM) ?? "";
  try {
    return parseXml(text).root ?? undefined;
  } catch (error) {
    const { message, line, column } = error as XmlError;
    const why = message.replace(/ \(line \d.*/s, "");
    return folder.refuse(`${PROBLEM}:${line}:${column}`, `not valid XML: ${why}`);
  }
}

/** The elements at a path such as "judging/testset". */
function elementsAt(top: XmlElement | undefined, path: string): XmlElement[] {
  let elements = top ? [top] : [];
  for (const name of path.split("/"))
    elements = elements
      .flatMap(({ children }) => children)
      .filter((child): child is XmlElement => "attributes" in child && child.name === name);
  return elements;
}

function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  return element?.attributes[name] || undefined;
}

async function readTestset(folder: PackageFolder, testset: XmlElement): Promise<void> {
  const textOf = (name: string): string | undefined => elementsAt(testset, name).at(0)?.text.trim();
  for (const [limit, key, convert] of LIMITS) {
    if (textOf(key) === undefined) continue;
    const value = await folder.tryToRead([limit], () => folder.positive(textOf(key), key, PROBLEM));
    if (value) folder.takeLimit(limit, convert(value), PROBLEM);
  }
  if (elementsAt(testset, "tests/test").some((test) => attributeOf(test, "points")))
    folder.noteNotUnderstood("points", PROBLEM);

  const prefix = textOf("input-path-pattern")?.replace(/%.*/, "") ?? "";
  const present = folder.inputs.filter((input) => input.startsWith(prefix)).length;
  const missing = Number(textOf("test-count")) - present;
  if (missing > 0)
    folder.missingTests.push(
      `${counted(missing, "test")} that ${PROBLEM} lists cannot be found: ${FULL_PACKAGE}.`,
    );
}

/** A checker finds its headers beside it. If testlib.h is under files/, both are copied together. */
function besideTestlib(folder: PackageFolder, name: string): string {
  if (folder.has(posix.join(posix.dirname(name), TESTLIB)) || !folder.has(`files/${TESTLIB}`))
    return folder.pathOf(name);
  const together = join(folder.scratch(), "checker");
  mkdirSync(together);
  for (const file of [name, `files/${TESTLIB}`])
    copyFileSync(folder.pathOf(file), join(together, posix.basename(file)));
  return join(together, posix.basename(name));
}

function pathsOf(elements: XmlElement[]): string[] {
  return elements
    .flatMap((element) => attributeOf(element, "path") ?? [])
    .map((path) => posix.normalize(path.replaceAll("\\", "/")));
}

function readSolution(folder: PackageFolder, solution: XmlElement): SubmissionFile[] {
  const tag = attributeOf(solution, "tag") ?? "";
  const names = tag === "do-not-run" ? [] : pathsOf(elementsAt(solution, "source"));
  if (names.some((name) => name.startsWith("../")))
    folder.refuse(PROBLEM, `a solution's source is not in the package: ${names.join(", ")}`);
  const expected = Object.hasOwn(TAGS, tag) ? TAGS[tag] : undefined;
  const type = attributeOf(elementsAt(solution, "source").at(0), "type") ?? "";
  const wantsPyPy = type.includes("pypy3") || undefined;
  const lacks = /^python\.(pypy)?2/.test(type) ? "Python 2" : undefined;
  return names.map((name) => ({ name, path: folder.pathOf(name), expected, wantsPyPy, lacks }));
}

function readChecker(folder: PackageFolder, checker: XmlElement): void {
  const type = attributeOf(checker, "type") ?? "testlib";
  if (type !== "testlib") folder.refuse(PROBLEM, `expected a testlib checker; found '${type}'`);
  const names = pathsOf([...elementsAt(checker, "source"), ...elementsAt(checker, "copy")]);
  const name = names.find((each) => !each.startsWith("../") && folder.has(each));
  if (name === undefined)
    folder.refuse(PROBLEM, `the checker's source is not in the package: ${names.join(", ")}`);
  const path = besideTestlib(folder, name);
  folder.settings.checker = { path, name, convention: "testlib" };
  folder.noteTaken("comparison", "its own checker", name);
}

export async function readPolygonPackage(folder: PackageFolder): Promise<void> {
  folder.settings.whyNoAnswers = FULL_PACKAGE;
  const problem = readXml(folder);
  const judging = elementsAt(problem, "judging").at(0);
  if (elementsAt(problem, "assets/interactor").length > 0)
    folder.refuseKind(PROBLEM, "interactive");
  if (Number(attributeOf(judging, "run-count")) > 1) folder.refuseKind(PROBLEM, "multi-pass");
  // An output file needs no setting, since the one file that a silent program leaves is its output.
  const inputFile = attributeOf(judging, "input-file");
  if (inputFile !== "stdin") folder.settings.inputFile = inputFile;
  // These are compiled with each solution, as a grader is.
  if (elementsAt(problem, "files/resources/file/assets/asset").length > 0) {
    folder.noteNotUnderstood("resources to compile with", PROBLEM);
    folder.settings.lacks = () => "the package's resource files, compiled with it";
  }

  const testsets = elementsAt(judging, "testset");
  const testset = testsets.find((each) => attributeOf(each, "name") === "tests") ?? testsets.at(0);
  if (testset) await readTestset(folder, testset);
  else folder.noteNotUnderstood("a file with no <testset> in it", PROBLEM);
  const solutions = elementsAt(problem, "assets/solutions/solution");
  if (solutions.length > 0)
    folder.settings.submissions = solutions.flatMap((each) => readSolution(folder, each));
  const checker = elementsAt(problem, "assets/checker").at(0);
  if (checker) await folder.tryToRead(["comparison"], () => readChecker(folder, checker));
}

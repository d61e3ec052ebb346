// Pairs the inputs and answers of judge data by their names alone. A "mark" is the part of a path
// that tells the two apart, such as ".in" or "out/". Without their marks, the two paths are equal.
import { basename, dirname, extname } from "node:path";
import naturalCompare from "natural-compare";
import { groupedBy } from "../machine/collections.ts";

export interface Pair {
  /** The input's path without its ending. */
  name: string;
  input: string;
  answer?: string;
}

export interface Pairing {
  pairs: Pair[];
  /** The files that were meant as tests but cannot be used, each with the reason. */
  leftOut: [string, string][];
}

/** One way to read a path. AtCoder's out/in01.txt is an input by its name, an answer by its folder. */
interface Role {
  path: string;
  isInput: boolean;
  /** The path without its mark. An input and its answer have the same key. */
  key: string;
  /** The test's name, if this is its input. */
  name: string;
  /** False for a mark that could mean anything, such as "I" or ".dat". Such a file needs a partner. */
  isSure: boolean;
}

const INPUT_WORD = /^(in|inp|inputs?)$/i;
const ANSWER_WORD = /^(ans|out|sol|ok|outputs?|answers?|expected)$/i;
/** The end of a name, as in 1.in and 1.in.txt, or a number and then the end, as in input01.txt. */
const THEN_END = String.raw`(?=([_.-]?\d[\w-]*)?(\.txt)?$)`;
const LAST_WORD = `(?<=^|[._-])[a-z]+${THEN_END}`;
/** As in a.in.big. */
const WORD_BETWEEN_DOTS = String.raw`(?<=\.)[a-z]+(?=\.\w+$)`;
/** A word that stands where a mark may. */
const MARK = new RegExp(`${LAST_WORD}|${WORD_BETWEEN_DOTS}`, "gi");
/** Of several answers, the one whose ending comes first here is used. */
const ANSWER_ENDINGS = ["ans", "a", "out", "sol", "ok", "output", "answer", "expected"];

const ARCHIVE = /\.(zip|gz|tgz|bz2|xz)$/i;
/** Matches a name such as test2.txt, which has no mark but is almost certainly a test. */
const NUMBERED_TEST = /^(test|case|sample)?[_-]?\d+\.(txt|dat)$/i;
/**
 * A file with one of these endings is the jury's answer. A .out beside it is just another right
 * output.
 */
const JURY_ANSWER = /\.(ans|a)$/i;

/** Files of Kattis and Polygon packages that are named like tests but are not tests. */
const NO_TESTS = [
  /\.disabled(\/|$)/,
  /(^|\/)(invalid_(input|output|answer)s?|valid_outputs?|testing_tool_test|[^/]+\.files)\//i,
  /\.(in|ans|out)\.(statement|download)$|(^|\/)data\/sample\/(statement|download)\//i,
  /(^|\/)((checker|validator)-tests\/|statement(s|-sections)\/.*example\.\d)/i,
];
/** More such files, by their path from the top folder of a package. */
const NO_KATTIS_TESTS =
  /^(data\/bad|attachments|generators|include|submissions|solution|(problem_)?statement|\w+_(validators?|visualizer))\//;
const NO_POLYGON_TESTS = /^(files|scripts|solutions|statements|statement-sections|stresses)\//;

/** Each way to read a path, the likeliest first. */
function rolesOf(path: string, all: ReadonlySet<string>): Role[] {
  const file = basename(path);
  if (ARCHIVE.test(file)) return [];
  const folders = path.split("/").slice(0, -1);
  const markedAt = folders.findLastIndex((name) => INPUT_WORD.test(name) || ANSWER_WORD.test(name));
  const folder = folders.flatMap((name, at) => (at === markedAt ? [] : `${name}/`)).join("");

  const roles: Role[] = [];
  for (const { 0: word, index } of [...file.matchAll(MARK)].reverse()) {
    let before = file.slice(0, index);
    let after = file.slice(index + word.length);
    const isDotted = before.endsWith(".");
    const isEnding = isDotted && after === "";
    const name = isEnding ? path.slice(0, -word.length - 1) : path.replace(/\.txt$/i, "");
    if (isDotted) before = before.slice(0, -1);
    after = after.replace(isDotted ? /^\./ : /\.txt$/i, "");
    const key = `${folder}${before}\0${after}`;
    // A file such as 1.in.png is probably a picture, so it is a test only if it has a partner.
    const isSure = /^(txt|dat|)$|\d/i.test(after);
    if (INPUT_WORD.test(word)) roles.push({ path, isInput: true, key, name, isSure });
    else if (ANSWER_WORD.test(word) || (isEnding && /^a$/i.test(word)))
      roles.push({ path, isInput: false, key, name, isSure });
    // An "o" answers only an "i", since main.o is no answer to main.in.
    else if (/^[io]$/i.test(word))
      roles.push({ path, isInput: /i/i.test(word), key: `${key}\0`, name, isSure: false });
  }

  const name = path.replace(/\.(txt|dat)$/i, "");
  const key = `${folder}${basename(name)}\0`;
  if (markedAt >= 0)
    roles.push({ path, isInput: INPUT_WORD.test(folders[markedAt]), key, name, isSure: true });
  // With no mark at all, a file can only be an input: 01 with 01.a, or 001.dat with 001.ans.
  else if (/^\d+$/.test(file) || all.has(`${path}.a`))
    roles.push({ path, isInput: true, key: `${path}\0`, name: path, isSure: true });
  else if (name !== path) roles.push({ path, isInput: true, key, name, isSure: false });
  return roles;
}

function rankOf({ path }: Role): number {
  const rank = ANSWER_ENDINGS.indexOf(extname(path).slice(1).toLowerCase());
  return rank < 0 ? ANSWER_ENDINGS.length : rank;
}

/** Gives each input among the roles its best answer, if it has one. */
function matchRoles(roles: Role[]): Required<Pair>[] {
  const answers = groupedBy(
    roles.filter(({ isInput }) => !isInput),
    ({ key }) => key.toLowerCase(),
  );
  const pairs = new Map<string, Required<Pair>>();
  for (const { path, isInput, key, name } of roles) {
    if (!isInput || pairs.has(path)) continue;
    const answer = answers
      .get(key.toLowerCase())
      ?.toSorted((a, b) => Number(b.key === key) - Number(a.key === key) || rankOf(a) - rankOf(b))
      .find((role) => role.path !== path);
    if (answer) pairs.set(path, { name, input: path, answer: answer.path });
  }
  return [...pairs.values()];
}

/** The folders that hold a file of this name. Each ends with a slash, and the top one is "". */
export function foldersWith(file: string, paths: readonly string[]): string[] {
  return paths.filter((path) => basename(path) === file).map((path) => path.slice(0, -file.length));
}

function isUnder(roots: string[], pattern: RegExp, path: string): boolean {
  return roots.some((root) => path.startsWith(root) && pattern.test(path.slice(root.length)));
}

function sureRole(roles: Role[]): Role | undefined {
  return roles.find(({ isSure }) => isSure);
}

/** A path with its numbers blanked out, so that the files of one series of tests look the same. */
function seriesOf(path: string): string {
  return path.replace(/\d+/g, "#");
}

/** A compiled program can be named like an answer: sol, or the compiler's own a.out. */
function isNamedLikeProgram(path: string, all: ReadonlySet<string>): boolean {
  if (basename(path) === "a.out") return !all.has(path.replace(/a\.out$/, "b.out"));
  return /^(sol|ans|out|ok)$/.test(basename(path)) && !ANSWER_WORD.test(basename(dirname(path)));
}

/** Of the files that are in no pair, those that were meant as tests, each with what is wrong. */
function findUnusable(
  unused: string[],
  pairs: Pair[],
  all: ReadonlySet<string>,
): Pairing["leftOut"] {
  const names = new Set(pairs.map(({ name }) => name));
  const series = new Set(pairs.flatMap(filesOf).map(seriesOf));
  const keyOf = (path: string): string | undefined =>
    sureRole(rolesOf(path, all))?.key.toLowerCase();
  const answers = new Map(pairs.map(({ input, answer }) => [keyOf(input), answer]));

  function faultOf(path: string): string | undefined {
    if (ARCHIVE.test(path)) {
      const unpacked = path.replace(ARCHIVE, "");
      const isTest = /[.\d]/.test(basename(unpacked)) && keyOf(unpacked) !== undefined;
      return isTest && !all.has(unpacked) ? "it is compressed; unpack it" : undefined;
    }
    const key = keyOf(path);
    if (key === undefined) {
      const isNumbered = NUMBERED_TEST.test(basename(path)) && !names.has(path.slice(0, -4));
      return isNumbered || series.has(seriesOf(path))
        ? "it is named like a test, but no file pairs with it"
        : undefined;
    }
    const rival = answers.get(key);
    if (rival === undefined)
      return isNamedLikeProgram(path, all) ? undefined : "it is an answer, but it has no input";
    return JURY_ANSWER.test(rival) ? undefined : `${rival} answers the same input; keep one`;
  }
  return unused.flatMap((path): Pairing["leftOut"] => {
    const fault = faultOf(path);
    return fault ? [[path, fault]] : [];
  });
}

export function filesOf({ input, answer }: Pair): string[] {
  return answer === undefined ? [input] : [input, answer];
}

export function pairFiles(paths: readonly string[]): Pairing {
  const all = new Set(paths);
  const kattis = foldersWith("problem.yaml", paths);
  const polygon = foldersWith("problem.xml", paths);
  const files = new Map<string, Role[]>();
  const outsideData: Role[] = [];
  for (const path of paths.toSorted(naturalCompare)) {
    if (NO_TESTS.some((pattern) => pattern.test(path))) continue;
    if (isUnder(kattis, NO_KATTIS_TESTS, path) || isUnder(polygon, NO_POLYGON_TESTS, path))
      continue;
    const roles = rolesOf(path, all);
    if (isUnder(kattis, /^(?!data\/)/, path)) outsideData.push(...roles);
    else files.set(path, roles);
  }

  // Each file is first taken in its likeliest role. Those that are left over then try all of theirs.
  const likely = matchRoles([...files.values()].flatMap((roles) => sureRole(roles) ?? []));
  const paired = new Set(likely.flatMap(filesOf));
  const others = matchRoles([...files.values()].flat().filter(({ path }) => !paired.has(path)));
  const answered = new Map([...likely, ...others].map((pair) => [pair.input, pair]));
  const answers = new Set([...answered.values()].map(({ answer }) => answer));

  const pairs: Pair[] = [];
  const unused: string[] = [];
  for (const [path, roles] of files) {
    const pair = answered.get(path);
    const role = sureRole(roles);
    if (pair) pairs.push(pair);
    else if (answers.has(path)) continue;
    else if (role?.isInput) pairs.push({ name: role.name, input: path });
    else unused.push(path);
  }
  const leftOut = findUnusable(unused, pairs, all);
  for (const { input } of matchRoles(outsideData))
    leftOut.push([input, "it is outside the package's data/ folder"]);
  return { pairs, leftOut };
}

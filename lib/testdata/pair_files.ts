// Which files of published judge data are tests, going by their names alone.
import { basename, extname } from "node:path";
import naturalCompare from "natural-compare";
import { groupedBy } from "../machine/lists.ts";

export interface Pair {
  /** The input's path without its ending. */
  name: string;
  input: string;
  answer?: string;
}

export interface Pairing {
  pairs: Pair[];
  /** Files that look like tests and are not used, each with the reason. */
  leftOut: [string, string][];
}

interface Role {
  isInput: boolean;
  /** The same for an input and its answer. */
  key: string;
  name: string;
}

/** Where a Kattis package keeps what looks like a test and is none. */
const NO_TESTS = /(^|\/)(invalid_(input|output)s?|valid_outputs?|[^/]+\.files)\//i;
/** The first is preferred. */
const ANSWER_ENDINGS = ["ans", "a", "out", "sol", "ok", "output", "answer", "expected"];
const INPUT_WORD = /^(in|inp|inputs?)$/i;
const ANSWER_WORD = /^(ans|out|sol|ok|outputs?|answers?|expected)$/i;

/** The first group is the name, the second says which of the two it is, and the third follows it. */
const FORMS = [
  /^(.*)\.([a-z]+)(?:\.txt)?()$/i, // 1.in, 01.a
  /^(.*)\.([a-z]+)\.(\w+)$/i, // task.in.1a
  /^(.*\/|.*[_-]|)([a-z]+?)([_.-]?\d[\w-]*|)(?:\.txt)?$/i, // input01.txt, 1_in.txt
];

function roleOf(path: string): Role | undefined {
  // In split folders, in/1.txt goes with out/1.txt.
  const folders = path.split("/").slice(0, -1);
  const split = folders.findLastIndex(
    (folder) => INPUT_WORD.test(folder) || ANSWER_WORD.test(folder),
  );
  const merged = split < 0 ? path : [...folders.toSpliced(split, 1), basename(path)].join("/");
  for (const form of FORMS) {
    const [, before = "", word = "", after = ""] = form.exec(merged) ?? [];
    const isInput = INPUT_WORD.test(word);
    if (!isInput && !ANSWER_WORD.test(word) && !(word.toLowerCase() === "a" && form === FORMS[0]))
      continue;
    const name =
      form === FORMS[0] ? path.replace(/\.[a-z]+(\.txt)?$/i, "") : path.replace(/\.txt$/i, "");
    return { isInput, key: `${before}\0${after}`, name };
  }
  const key = `${merged.replace(/\.(txt|dat)$/i, "")}\0`;
  if (split >= 0)
    return {
      isInput: INPUT_WORD.test(folders[split]),
      key,
      name: path.replace(/\.(txt|dat)$/i, ""),
    };
  return /^\d+$/.test(basename(path)) ? { isInput: true, key, name: path } : undefined;
}

function rank(path: string): number {
  return (ANSWER_ENDINGS.indexOf(extname(path).slice(1).toLowerCase()) + 99) % 99;
}

export function pairFiles(paths: readonly string[]): Pairing {
  const leftOut: Pairing["leftOut"] = [];
  const all = new Set(paths);
  // A Kattis package's tests are those under its data/.
  const roots = paths
    .filter((path) => basename(path) === "problem.yaml")
    .map((path) => path.slice(0, -"problem.yaml".length));
  const isBeside = (path: string): boolean =>
    roots.some((root) => path.startsWith(root) && !path.startsWith(`${root}data/`));

  const files: (Role & { path: string })[] = [];
  for (const path of paths.filter((each) => !NO_TESTS.test(each)).sort(naturalCompare)) {
    const role =
      roleOf(path) ??
      (all.has(`${path}.a`) ? { isInput: true, key: `${path}\0`, name: path } : undefined);
    if (isBeside(path)) {
      if (role?.isInput) leftOut.push([path, "it is outside the package's data/ folder"]);
    } else if (!role) {
      if (/\d.*\.(txt|dat)$|^[^.]*\d[^.]*$|\.(in|ans|out)\.|\.(zip|gz|tgz)$/i.test(basename(path)))
        leftOut.push([path, "its name is not that of an input or an answer"]);
    } else files.push({ ...role, path });
  }
  const inputs = files.filter(({ isInput }) => isInput);
  const answers = groupedBy(
    files.filter(({ isInput }) => !isInput),
    ({ key }) => key.toLowerCase(),
  );

  const used = new Set<string>();
  const pairs = inputs.map(({ name, key, path }) => {
    const fitting = answers.get(key.toLowerCase()) ?? [];
    const answer = fitting
      .toSorted(
        (a, b) => Number(b.key === key) - Number(a.key === key) || rank(a.path) - rank(b.path),
      )
      .at(0)?.path;
    if (answer) used.add(answer);
    return { name, input: path, answer };
  });
  for (const { path } of [...answers.values()].flat())
    if (!used.has(path)) leftOut.push([path, "no input needs it as its answer"]);
  return { pairs, leftOut };
}

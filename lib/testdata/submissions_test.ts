import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { isSettled, listSubmissions, meetsExpectation, submissionsFor } from "./submissions.ts";

test("lists each program with what its folder expects, and notes what else may be one", () => {
  const names = `README submissions.yaml loose.c accepted/a.py accepted/runall accepted/README.md
    accepted/b.hs accepted/two/main.py accepted/two/util.py accepted/old/notes.md accepted/__pycache__/a.pyc
    brute_force/c.cpp other/d.py other/e.py other/f.hs team/main.py team/util.py`.split(/\s+/);
  const files = Object.fromEntries(names.map((name) => [`submissions/${name}`, ""]));
  const root = folderWith({ "problem.yaml": "", ...files });
  const listed = (folder) =>
    listSubmissions(join(root, folder)).submissions.map(({ name, expected }) => [name, expected]);
  expect(listed("submissions")).toEqual([
    ["accepted/a.py", "accepted"],
    ["accepted/b.hs", "accepted"],
    ["accepted/old", "accepted"],
    ["accepted/runall", "accepted"],
    ["accepted/two", "accepted"],
    ["brute_force/c.cpp", "brute_force"],
    ["loose.c", undefined],
    ["other/d.py", undefined],
    ["other/e.py", undefined],
    ["team", undefined],
  ]);
  expect(listed(".")).toEqual(listed("submissions"));
  expect(listed("submissions/brute_force")).toEqual([["c.cpp", "brute_force"]]);
  expect(listSubmissions(root).leftOut).toEqual([
    "Left out other/f.hs: stackgrid does not know its language.",
  ]);
});

const picked = async (files, key, given = undefined) =>
  (await submissionsFor(folderWith(files), given, () => undefined))
    .filter((each) => each[key])
    .map(({ name }) => name);

test("a script is Python 2 by its #! line, and not by its words", async () => {
  const files = {
    "a.py": "#!/usr/bin/env python2\n",
    "b.py": '"""\nfor i in xrange(n)\n"""\n',
    "c.py": "#!/usr/bin/env python3\n# python2\n",
  };
  expect(await picked(files, "lacks")).toEqual(["a.py"]);
});

test("only the accepted submissions bound a time limit in the legacy format", async () => {
  const names = ["accepted", "rejected", "run_time_error", "time_limit_exceeded", "wrong_answer"];
  const files = Object.fromEntries(names.map((name) => [`${name}/a.py`, ""]));
  expect(await picked(files, "boundsTimeLimit", { isLegacy: true })).toEqual(["accepted/a.py"]);
  expect(await picked(files, "boundsTimeLimit", { isLegacy: false })).toEqual([
    "accepted/a.py",
    "run_time_error/a.py",
    "wrong_answer/a.py",
  ]);
});

test("a submission with its own rules in submissions.yaml is not judged by its folder's", async () => {
  const files = {
    "submissions.yaml": `accepted: {authors: A}
accepted/*.c: {use_for_time_limit: false}
"rejected/{a,b}.py": {required: [TLE]}`,
    "accepted/a.py": "",
    "accepted/a.c": "",
    "accepted/a.cpp": "",
    "rejected/b.py": "",
    "rejected/c.py": "",
  };
  expect(await picked(files, "whyNotRun")).toEqual(["rejected/b.py"]);
  expect(await picked(files, "boundsTimeLimit")).toEqual(["accepted/a.cpp", "accepted/a.py"]);
});

test.each([
  [
    "Accepted/a.py Wrong-Answer/b.py runtime_error/c.py d.py",
    "accepted  run_time_error wrong_answer",
  ],
  ["a.py b.hs other/c.py README", "accepted accepted accepted"],
])("%s are expected to get: %s", (names, expected) => {
  const folder = folderWith(Object.fromEntries(names.split(" ").map((name) => [name, ""])));
  const { submissions } = listSubmissions(folder);
  const sorted = submissions.toSorted((a, b) => a.name.localeCompare(b.name));
  expect(sorted.map((each) => each.expected).join(" ")).toBe(expected);
});

test.each([
  ["accepted", "AC AC", true, false],
  ["accepted", "AC PE", false, true],
  ["wrong_answer", "AC AC", false, false],
  ["wrong_answer", "AC WA PE OLE", true, false],
  ["wrong_answer", "WA TLE", false, true],
  ["time_limit_exceeded", "AC TLE", true, true],
  ["time_limit_exceeded", "WA", false, true],
  ["run_time_error", "MLE", true, true],
  ["run_time_error", "TLE", false, true],
  ["rejected", "AC", false, false],
  ["rejected", "AC RTE", true, true],
  ["brute_force", "TLE AC RTE", true, false],
  ["brute_force", "TLE WA", false, true],
  [undefined, "AC", true, false],
  [undefined, "WA", true, true],
])("%s after %s: meets it %s, is settled %s", (expected, text, meets, settled) => {
  const verdicts = text.split(" ");
  expect([meetsExpectation({ expected }, verdicts), isSettled({ expected }, verdicts)]).toEqual([
    meets,
    settled,
  ]);
});

test.each([
  ["time_limit_exceeded", "WA", false, false],
  ["time_limit_exceeded", "WA TLE", true, true],
  ["time_limit_exceeded", "RTE", false, true],
  ["run_time_error", "WA TLE", false, false],
  ["run_time_error", "TLE RTE", true, true],
  ["wrong_answer", "WA TLE", false, true],
])(
  "in a legacy package, %s after %s: meets it %s, is settled %s",
  (expected, text, meets, settled) => {
    const args = [{ expected, isLegacy: true }, text.split(" ")];
    expect([meetsExpectation(...args), isSettled(...args)]).toEqual([meets, settled]);
  },
);

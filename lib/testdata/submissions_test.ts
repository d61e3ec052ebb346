import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { isSettled, listSubmissions, meetsExpectation } from "./submissions.ts";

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
    "Left out other/f.hs: it is in no language that is known.",
    "Left out submissions.yaml: only its folder says what a submission must get.",
  ]);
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

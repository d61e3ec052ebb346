import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { folderWith, textOf, treeOf } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { withData } from "./judge_data.ts";
import { findMissingParts, writeKattisPackage } from "./write_kattis_package.ts";

const filesIn = (root) =>
  Object.entries(treeOf(root))
    .flatMap(([name, text]) => (text === null ? [] : name))
    .sort();
const settingsOf = (root) =>
  withData(root, new AbortController().signal, async (data) => data.package);

test.each([
  [undefined, { caseSensitive: true, spaceChangeSensitive: true }],
  ["tokens", { caseSensitive: true }],
  ["loose", { caseSensitive: false }],
  [{ tolerance: 1e-7 }, { absoluteTolerance: 1e-7, relativeTolerance: 1e-7 }],
  [{ relativeTolerance: 0.01 }, { relativeTolerance: 0.01 }],
])("the comparison %j is read back as %j", async (compare, wanted) => {
  const root = folderWith({ "data/secret/1.in": "" });
  expect(writeKattisPackage(root, { name: "a", title: 'A: "b" #c', compare })).toEqual([]);
  const { comparison, notUnderstood } = await settingsOf(root);
  expect([comparison, notUnderstood]).toEqual([{ caseSensitive: true, ...wanted }, []]);
});

test.each([
  [{ "a.cpp": "#include <set>", "b.h": "" }, ["a.cpp"]],
  [
    { "a.cpp": '#include "lib/b.h"', "lib/b.h": '#include "c.h"', "lib/c.h": "" },
    ["a/a.cpp", "a/lib/b.h", "a/lib/c.h"],
  ],
  [{ "a.py": "import sys\nfrom b import x", "b.py": "", "c.py": "" }, ["a/b.py", "a/main.py"]],
  [
    { "a.py": "import sys, b as d; import c", "b.py": "", "c.py": "", "e.py": "" },
    ["a/b.py", "a/c.py", "a/main.py"],
  ],
  [
    { "a.py": "import sys, \\\n b\nfrom geo.util import d", "b.py": "", "geo/util.py": "" },
    ["a/b.py", "a/geo/util.py", "a/main.py"],
  ],
  [{ "a.js": 'require("./b")', "b.js": "" }, ["a/b.js", "a/main.js"]],
  [{ "a.java": "public class Main {}" }, ["Main.java"]],
  [
    { "A.java": "class A { Input in; }", "Input.java": "", "B.java": "" },
    ["A/A.java", "A/Input.java"],
  ],
])("the reference of %j is copied as %j", (files, wanted) => {
  const root = folderWith();
  writeKattisPackage(root, {
    name: "a",
    solutionFile: join(folderWith(files), Object.keys(files)[0]),
  });
  expect(filesIn(join(root, "submissions/accepted"))).toEqual(wanted);
});

test("a testlib checker is made an output validator", async () => {
  const home = folderWith({
    "it's.cjs": `const [input, output, answer] = process.argv.slice(2).map((path) => require("fs").readFileSync(path, "utf8"));
      console.error(input, answer);
      require("assert")(output !== "assert");
      process.exit(JSON.parse(output));`,
    in: "input",
    ans: "answer",
  });
  const root = folderWith({ "data/secret/1.in": "" });
  const checker = { path: join(home, "it's.cjs"), convention: "testlib" };
  expect(writeKattisPackage(root, { name: "a" }, checker)).toEqual([]);
  const { path } = (await settingsOf(root)).checker;
  const statuses = ["assert", "it throws", "Node.js v1", "0", "1", "2", "3"].map(
    (input) => run(join(path, "run"), ["in", "ans", `${home}/`], { cwd: home, input }).status,
  );
  expect(statuses).toEqual([43, 1, 43, 42, 43, 43, 1]);
  expect(textOf(home, "judgemessage.txt")).toBe("input answer\n");
});

test("says what a package lacks of its checker", () => {
  const home = folderWith({ "check.rs": "", "check.cpp": '#include "testlib.h"' });
  const lacking = (compare, name) =>
    writeKattisPackage(
      folderWith(),
      { name: "a", compare },
      name && { path: join(home, name), convention: "testlib" },
    );
  expect(lacking(() => true)).toEqual([expect.stringContaining("only as a function")]);
  expect(lacking(undefined, "check.rs")).toEqual([
    expect.stringContaining("takes testlib's arguments"),
  ]);
  expect(lacking(undefined, "check.cpp")).toEqual(["testlib.h, beside the checker"]);
});

test("says what else Kattis's tools would object to", () => {
  const home = folderWith({
    "ref.mjs": "",
    "a-b/data/secret/1.in": "1",
    "a-b/data/secret/1.ans": "x".repeat(9 << 20),
    "a-b/data/sample/2.in": "1",
    "a-b/data/sample/3.in": "3",
    "ab/problem.yaml": "uuid: 1",
    "ab/data/secret/1.in": "1",
  });
  const root = join(home, "a-b");
  expect(writeKattisPackage(root, { name: "a", solutionFile: join(home, "ref.mjs") })).toEqual([
    expect.stringContaining("not ref.mjs"),
  ]);
  expect(findMissingParts(root).slice(2)).toEqual([
    "a uuid, in problem.yaml",
    "a folder name of only a-z and 0-9",
    "limits.output, in problem.yaml: data/secret/1.ans is over the default of 8 MiB",
    "inputs that differ: data/sample/2.in and data/secret/1.in are the same",
  ]);
  expect(findMissingParts(join(home, "ab")).join()).not.toMatch(/uuid|folder name|limits|differ/);
});

// Part of npm run test:languages. It needs g++, a JDK and Python 3.
import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { folderWith, treeOf } from "../testing/folders.ts";
import { ENV, script } from "../testing/processes.ts";

/** Exports a problem whose reference is the first of these files, which prints 7. */
function exported(files, includePath = "none") {
  const cwd = folderWith({
    ...files,
    "problems/p.mjs": `export default { input: (f) => f.int("n", 1, 9), solution: "../${Object.keys(files)[0]}" };`,
  });
  const env = { ...ENV, CPATH: join(cwd, includePath) };
  script("new-case", ["p", "sample"], { cwd, env, input: "1\n" });
  const { stdout } = script("export", ["p", "out", "--as", "kattis"], { cwd, env });
  if (stdout.includes("a reference")) return "broken";
  const tree = treeOf(join(cwd, "out/submissions/accepted"));
  return Object.keys(tree)
    .filter((name) => tree[name] !== null)
    .sort();
}

const MAIN = 'int main() { __builtin_puts("7"); }';

test.each([
  [{ "a.cpp": `#include <set>\n#if 0\n#include "b.h"\n#endif\n${MAIN}`, "b.h": "" }, ["a.cpp"]],
  [
    {
      "a.cpp": `#define B "lib/b.h"\n#include B\n${MAIN}`,
      "lib/b.h": '#include "c.h"',
      "lib/c.h": "",
    },
    ["a/a.cpp", "a/lib/b.h", "a/lib/c.h"],
  ],
  [{ "a.py": '"""\nimport b\n"""\nimport sys\nprint(7)', "b.py": "" }, ["a.py"]],
  [
    {
      "a.py": "import sys, b as d\nfrom geo.util import x\nprint(x)",
      "b.py": "",
      "c.py": "",
      "geo/__init__.py": "",
      "geo/util.py": "x = 7",
    },
    ["a/b.py", "a/geo/__init__.py", "a/geo/util.py", "a/main.py"],
  ],
  [
    { "a.js": 'require("./b"); // require("./c")', "b.js": "console.log(7)", "c.js": "" },
    ["a/b.js", "a/main.js"],
  ],
  [
    {
      "a.java":
        "public class Main { /* Other */ public static void main(String[] a) { Seven.say(); } }",
      "Seven.java": "class Seven { static void say() { System.out.println(7); } }",
      "Other.java": "class Other {}",
    },
    ["a/Main.java", "a/Seven.java"],
  ],
])("the reference of %j is copied as %j", (files, wanted) => {
  expect(exported(files)).toEqual(wanted);
});

test.each([
  ['"testlib.h"', ["a/a.cpp", "a/testlib.h"]],
  ["<testlib.h>", "broken"],
])("without the user's include path, a copy that includes %s is %j", (header, wanted) => {
  const files = { "a.cpp": `#include ${header}\n${MAIN}`, "inc/testlib.h": "" };
  expect(exported(files, "inc")).toEqual(wanted);
});

test.each([
  ["print 7", "not run"],
  ["for i in xrange(1): print(7)", "not run"],
  ["#!/usr/bin/env python2\nprint(1 // 0)", "not run"],
  ["# xrange(1)\nprint(xrang)", "RTE"],
])("in run_time_error, the Python %j is %s", (source, verdict) => {
  const cwd = folderWith({ "d/1.in": "", "d/1.ans": "7\n", "s/run_time_error/a.py": source });
  const { stdout } = script("judge", ["-d", "d", "-c", "s", "--json"], { cwd });
  expect(JSON.parse(stdout).submissions[0].verdict).toBe(verdict);
});

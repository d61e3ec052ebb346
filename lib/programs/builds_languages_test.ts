// When a build is made again, what it says of itself, and how Python is started: npm run test:languages.
import { expect, test } from "@jest/globals";
import { readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { execute, fileAmong, outputOf } from "../testing/builds.ts";
import { put } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { buildCommand } from "./build_command.ts";

const PRINT_K = '#include <stdio.h>\nint main() { printf("%d", K); }';

test.each([
  ["beside a header that includes it", '#include "lib/a.h"', "lib/mine/k.h"],
  ["beside the source, under a name from a macro", '#define H "mine/k.h"\n#include H', "mine/k.h"],
  ["in an earlier folder of the search path", "#include <mine/k.h>", "early/mine/k.h"],
  ["in a folder of the search path that was missing", "#include <mine/k.h>", "new/mine/k.h"],
])("a new header %s hides the one that was built with", async (_, top, hider) => {
  const source = fileAmong({
    "a.c": `${top}\n${PRINT_K}`,
    "lib/a.h": '#include "mine/k.h"',
    "early/mine/other.h": "",
    "late/mine/k.h": "#define K 1",
  });
  const folder = dirname(source);
  process.env.CFLAGS = ["new", "early", "late"].map((name) => `-I${join(folder, name)}`).join(" ");
  expect(await outputOf(source)).toBe("1");
  const { file } = await buildCommand(source);
  put(folder, { "notes.txt": "", "early/unrelated.h": "" });
  expect((await buildCommand(source)).file).toBe(file);
  put(folder, { [hider]: "#define K 2" });
  expect(await outputOf(source)).toBe("2");
});

test("a build lists the user's own files, and none of the system's", async () => {
  const source = fileAmong({
    "a.c": `#include "lib/a.h"\n// #include "unused.h"\n${PRINT_K}`,
    "lib/a.h": "#include <k.h>",
    "path/k.h": "#define K 1",
    "unused.h": "",
  });
  process.env.CPATH = join(dirname(source), "path");
  const { dependencies } = await buildCommand(source);
  const names = dependencies.map((path) => relative(dirname(source), path));
  expect(names).toEqual(["a.c", "lib/a.h", "path/k.h"]);
});

test("a later build is refused if a header has changed since the first", async () => {
  const source = fileAmong({ "a.c": `#include "k.h"\n${PRINT_K}`, "k.h": "#define K 1" });
  await buildCommand(source);
  put(dirname(source), { "k.h": "#define K 2" });
  await expect(buildCommand(source, { variant: "sanitizers" })).rejects.toThrow("k.h was changed");
});

test.each([
  ["", false],
  ["-Wl,-O1", false],
  ["-Wall", true],
  ["-Wall -Werror", true],
  ["-Werror=unused-variable", true],
])("with CFLAGS=%j, a build and its cached copy have warnings: %s", async (flags, hasWarnings) => {
  process.env.CFLAGS = flags;
  const source = fileAmong({ "a.c": "int main() { int unused; char c = 999; return c; }" });
  const warnings = hasWarnings ? expect.stringMatching(/a\.c:1:.*unused/) : undefined;
  for (let time = 0; time < 2; time++)
    expect((await buildCommand(source)).warnings).toEqual(warnings);
});

test.each(["g++", "clang++"])(
  "%s uses the precompiled header beside a linker flag",
  async (tool) => {
    // With -H a compiler names each header that it reads, on standard error as it does a warning.
    Object.assign(process.env, { CXX: tool, CXXFLAGS: "-lm -H -Wshadow" });
    const source = fileAmong({
      "a.cpp": "#include <bits/stdc++.h>\nint main() { std::cout << 6; }",
    });
    const command = await buildCommand(source);
    const stored = readdirSync(join(process.env.XDG_CACHE_HOME, "stackgrid/headers"), {
      recursive: true,
    });
    expect([(await execute(command)).stdout, command.dependencies]).toEqual(["6", [source]]);
    expect(stored.join()).toContain("stdc++.h.gch");
    expect(command.warnings).toMatch(/^[.!] .*bits\/stdc\+\+\.h/);
    expect(command.warnings).not.toContain("c++config.h");
  },
);

test("a Python program has the module path and the recursion limit that it has by hand", async () => {
  const source = fileAmong({
    "a.py": `import sys
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
print(sys.path, sys.getrecursionlimit(), depth(0))
sys.setrecursionlimit(3000)
print(sys.getrecursionlimit(), depth(0))
sys.setrecursionlimit(2 ** 31 - 1)`,
  });
  expect(await outputOf(source)).toBe(run("python3", [source]).stdout);
});

test("at its exit, a Python program's finalizers still print and its open files are flushed", async () => {
  const last =
    "import os, threading\nclass Last:\n  def __del__(self): print(os.sep)\nlast = Last()";
  expect(await outputOf(fileAmong({ "a.py": last }))).toBe("/\n");
  const unclosed =
    'import sys\nsys.setrecursionlimit(9999)\nout = open("out", "w")\nout.write("6")';
  expect(await outputOf(fileAmong({ "a.py": unclosed }))).toBe("6");
});

test("a relative PYTHONPATH still leads to its modules", async () => {
  const source = fileAmong({ "a.py": "import k\nprint(k.K)", "lib/k.py": "K = 6" });
  process.env.PYTHONPATH = relative(".", join(dirname(source), "lib"));
  expect(await outputOf(source)).toBe("6\n");
});

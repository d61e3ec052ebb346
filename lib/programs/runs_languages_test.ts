// What a run says of a crash, and builds of edited code: npm run test:languages.
import { expect, test } from "@jest/globals";
import { dirname, join } from "node:path";
import { execute, fileAmong } from "../testing/builds.ts";
import { put, treeOf } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { buildCommand } from "./build_command.ts";

const ran = (name, text, options = {}) =>
  execute(buildCommand(fileAmong({ [name]: text }), options), options);
const java = (body) =>
  `public class A { static int f() { return f() + 1; }\npublic static void main(String[] a) throws Exception { ${body} } }`;

test.each([
  ["a.py", "1 / 0", "ZeroDivisionError", false],
  ["a.py", "import json\njson.loads('')", "JSONDecodeError", false],
  ["a.py", "assert False, 'stack memory'", "AssertionError", false],
  ["a.py", "def f(): f()\nf()", "RecursionError", true],
  ["a.java", java("f();"), "StackOverflowError", true],
  ["a.java", java("new java.util.Stack<String>().pop();"), "EmptyStackException", false],
  ["a.cpp", "#include <new>\nint main() { throw std::bad_alloc(); }", "std::bad_alloc", true],
  ["a.js", "null.x", "TypeError", false],
])("%s with %j dies of %s", async (name, text, exception, isOutOfRoom) => {
  const { crashReport, threadDied, stderr } = await ran(name, text);
  expect(crashReport).toMatchObject({ exception, isOutOfRoom, isSanitizer: false });
  expect([threadDied, stderr.includes("Stackgrid")]).toEqual([false, false]);
});

const PYTHON_THREAD = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";

test.each([
  ["a.py", PYTHON_THREAD, "ZeroDivisionError"],
  ["a.java", java("new Thread(() -> { int n = 1 / a.length; }).start();"), "ArithmeticException"],
])("a thread of %s dies although the exit code is 0", async (name, text, exception) => {
  expect(await ran(name, text)).toMatchObject({
    exitCode: 0,
    threadDied: true,
    crashReport: { exception, place: expect.stringContaining(`${name}:2`) },
  });
});

test("a thread that dies is seen in a command too", async () => {
  const typed = `python3 ${fileAmong({ "a.py": PYTHON_THREAD })}`;
  expect(await execute(buildCommand(typed))).toMatchObject({ exitCode: 0, threadDied: true });
});

test.each([
  ["a.py", "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()"],
  ["a.py", "import sys, threading\nthreading.Thread(target=sys.exit).start()"],
  ["a.py", "import sys\nsys.exit('a.py:1:2: runtime error: x\\nERROR: AddressSanitizer: y')"],
  ["a.c", '#include <stdio.h>\nint main() { fputs("a.c:1:2: runtime error: x\\n", stderr); }'],
  ["a.java", java('System.err.println("Exception in thread \\"t\\" java.lang.Error");')],
])("what %s only prints with %j is no crash", async (name, text) => {
  expect(await ran(name, text)).toMatchObject({ threadDied: false, crashReport: undefined });
});

const OVERFLOW = "int main(int n, char **v) {\nvolatile int big = 2147483647; big += n; }";
const PAST_END =
  "#include <stdlib.h>\nint main(int n, char **v) { volatile char *p = malloc(n); p[n] = 1; }";

test.each([
  ["gcc", "address,undefined", OVERFLOW, "cannot be represented in type"],
  ["gcc", "undefined", OVERFLOW, "cannot be represented in type"],
  ["gcc", "address", PAST_END, "heap-buffer-overflow"],
  ["clang", "address,undefined", OVERFLOW, "cannot be represented in type"],
])("%s -fsanitize=%s is heard, in a user's flags and binary", async (tool, kinds, text, kind) => {
  const source = fileAmong({ "a.c": text });
  const binary = join(dirname(source), "a.out");
  expect(run(tool, ["-g", `-fsanitize=${kinds}`, source, "-o", binary]).status).toBe(0);
  Object.assign(process.env, { CC: tool, CFLAGS: `-g -fsanitize=${kinds}` });
  for (const typed of [source, binary]) {
    expect(await execute(buildCommand(typed))).toMatchObject({
      files: [],
      stderr: expect.stringContaining(kind),
      crashReport: { isSanitizer: true, kind: expect.stringContaining(kind), place: `${source}:2` },
    });
  }
});

// Each prints its constant times a neighbour's 6, and then crashes on its second line.
test.each([
  [
    "a.cpp",
    (k) =>
      `\uFEFF#include "six.h"\nint main() { printf("%d\\n", ${k} * SIX); fflush(0); assert(0); }`,
    { "six.h": "#include <cassert>\n#include <cstdio>\n#define SIX 6" },
  ],
  ["a.py", (k) => `import six_\nprint(${k} * six_.SIX); 1 / 0`, { "six_.py": "SIX = 6" }],
  [
    "a.java",
    (k) => java(`System.out.println(${k} * Six.SIX); a[0] = "";`),
    { "Six.java": "class Six { static int SIX = 6; }" },
  ],
  ["a.rs", (k) => `fn main() {\nprintln!("{}", ${k} * 6); panic!("x"); }`, {}],
  [
    "a.go",
    (k) => `package main; import "fmt"\nfunc main() { fmt.Println(${k} * 6); panic(1) }`,
    {},
  ],
])("%s is built as it first was, or from other code", async (name, code, neighbours) => {
  const source = fileAmong({ [name]: code(1), ...neighbours });
  await buildCommand(source);
  put(dirname(source), { [name]: code(2) });
  const before = treeOf(dirname(source));
  for (const [options, stdout] of [
    [{}, "6\n"],
    [{ variant: "sanitizers" }, "6\n"],
    [{ code: code(3) }, "18\n"],
  ]) {
    expect(await execute(buildCommand(source, options))).toMatchObject({
      stdout,
      crashReport: { place: `${source}:2` },
    });
  }
  const error = await buildCommand(source, { code: code(")") }).catch(({ message }) => message);
  expect(error).toMatch(new RegExp(`compile:[^]*${name}(:|", line )2`));
  expect(error).not.toContain("copies");
  expect(treeOf(dirname(source))).toEqual(before);
});

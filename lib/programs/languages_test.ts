// Source files as programs: npm run test:languages. It needs gcc, g++, a JDK, Python 3, rustc,
// kotlinc and go.
import { expect, test } from "@jest/globals";
import { chmodSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, fileAmong, outputOf } from "../testing/builds.ts";
import { folderWith, put, treeOf } from "../testing/folders.ts";
import { ENV, run, script, startScript } from "../testing/processes.ts";
import { buildCommand } from "./build_command.ts";
import { formatCrashReport } from "./crash_report.ts";
import { CAN_MEASURE } from "./resource_usage.ts";

const DOUBLE = `import { defineProblem } from "stackgrid";
export default defineProblem({ input: (f) => f.int("n", 1, 100), answer: (n) => 2 * n });`;

function stressed(name, source, more = {}, ...flags) {
  const cwd = folderWith({ "problems/double.ts": DOUBLE, [name]: source, ...more });
  const again = (options = {}) =>
    script("stress", ["double", "-c", name, "--seed", "1", "--seconds", "3", "--json", ...flags], {
      cwd,
      ...options,
    });
  const before = treeOf(cwd);
  const { status, stdout, stderr } = again();
  expect(treeOf(cwd)).toEqual(before);
  return { status, said: stderr, ...(stdout && JSON.parse(stdout)), cwd, again };
}

const c = (body, top = "") =>
  `#include <stdio.h>\n${top}\nint main() { int n; scanf("%d", &n);\n${body}\n}`;
const java = (body, head = "public class Anything") =>
  `// public class Not\n${head} { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\npublic static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt();\n${body}\n} }`;
const rust = (body, top = "") =>
  `${top}\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\nlet n: usize = s.trim().parse().unwrap();\n${body}\n}`;

test.each([
  [
    "a.c",
    c(
      'int *a = malloc(4 * 50); a[n] = 2 * n; printf("%d\\n", n < 50 ? a[n] : 0);',
      "#include <stdlib.h>",
    ),
    "WA",
    "a.c:4: heap-buffer-overflow",
  ],
  [
    "b.cpp",
    c('std::vector<int> v(50); v.at(n); printf("%d\\n", 2 * n);', "#include <vector>"),
    "RTE",
    "b.cpp:4: std::out_of_range",
  ],
  [
    "c.cpp",
    c('assert(n < 50); printf("%d\\n", 2 * n);', "#include <cassert>"),
    "RTE",
    "c.cpp:4: Assertion `n < 50' failed",
  ],
  [
    "my try.cc",
    c('volatile int *p = n < 50 ? &n : 0; printf("%d\\n", 2 * *p);'),
    "RTE",
    "my try.cc:4: load of null pointer",
  ],
  [
    "mine-1.java",
    java("System.out.println(2 * n + (new int[50])[n]);"),
    "RTE",
    "mine-1.java:4: ArrayIndexOutOfBoundsException",
  ],
  ["a.py", "n = int(input())\nprint(2 * n + ([0] * 50)[n])", "RTE", "a.py:2: IndexError"],
  [
    "a.js",
    "const n = +require('fs').readFileSync(0, 'utf8');\nconsole.log(2 * n + Array(50).fill([])[n].length);",
    "RTE",
    "a.js:2: TypeError",
  ],
  [
    "my-try.rs",
    rust('println!("{}", 2 * n + vec![0; 50][n]);'),
    "RTE",
    "my-try.rs:4: index out of bounds",
  ],
])(
  "%s is built and run, and its fault gets a kind and a line",
  (name, source, verdict, complaint) => {
    expect(stressed(name, source, {}, "-t", "20")).toMatchObject({
      verdict,
      input: "50\n",
      complaint: expect.stringContaining(complaint),
    });
  },
);

test.each([
  [
    "deep.cpp",
    c(
      'deep(200000); printf("%d\\n", 2 * n);',
      "int deep(int n) { volatile char b[200]; b[0] = 1; return n ? deep(n - 1) + b[0] : 0; }",
    ),
  ],
  [
    "deep.java",
    java("System.out.println(2 * n + deep(500000) - 500000);", "package a.b; class Solver"),
  ],
])("%s has a judge's deep stack", (name, source) => {
  expect(stressed(name, source, {}, "-t", "20").verdict).toBe("AC");
});

test.each([
  ["a.cpp", c('printf("%d\\n", K * n);', '#include "k.h"'), "k.h", (k) => `const int K = ${k};`],
  [
    "a.rs",
    rust('println!("{}", k::K * n);', "mod k;"),
    "k.rs",
    (k) => `pub const K: usize = ${k};`,
  ],
])("the build of %s follows a file that it includes", (name, source, included, text) => {
  const { verdict, cwd, again } = stressed(name, source, { [included]: text(2) });
  put(cwd, { [included]: text(3) });
  expect([verdict, JSON.parse(again().stdout).verdict]).toEqual(["AC", "WA"]);
});

test.each([
  ["a.cpp", c("oops;"), "a.cpp:4:"],
  ["a.java", java("oops;"), "a.java:4:"],
  ["a.py", "print(", "line 1"],
])("%s shows its compiler's first errors", (name, source, place) => {
  const { status, said } = stressed(name, source);
  expect([status, said.split("\n")[0]]).toEqual([2, `stress: ${name} does not compile:`]);
  expect(said).toContain(place);
});

test("a missing compiler is named", () => {
  const { again } = stressed("a.py", "print(2 * int(input()))");
  expect(again({ env: { ...ENV, PATH: "/none" } }).stderr).toContain(
    "a.py is Python 3, but python3 is not on the PATH",
  );
});

test("a sanitizer's complaint is shown although the output is right", () => {
  const cwd = folderWith({
    "problems/double.ts": DOUBLE,
    "a.c": c('volatile int big = 2147483647; big += n; printf("%d\\n", 2 * n);'),
    "d/1.in": "1\n",
  });
  expect(run("gcc", ["-fsanitize=undefined", "-w", "a.c"], { cwd }).status).toBe(0);
  for (const args of [
    ["stress", "--seconds", "0.3"],
    ["judge", "-d", "d"],
  ]) {
    expect(script(args[0], ["double", "-c", "./a.out", ...args.slice(1)], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/a\.c:4: signed\sinteger\soverflow/),
    });
  }
});

test("an executable script keeps its own #! line", () => {
  const cwd = folderWith({
    "problems/double.ts": DOUBLE,
    "a.py": "#!/bin/sh\nread n; echo $((2 * n))",
  });
  chmodSync(join(cwd, "a.py"), 0o755);
  expect(script("stress", ["double", "-c", "./a.py", "--seconds", "0.3"], { cwd }).status).toBe(0);
});

/** What a program that goes wrong says of itself, with its folder left out. */
async function crashOf(command) {
  const { crashReport: report } = await execute(command, { input: "50\n" });
  return { text: formatCrashReport(report).replace(/^\S*stackgrid-test-\w+\//, ""), ...report };
}

test("C++ has the newest standard of its compiler", async () => {
  const macro = (standard) =>
    run("g++", [`-std=gnu++${standard}`, "-E", "-P", "-xc++", "-"], { input: "__cplusplus" })
      .stdout;
  const newest = Math.max(...["20", "23", "26"].map((standard) => parseInt(macro(standard)) || 0));
  expect(await outputOf(fileAmong({ "a.cpp": c('printf("%ld", __cplusplus);') }))).toBe(
    String(newest),
  );
});

test.each([
  // C++23 moves from x, so the reference cannot be returned.
  ["old.cpp", c('printf("%d", same(6));', "int &same(int &&x) { return x; }")],
  [
    "old.c",
    c(
      'bool six = 6; printf("%d", six);',
      "typedef int bool;\n#if __STDC_VERSION__ > 201710\n#error\n#endif",
    ),
  ],
  ["older.c", '#include <stdio.h>\nsix(a) { return a; }\nint main() { printf("%d", six(6)); }'],
])("%s still builds", async (name, source) => {
  expect(await outputOf(fileAmong({ [name]: source }))).toBe("6");
});

test.each([
  ["CFLAGS", "a.c"],
  ["CXXFLAGS", "a.cpp"],
])("%s come after our flags, and are part of a build", async (variable, name) => {
  const source = fileAmong({
    [name]: c('printf("%d", K);', "#include <mine/k.h>\n#ifdef ONLINE_JUDGE\n#error\n#endif"),
    "my lib/mine/k.h": "enum { K = 2 * HALF };",
  });
  await expect(buildCommand(source)).rejects.toThrow(
    /compile:\n.*a\.c(pp)?:2:.* mine\/k\.h.*(\n.*){0,5}$/,
  );
  for (const half of [3, 4]) {
    process.env[variable] = `-I "${dirname(source)}/my lib" -UONLINE_JUDGE -DHALF=${half}`;
    expect(await outputOf(source)).toBe(String(2 * half));
  }
});

test("a source with __TIME__ builds once", async () => {
  const source = fileAmong({ "a.cpp": c("puts(__TIME__);") });
  const { file } = await buildCommand(source);
  run("sleep", ["1.1"]);
  expect((await buildCommand(source)).file).toBe(file);
});

test("a header that appears beside a source is noticed", async () => {
  const top = '#if __has_include("k.h")\n#include "k.h"\n#else\n#define K 1\n#endif';
  const source = fileAmong({ "a.c": c('printf("%d", K);', top) });
  expect(await outputOf(source)).toBe("1");
  put(dirname(source), { "k.h": "#define K 2" });
  expect(await outputOf(source)).toBe("2");
});

test.each([
  ["by its index", "a[n] = 1;", "a.cpp:4: index 50 out of bounds"],
  ["by a pointer", "for (int *p = a; p <= a + n; p++) *p = n;", "a.cpp:4: global-buffer-overflow"],
])("sanitizers catch a global array that overflows by one %s", async (_, code, text) => {
  const source = fileAmong({ "a.cpp": c(`${code} printf("%d", a[n / 2]);`, "int a[50];") });
  expect(await crashOf(await buildCommand(source, { variant: "sanitizers" }))).toMatchObject({
    text: expect.stringContaining(text),
    isSanitizer: true,
  });
});

const go = (body) =>
  `package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n)\n${body}\n}`;

test.each([
  [
    "C++",
    { "a.cpp": c('printf("%d\\n", twice(n));', '#include "b.h"'), "b.h": "int twice(int);" },
    "b.cpp",
    (k) => `int twice(int n) { return ${k} * n; }`,
  ],
  [
    "Java",
    { "try.java": java("System.out.println(Helper.twice(n));") },
    "helper-1.java",
    (k) => `class Helper { static int twice(int n) { return ${k} * n; } }`,
  ],
  ["Python", { "__main__.py": "import b\nprint(b.K * int(input()))" }, "b.py", (k) => `K = ${k}`],
  ["Go", { "a.go": go("fmt.Println(K * n)") }, "b.go", (k) => `package main\nconst K = ${k}`],
])("a folder of %s files is one program", async (_, files, other, text) => {
  const folder = folderWith(files);
  for (const k of [2, 3]) {
    put(folder, { [other]: text(k) });
    const before = treeOf(folder);
    expect(await outputOf(folder, { input: "7\n" })).toBe(`${k * 7}\n`);
    expect(treeOf(folder)).toEqual(before);
  }
});

test.each([
  ["a.go", go("fmt.Println(make([]int, 50)[n])"), "a.go:4: index out of range [50]"],
  [
    "my-try.kt",
    "fun main() {\n  println(IntArray(50)[readLine()!!.toInt()])\n}",
    "my-try.kt:2: ArrayIndexOutOfBoundsException",
  ],
  ["a.py3", "print(([0] * 50)[int(input())])", "a.py3:1: IndexError"],
])("%s runs, and its crash gets a kind and a line", async (name, text, crash) => {
  const command = await buildCommand(fileAmong({ [name]: text }));
  expect((await execute(command, { input: "7\n" })).stdout).toBe("0\n");
  expect(await crashOf(command)).toMatchObject({
    text: expect.stringContaining(crash),
    isSanitizer: false,
  });
});

test("Java finds a helper class beside the source, follows it, and places a crash in it", async () => {
  const helper = (k) =>
    `class Helper {\nstatic int at(int n) { return (new int[50])[n] + ${k}; } }`;
  const source = fileAmong({
    "a.java": java("System.out.println(Helper.at(n));"),
    "Other.java": "does not compile",
  });
  for (const k of [2, 3]) {
    put(dirname(source), { "Helper.java": helper(k) });
    expect(await outputOf(source, { input: "1" })).toBe(`${k}\n`);
  }
  expect((await crashOf(await buildCommand(source))).text).toMatch(/^Helper\.java:2: ArrayIndex/);
});

test("another submission beside a Java source does not hide a class of the library", async () => {
  const source = fileAmong({
    "a.java": java(
      "System.out.println(new Stack<Integer>().push(n));",
      "import java.util.*; class A",
    ),
    "Stack.java": "public class Stack {}",
  });
  expect(await outputOf(source, { input: "6" })).toBe("6\n");
});

test.each([
  ["a.java", java('System.out.printf("café %.2f%n", n / 2.0);')],
  ["a.py", 'print("café %.2f" % (int(input()) / 2))'],
])("%s prints UTF-8 and a decimal point in any locale", async (name, text) => {
  process.env.LC_ALL = "C";
  process.env.JAVA_TOOL_OPTIONS = "-Duser.language=de";
  process.env.PYTHONUTF8 = "0";
  expect(await outputOf(fileAmong({ [name]: text }), { input: "3" })).toBe("café 1.50\n");
});

(CAN_MEASURE ? test : test.skip)("Java's heap follows the memory limit", async () => {
  const source = fileAmong({
    "a.java": java(`byte[] held = new byte[n << 20]; int[][] kept = new int[10][];
      for (int i = 0; i < 1000; i++) kept[i % 10] = new int[250_000];
      System.out.println(held.length >> 20);`),
  });
  const command = buildCommand(source, { megabytes: 128 });
  const holding = (input) => execute(command, { input, megabytes: 128 });
  const fits = await holding("96");
  expect([fits.stdout, fits.stopped]).toEqual(["96\n", undefined]);
  expect((await holding("130")).stopped).toBe("memory");
});

test("Java takes a plain void main() where the JDK has it", async () => {
  const release = Number(/\d+/.exec(run("javac", ["-version"]).stdout)[0]);
  const source = fileAmong({ "my-try.java": "void main() { System.out.println(6); }" });
  if (release >= 21) expect(await outputOf(source)).toBe("6\n");
  else await expect(buildCommand(source)).rejects.toThrow("my-try.java:1: error");
});

const BITS = "#include <bits/stdc++.h>\nusing namespace std;\n";

test("a precompiled header changes no source's meaning, even if two commands make it at once", async () => {
  const debug = `${BITS}int main() { cout << (sizeof(vector<int>) > 3 * sizeof(void *)); }`;
  const cwd = folderWith({
    "plain.cpp": debug,
    "twice.cpp": BITS + debug,
    "d/1.in": "",
    "d/1.ans": "0\n",
  });
  const env = { ...ENV, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME };
  const judged = (name) => startScript("judge", ["-d", "d", "-c", name], { cwd, env }).done;
  expect(await Promise.all(["plain.cpp", "twice.cpp"].map(judged))).toMatchObject([
    { status: 0 },
    { status: 0 },
  ]);
  const headers = join(env.XDG_CACHE_HOME, "stackgrid/headers");
  expect(readdirSync(headers, { recursive: true }).join()).toContain("stdc++.h.gch");
  expect(await outputOf(fileAmong({ "a.cpp": `#define _GLIBCXX_DEBUG\n${debug}` }))).toBe("1");
});

test.each([
  ["C++17", "char s[9]; std::cin >> (s + 1); std::cout << s + 1;"],
  ["C++14", "struct A { void f() throw(int) {} }; int n; std::cin >> n; std::cout << n;"],
])("C++ that is valid only up to %s builds", async (_, body) => {
  const source = fileAmong({ "a.cpp": `#include <iostream>\nint main() { ${body} }` });
  expect(await outputOf(source, { input: "21" })).toBe("21");
});

test("the JVM has the ONLINE_JUDGE property", async () => {
  const source = java('System.out.print(System.getProperty("ONLINE_JUDGE"));');
  expect(await outputOf(fileAmong({ "a.java": source }), { input: "1" })).toBe("true");
});

(CAN_MEASURE ? test : test.skip)("the stack follows a larger memory limit", async () => {
  const deep = "int f(int n) { volatile char b[1000]; b[0] = 1; return n ? f(n - 1) + b[0] : 0; }";
  const source = fileAmong({ "a.c": c('printf("%d", f(n));', deep) });
  expect(await outputOf(source, { input: "300000", megabytes: 700 })).toBe("300000");
});

test.each(["", "#!/usr/bin/env python3\n"])(
  "a neighbour hides no standard module of Python, and may still be imported (%j)",
  async (line) => {
    const source = fileAmong({
      "a.py": `${line}import decimal, helper\nprint(decimal.Decimal(helper.four), __name__)`,
      "decimal.py": "print('a neighbour')",
      "helper.py": "four = 4",
    });
    chmodSync(source, 0o755);
    expect(await outputOf(source)).toBe("4 __main__\n");
  },
);

test("a Python program sees nothing of what starts it, nor does its traceback", async () => {
  const { stderr } = await execute(buildCommand(fileAmong({ "a.py": "sys.argv" })));
  expect(stderr.match(/File ".*"/g)).toEqual([expect.stringContaining("a.py")]);
});

test("a source that asks for PyPy gets it, and a timeout says if it could not", async () => {
  const cwd = folderWith({
    "a.py": "#!/usr/bin/env pypy3\nimport os\nwhile 'PYPY' not in os.environ: pass\nprint(1)",
    "d/1.in": "",
    "d/1.ans": "1\n",
  });
  const python = run("python3", ["-c", "import sys; print(sys.executable, end='')"]).stdout;
  const judgedWith = (name, settings) => {
    const PATH = folderWith({ [name]: `#!/bin/sh\n${settings} exec ${python} "$@"` });
    chmodSync(join(PATH, name), 0o755);
    return script("judge", ["-d", "d", "-c", "a.py", "-t", "0.3"], { cwd, env: { ...ENV, PATH } });
  };
  expect(judgedWith("pypy3", "PYPY=1").status).toBe(0);
  expect(judgedWith("python3", "").stdout).toMatch(/TLE .*pypy3 is not on the PATH/);
});

test("Python 2 is not run, and so is not the crash that its folder expects", () => {
  const cwd = folderWith({
    "s/run_time_error/old.py": "print(raw_input())",
    "s/run_time_error/own.py": "raw_input = input\nprint(raw_input() / 0)",
    "s/run_time_error/ported.py": "#!/usr/bin/env pypy\nprint(input() / 0) # was raw_input()",
    "d/1.in": "1\n",
    "d/1.ans": "1\n",
  });
  const { stdout } = script("judge", ["-d", "d", "-c", "s", "--json"], { cwd });
  expect(JSON.parse(stdout).submissions.map(({ verdict }) => verdict)).toEqual([
    "not run",
    "RTE",
    "RTE",
  ]);
});

test.each([
  [
    "Check.java",
    'class Check { public static void main(String[] a) throws Exception { assert java.nio.file.Files.readString(java.nio.file.Path.of(a[1])).trim().equals("1"); } }',
    1,
  ],
  ["check.py", "import sys\nif open(sys.argv[2]).read() != '1\\n': raise ValueError('a\\nb c')", 2],
])("the checker %s on a wrong output", (name, source, status) => {
  const cwd = folderWith({ [name]: source, "d/1.in": "", "d/1.ans": "1\n" });
  expect(script("judge", ["-d", "d", "-c", "echo 2", "--checker", name], { cwd }).status).toBe(
    status,
  );
});

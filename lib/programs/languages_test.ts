// Source files as programs: npm run test:languages. It needs gcc, g++, a JDK, Python 3 and rustc.
import { expect, test } from "@jest/globals";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { folderWith, put, treeOf } from "../testing/folders.ts";
import { ENV, run, script } from "../testing/processes.ts";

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

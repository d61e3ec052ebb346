// What needs no compiler. The rest is in languages_test.ts.
import { expect, test } from "@jest/globals";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, fileAmong, outputOf, putOnPath } from "../testing/builds.ts";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { buildCommand, isProgramSource } from "./build_command.ts";
import { watchBuilds } from "./cache.ts";
import { CannotRun, wordsOfVariable } from "./command_line.ts";
import { prerequisitesIn } from "./compiler.ts";
import { startsWithHeader } from "./precompiled_header.ts";
import { CAN_MEASURE } from "./resource_usage.ts";

test.each(["printf [%s]", "true; printf '[%s]'"])("arguments reach %s as text", async (typed) => {
  const args = ["two words", "it's", '"', "$HOME", "`id`", "*", "a;b", "\\", "", "x\ny"];
  expect(await outputOf(typed, { args })).toBe(args.map((arg) => `[${arg}]`).join(""));
});

test("variables that change how it prints do not reach a program, and others do", async () => {
  Object.assign(process.env, {
    FORCE_COLOR: "1",
    CLICOLOR_FORCE: "1",
    PYTHONUNBUFFERED: "1",
    MY_COLOR: "red",
  });
  expect(await outputOf(fileAmong({ "a.cjs": "console.log(6)" }))).toBe("6\n");
  expect(await outputOf("echo $CLICOLOR_FORCE$PYTHONUNBUFFERED/$MY_COLOR")).toBe("/red\n");
});

test("an unknown extension gets a list of the known ones", async () => {
  await expect(buildCommand(fileAmong({ "a.rb": "puts 1" }))).rejects.toThrow(
    /a\.rb: it is not executable, and \.rb is not one of \.c \.cpp .*\.go .*\.kt \.py \.py3/,
  );
});

test.each([`-O1  -I "my lib" -DA='"b c"' x\\ y -DQ=\\"`, `"a\\"b\\c" '' 'd\\'`])(
  "the flags %s are split as a shell splits them",
  (flags) => {
    process.env.CXXFLAGS = flags;
    const words = run("sh", ["-c", `printf '%s\\n' ${flags}`])
      .stdout.split("\n")
      .slice(0, -1);
    expect(wordsOfVariable("CXXFLAGS")).toEqual(words);
  },
);

test("a compiler's list of files is read with its escapes", () => {
  const rules = "a.o: my\\ a.c \\\r\n C:\\inc\\b.h \\#$$.h\nb.o: b.c\nb.c:\n# env-dep: X\n";
  expect(prerequisitesIn(rules)).toEqual(["my a.c", "C:\\inc\\b.h", "#$.h", "b.c"]);
});

/** A compiler that logs its first argument, and whose programs print its name. */
const compiler = (name, standards = "*") => `
  echo "$1" >> "\${0%/*}/log"
  case $1 in ${standards}) ;; *) echo "error: unrecognized option '$1'" >&2; exit 1;; esac
  while [ "$1" != -o ]; do shift; done
  printf '#!/bin/sh\\necho ${name}' > "$2"; chmod +x "$2"`;

test("the newest standard that a compiler has is found once", async () => {
  const folder = putOnPath({ "g++": compiler("old", "*2a|*2b") });
  const source = fileAmong({ "a.cpp": "" });
  expect([await outputOf(source), await outputOf(source)]).toEqual(["old\n", "old\n"]);
  expect(textOf(folder, "log")).toBe("-std=gnu++2c\n-std=gnu++2b\n");
});

test.each([
  ["darwin", "14\n"],
  ["linux", "plain\n"],
])("on %s, the compiler among g++, g++-9 and g++-14 is %j", async (platform, output) => {
  putOnPath({ "g++": compiler("plain"), "g++-9": compiler("9"), "g++-14": compiler("14") });
  const actual = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  try {
    expect(await outputOf(fileAmong({ "a.cpp": "" }))).toBe(output);
  } finally {
    Object.defineProperty(process, "platform", { value: actual });
  }
});

test.each([
  ["CC", "a.c"],
  ["CXX", "a.cpp"],
])("%s names the compiler", async (variable, name) => {
  const source = fileAmong({ [name]: "" });
  putOnPath({ mine: compiler("mine") });
  process.env[variable] = "env mine";
  expect(await outputOf(source)).toBe("mine\n");
  process.env[variable] = "no-such-compiler";
  await expect(buildCommand(source)).rejects.toThrow(
    `no-such-compiler, which ${variable} names, is not on`,
  );
});

test("a build is made again if it was deleted or damaged, but not for a source saved unchanged", async () => {
  const folder = putOnPath({ gcc: compiler("ok") });
  const source = fileAmong({ "a.c": "" });
  const builds = async () => {
    expect(await outputOf(source)).toBe("ok\n");
    return textOf(folder, "log").split("\n").length - 1;
  };
  expect(await builds()).toBe(1);
  put(dirname(source), { "a.c": "" });
  expect(await builds()).toBe(1);
  rmSync((await buildCommand(source)).file);
  expect(await builds()).toBe(2);
  const cache = join(process.env.XDG_CACHE_HOME, "stackgrid/programs");
  put(cache, { [readdirSync(cache).find((name) => name.endsWith(".json"))]: "{" });
  expect(await builds()).toBe(3);
});

test("a build is not kept if its source was saved in the middle of it", async () => {
  const source = fileAmong({ "a.c": "old" });
  putOnPath({ gcc: `sleep 0.05; echo new > ${source}; ${compiler("ok")}` });
  const first = (await buildCommand(source)).file;
  put(dirname(source), { "a.c": "old" });
  expect((await buildCommand(source)).file).not.toBe(first);
});

test("the Microsoft Store's stub is passed over, and a shim is resolved", async () => {
  const real = join(putOnPath({ "real/python": "echo real" }), "real/python");
  process.env.PATH = "";
  putOnPath({ "WindowsApps/python3": "exit 49" });
  const source = fileAmong({ "a.py3": "" });
  await expect(buildCommand(source)).rejects.toThrow("is Python 3, but python3 is not on the PATH");
  putOnPath({ "WindowsApps/python3": "exit 49", "shims/python3": `echo ${real}` });
  expect((await buildCommand(source)).file).toBe(real);
  putOnPath({ "shims/python3": `echo ${real}` });
  expect(await buildCommand("python3 a.py")).toMatchObject({ file: real, args: ["a.py"] });
});

test.each([
  ["a.kt", "is Kotlin, but kotlinc is not"],
  ["a.go", "is Go, but go is not"],
])("the missing compiler of %s is named", async (name, message) => {
  process.env.PATH = "/none";
  await expect(buildCommand(fileAmong({ [name]: "" }))).rejects.toThrow(message);
});

const COMMON_JS = `#!/usr/bin/env node
if (require.main === module) console.log(require("./b.js"), process.argv[2], typeof __dirname);`;
const ES_MODULE = `import { EOL } from "node:os"; console.log(await 6, EOL.length);`;

test.each(["module", "commonjs"])("a package.json of type %s changes no .js file", async (type) => {
  const folder = folderWith({
    "package.json": JSON.stringify({ type }),
    "in/a.js": COMMON_JS,
    "in/b.js": "module.exports = 6;",
    "in/c.js": ES_MODULE,
  });
  expect(await outputOf(join(folder, "in/a.js"), { args: ["x"] })).toBe("6 x string\n");
  expect(await outputOf(join(folder, "in/c.js"))).toBe("6 1\n");
});

test("an ES module in a .js file finds its imports", async () => {
  const source = fileAmong({
    "a.js": 'import six from "./b.js"; console.log(six);',
    "b.js": "export default 6;",
    "package.json": '{ "type": "module" }',
  });
  expect(await outputOf(source)).toBe("6\n");
});

test("a syntax error in JavaScript is shown at its own file", async () => {
  const source = fileAmong({ "a.js": "\nlet let;" });
  await expect(buildCommand(source)).rejects.toThrow(`does not compile:\n  ${source}:2`);
});

(CAN_MEASURE ? test : test.skip)(
  "JavaScript has most of 256 MB of stack, and can overflow it",
  async () => {
    const source = fileAmong({
      "a.js": `const wide = Array(1 << 17).fill(0); // As arguments, these take 1 MB.
      let megabytes = 0;
      function deeper() { megabytes++; deeper(...wide); }
      try { deeper(); } catch (error) { console.log(error.name, megabytes > 240); }`,
    });
    expect(await outputOf(source)).toBe("RangeError true\n");
  },
);

test("a Kattis folder is built once, in a copy", async () => {
  const log = join(folderWith(), "log");
  const folder = folderWith({
    build: `#!/bin/sh\necho built >> ${log}; cp src/word word`,
    run: '#!/bin/sh\ncat "$(dirname "$0")/word"; echo "$1"',
    "src/word": "one ",
  });
  const before = treeOf(folder);
  expect(await outputOf(folder, { args: ["a"] })).toBe("one a\n");
  expect(await outputOf(folder, { args: ["b"] })).toBe("one b\n");
  expect([treeOf(folder), textOf(dirname(log), "log")]).toEqual([before, "built\n"]);
  put(folder, { "src/word": "two" });
  expect(await outputOf(folder)).toBe("two\n");
});

test.each([
  ["#!/bin/sh\necho no luck >&2; exit 1", "does not compile:\n  no luck"],
  ["#!/bin/sh\ntrue", "made no file named run"],
])("the build script %j is reported", async (build, message) => {
  await expect(buildCommand(folderWith({ build }))).rejects.toThrow(message);
});

test.each([
  [{ "README.md": "" }, "holds no program"],
  [{ "a.py": "", "b.cpp": "" }, "it holds Python 3 and C++"],
  [{ "a.py": "", "b.py": "" }, "none of its 2 source files is main.py"],
  [{ "main.c": "int main() {}", "b.c": "main() {}" }, "b.c and main.c each have a main function"],
  [{ "A.java": "", "B.java": "" }, "none of its 2 source files has a main function"],
])("the folder %j is not one program", async (files, message) => {
  const folder = folderWith(files);
  expect(isProgramSource(folder)).toBe(false);
  await expect(buildCommand(folder)).rejects.toThrow(CannotRun);
  await expect(buildCommand(folder)).rejects.toThrow(message);
});

test("programs are told from what stands beside them", async () => {
  const folder = folderWith({
    "README.md": "",
    runall: "#!/bin/sh",
    "a.cpp": "",
    "b/main.js": 'console.log(require("./lib.js"))',
    "b/lib.js": "module.exports = 6",
    "b/._lib.py": "",
    "c/run": "",
    "notes/a.txt": "",
  });
  const names = [...readdirSync(folder), "gone.cpp"];
  expect(names.filter((name) => isProgramSource(join(folder, name)))).toEqual(["a.cpp", "b", "c"]);
  expect((await execute(buildCommand(join(folder, "b")))).stdout).toBe("6\n");
});

test("a verb that has no use for zx does not load it", () => {
  const cwd = folderWith({
    "problems/double.ts": `import { defineProblem } from "stackgrid";
      export default defineProblem({ input: (f) => f.int("n", 1, 9), answer: (n) => 2 * n });`,
    "spy.cjs": `process.on("exit", () => {
      if (Object.keys(require.cache).some((file) => file.includes("/zx/")))
        require("fs").writeFileSync("loaded", "");
    });`,
    "a.cjs": "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
    "data/1.in": "1\n",
  });
  const loadsZx = (verb, ...args) => {
    const argv = ["-r", "./spy.cjs", join(HOME, `scripts/${verb}.mjs`), ...args];
    expect(run(process.execPath, argv, { cwd }).status).toBe(0);
    return existsSync(join(cwd, "loaded"));
  };
  expect(loadsZx("solve", "double", "data/1.in")).toBe(false);
  expect(loadsZx("generate", "double")).toBe(false);
  expect(loadsZx("judge", "double", "-c", "a.cjs", "-d", "data")).toBe(false);
  expect(loadsZx("review", "--help")).toBe(true);
});

test("builds go on side by side, and one that is asked for twice is made once", async () => {
  const folder = putOnPath({
    gcc: `touch "\${0%/*}/$$.started"
      until [ $(ls "\${0%/*}" | grep -c started) -ge 2 ]; do sleep 0.01; done; ${compiler("ok")}`,
  });
  const [a, b] = ["a.c", "b.c"].map((name) => fileAmong({ [name]: "" }));
  const heard = [];
  watchBuilds((titles) => heard.push(titles.length));
  await Promise.all([a, b, a].map((source) => buildCommand(source)));
  expect([textOf(folder, "log").match(/\n/g).length, heard]).toEqual([2, [1, 2, 1, 0]]);
});

test.each([
  ["#include <bits/stdc++.h>\n", true],
  ['// a\r\n/* b\n*/\n  #  include"bits/stdc++.h"\n', true],
  ["#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n", false],
  ['#pragma GCC optimize("O3")\n#include <bits/stdc++.h>\n', false],
  ["/* a */ #define N 1 /* b */\n#include <bits/stdc++.h>\n", false],
  ["// a \\\n#include <bits/stdc++.h>\n", false],
  ["#include <vector>\n", false],
])("%j may have a precompiled header: %s", (text, may) => {
  expect(startsWithHeader(Buffer.from(text))).toBe(may);
});

test("the cache keeps four precompiled headers", async () => {
  putOnPath({ "g++": `${compiler("ok")}; case $2 in *.gch) : > "$5";; esac` });
  const source = fileAmong({ "a.cpp": "#include <bits/stdc++.h>" });
  for (let flag = 0; flag < 6; flag++) {
    process.env.CXXFLAGS = `-DA=${flag}`;
    await buildCommand(source);
  }
  const kept = readdirSync(join(process.env.XDG_CACHE_HOME, "stackgrid/headers"));
  expect(kept.filter((name) => name.startsWith("build-"))).toHaveLength(4);
});

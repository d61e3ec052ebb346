// What needs no compiler. The rest is in languages_test.ts.
import { expect, jest, test } from "@jest/globals";
import fs, { existsSync, readdirSync, rmSync } from "node:fs";
import os from "node:os";
import { dirname, join } from "node:path";
import { execute, fileAmong, outputOf, putOnPath } from "../testing/builds.ts";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { buildCommand, isProgramSource } from "./build_command.ts";
import { cacheFolder, watchBuilds } from "./cache.ts";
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
  async (flags) => {
    process.env.CXXFLAGS = flags;
    const words = run("sh", ["-c", `printf '%s\\n' ${flags}`])
      .stdout.split("\n")
      .slice(0, -1);
    expect(await wordsOfVariable("CXXFLAGS")).toEqual(words);
  },
);

test("flags with an open quote are refused", async () => {
  process.env.CXXFLAGS = '-I "my lib';
  await expect(wordsOfVariable("CXXFLAGS")).rejects.toThrow("CXXFLAGS has a quote that is not");
});

test("a compiler's list of files is read with its escapes", () => {
  const rules = "a.o: my\\ a.c \\\r\n C:\\inc\\b.h \\#$$.h\nb.o: b.c\nb.c:\n# env-dep: X\n";
  expect(prerequisitesIn(rules)).toEqual(["my a.c", "C:\\inc\\b.h", "#$.h", "b.c"]);
});

/** A compiler whose programs print its name. It logs the arguments of each call. */
const compiler = (name, standards = "*") => `
  echo "$@" >> "\${0%/*}/log"
  case $1 in ${standards}) ;; *) echo "error: unrecognized option '$1'" >&2; exit 1;; esac
  while [ "$1" != -o ]; do [ $# -gt 1 ] || exit 0; shift; done
  printf '#!/bin/sh\\necho ${name}' > "$2"; chmod +x "$2"`;

/** What that compiler was called for, and under which standard. */
function callsTo(folder) {
  const purposes = {
    " -E ": "ask",
    " -fsyntax-only ": "check",
    " c++-header ": "header",
    "": "build",
  };
  return textOf(folder, "log")
    .trim()
    .split("\n")
    .map((line) => {
      const [, purpose] = Object.entries(purposes).find(([flag]) => line.includes(flag));
      return `${purpose} ${/-std=gnu\+*(\w+)/.exec(line)?.[1]}`;
    });
}

const buildsBy = (folder) => callsTo(folder).filter((call) => call.startsWith("build"));

test("a compiler is asked for its newest standard once, for all sources", async () => {
  const folder = putOnPath({ "g++": compiler("old", "*2a|*2b") });
  for (const name of ["a.cpp", "b.cpp"])
    expect(await outputOf(fileAmong({ [name]: "" }))).toBe("old\n");
  expect(callsTo(folder)).toEqual(["ask 2c", "ask 2b", "build 2b", "build 2b"]);
});

test("an older standard is built only if a syntax check takes the source", async () => {
  const taking = (standards) =>
    putOnPath({
      "g++": `case "$*" in *" -E "*) ${compiler("ok")};; *) ${compiler("ok", standards)};; esac`,
    });
  const old = taking("*17|*14");
  expect(await outputOf(fileAmong({ "a.cpp": "" }))).toBe("ok\n");
  expect(buildsBy(old)).toEqual(["build 2c", "build 17"]);
  const none = taking("none");
  await expect(buildCommand(fileAmong({ "a.cpp": "" }))).rejects.toThrow("does not compile");
  expect(buildsBy(none)).toEqual(["build 2c"]);
});

test("a build that fails with the precompiled header is tried without it", async () => {
  const folder = putOnPath({
    "g++": `case "$*" in *" -I "*/headers/*) echo "$@" >> "\${0%/*}/log"; exit 1;; esac
      ${compiler("ok")}; case $2 in *.gch) : > "$5";; esac`,
  });
  expect(await outputOf(fileAmong({ "a.cpp": "#include <bits/stdc++.h>" }))).toBe("ok\n");
  expect(buildsBy(folder)).toEqual(["build 2c", "build 2c"]);
});

async function onPlatform(platform, work) {
  const actual = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  try {
    return await work();
  } finally {
    Object.defineProperty(process, "platform", { value: actual });
  }
}

test.each([
  ["darwin", undefined, "0x10000000"],
  ["darwin", 1024, "0x20000000"],
  ["linux", 1024, undefined],
])(
  "on %s with a limit of %s MB, the linker is told a stack of %s",
  async (platform, megabytes, size) => {
    const folder = putOnPath({ gcc: compiler("ok") });
    await onPlatform(platform, () => buildCommand(fileAmong({ "a.c": "" }), { megabytes }));
    expect(/-Wl,-stack_size,(\S+)/.exec(textOf(folder, "log"))?.[1]).toBe(size);
  },
);

test.each([
  ["darwin", "14\n"],
  ["linux", "plain\n"],
])("on %s, the compiler among g++, g++-9 and g++-14 is %j", async (platform, output) => {
  putOnPath({ "g++": compiler("plain"), "g++-9": compiler("9"), "g++-14": compiler("14") });
  expect(await onPlatform(platform, () => outputOf(fileAmong({ "a.cpp": "" })))).toBe(output);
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
    return buildsBy(folder).length;
  };
  expect(await builds()).toBe(1);
  put(dirname(source), { "a.c": "" });
  expect(await builds()).toBe(1);
  rmSync((await buildCommand(source)).file);
  expect(await builds()).toBe(2);
  const cache = join(process.env.XDG_CACHE_HOME, "stackgrid/programs");
  for (const name of readdirSync(cache)) if (name.endsWith(".json")) put(cache, { [name]: "{" });
  expect(await builds()).toBe(3);
});

test("a build is not kept if its source was saved in the middle of it", async () => {
  const source = fileAmong({ "a.c": "old" });
  putOnPath({ gcc: `sleep 0.05; echo new > ${source}; ${compiler("ok")}` });
  const first = (await buildCommand(source)).file;
  put(dirname(source), { "a.c": "old" });
  expect((await buildCommand(source)).file).not.toBe(first);
});

/** Runs work while every write below these folders fails as on a full disk. */
async function whileFull(folders, work) {
  const write = fs.writeFileSync;
  const spy = jest.spyOn(fs, "writeFileSync").mockImplementation((path, ...rest) => {
    if (!folders.some((folder) => String(path).startsWith(folder))) return write(path, ...rest);
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", syscall: "write" });
  });
  try {
    return await work();
  } finally {
    spy.mockRestore();
  }
}

test("a cache that is full or cannot be written gives way to the temporary folder", async () => {
  const [source, spare] = [fileAmong({ "a.js": "console.log(6)" }), folderWith()];
  const spy = jest.spyOn(os, "tmpdir").mockReturnValue(spare);
  try {
    const usual = process.env.XDG_CACHE_HOME;
    await expect(whileFull([usual, spare], () => buildCommand(source))).rejects.toThrow(
      /^cannot write in .* \(no space left on device\) or .*; make room there, or set XDG_CACHE_HOME/,
    );
    expect(await whileFull([usual], () => outputOf(source))).toBe("6\n");
    expect(await whileFull([usual], () => cacheFolder("failures", 1))).toContain(spare);
    process.env.XDG_CACHE_HOME = source;
    expect(await outputOf(fileAmong({ "b.js": "console.log(7)" }))).toBe("7\n");
  } finally {
    spy.mockRestore();
  }
});

test("PYTHON names the interpreter", async () => {
  const folder = putOnPath({ python3: "", mine: "" });
  process.env.PYTHON = "mine -S";
  const { file, args, whySlow } = await buildCommand(fileAmong({ "a.py": "#!/usr/bin/pypy3" }));
  expect([file, args[0], whySlow]).toEqual([join(folder, "mine"), "-S", undefined]);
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
    gcc: `case "$*" in *" -E "*) ;; *) touch "\${0%/*}/$$.started"
      until [ $(ls "\${0%/*}" | grep -c started) -ge 2 ]; do sleep 0.01; done;; esac; ${compiler("ok")}`,
  });
  const [a, b] = ["a.c", "b.c"].map((name) => fileAmong({ [name]: "" }));
  const heard = [];
  watchBuilds((titles) => heard.push(titles.length));
  await Promise.all([a, b, a].map((source) => buildCommand(source)));
  expect([buildsBy(folder).length, heard]).toEqual([2, [1, 2, 1, 0]]);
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

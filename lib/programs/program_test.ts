import { expect, test } from "@jest/globals";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../cli/invocation.ts";
import { Interrupted } from "../system/interrupt.ts";
import { folderWith } from "../testing/folders.ts";
import { ENV, isAlive, startScript, until } from "../testing/processes.ts";
import { CannotRun, parseCommandLine } from "./command_line.ts";
import { programOf } from "./program.ts";
import { CAN_MEASURE } from "./resource_usage.ts";
import { startFailure } from "./start_failure.ts";

const NODE = shellWord(process.execPath);

function run(command, { input = "", seconds = 60, signal = new AbortController().signal } = {}) {
  return programOf(parseCommandLine(command), signal)(Buffer.from(input), {
    seconds,
    outputBytes: 1e6,
  });
}

test("a program need not read its input", async () => {
  const { stdout, crash } = await run("echo hi", { input: "x".repeat(5e6) });
  expect([stdout.toString(), crash]).toEqual(["hi\n", undefined]);
});

test("a program may open /dev/stdin", async () => {
  expect((await run("cat /dev/stdin", { input: "abc" })).stdout.toString()).toBe("abc");
});

test("only the end of a flood on standard error is kept", async () => {
  const { stderr, crash } = await run("yes | head -c 20000000 >&2; echo last >&2; exit 3");
  expect([stderr.length, stderr.endsWith("y\nlast\n"), crash]).toEqual([
    1 << 17,
    true,
    "exit code 3",
  ]);
});

test("endless output is stopped", async () => {
  const { stopped, stdout } = await run("yes");
  expect(stopped).toBe("output");
  expect(stdout.length).toBeLessThan(2e6);
});

test("a signal is named, with or without a shell in between", async () => {
  const file = join(folderWith({ "a.sh": "kill -SEGV $$" }), "a.sh");
  expect((await run(`sh ${file}`)).crash).toContain("SIGSEGV");
  expect((await run(`sh ${file}; exit $?`)).crash).toBe("exit code 139 (SIGSEGV)");
});

/** Ignores SIGTERM, and has a child in its own group and one that has left it. */
function stubborn() {
  const folder = folderWith({
    "a.cjs": `const { spawn } = require("child_process");
      process.on("SIGTERM", () => {});
      const pids = [false, process.platform === "linux"].map((detached) => spawn("sleep", ["300"], { detached, stdio: "inherit" }).pid);
      require("fs").writeFileSync(__dirname + "/draft", [process.pid, ...pids].join());
      require("fs").renameSync(__dirname + "/draft", __dirname + "/pids");
      console.log("wrong");`,
  });
  const file = join(folder, "pids");
  return {
    command: `${NODE} ${folder}/a.cjs`,
    file,
    pids: () => readFileSync(file, "utf8").split(",").map(Number),
  };
}

test("nothing survives a timeout", async () => {
  const { command, pids } = stubborn();
  expect((await run(command, { seconds: 3 })).stopped).toBe("time");
  expect(pids()).toHaveLength(3);
  await until(() => !pids().some(isAlive));
});

test("nothing survives an interrupt", async () => {
  const { command, file, pids } = stubborn();
  const controller = new AbortController();
  const running = run(command, { signal: controller.signal });
  await until(() => existsSync(file));
  expect(pids().every(isAlive)).toBe(true);
  controller.abort();
  await expect(running).rejects.toThrow(Interrupted);
  await until(() => !pids().some(isAlive));
});

test("nothing survives kill -9 of stackgrid, nor does a run's folder", async () => {
  const { command, file, pids } = stubborn();
  const [cwd, TMPDIR] = [folderWith({ "d/1.in": "1\n", "d/1.ans": "1\n" }), folderWith()];
  const source = file.replace(/pids$/, "a.cjs");
  for (const typed of [command, source]) {
    rmSync(file, { force: true });
    const args = ["-d", "d", "-c", typed, "-t", "100"];
    const { child } = startScript("judge", args, { cwd, env: { ...ENV, TMPDIR } });
    await until(() => existsSync(file));
    expect([pids().every(isAlive), readdirSync(TMPDIR).length > 0]).toEqual([true, true]);
    child.kill("SIGKILL");
    await until(() => !pids().some(isAlive) && readdirSync(TMPDIR).length === 0);
  }
});

test("a child left in the background neither holds up the verdict nor survives", async () => {
  const { stdout, stopped } = await run("sleep 300 & echo $!");
  expect(stopped).toBeUndefined();
  await until(() => !isAlive(Number(stdout)));
});

test("a path may hold spaces, quotes and other alphabets, quoted or not", async () => {
  const name = `my "best" try's é 解.sh`;
  const path = join(folderWith({ [name]: "#!/bin/sh\necho ok\n" }), name);
  chmodSync(path, 0o755);
  for (const command of [path, shellWord(path), `sh ${shellWord(path)}`]) {
    expect((await run(command)).stdout.toString()).toBe("ok\n");
  }
});

test.each([
  "no-such-program",
  "./no-such-program",
  "no-such-program 'x'",
  `${NODE} no-such-file.js`,
  "sh no-such-file",
  "./no-such-program | cat",
  `${__filename}/below`,
  "echo 'open",
  __filename,
])("%s cannot start", async (command) => {
  await expect(run(command)).rejects.toThrow(CannotRun);
});

test("a script cannot start if its #! line names a missing interpreter", async () => {
  const file = join(folderWith({ "a.sh": "#!/usr/bin/env no-such-interpreter\n" }), "a.sh");
  await expect(run(file)).rejects.toThrow("a #! line names no-such-interpreter, which was not");
});

test.each([
  ["env: x: No such file or directory", 127],
  ["sh: 1: Syntax error: made up", 2],
])("a program that itself prints %j has started", async (text, code) => {
  const folder = folderWith({ "a.sh": `#!/bin/sh\necho '${text}' >&2; exit ${code}` });
  expect((await run(`true; ${folder}/a.sh`)).exitCode).toBe(code);
});

test("a program that starts and then misses a file has crashed", async () => {
  const file = join(folderWith({ "a.cjs": 'require("fs").readFileSync("input.txt")' }), "a.cjs");
  expect((await run(`${NODE} ${file}`)).crash).toBe("exit code 1");
  expect((await run("exit 127")).crash).toBe("exit code 127");
});

test("a shell that the program calls itself is no failure to start", async () => {
  const file = join(folderWith({ "a.sh": "sh -c pause; exit 0" }), "a.sh");
  expect(await run(`true; sh ${file}`)).toMatchObject({
    crash: undefined,
    stderr: expect.stringContaining("pause"),
  });
});

test.each([
  "/bin/sh: mine: command not found",
  "'mine' is not recognized as an internal or external command,\r\noperable program or batch file.",
])("%j is a failure to start only of that command", (stderr) => {
  expect(startFailure({ text: "mine <x", shell: true }, stderr, 1)).toBeInstanceOf(CannotRun);
  expect(startFailure({ text: "other <x", shell: true }, stderr, 1)).toBeUndefined();
});

test("a program gets a deep stack", async () => {
  const [soft, hard] = (await run("ulimit -s; ulimit -Hs")).stdout.toString().split("\n");
  expect(Number(soft)).toBe(Math.min(256 * 1024, Number(hard) || Infinity));
});

(CAN_MEASURE ? test : test.skip)(
  "a runaway program is stopped at the memory limit, even behind a shell",
  async () => {
    const file = join(
      folderWith({
        "a.cjs": "for (const all = []; all.length < 200; ) all.push(Buffer.alloc(1e7, 1));",
      }),
      "a.cjs",
    );
    const program = programOf(
      parseCommandLine(`${NODE} ${file}; true`),
      new AbortController().signal,
    );
    const { stopped, megabytes } = await program(Buffer.alloc(0), {
      seconds: 60,
      outputBytes: 1,
      megabytes: 150,
    });
    expect([stopped, megabytes > 150]).toEqual(["memory", true]);
  },
);

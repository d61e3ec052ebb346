// Workers beside ordinary runs: npm run test:languages. It needs gcc, g++, a JDK and Python 3.
import { afterEach, beforeEach, describe, expect, test } from "@jest/globals";
import { buildSync } from "esbuild";
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Interrupted } from "../../system/interrupt.ts";
import { fileAmong } from "../../testing/builds.ts";
import { folderWith, put } from "../../testing/folders.ts";
import { isAlive, until } from "../../testing/processes.ts";
import { buildCommand } from "../build_command.ts";
import { programOf } from "../program.ts";
import { CAN_MEASURE } from "../resource_usage.ts";
import { workerProgramOf } from "./worker_program.ts";

const LIMITS = { seconds: 20, outputBytes: 1e5 };
const CACHE = folderWith();
let controller;
beforeEach(() => {
  // The tests share a cache, so that each server is built once.
  process.env.XDG_CACHE_HOME = CACHE;
  controller = new AbortController();
});
afterEach(() => controller.abort());

/** A program whose first checks are over. It must end well and quickly on the input 0. */
async function warmedUp(typed, { build = {}, isRepeatable = true, ...usual } = {}) {
  const command = await buildCommand(typed, build);
  const on = (program) => (input, options) =>
    program(Buffer.from(`${input}\n`), { ...LIMITS, ...usual, ...options });
  const worker = on(workerProgramOf(command, controller.signal, {}, { isRepeatable }));
  const warm = async () => {
    for (let tries = 0; !(await worker(0)).isFromWorker; tries++) {
      if (tries === 300) throw new Error("no worker came");
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  };
  await warm();
  return { worker, warm, ordinary: on(programOf(command, controller.signal)) };
}

function summary({ stdout, crash, stopped, threadDied, files, outputFile, crashReport }) {
  return { stdout: String(stdout), crash, stopped, threadDied, files, outputFile, crashReport };
}

/** In each language, a program that reads a number and then does the case of that number. */
const WRITERS = {
  "a.cpp": (cases) => `#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <unistd.h>
int count; struct Last { bool speaks; ~Last() { if (speaks) puts("destructor"); } } last;
int deep(int n) { volatile char pad[100] = {1}; return n ? deep(n - 1) + pad[0] : 0; }
int main(int argc, char **argv) { int n; scanf("%d", &n);
${cases.map((code, at) => `if (n == ${at + 1}) { ${code} }`).join("\n")}
}`,
  "a.py": (cases) => `import atexit, io, math, os, random, sys, threading, time
def deep(n): return n and 1 + deep(n - 1)
n = int(input())
${cases.map((code, at) => `if n == ${at + 1}:\n  ${code.replaceAll("\n", "\n  ")}`).join("\n")}`,
  "A.java": (cases) => `import java.io.*; import java.util.*;
public class A { static int count; static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
static class Bad { static int x = 1 / count; }
static void nap(int ms) { try { Thread.sleep(ms); } catch (Exception e) {} }
public static void main(String[] args) throws Exception { Scanner in = new Scanner(System.in); int n = in.nextInt();
${cases.map((code, at) => `if (n == ${at + 1}) { ${code} }`).join("\n")}
} }`,
};
const sourceOf = (name, cases) => fileAmong({ [name]: WRITERS[name](cases) });

/** Each case is its code, what it prints, and its crash if it has one. */
const ENDINGS = {
  "a.cpp": [
    ['printf("%d", ++count);', "1"],
    ['std::ios::sync_with_stdio(false); std::cout << "held";', "held"],
    [
      'atexit([] { printf("atexit "); }); last.speaks = true; exit(3);',
      "atexit destructor\n",
      "exit code 3",
    ],
    ['printf("lost"); _exit(0);', ""],
    ["*(volatile int *)0 = 1;", "", "signal SIGSEGV"],
    ["abort();", "", "signal SIGABRT"],
    ['printf("%d", deep(1000000));', "1000000"],
    ['freopen("/dev/stdin", "r", stdin); rewind(stdin); printf("%c", getchar());', "8"],
    ['freopen("out.txt", "w", stdout); printf("filed");', "filed"],
    ['printf("%d", !fopen("empty", "r")); fopen("empty", "w");', "1"],
    ['fflush(stdout); system("echo child; (sleep 0.05; echo late) &");', "child\n"],
  ],
  "a.py": [
    ['math.count = getattr(math, "count", 0) + 1; print(math.count)', "1\n"],
    ['atexit.register(print, "atexit"); sys.exit(3)', "atexit\n", "exit code 3"],
    ['sys.exit("a message")', "", "exit code 1"],
    ['print("lost"); os._exit(0)', ""],
    ['print("before"); [][0]', "before\n", "exit code 1"],
    ["os.lseek(0, 0, 0); print(open(0).read())", "6\n\n"],
    ['file = open("/dev/stdin"); file.seek(0); print(file.read())', "7\n\n"],
    ['threading.Thread(target=lambda: (time.sleep(0.05), print("late"))).start()', "late\n"],
    ["threading.Thread(target=lambda: 1 / 0).start()", ""],
    ['out = open(1, "w"); out.write("unclosed")', "unclosed"],
    ['sys.stdout = open("out.txt", "w"); print("filed")', "filed\n"],
    [
      'class Last:\n  def __del__(self, write=os.write): write(1, b"finalizer\\n")\nlast = Last()',
      "finalizer\n",
    ],
    ['sys.stdout = io.StringIO(); print("lost")', ""],
    ["sys.setrecursionlimit(10 ** 6); print(deep(100000))", "100000\n"],
    ["os.kill(os.getpid(), 11)", "", "signal SIGSEGV"],
    ['print(__name__, sorted(name for name in globals() if "serve" in name))', "__main__ []\n"],
    ['print("closed"); sys.stdout.close()', "closed\n"],
  ],
  "A.java": [
    ["System.out.print(++count);", "1"],
    ['new PrintWriter(System.out).print("lost");', ""],
    ['System.out.print("closed"); System.out.close(); in.close();', "closed"],
    ['try (Writer out = new FileWriter(FileDescriptor.out)) { out.write("raw"); }', "raw"],
    [
      "try (Reader raw = new FileReader(FileDescriptor.in)) { System.out.print(raw.read()); }",
      "-1",
    ],
    ['try { System.exit(3); } finally { System.out.print("finally"); }', "", "exit code 3"],
    ['new Thread(() -> { System.out.print("exit"); System.exit(0); }).start();', "exit"],
    ['new Thread(() -> { nap(50); System.out.print("late"); }).start();', "late"],
    ["new Thread(() -> deep(1 / count)).start();", ""],
    ["new ArrayList<Long>().get(0);", "", "exit code 1"],
    ["count = Bad.x;", "", "exit code 1"],
    ["System.out.print(deep(1000000));", "1000000"],
    ['System.setOut(new PrintStream("out.txt")); System.out.print("filed");', "filed"],
    ['System.out.printf("%.1f", 0.5); Locale.setDefault(Locale.GERMANY);', "0.5"],
    [
      'System.out.print(System.setProperty("mark", "set") + System.getProperty("ONLINE_JUDGE"));',
      "nulltrue",
    ],
  ],
};

test.each(Object.keys(ENDINGS))(
  "each run of %s starts afresh and ends as a process does",
  async (name) => {
    const cases = ENDINGS[name];
    const { worker, warm, ordinary } = await warmedUp(
      sourceOf(
        name,
        cases.map(([code]) => code),
      ),
    );
    for (const [at, [code, stdout, crash]] of cases.entries()) {
      const truth = summary(await ordinary(at + 1));
      expect({ code, ...truth }).toMatchObject({ code, stdout, crash });
      await warm();
      // One run in the three may be a check, which gives the ordinary run's result.
      const runs = [await worker(at + 1), await worker(at + 1), await worker(at + 1)];
      for (const run of runs) expect({ code, ...summary(run) }).toEqual({ code, ...truth });
      expect([code, runs.some((run) => run.isFromWorker)]).toEqual([code, true]);
    }
  },
);

/** Each language's way to hang, to print for ever, to fill 200 MB, and to print its arguments. */
const EXCESSES = {
  "a.cpp": [
    "for (volatile int i;;) i = 0;",
    'for (;;) puts("more");',
    "char *volatile p = (char *)malloc(200 << 20); memset(p, 1, 200 << 20); usleep(200000);",
    'for (int i = 1; i < argc; i++) printf("%s|", argv[i]); printf("%s", getenv("WORD") ?: "none");',
    'printf("%c", fgetc(fopen("in.txt", "r")));',
  ],
  "a.py": [
    "while True: pass",
    'while True: print("more")',
    'data = b"x" * (200 << 20); time.sleep(0.2)',
    'print(*sys.argv[1:], os.environ.get("WORD", "none"), sep="|", end="")',
    'print(open("in.txt").read(1), end="")',
  ],
  "A.java": [
    "while (true);",
    'while (true) System.out.println("more");',
    "count = new byte[200 << 20].length;",
    'System.out.print(String.join("|", args) + "|" + Objects.toString(System.getenv("WORD"), "none"));',
    'System.out.print((char) new FileReader("in.txt").read());',
  ],
};

describe.each(Object.keys(EXCESSES))("a worker for %s", (name) => {
  const source = sourceOf(name, EXCESSES[name]);

  test("holds the limits, and goes on afterwards", async () => {
    const { worker, warm } = await warmedUp(source, { megabytes: 100, build: { megabytes: 100 } });
    expect((await worker(1, { seconds: 0.2 })).stopped).toBe("time");
    await warm();
    expect((await worker(2)).stopped).toBe("output");
    await warm();
    if (CAN_MEASURE) expect((await worker(3)).stopped).toBe("memory");
  });

  test("gives each run its own arguments, settings and input file", async () => {
    const { worker } = await warmedUp(`${source} --seed={seed} own`, { seed: "1" });
    const printed = async (input, options) => {
      const { stdout, isFromWorker } = await worker(input, options);
      expect(isFromWorker).toBe(true);
      return String(stdout);
    };
    expect(await printed(4, { seed: "77", settings: { WORD: "é=b" } })).toBe("--seed=77|own|é=b");
    expect(await printed(4, { seed: "8", args: ["", "a b"] })).toBe("--seed=8|own||a b|none");
    expect(await printed(5, { inputFile: "in.txt" })).toBe("5");
    expect((await worker(5)).crash).toBeDefined();
  });

  test("leaves no process and no file after kill -9 in an endless run", async () => {
    const [folder, TMPDIR] = [folderWith(), folderWith()];
    const contents = `import { buildCommand } from "../build_command.ts";
      import { workerProgramOf } from "./worker_program.ts";
      buildCommand(${JSON.stringify(source)}).then(async (command) => {
        const program = workerProgramOf(command, new AbortController().signal);
        const run = (input) => program(Buffer.from(input), { seconds: 100, outputBytes: 99 });
        while (!(await run("0\\n")).isFromWorker);
        run("1\\n");
        setTimeout(() => process.kill(process.pid, "SIGKILL"), 300);
      });`;
    const outfile = join(folder, "main.cjs");
    buildSync({
      stdin: { contents, resolveDir: __dirname },
      bundle: true,
      platform: "node",
      outfile,
    });
    const child = spawn(process.execPath, [outfile], { env: { ...process.env, TMPDIR } });
    const survivors = () =>
      (CAN_MEASURE ? readdirSync("/proc") : []).filter((pid) =>
        environmentOf(pid).includes(TMPDIR),
      );
    await until(() => child.signalCode ?? child.exitCode);
    expect(child.signalCode).toBe("SIGKILL");
    await until(() => survivors().length === 0 && readdirSync(TMPDIR).length === 0);
  });
});

function environmentOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/environ`, "latin1");
  } catch {
    return "";
  }
}

test("Python's random numbers differ from run to run, and its hash seed from worker to worker", async () => {
  const source = sourceOf("a.py", ['print(random.random(), hash("a")); time.sleep(0.02)']);
  const { worker } = await warmedUp(source, { isRepeatable: false });
  const [numbers, hashes] = [[], new Set()];
  while (hashes.size < 2 && numbers.length < 500) {
    const { stdout, isFromWorker } = await worker(1);
    const [number, hash] = String(stdout).split(" ");
    numbers.push(number);
    if (isFromWorker) hashes.add(hash);
  }
  expect([hashes.size, new Set(numbers).size]).toEqual([2, numbers.length]);
});

test("a worker runs the source as it was at the start", async () => {
  const folder = folderWith({ "a.py": "print(1)" });
  const command = await buildCommand(join(folder, "a.py"));
  put(folder, { "a.py": "print(2)" });
  const { worker } = await warmedUp(command.text);
  expect(String((await worker(0)).stdout)).toBe("1\n");
});

test("concurrent calls get their own answers, through their own sinks", async () => {
  const { worker } = await warmedUp(
    fileAmong({ "a.c": 'int main() { int n; scanf("%d", &n); printf("%d", 2 * n); }' }),
  );
  let fromWorkers = 0;
  const lane = async (first) => {
    for (let n = first; n < 900; n += 3) {
      let sunk = "";
      const run = await worker(n, { sink: (chunk) => (sunk += chunk) });
      expect([String(run.stdout), sunk]).toEqual([`${2 * n}`, `${2 * n}`]);
      if (run.isFromWorker) fromWorkers++;
    }
  };
  await Promise.all([0, 1, 2].map(lane));
  expect(fromWorkers).toBeGreaterThan(450);
  expect((await worker(`1${" ".repeat(1e5)}`)).isFromWorker).toBeUndefined();
});

test("a cancelled run is killed, and an idle worker ends by itself", async () => {
  const record = join(folderWith(), "pid");
  const hang = `with open(${JSON.stringify(record)}, "w") as file: file.write(str(os.getpid()))\ntime.sleep(99)`;
  const { worker, warm } = await warmedUp(sourceOf("a.py", [hang, "print(os.getppid())"]));
  const cancel = new AbortController();
  const run = worker(1, { cancel: cancel.signal });
  await until(() => existsSync(record) && readFileSync(record, "utf8"));
  cancel.abort();
  await expect(run).rejects.toThrow(Interrupted);
  await until(() => !isAlive(readFileSync(record, "utf8")));
  await warm();
  const server = Number((await worker(2)).stdout);
  expect([server === process.pid, isAlive(server)]).toEqual([false, true]);
  await until(() => !isAlive(server));
});

test.each([
  ["exits by a way that is not redirected", "Runtime.getRuntime().exit(4);", "", "exit code 4"],
  [
    "leaves a daemon thread",
    "Thread t = new Thread(() -> nap(99999)); t.setDaemon(true); t.start();",
    "",
  ],
  [
    "writes a file after System.exit",
    'try (Writer out = new FileWriter("out")) { out.write("lost"); System.exit(0); }',
    "",
  ],
])(
  "a Java run that %s is made again as an ordinary run",
  async (_, code, stdout, crash = undefined) => {
    const { worker } = await warmedUp(sourceOf("A.java", [code]));
    const run = await worker(1);
    expect([String(run.stdout), run.crash, run.isFromWorker]).toEqual([stdout, crash, undefined]);
  },
);

test.each([
  ["disagrees", "a.py", `import os; print(os.getppid() == ${process.pid})`, "True\n"],
  ["cannot be loaded into a static binary", "a.c", 'int main() { puts("ok"); }', "ok\n"],
])("no result comes from a worker that %s", async (_, name, code, stdout) => {
  process.env.CFLAGS = "-static";
  const program = workerProgramOf(
    await buildCommand(fileAmong({ [name]: code })),
    controller.signal,
  );
  for (let runs = 0; runs < 30; runs++) {
    const run = await program(Buffer.alloc(0), LIMITS);
    expect([String(run.stdout), run.isFromWorker]).toEqual([stdout, undefined]);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
});

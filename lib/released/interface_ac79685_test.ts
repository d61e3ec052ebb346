// Promise 1: the exports, flags, exit codes and JSON that commit ac79685 added. Later releases may
// add to them, so each check allows more keys, and none may be loosened.
import { expect, test } from "@jest/globals";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { defineProblem, InputError, problems, solve, trace } from "../mod.ts";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run, script, startScript, until } from "../testing/processes.ts";

const text = expect.any(String);
const number = expect.any(Number);
const isLinux = process.platform === "linux";

/** A workspace whose problem is to print the one number of the input, after "No". */
function workspace(files = {}) {
  return folderWith({
    "problems/echo.mjs": `import { defineProblem } from "stackgrid";
      export default defineProblem({ input: (f) => f.int("n", 1, 9), answer: (n) => "No " + n });`,
    "data/a.in": "7\n",
    "data/a.ans": "No 7\n",
    ...files,
  });
}

const RIGHT = "read n; echo No $n";

function json(verb, args, cwd) {
  const { status, stdout } = script(verb, [...args, "--json"], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test("solve and trace take what defineProblem returns", () => {
  const countdown = defineProblem({
    datasets: "until-end",
    input: (f) => f.int("n", 0, 9),
    start: (n) => ({ left: n, steps: 0 }),
    step(state) {
      if (state.left === 0) return null;
      state.steps++;
      return `leaves ${--state.left}`;
    },
    answer: ({ steps }, dataset) => `${dataset}: ${steps}`,
    scene: ({ left }) => ({ row: [left] }),
  });
  expect(problems).toContain("musical-chairs");
  expect(solve(countdown, "2\n3\n")).toBe("1: 2\n2: 3\n");
  expect(trace(countdown, Buffer.from("2\n"))).toMatch(/^start .*\n.*leaves 1\n.*leaves 0\n$/);
  expect(() => trace(countdown, "x")).toThrow(InputError);
  expect(() => solve(countdown, "2\n 10")).toThrow(
    expect.objectContaining({ name: "InputError", line: 2, column: 2, excerpt: text }),
  );
  expect(() => solve(countdown, 2)).toThrow(TypeError);
});

// The flags that are not listed here or in interface_test.ts are used by the tests below.
test.each([
  ["judge", "-m --memory"],
  ["stress", "-m --memory -d --dir"],
  ["new-case", "-d --dir"],
])("the flags of %s", (verb, flags) => {
  const { status, stdout } = script(verb, ["--help"]);
  expect(status).toBe(0);
  expect(stdout.split(/[\s,]+/)).toEqual(expect.arrayContaining(flags.split(" ")));
});

test("new-problem writes a problem that runs, and never over another", () => {
  const cwd = folderWith({ "right.cjs": "console.log(1);" });
  const newProblem = (...args) => script("new-problem", args, { cwd }).status;
  expect(newProblem("mine", "--solution", "right.cjs")).toBe(0);
  expect(textOf(cwd, "problems/mine.ts")).toContain("../right.cjs");
  expect(newProblem("mine")).toBe(2);
  const command = [join(HOME, "scripts/stackgrid.mjs"), "generate", "mine", "--shape", "tiny"];
  expect(run(process.execPath, command, { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\d/),
  });
});

test("new-case takes judge data and refusals, and export writes the tests back", () => {
  const cwd = workspace({ "bad.txt": "0\n" });
  const status = (verb, ...args) => script(verb, ["echo", ...args], { cwd }).status;
  expect(status("new-case", "-d", "data")).toBe(0);
  expect(textOf(cwd, "cases/echo/a/expected.txt")).toBe("No 7\n");
  expect(status("new-case", "zero", "bad.txt", "--error")).toBe(0);
  expect(JSON.parse(textOf(cwd, "cases/echo/zero/case.json"))).toMatchObject({ error: true });
  expect(status("export", "out")).toBe(0);
  expect(treeOf(join(cwd, "out"))).toEqual({ "a.in": "7\n", "a.ans": "No 7\n" });
  put(cwd, {
    "out/a.in": "mine",
    "cases/echo/b/input.txt": "1\n",
    "cases/echo/b/expected.txt": "No 2\n",
  });
  expect(status("export", "out")).toBe(2);
  expect(status("export", "without-b")).toBe(1);
});

test("bench exits with 1 if the other solution is wrong", () => {
  expect(script("bench", ["echo", "--against", "echo 0"], { cwd: workspace() }).status).toBe(1);
});

test("run-all takes -u and --dir, and a fault in a problem file is exit code 2", () => {
  const corpus = workspace({
    "cases/echo/a/input.txt": "7\n",
    "cases/broken/a/input.txt": "7\n",
    "problems/broken.mjs": "export default { input: 1 };",
  });
  const cwd = folderWith();
  expect(json("run-all", ["-u", "--dir", corpus], cwd)).toMatchObject({
    status: 2,
    added: 1,
    failed: 1,
    cases: [
      { problem: "broken", status: "failed", faults: [{ kind: "problem", message: text }] },
      { id: "echo/a", status: "added" },
    ],
  });
  expect(script("run-all", ["--dir", cwd], { cwd }).status).toBe(2);
});

test("the JSON of judge, with answer files alone", () => {
  const cwd = workspace({ "data/b.in": "8\n", "data/b.ans": "NO 8\n" });
  expect(json("judge", ["-d", "data", "-c", RIGHT], cwd)).toMatchObject({
    status: 0,
    verdict: "AC",
    passed: 2,
    failed: 0,
    skipped: { notStrict: 0, extreme: 0 },
    cases: [
      { name: "a", verdict: "AC", seconds: number },
      { name: "b", verdict: "AC", caseDiffers: true },
    ],
  });
});

test("the verdicts of judge", () => {
  const programs = ["echo No 0", "printf '\\357\\273\\277No 2\\n'", "exit 3", "yes", "sleep 60"];
  const branches = programs.map((program, index) => `${index + 1}) ${program};;`);
  const cwd = workspace({
    ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`data/${n}.in`, `${n}\n`])),
    "data/a.ans": "No 6\n",
  });
  const command = `read n; case $n in ${branches.join(" ")} esac`;
  const args = ["echo", "-d", "data", "-t", "1", "-j", "2", "-c", command];
  const { status, verdict, cases } = json("judge", args, cwd);
  expect([status, verdict]).toEqual([1, "WA"]);
  expect(cases.map((each) => each.verdict)).toEqual(["WA", "PE", "RTE", "OLE", "TLE", "DATA"]);
});

(isLinux ? test : test.skip)("judge and stress take -m, and give peakMegabytes", () => {
  const cwd = workspace({
    "hog.cjs": "globalThis.kept = Buffer.alloc(2e8, 1); setTimeout(() => {}, 60_000);",
    "problems/one.mjs": `export default { input: (f) => f.int("n", 7, 7), answer: (n) => n };`,
  });
  const flags = ["-c", "hog.cjs", "-m", "100", "-t", "30"];
  const result = { verdict: "MLE", peakMegabytes: number };
  expect(json("judge", ["-d", "data", ...flags], cwd)).toMatchObject({ cases: [result] });
  expect(json("stress", ["one", "data/a.in", ...flags], cwd)).toMatchObject(result);
});

test("the JSON of stress, from FILE, and --save", () => {
  const cwd = workspace({ "crash.cjs": 'throw new RangeError("oops");' });
  const result = json("stress", ["echo", "data/a.in", "-c", "crash.cjs", "--save", "found"], cwd);
  expect(result).toMatchObject({
    status: 1,
    verdict: "RTE",
    seed: number,
    runs: number,
    interrupted: false,
    file: text,
    complaint: expect.stringMatching(/crash\.cjs:1.*RangeError/),
    input: text,
    expected: `No ${result.input}`,
    actual: "",
    cause: text,
    notes: expect.any(Array),
    stderr: expect.stringContaining("oops"),
    datasets: 1,
    minimal: true,
    shrinkingRuns: number,
    extreme: null,
    mistake: null,
    fits: null,
  });
  expect(textOf("", result.file)).toBe(result.input);
  expect(textOf(cwd, "cases/echo/found/input.txt")).toBe(result.input);
});

test("stress takes -d, and calls a program that never answers alike UNSTABLE", () => {
  const args = ["echo", "-d", "data", "--seed", "1", "-c", "echo $$"];
  expect(json("stress", args, workspace())).toMatchObject({ status: 1, verdict: "UNSTABLE" });
});

test("stress that is interrupted before a failure exits with 130", async () => {
  const cwd = workspace();
  const args = ["echo", "--seconds", "100", "--json", "-c", `: > started; ${RIGHT}`];
  const { child, done } = startScript("stress", args, { cwd });
  await until(() => existsSync(join(cwd, "started")));
  child.kill("SIGINT");
  const { status, stdout } = await done;
  expect(status).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "INTERRUPTED", interrupted: true });
});

test("stackgrid/jest makes each case a test, and jest -u writes the snapshot", () => {
  const jest = { modulePathIgnorePatterns: ["/__snapshots__/[^./]+[.]snap$"], transform: {} };
  const cwd = workspace({
    "package.json": JSON.stringify({ jest }),
    "corpus.test.js": 'require("stackgrid/jest");',
    "cases/echo/a/input.txt": "7\n",
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(HOME, join(cwd, "node_modules/stackgrid"));
  const runJest = (...flags) => {
    const args = [join(HOME, "node_modules/jest/bin/jest.js"), "--json", ...flags];
    const { status, stdout } = run(process.execPath, [...args, "--cacheDirectory", folderWith()], {
      cwd,
    });
    const { assertionResults } = JSON.parse(stdout).testResults[0];
    return [status, ...assertionResults.map((each) => `${each.title} ${each.status}`)];
  };
  expect(runJest("-u")).toEqual([0, "echo/a passed"]);
  expect(textOf(cwd, "__snapshots__/echo.snap")).toContain("| No 7\n");
  put(cwd, { "cases/echo/b/input.txt": "8\n" });
  expect(runJest("--ci")).toEqual([1, "echo/a passed", "echo/b failed"]);
});

// What the manual promises to programs: the exports, flags, exit codes and JSON keys. A release may
// add to them, so each check allows more keys.
import { expect, test } from "@jest/globals";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as api from "../mod.ts";
import { folderWith, HOME, put, textOf } from "../testing/folders.ts";
import { run, script, startScript, until } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";
const RIGHT = "Pile 1\nCard 1 is a face down 2.\n";
const WRONG = "Pile 1\nCard 1 is a face down 1.\n";
const [text, number] = [expect.any(String), expect.any(Number)];

function json(verb, args, cwd) {
  const { status, stdout } = script(verb, [...args, "--json"], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test("the exports", () => {
  expect(api.problems).toEqual(
    expect.arrayContaining(["chessboard-dance", "crashing-robots", "flipper", "simple-solitaire"]),
  );
  expect(api.solve("flipper", INPUT)).toBe(RIGHT);
  expect(api.trace("flipper", Buffer.from(INPUT))).toMatch(/^start {2}\[1U\] \[2U\]\n/);
  expect(() => api.solve("none", INPUT)).toThrow(RangeError);
  expect(() => api.solve("flipper", "2 UX")).toThrow(api.InputError);
  expect(() => api.solve("flipper", "2 UX")).toThrow(
    expect.objectContaining({ name: "InputError", line: 1, column: 4, excerpt: text }),
  );
});

test("solve and trace take what defineProblem returns", () => {
  const countdown = api.defineProblem({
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
  expect(api.solve(countdown, "2\n3\n")).toBe("1: 2\n2: 3\n");
  expect(api.trace(countdown, Buffer.from("2\n"))).toMatch(/^start .*\n.*leaves 1\n.*leaves 0\n$/);
  expect(() => api.trace(countdown, "x")).toThrow(api.InputError);
  expect(() => api.solve(countdown, "2\n 10")).toThrow(
    expect.objectContaining({ name: "InputError", line: 2, column: 2, excerpt: text }),
  );
  expect(() => api.solve(countdown, 2)).toThrow(TypeError);
});

const JUDGING =
  "-c --command -d --dir -t --time-limit -m --memory --checker --tolerance --tokens --extreme --json";
test.each([
  ["run-all", "-u --update --dir --json"],
  ["solve", "--strict"],
  ["trace", "--case --dataset --html"],
  ["new-case", "--expected --why --error -d --dir --draw --seed"],
  ["new-problem", "--solution"],
  ["generate", "--seed --datasets --shape --size"],
  ["judge", `${JUDGING} -j --jobs`],
  ["stress", `${JUDGING} --brute --gen --shape --size --seed --seconds --save`],
  ["review", "-h --help"],
  ["export", "--as"],
  ["bench", "--against"],
])("the flags of %s", (verb, flags) => {
  const { status, stdout } = script(verb, ["--help"]);
  expect(status).toBe(0);
  expect(stdout.split(/[\s,]+/)).toEqual(expect.arrayContaining(flags.split(" ")));
});

test.each([
  [0, "solve", ["flipper", "in.txt"]],
  [2, "solve", ["flipper", "bad.txt"]],
  [2, "solve", ["none", "in.txt"]],
  [2, "trace", ["flipper", "bad.txt"]],
  [2, "generate", ["flipper", "--shape", "none"]],
  [0, "new-case", ["flipper", "a", "in.txt"]],
  [1, "new-case", ["flipper", "a", "in.txt", "--expected", "bad.txt"]],
  [2, "new-case", ["flipper", "a", "bad.txt"]],
  [2, "judge", ["flipper", "-c", "./none"]],
  [2, "stress", ["flipper"]],
  [2, "review", []],
])("exit code %d from %s %j", (status, verb, args) => {
  const cwd = folderWith({ "in.txt": INPUT, "bad.txt": "2 UX" });
  expect(script(verb, args, { cwd }).status).toBe(status);
});

test("the JSON of run-all", () => {
  const cwd = folderWith({
    ...{ "cases/flipper/a/input.txt": INPUT, "cases/flipper/b/input.txt": `${INPUT}bye` },
    ...{ "cases/flipper/c/input.txt": INPUT },
  });
  expect(json("run-all", ["--update"], cwd)).toMatchObject({
    ...{ status: 0, passed: 0, added: 3, updated: 0, removed: 0, failed: 0 },
    cases: [
      { id: "flipper/a", problem: "flipper", status: "added", faults: [], warnings: [] },
      { warnings: [text] },
      {},
    ],
  });
  const snap = "__snapshots__/flipper.snap";
  put(cwd, {
    [snap]: textOf(cwd, snap).replace("down 2", "down 1").replace("flipper/c", "flipper/d"),
    ...{ "cases/flipper/b/expected.txt": WRONG, "cases/flipper/e/input.txt": "2 UX" },
    "cases/notes.txt": "",
  });
  const difference = {
    ...{ message: text, part: "output", dataset: 1, line: 2 },
    ...{ expected: "Card 1 is a face down 1.", actual: "Card 1 is a face down 2." },
  };
  expect(json("run-all", [], cwd)).toMatchObject({
    status: 1,
    failed: 6,
    cases: [
      { status: "failed", faults: [{ kind: "snapshot", ...difference }] },
      { faults: [{ kind: "expected", ...difference }] },
      { faults: [{ kind: "no-snapshot", message: text }] },
      { faults: [{ kind: "no-case", message: text }] },
      { faults: [{ kind: "refusal", part: "input", line: 1 }] },
      { id: "cases/notes.txt", problem: null, faults: [{ kind: "files" }] },
    ],
  });
});

test("the JSON of judge", () => {
  const cwd = folderWith({
    ...{ "d/a.in": INPUT, "d/b.in": "2 UU L 3 1 1 1 0", "d/c.in": "2 UX" },
    "one/a.in": INPUT,
  });
  const judged = (dir, command) => json("judge", ["flipper", "--dir", dir, "-c", command], cwd);
  expect(judged("d", solution("flipper", "last-flip-left"))).toMatchObject({
    ...{ status: 1, verdict: "WA", passed: 1, failed: 2, skipped: { notStrict: 0, extreme: 0 } },
    cases: [
      {
        ...{ name: "a", verdict: "WA", seconds: number, input: "2\nUU\nR\n1 1\n" },
        difference: {
          ...{ dataset: 1, line: 2 },
          ...{ expected: "Card 1 is a face down 2.", actual: "Card 1 is a face down 1." },
        },
      },
      { name: "b", verdict: "AC", extreme: text, notStrict: text },
      { name: "c", verdict: "DATA", cause: text },
    ],
  });
  expect(judged("one", "echo oops >&2; exit 7").cases).toMatchObject([
    { verdict: "RTE", cause: "exit code 7", stderr: "oops\n" },
  ]);
  expect(judged("one", solution("flipper"))).toMatchObject({ status: 0, verdict: "AC" });
});

test("the JSON of stress", () => {
  const stressed = (command, ...flags) =>
    json("stress", ["flipper", "-c", command, "--seed", "1", ...flags], folderWith());
  const always = { seed: 1, runs: number, interrupted: false };
  expect(stressed(solution("flipper", "last-flip-left"))).toMatchObject({
    ...{ status: 1, verdict: "WA", ...always, cause: null },
    ...{ input: INPUT, expected: RIGHT, actual: WRONG, datasets: 1, minimal: true },
    ...{ extreme: null, mistake: "last-flip-left", fits: "every failure" },
  });
  expect(stressed("echo oops >&2; exit 7")).toMatchObject({
    ...{ verdict: "RTE", cause: "exit code 7", stderr: "oops\n", mistake: null, fits: null },
  });
  expect(stressed(solution("flipper"), "--seconds", "0.1")).toMatchObject({
    ...{ status: 0, verdict: "AC", ...always },
  });
});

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

const ECHO = "read n; echo No $n";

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

(process.platform === "linux" ? test : test.skip)(
  "judge and stress take -m, and give peakMegabytes",
  () => {
    const cwd = workspace({
      "hog.cjs": "globalThis.kept = Buffer.alloc(2e8, 1); setTimeout(() => {}, 60_000);",
      "problems/one.mjs": `export default { input: (f) => f.int("n", 7, 7), answer: (n) => n };`,
    });
    const flags = ["-c", "hog.cjs", "-m", "100", "-t", "30"];
    const result = { verdict: "MLE", peakMegabytes: number };
    expect(json("judge", ["-d", "data", ...flags], cwd)).toMatchObject({ cases: [result] });
    expect(json("stress", ["one", "data/a.in", ...flags], cwd)).toMatchObject(result);
  },
);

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
  const args = ["echo", "--seconds", "100", "--json", "-c", `: > started; ${ECHO}`];
  const { child, done } = startScript("stress", args, { cwd });
  await until(() => existsSync(join(cwd, "started")));
  child.kill("SIGINT");
  const { status, stdout } = await done;
  expect(status).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "INTERRUPTED", interrupted: true });
});

test.each(["judge", "stress --seconds 0.1"])(
  "the JSON of %s for a folder of submissions",
  (line) => {
    const [verb, ...flags] = line.split(" ");
    const cwd = workspace({
      "s/accepted/a.cjs": 'console.log("No", Number(require("fs").readFileSync(0, "utf8")));',
      "s/wrong_answer/b.cjs": 'console.log("No 0");',
      "s/other/c.cjs": "process.exit(1);",
    });
    const { status, submissions } = json(verb, ["echo", "-d", "data", "-c", "s", ...flags], cwd);
    expect([status, submissions.toSorted((a, b) => (a.name < b.name ? -1 : 1))]).toMatchObject([
      0,
      [
        { name: "accepted/a.cjs", expected: "accepted", verdict: "AC", ok: true, test: null },
        { name: "other/c.cjs", expected: null, verdict: "RTE", ok: true, test: text },
        {
          name: "wrong_answer/b.cjs",
          expected: "wrong_answer",
          verdict: "WA",
          ok: true,
          test: text,
        },
      ],
    ]);
  },
);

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

// A problem of the user's own, through the verbs as real processes.
import { expect, test } from "@jest/globals";
import { chownSync } from "node:fs";
import { join } from "node:path";
import { defineProblem } from "../format/definition.ts";
import { loadProblem } from "../loader/load_problem.ts";
import { folderWith, HOME, treeOf } from "../testing/folders.ts";
import { git, run } from "../testing/processes.ts";
import { outputOf } from "../testing/solving.ts";

const file = (body) =>
  `import { defineProblem } from "stackgrid";\nexport default defineProblem({\n${body}\n});\n`;
const INPUT = `  input: (f) => f.list(f.int("n", 1, 50), () => f.int("a", 1, 99)),`;
const SUM = `const [n, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\n`;
const RIGHT = `${SUM}console.log(a.reduce((x, y) => x + y));`;
const WRONG = `${SUM}console.log(a.slice(0, 2).reduce((x, y) => x + y));`;

const verbsIn =
  (cwd) =>
  (verb, ...args) =>
    run(process.execPath, [join(HOME, `scripts/${verb}.mjs`), ...args], { cwd, input: "2\n3 4\n" });

test.each([[[]], [["--solution", "right.js"]]])(
  "what new-problem %j writes works with every verb",
  (flags) => {
    const cwd = folderWith({ "right.js": RIGHT, "wrong.js": WRONG });
    const stackgrid = verbsIn(cwd);
    expect(stackgrid("new-problem", "sum", ...flags).status).toBe(0);
    const before = treeOf(cwd);
    expect(stackgrid("new-problem", "SUM")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("exists already"),
    });
    expect(treeOf(cwd)).toEqual(before);

    expect(stackgrid("solve", "sum", "--strict")).toEqual({ status: 0, stdout: "7\n", stderr: "" });
    expect(stackgrid("generate", "sum", "--size", "3").stdout).toMatch(/^3\n\d+ \d+ \d+\n$/);
    expect(stackgrid("new-case", "sum", "first").stdout).toContain("== output\n| 7\n");
    expect(stackgrid("judge", "sum", "-c", "wrong.js").status).toBe(0);
    const found = JSON.parse(
      stackgrid("stress", "sum", "-c", "wrong.js", "--seed", "1", "--json", "--save", "found")
        .stdout,
    );
    expect(found).toMatchObject({ input: "3\n1 1 1\n", expected: "3\n", actual: "2\n" });
    expect(stackgrid("run-all").stdout).toBe("sum    2 passed\ntotal  2 passed\n");
    expect(stackgrid("trace", "sum")).toMatchObject(
      flags.length > 0
        ? { status: 2, stderr: expect.stringContaining("sum has no steps") }
        : {
            stdout: "start   3 4\nstep 1  4     adds 3, making 3\nstep 2        adds 4, making 7\n",
          },
    );
  },
);

test.each([
  ["a syntax error", `${INPUT}\n  answer: (a) => a +,`, "solve", "problems/p.ts:4:21: Unexpected"],
  [
    "an exception",
    `${INPUT}\n  answer(a: number[]) {\n    return a[9].toFixed();\n  },`,
    "solve",
    "problems/p.ts:5:17: TypeError",
  ],
  [
    "an unknown key",
    `${INPUT}\n  anwser: () => 1,`,
    "solve",
    "problems/p.ts:4: unknown key 'anwser'",
  ],
  [
    "limits that are no object",
    `${INPUT}\n  limits: 2,`,
    "solve",
    "problems/p.ts:4: limits must be an object such as",
  ],
  [
    "an unknown limit",
    `${INPUT}\n  limits: {\n    time: 2,\n  },`,
    "solve",
    "problems/p.ts:5: unknown key of limits 'time'; expected seconds or megabytes",
  ],
  [
    "a time limit of zero",
    `${INPUT}\n  limits: { seconds: 0 },`,
    "solve",
    "problems/p.ts:4: limits.seconds must be a number above 0",
  ],
  [
    "a memory limit with a unit",
    `${INPUT}\n  limits: { seconds: 0.5, megabytes: "256M" },`,
    "solve",
    "problems/p.ts:4: limits.megabytes must be a whole number from 1; found '256M'",
  ],
  [
    "both answers",
    `${INPUT}\n  answer: () => 1,\n  solution: "a.c",`,
    "solve",
    "problems/p.ts:5: solution and answer are both",
  ],
  [
    "no answer",
    INPUT,
    "solve",
    "p has no right answers to give: its file has neither solution nor answer",
  ],
  [
    "no such solution",
    `${INPUT}\n  solution: "a.c",`,
    "solve",
    "problems/p.ts:4: there is no file problems/a.c",
  ],
  [
    "an empty range",
    `  input: (f) => f.int("n", 5, 1),\n  answer: () => 1,`,
    "solve",
    "problems/p.ts:3:19: no dataset could be drawn: the range of n, from 5 to 1, is empty",
  ],
  [
    "a bound past 2⁵³",
    `  input: (f) => f.int("n", 1, 1e18),\n  answer: () => 1,`,
    "solve",
    "problems/p.ts:3:19: a bound of f.int('n') must be a number within ±2⁵³",
  ],
  [
    "a hopeless requirement",
    `  input: (f) => f.require(f.int("n", 1, 9) > 9, "n > 9"),\n  answer: () => 1,`,
    "generate",
    'problems/p.ts:3:19: no dataset could be drawn: the requirement "n > 9" was never met',
  ],
  [
    "a step with no end",
    `${INPUT}\n  step: () => "again",\n  answer: () => 1,`,
    "solve",
    "problems/p.ts:4: step has not returned null",
  ],
  [
    "a step with no result",
    `${INPUT}\n  step() {},\n  answer: () => 1,`,
    "trace",
    "problems/p.ts:4: the result of step must be a caption",
  ],
  [
    "a shape that is refused",
    `${INPUT}\n  answer: () => 1,\n  shapes: { mixed: () => "0" },`,
    "generate",
    "problems/p.ts:5: the shape 'mixed' made text that input refuses",
  ],
])("%s gets one message with its place", (_, body, verb, message) => {
  const { status, stderr } = verbsIn(folderWith({ "problems/p.ts": file(body) }))(verb, "p");
  expect([status, stderr.slice(0, message.length + verb.length + 2)]).toEqual([
    2,
    `${verb}: ${message}`,
  ]);
  expect(stderr).not.toMatch(/^\s+at |\.cjs/m);
});

test("a reference that crashes is shown with a small input, and the contestant is not blamed", () => {
  const cwd = folderWith({
    "problems/p.mjs": file(`${INPUT}\n  solution: "ref.js",`),
    "problems/ref.js": `${RIGHT}\nif (n > 3) throw new RangeError("too many");`,
    "right.js": RIGHT,
  });
  expect(verbsIn(cwd)("stress", "p", "-c", "right.js", "--seed", "1")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(
      /ref.js:3: RangeError: too many[^]*not of\nthe program under test[^]*\n {2}4 1 1 1 1\nInput file: /,
    ),
  });
});

test("an answer that may have been rounded is refused, and a compare that throws shows on what", () => {
  const stackgrid = verbsIn(
    folderWith({
      "problems/big.ts": file(`${INPUT}\n  answer: () => 2 ** 55,`),
      "problems/any.ts": file(
        `${INPUT}\n  answer: () => 1,\n  compare: (output) => BigInt(output) > 0,`,
      ),
    }),
  );
  expect(stackgrid("solve", "big").stderr).toContain(
    "problems/big.ts:4: the result of answer must be exact",
  );
  expect(stackgrid("stress", "any", "-c", "echo NO").stderr).toMatch(
    /any.ts:5:\d+: SyntaxError[^]*The input:[^]*was given:\n {2}NO\n$/,
  );
});

test.each([
  ["(function deep() { return deep() + 1; })()", "room"],
  ['"x".repeat(2 ** 30)', "room"],
  ["1n / 0n", undefined],
  ['{ throw new Error("Maximum call stack size exceeded"); }', undefined],
])("an answer of %s has the reason %s", async (code, reason) => {
  const cwd = folderWith({ "p.ts": file(`${INPUT}\n  answer: () => ${code},`) });
  const problem = await loadProblem("p", join(cwd, "p.ts"), { defineProblem });
  expect(() => outputOf(problem, "1 1")).toThrow(
    expect.objectContaining({ name: "ProblemError", reason }),
  );
});

test("only the files that a command needs are run, and a broken one stops no other", () => {
  const cwd = folderWith({
    "problems/flipper.ts": file(`${INPUT}\n  answer: () => "mine",`),
    "problems/broken.ts": `import "stackgrid";\nconsole.error("ran");\nthrow new Error("no");`,
    "problems/crashing-robots.js": "console.error('a solution, and no problem file');",
    ...{ "cases/broken/a/input.txt": "1", "cases/flipper/a/input.txt": "1 1" },
  });
  const stackgrid = verbsIn(cwd);
  git(cwd, "init", "-b", "main");
  git(cwd, "commit", "--allow-empty", "-m", "Start");
  expect(stackgrid("solve", "flipper")).toEqual({ status: 0, stdout: "mine\n", stderr: "" });
  for (const args of [["generate", "--help"], ["review"], ["generate", "crashing-robots"]])
    expect(stackgrid(...args)).toMatchObject({ status: 0, stderr: "" });
  expect(stackgrid("run-all", "-u")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(
      /^FAIL broken\n {2}problems\/broken.ts:3:7: Error: no\n\nadded flipper\/a\n/,
    ),
  });
});

test("a recipe may not name a shape that is drawn from the format", () => {
  const cwd = folderWith({
    "problems/p.ts": file(`${INPUT}\n  answer: () => 1,`),
    "cases/p/a/case.json": '{"generate":{}}',
  });
  expect(verbsIn(cwd)("run-all", "-u").stdout).toContain(
    "a recipe needs one of the problem file's own shapes",
  );
});

(process.getuid?.() === 0 ? test : test.skip)(
  "a problem file in another user's folder above is not run",
  () => {
    const root = folderWith({
      "problems/p.ts": file(`${INPUT}\n  answer: () => 1,`),
      "below/.keep": "",
    });
    expect(verbsIn(join(root, "below"))("solve", "p").stdout).toBe("1\n");
    chownSync(join(root, "problems"), 12_345, 12_345);
    expect(verbsIn(join(root, "below"))("solve", "p")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another user's"),
    });
  },
);

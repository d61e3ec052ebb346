// The verbs that keep a corpus, as real processes.
import { describe, expect, test } from "@jest/globals";
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { caseNames, isSample, loadCase } from "../cases/case.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { checkoutCopy, folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { git, run, script, startScript } from "../testing/processes.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";
const SNAP = "__snapshots__/flipper.snap";

describe("run-all", () => {
  test("walks a user from a dropped input.txt to a passing case, from any folder below", () => {
    const folder = folderWith({ "cases/flipper/it's mine/input.txt": INPUT });
    const cwd = join(folder, "cases/flipper");
    const first = script("run-all", [], { cwd });
    expect(first.status).toBe(1);
    expect(first.stdout).toContain("FAIL flipper/it's mine\n  has no snapshot entry");
    expect(first.stdout).toMatch(
      /store its snapshot: node .*run-all\.mjs --update 'flipper\/it'\\''s mine'/,
    );
    expect(script("run-all", ["--update"], { cwd }).status).toBe(0);
    expect(script("run-all", [], { cwd })).toEqual({
      status: 0,
      stdout: "flipper  1 passed\ntotal    1 passed\n",
      stderr: "",
    });

    put(folder, { "cases/flipper/it's mine/expected.txt": "Pile 1 \n" });
    expect(script("run-all", [], { cwd }).stdout).toContain(
      "output differs from expected.txt in dataset 1, at line 1\n    expected: Pile 1·\n    actual:   Pile 1\n",
    );
    expect(JSON.parse(script("run-all", ["--json"], { cwd }).stdout)).toMatchObject({
      passed: 0,
      failed: 1,
      cases: [{ id: "flipper/it's mine", status: "failed", faults: [{ part: "output", line: 1 }] }],
    });
  });

  test("takes paths as filters, and shows a warning about an input that it locks", () => {
    const cwd = join(
      folderWith({
        "cases/flipper/a/input.txt": INPUT + INPUT,
        "cases/flipper/b/input.txt": INPUT,
      }),
      "cases/flipper",
    );
    expect(script("run-all", ["--update", "./a/input.txt"], { cwd }).stdout).toMatch(
      /^added flipper\/a\n {2}input.txt:6:1: warning: ignored the text after the closing '0', from '2' on\n/,
    );
    expect(script("run-all", [".."], { cwd }).stdout).toContain("1 passed, 1 failed");
  });

  test("with no corpus, only a checkout's own script reads the shipped one, and none updates it", () => {
    const cwd = folderWith();
    expect(script("run-all", ["flipper/two-cards"], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(`Checking the corpus in ${HOME}`),
    });
    expect(script("stackgrid", ["run-all"], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("there is no cases/ folder"),
    });
    expect(script("run-all", ["--update"], { cwd }).status).toBe(2);
    expect(treeOf(cwd)).toEqual({});
  });

  test("the project's own corpus holds nothing stray", () => {
    const { cases } = JSON.parse(script("run-all", ["--json"], { cwd: join(HOME, "lib") }).stdout);
    expect(cases.length).toBeGreaterThan(30);
    expect(cases.filter(({ problem }) => problem === null)).toEqual([]);
  });
});

test("Jest and run-all write the same bytes, and Jest fails on what it would not see itself", () => {
  const home = checkoutCopy();
  put(home, {
    "cases/flipper/n10/input.txt": INPUT.replaceAll("\n", " \r\n"),
    "cases/flipper/n2/input.txt": INPUT,
    "cases/flipper/n2/case.json": JSON.stringify({ why: "`${odd}` \\ ü", trace: true }),
  });
  const jest = (flag) =>
    run(
      process.execPath,
      [join(HOME, "node_modules/jest/bin/jest.js"), flag, "flipper/snapshot_test"],
      { cwd: home },
    ).status;

  script("run-all", ["--update"], { home, cwd: home });
  const ours = textOf(home, SNAP);
  rmSync(join(home, SNAP));
  expect(jest("--ci")).toBe(1);
  expect(jest("-u")).toBe(0);
  expect(textOf(home, SNAP)).toBe(ours);

  const rules = "lib/problems/flipper/rules.ts";
  put(home, { [rules]: textOf(HOME, rules).replace('".\\n"', '".\\r\\n"') });
  expect(jest("--ci")).toBe(1);
  put(home, { [rules]: textOf(HOME, rules) });
  expect(jest("--ci")).toBe(0);
  rmSync(join(home, "cases/flipper/n2"), { recursive: true });
  expect(jest("--ci")).toBe(1);
});

describe("new-case", () => {
  test("starts a corpus, shows the entry, and run-all then passes", () => {
    const cwd = folderWith({ "answer.txt": "Pile 1\r\nCard 1 is a face down 2.\r\n" });
    const { status, stdout } = script(
      "new-case",
      ["flipper", "mine", "--why", "R onto 1", "--expected", "answer.txt"],
      { cwd, input: INPUT },
    );
    expect(status).toBe(0);
    expect(stdout).toContain("== R onto 1\n== input\n| 2\n");
    expect(textOf(cwd, "cases/flipper/mine/input.txt")).toBe(INPUT);
    expect(textOf(cwd, "cases/flipper/mine/expected.txt")).toBe(textOf(cwd, "answer.txt"));
    expect(script("run-all", [], { cwd }).status).toBe(0);
  });

  test.each([
    [["taken", "in.txt"], 2, "cases/flipper/taken exists already"],
    [["TAKEN", "in.txt"], 2, "cases/flipper/taken exists already"],
    [["../../out", "in.txt"], 2, "expected a case name"],
    [["..", "in.txt"], 2, "expected a case name"],
    [["new", "bad.txt"], 2, "bad.txt:1:4: expected a face"],
    [["new", "in.txt", "--expected", "none.txt"], 2, "cannot read none.txt"],
    [["new", "in.txt", "--expected", "bad.txt"], 1, "output differs from expected.txt"],
  ])("refuses %j and writes nothing", (args, status, cause) => {
    const cwd = folderWith({
      "in.txt": INPUT,
      "bad.txt": "2 UX",
      "cases/flipper/taken/input.txt": "0\n",
    });
    const before = treeOf(cwd);
    expect(script("new-case", ["flipper", ...args], { cwd })).toMatchObject({
      status,
      stderr: expect.stringContaining(cause),
    });
    expect(treeOf(cwd)).toEqual(before);
  });

  test("leaves alone someone else's cases/ folder further up", () => {
    const root = folderWith({ "cases/smith-v-jones/notes.txt": "", "work/in.txt": INPUT });
    script("new-case", ["flipper", "mine", "in.txt"], { cwd: join(root, "work") });
    expect(textOf(root, "work/cases/flipper/mine/input.txt")).toBe(INPUT);
  });

  test("loses no entry to calls made at the same time", async () => {
    const cwd = folderWith({ "in.txt": INPUT });
    await Promise.all(
      [..."abcdef"].map(
        (name) => startScript("new-case", ["flipper", name, "in.txt"], { cwd }).done,
      ),
    );
    expect(script("run-all", [], { cwd }).stdout).toContain("total    6 passed\n");
  });

  test("takes the folder back if the snapshot cannot be written", () => {
    const cwd = folderWith({ __snapshots__: "a file in the way" });
    mkdirSync(join(cwd, "cases"));
    const before = treeOf(cwd);
    expect(script("new-case", ["flipper", "mine"], { cwd, input: INPUT }).status).toBe(2);
    expect(treeOf(cwd)).toEqual(before);
  });
});

describe("in and out", () => {
  const ANSWER = "Pile 1\nCard 1 is a face down 2.\n";
  const OTHER = "2\r\nUU\r\nL\r\n1 1\r\n0\r\n";

  test("new-case -d adds every pair or none, and a second run only what is new", () => {
    const cwd = folderWith({
      "d/data/secret/1.in": INPUT,
      "d/data/secret/1.ans": ANSWER,
      "d/2.in": OTHER,
      "d/2.ans": ANSWER,
    });
    const add = () => script("new-case", ["flipper", "-d", "d"], { cwd });
    const before = treeOf(cwd);
    expect(add()).toMatchObject({ status: 1, stderr: expect.stringContaining("2.ans cannot be") });
    expect(treeOf(cwd)).toEqual(before);
    rmSync(join(cwd, "d/2.ans"));
    expect(add().stdout).toBe(
      "added cases/flipper/2\nadded cases/flipper/secret-1\nAdded 2 cases.\n",
    );
    expect(textOf(cwd, "cases/flipper/secret-1/expected.txt")).toBe(ANSWER);
    expect(JSON.parse(textOf(cwd, "cases/flipper/secret-1/case.json")).source).toBe(
      "d: data/secret/1.in",
    );
    put(cwd, { "d/2.in": OTHER.replaceAll("\r", ""), "d/2.ans": ANSWER.replace("2.", "1.") });
    expect(add()).toMatchObject({
      stdout: "Added 0 cases; 2 were there already.\n",
      stderr: expect.stringContaining("2.ans was checked, but not kept"),
    });
    rmSync(join(cwd, "d/2.ans"));
    put(cwd, { "d/2.in": "0\n" });
    expect(add().stdout).toBe("added cases/flipper/2-2\nAdded 1 case; 1 was there already.\n");
    expect(script("run-all", [], { cwd }).status).toBe(0);
  });

  test.each([
    ["an answer with no input", { "d/2.ans": ANSWER }, "2.ans"],
    ["a damaged input", { "d/2.in": "2 UX", "d/2.ans": ANSWER }, "2.in:1:4"],
    [
      "a test that its Polygon package lists but lacks",
      {
        "d/problem.xml": `<problem><judging><testset name="tests"><test-count>2</test-count>
          <input-path-pattern>%d.in</input-path-pattern></testset></judging></problem>`,
      },
      "1 test that problem.xml lists",
    ],
    ["a packed input", { "d/2.in.gz": "" }, "2.in.gz"],
  ])("new-case -d writes nothing if the data has %s", (_, files, named) => {
    const cwd = folderWith({ "d/1.in": INPUT, "d/1.ans": ANSWER, ...files });
    const before = treeOf(cwd);
    expect(script("new-case", ["flipper", "-d", "d"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(named),
    });
    expect(treeOf(cwd)).toEqual(before);
  });

  test.each([
    ["p", ["sample-a"]],
    ["p/data", ["sample-a"]],
    ["p/data/sample", ["a"]],
    ["p/data/secret", []],
  ])("new-case -d %s makes samples of the tests in data/sample alone", (dir, samples) => {
    const cwd = folderWith({
      "p/data/sample/a.in": INPUT,
      "p/data/secret/sample-1.in": OTHER,
      "p/data/secret/not-in-sample.in": "0\n",
    });
    expect(script("new-case", ["flipper", "-d", dir], { cwd }).status).toBe(0);
    const isPublic = (name) => isSample(loadCase(cwd, flipper, name));
    expect(caseNames(cwd, flipper).filter(isPublic)).toEqual(samples);
  });

  test.each(["validation: custom\n", "limits: [\n"])(
    "new-case -d takes the tests of a package whose settings are %j",
    (yaml) => {
      const cwd = folderWith({
        "d/problem.yaml": yaml,
        "d/data/secret/1.in": INPUT,
        "d/data/secret/1.ans": ANSWER,
      });
      expect(script("new-case", ["flipper", "-d", "d"], { cwd })).toEqual({
        status: 0,
        stdout: "added cases/flipper/secret-1\nAdded 1 case.\n",
        stderr: "",
      });
    },
  );

  test("new-case -d finishes what a run that was killed has left", () => {
    const data = { "d/1.in": INPUT, "d/1.ans": ANSWER, "d/2.in": OTHER, "d/3.in": "0\n" };
    const cwd = folderWith(data);
    const add = () => script("new-case", ["flipper", "-d", "d"], { cwd });
    add();
    const whole = treeOf(cwd);
    const deadPid = spawnSync(process.execPath, ["-v"]).pid;
    const kill = (...gone) => {
      for (const name of gone) rmSync(join(cwd, name), { recursive: true });
      put(cwd, { [`.new-case-${deadPid}-a/3/input.txt`]: "" });
      mkdirSync(join(cwd, `${SNAP}.lock`));
      utimesSync(join(cwd, `${SNAP}.lock`), 0, 0);
    };

    kill(SNAP);
    expect(add().stdout).toContain("added the missing entry of cases/flipper/3\nAdded 0 cases");
    expect(treeOf(cwd)).toEqual(whole);
    kill(SNAP, "cases/flipper/3");
    expect(add().status).toBe(0);
    expect(treeOf(cwd)).toEqual(whole);
    kill(SNAP, "cases/.gitattributes", ...[1, 2, 3].map((name) => `cases/flipper/${name}`));
    expect(add().status).toBe(0);
    expect(treeOf(cwd)).toEqual(whole);
  });

  test("a new corpus survives a clone that converts line ends", () => {
    const [cwd, clone] = [folderWith(), folderWith()];
    for (const [name, input] of [
      ["lf", INPUT],
      ["crlf", OTHER],
    ])
      script("new-case", ["flipper", name], { cwd, input });
    git(cwd, "init");
    git(cwd, "-c", "core.autocrlf=true", "add", ".");
    git(cwd, "commit", "-m", "Start");
    git(clone, "clone", "-c", "core.autocrlf=true", cwd, ".");
    expect(textOf(clone, SNAP)).toContain("\r\n");
    expect(script("run-all", [], { cwd: clone }).stdout).toContain("total    2 passed\n");
  });
});

test("--dir names the corpus, and a missing snapshot file is to be restored first", () => {
  const cwd = folderWith({
    "tests/cases/flipper/a/input.txt": INPUT,
    "package.json": '{"scripts":{"test":"jest"}}',
  });
  expect(script("run-all", ["--dir", "."], { cwd })).toMatchObject({ status: 2, stdout: "" });
  expect(script("run-all", ["--dir", "tests"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /git restore tests\/__snapshots__\/flipper.snap\n.*--dir tests --update/,
    ),
    stderr: expect.stringContaining("`jest -u` would delete"),
  });
});

test("Ctrl-C while new-case waits for its turn leaves nothing behind", async () => {
  const cwd = folderWith();
  mkdirSync(join(cwd, `${SNAP}.lock`), { recursive: true });
  const before = treeOf(cwd);
  const { child, done } = startScript("new-case", ["flipper", "a"], { cwd });
  child.stdin.end(`Input\n${INPUT}`);
  await new Promise((resolve) => child.stderr.once("data", () => setTimeout(resolve, 500)));
  child.kill("SIGINT");
  expect((await done).status).not.toBe(0);
  expect(treeOf(cwd)).toEqual(before);
});

// The verbs that keep a corpus, as real processes.
import { describe, expect, test } from "@jest/globals";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkoutCopy, folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run, script, startScript } from "../testing/processes.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";
const SNAP = "__snapshots__/flipper.snap";

describe("run-all", () => {
  test("walks a user from a dropped input.txt to a passing case, from any folder below", () => {
    const folder = folderWith({ "cases/flipper/it's mine/input.txt": INPUT });
    const cwd = join(folder, "cases/flipper");
    const first = script("run-all", [], { cwd });
    expect(first.status).toBe(1);
    expect(first.stdout).toContain("FAIL flipper/it's mine\n  has no snapshot entry");
    expect(first.stdout).toMatch(/Lock it: zx .*run-all\.mjs --update 'flipper\/it'\\''s mine'/);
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

  test("reads the shipped corpus where there is no other, but never updates it", () => {
    const cwd = folderWith();
    expect(script("run-all", ["flipper/two-cards"], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("shipped corpus"),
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

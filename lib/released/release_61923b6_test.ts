// Both promises, for what commit 61923b6 added. It wrote the snapshots in release_61923b6.json, which
// must never be edited. Later releases may add keys, and no check here may be loosened.
import { expect, test } from "@jest/globals";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";

const FROZEN = textOf(__dirname, "release_61923b6.json");

/** A file is stored as its text or its lines. */
function frozenWorkspace(more = {}) {
  const files = Object.entries(JSON.parse(FROZEN).files);
  const texts = files.map(([name, stored]) => [name, [stored].flat().join("\n")]);
  return folderWith({ ...Object.fromEntries(texts), ...more });
}

function verb(cwd, line) {
  const [name, ...args] = line.split(" ");
  const { status, stdout } = script(name, args, { cwd });
  return { status, ...(args.includes("--json") && JSON.parse(stdout)) };
}

test("the frozen file is as it was written", () => {
  expect(createHash("sha256").update(FROZEN).digest("hex")).toBe(
    "2cd2dd579a0f0e001b7840d164ea6ade55ff660bbfcbff0e42dc86cbae9e79fb",
  );
});

test("every case passes, with each new call of f, and an update changes no file", () => {
  const cwd = frozenWorkspace();
  const before = treeOf(cwd);
  expect(verb(cwd, "run-all --update --json")).toMatchObject({ status: 0, passed: 34 });
  expect(treeOf(cwd)).toEqual(before);
});

test("a scene's legend is on the page", () => {
  const cwd = frozenWorkspace();
  expect(verb(cwd, "trace maze --case walls --html page.html").status).toBe(0);
  expect(textOf(cwd, "page.html")).toContain("# is a wall");
});

const PROGRAMS = {
  "gen.sh": "#!/bin/sh\necho $((2 + $1 % 9))",
  "s/accepted/a.cjs": 'console.log(require("fs").readFileSync(0, "utf8") - 2, 2);',
  "s/wrong_answer/b.cjs": "console.log(1, 1);",
  "s/other/c.cjs": "process.exit(1);",
};

test.each([
  [
    0,
    "stress -c s/accepted/a.cjs --brute split.cjs --gen ./gen.sh --checker check.cjs --seconds 0.1",
  ],
  [1, "stress -c s/accepted/a.cjs --brute split.cjs --gen ./gen.sh --tolerance 1e-6 --seed 1"],
  [1, "stress split -c s/wrong_answer/b.cjs --shape max --size 3"],
  [1, "judge split -c s/wrong_answer/b.cjs --tolerance 0.9"],
  [0, "judge split -c s/accepted/a.cjs --checker check.cjs"],
])("exit code %d from %s", (status, line) => {
  expect(verb(frozenWorkspace(PROGRAMS), line).status).toBe(status);
});

test.each(["judge split -c s", "stress split -c s --seconds 0.1"])("the JSON of %s", (line) => {
  const { status, submissions } = verb(frozenWorkspace(PROGRAMS), `${line} --json`);
  const test = "another-answer";
  expect([status, submissions.toSorted((a, b) => (a.name < b.name ? -1 : 1))]).toMatchObject([
    0,
    [
      { name: "accepted/a.cjs", expected: "accepted", verdict: "AC", ok: true, test: null },
      { name: "other/c.cjs", expected: null, verdict: "RTE", ok: true, test },
      { name: "wrong_answer/b.cjs", expected: "wrong_answer", verdict: "WA", ok: true, test },
    ],
  ]);
});

test("new-case takes --draw and --seed, and export takes --as", () => {
  const cwd = frozenWorkspace();
  expect(verb(cwd, "new-case lines --draw 2 --seed 7").status).toBe(0);
  expect(readdirSync(join(cwd, "cases/lines"))).toContain("drawn-7-2");
  for (const layout of ["oj", "kattis"])
    expect(verb(cwd, `export split ${layout} --as ${layout}`).status).toBe(0);
  expect(textOf(cwd, "oj/another-answer.out")).toBe("1 6\n");
  expect(textOf(cwd, "kattis/data/secret/another-answer.ans")).toBe("1 6\n");
});

test("cases that commit ac79685 read otherwise pass as stored, and only so", () => {
  const snapshot = (entries) =>
    `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n${Object.entries(entries)
      .map(
        ([id, rows]) =>
          `\nexports[\`${id} 1\`] = \`\n== (no description)\n== input\n${rows}\n== end\n\`;\n`,
      )
      .join("")}`;
  const cwd = frozenWorkspace({
    "problems/old.mjs": JSON.parse(FROZEN).files["problems/lines.mjs"].join("\n"),
    "cases/old/dash/input.txt": "–1\na\n",
    "cases/old/dash/case.json": '{ "error": true }',
    "cases/old/short/input.txt": "3\nab\n",
    "__snapshots__/old.snap": snapshot({
      "old/dash": `| –1\n| a\n== output\n== error\n| input.txt:1:1: expected n, a whole number from -9 to 9; found ''\n|   –1\n|   ^`,
      "old/short": '| 3\n| ab\n== output\n| [3,"ab","",""]',
    }),
  });
  const before = treeOf(cwd);
  expect(verb(cwd, "run-all old -u --json")).toMatchObject({ status: 0, passed: 2 });
  expect(treeOf(cwd)).toEqual(before);
  put(cwd, { "cases/old/dash/input.txt": "-1\na\n", "cases/old/short/input.txt": "3\nba\n" });
  expect(verb(cwd, "run-all old -u --json")).toMatchObject({ status: 1, failed: 2 });
});

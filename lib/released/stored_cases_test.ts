// Cases and snapshots that a release stored must pass in every later one. Each JSON file here holds
// a corpus that the named commit wrote; version_1.json is from 2336f20. Never edit one: if a case
// fails, add a migration.
import { expect, test } from "@jest/globals";
import { createHash } from "node:crypto";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { findProblem, generated } from "../testing/solving.ts";

/** Each file's name, its number of cases, and its hash. */
const RELEASES = [
  ["version_1", 23, "f947882f567012110ede07f8077a4ffb1aa3e1780af556b1bca0850473f05084"],
  ["release_ac79685", 136, "bfb4527fb8eb953b55a523f7ea2e4622dbc43637d26af5c79a2912164856e21c"],
  ["release_61923b6", 34, "2cd2dd579a0f0e001b7840d164ea6ade55ff660bbfcbff0e42dc86cbae9e79fb"],
  ["release_05ca6ff", 10, "4898609629ca8c6e56850fa2271db7c7984b4ac5d2c366bfa3d9815b6cc48e1f"],
];

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const frozen = (release) => JSON.parse(textOf(__dirname, `${release}.json`));
const { shapes } = frozen("version_1");

/** A file is stored as its text, its lines or its bytes. */
function contentOf(stored) {
  if (typeof stored === "string") return stored;
  return typeof stored[0] === "string" ? stored.join("\n") : Buffer.from(stored);
}

function workspaceOf(release, more = {}) {
  const files = Object.entries(frozen(release).files).map(([name, stored]) => [
    name,
    contentOf(stored),
  ]);
  return folderWith({ ...Object.fromEntries(files), ...more });
}

function runAll(cwd, ...args) {
  const { status, stdout } = script("run-all", [...args, "--json"], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test.each(RELEASES)(
  "every case of %s passes, and an update changes no file",
  (release, count, hash) => {
    expect(sha256(textOf(__dirname, `${release}.json`))).toBe(hash);
    const cwd = workspaceOf(release);
    const before = treeOf(cwd);
    const { status, passed, cases } = runAll(cwd, "--update");
    expect(cases.filter((each) => each.status !== "passed")).toEqual([]);
    expect({ status, passed }).toEqual({ status: 0, passed: count });
    expect(treeOf(cwd)).toEqual(before);
  },
);

test.each(Object.keys(shapes))("the shape %s makes the bytes that recipes rely on", (key) => {
  const [name, shape] = key.split(" ");
  const recipes =
    name === "simple-solitaire"
      ? [1, 2, 3, 4].map((seed) => ({ seed }))
      : [
          { seed: 1, datasets: 100 },
          { seed: 2 ** 32 - 1, datasets: 5, size: 7 },
          { seed: 0, datasets: 2, size: 150 },
        ];
  const inputs = recipes.map((recipe) => generated(findProblem(name), { ...recipe, shape }));
  expect(sha256(inputs.join(""))).toBe(shapes[key]);
});

test("each kind of compare still refuses a wrong expected.txt", () => {
  const wrong = {
    "mean/within-tolerance": "0.33\n0\n100\n",
    "parity/other-layout-and-case": "odd odd\n",
    "split/another-answer": "0 10\n",
    "square/other-spacing": "9.0 1e36\n",
    "sum/sample": "Case 1:  3\nCase 2: -3\n",
  };
  const cwd = workspaceOf("release_ac79685");
  for (const [id, text] of Object.entries(wrong)) put(cwd, { [`cases/${id}/expected.txt`]: text });
  const ids = Object.keys(wrong);
  expect(runAll(cwd, ...ids)).toMatchObject({
    status: 1,
    cases: ids.map((id) => ({ id, faults: [{ kind: "expected" }] })),
  });
});

test("an output that was stored cut fails if a line that was left out changes", () => {
  const cwd = workspaceOf("release_05ca6ff");
  const rules = "problems/count.mjs";
  put(cwd, { [rules]: textOf(cwd, rules).replace("=> i + 1", "=> (i === 99 ? 999 : i + 1)") });
  const fault = { kind: "snapshot", message: expect.stringContaining("only a hash") };
  expect(runAll(cwd, "count")).toMatchObject({
    failed: 3,
    cases: Array(3).fill({ faults: [fault] }),
  });
  expect(runAll(cwd, "count", "--update")).toMatchObject({ updated: 3 });
  expect(textOf(cwd, "__snapshots__/count.snap")).toContain("| 99\n| 999\n| 101\n");
});

test("inputs that ac79685 read differently pass as they were stored, and fail once edited", () => {
  const snapshot = (entries) =>
    `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n${Object.entries(entries)
      .map(
        ([id, rows]) =>
          `\nexports[\`${id} 1\`] = \`\n== (no description)\n== input\n${rows}\n== end\n\`;\n`,
      )
      .join("")}`;
  const cwd = workspaceOf("release_61923b6", {
    "problems/old.mjs": frozen("release_61923b6").files["problems/lines.mjs"].join("\n"),
    "cases/old/dash/input.txt": "–1\na\n",
    "cases/old/dash/case.json": '{ "error": true }',
    "cases/old/short/input.txt": "3\nab\n",
    "__snapshots__/old.snap": snapshot({
      "old/dash": `| –1\n| a\n== output\n== error\n| input.txt:1:1: expected n, a whole number from -9 to 9; found ''\n|   –1\n|   ^`,
      "old/short": '| 3\n| ab\n== output\n| [3,"ab","",""]',
    }),
  });
  const before = treeOf(cwd);
  expect(runAll(cwd, "old", "-u")).toMatchObject({ status: 0, passed: 2 });
  expect(treeOf(cwd)).toEqual(before);
  put(cwd, { "cases/old/dash/input.txt": "-1\na\n", "cases/old/short/input.txt": "3\nba\n" });
  expect(runAll(cwd, "old", "-u")).toMatchObject({ status: 1, failed: 2 });
});

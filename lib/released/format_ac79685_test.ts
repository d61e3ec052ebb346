// Promise 2, for users' own problems. Commit ac79685 wrote the snapshots in release_ac79685.json.
// It is no Jest snapshot and no corpus, so no update reaches it. Never edit it: add a migration.
import { expect, test } from "@jest/globals";
import { createHash } from "node:crypto";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";

const FROZEN = textOf(__dirname, "release_ac79685.json");

/** A file is stored as its text or its lines. */
function frozenWorkspace() {
  const files = Object.entries(JSON.parse(FROZEN).files);
  return folderWith(
    Object.fromEntries(files.map(([name, stored]) => [name, [stored].flat().join("\n")])),
  );
}

function runAll(cwd, ...args) {
  const { status, stdout } = script("run-all", [...args, "--json"], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test("the frozen file is as it was written", () => {
  expect(createHash("sha256").update(FROZEN).digest("hex")).toBe(
    "bfb4527fb8eb953b55a523f7ea2e4622dbc43637d26af5c79a2912164856e21c",
  );
});

test.each([[[]], [["--update"]]])("run-all %j passes every case, and changes no file", (flags) => {
  const cwd = frozenWorkspace();
  const before = treeOf(cwd);
  const { status, passed, cases } = runAll(cwd, ...flags);
  expect(cases.filter((each) => each.status !== "passed")).toEqual([]);
  expect({ status, passed }).toEqual({ status: 0, passed: 136 });
  expect(treeOf(cwd)).toEqual(before);
});

test("each kind of compare still refuses what it did", () => {
  const wrong = {
    "mean/within-tolerance": "0.33\n0\n100\n",
    "parity/other-layout-and-case": "odd odd\n",
    "split/another-answer": "0 10\n",
    "square/other-spacing": "9.0 1e36\n",
    "sum/sample": "Case 1:  3\nCase 2: -3\n",
  };
  const cwd = frozenWorkspace();
  for (const [id, text] of Object.entries(wrong)) put(cwd, { [`cases/${id}/expected.txt`]: text });
  const ids = Object.keys(wrong);
  expect(runAll(cwd, ...ids)).toMatchObject({
    status: 1,
    cases: ids.map((id) => ({ id, faults: [{ kind: "expected" }] })),
  });
});

test("--strict lets a list run over several lines only with wrap", () => {
  const cwd = frozenWorkspace();
  const validate = (input) => script("solve", ["calls", "--strict"], { cwd, input }).status;
  expect(validate("wrap\n3\n1 2\n3\n")).toBe(0);
  expect(validate("list\n3\n1 2\n3\n")).toBe(2);
});

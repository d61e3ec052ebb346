// `require("stackgrid/jest")` in a user's test file: one test for each case of the corpus beside or
// above that file. run-all does the work in a process of its own, so a problem file runs as it
// always does, and `jest -u` writes what `run-all --update` would.
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
// eslint-disable-next-line @typescript-eslint/unbound-method -- none of them uses `this`
const { dirname, join } = require("node:path");
const { expect, test } = require("@jest/globals");

const RUN_ALL = join(__dirname, "../../scripts/run-all.mjs");

/** @type {unknown} */
const state = expect.getState();
const { testPath, snapshotState } =
  /** @type {{ testPath: string, snapshotState: { _updateSnapshot: string } }} */ (state);
const isUpdate = snapshotState._updateSnapshot === "all";

// The search stops at the project's package.json, so that no corpus further up stands in for this one.
let corpus = dirname(testPath);
while (
  !["cases", "package.json"].some((name) => existsSync(join(corpus, name))) &&
  dirname(corpus) !== corpus
)
  corpus = dirname(corpus);

/** @param {string[]} args */
function runAll(...args) {
  return spawnSync(process.execPath, [RUN_ALL, "--dir", corpus, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/**
 * An error that shows only the report. A stack trace into this file would distract from it.
 * @param {string} report
 */
function failure(report) {
  return Object.assign(new Error(report), { stack: report });
}

const { stdout, stderr } = runAll("--json");
if (stdout === "") throw failure(stderr);
/** @type {unknown} */
const results = JSON.parse(stdout);
for (const {
  id,
  status,
  faults,
} of /** @type {{ cases: import("../cases/check_corpus.ts").Result[] }} */ (results).cases) {
  test(id, () => {
    if (status === "passed") return;
    if (faults.some(({ kind }) => kind === "files" || kind === "problem"))
      throw failure(faults.map(({ message }) => message).join("\n"));
    const again = runAll(...(isUpdate ? ["--update"] : []), "--", id);
    if (!isUpdate || again.status !== 0) throw failure(again.stdout + again.stderr);
  });
}

// One test for each case of a user's corpus. run-all does the work in a process of its own: a
// problem file then runs as it always does, and `jest -u` writes what `run-all --update` would.
const { spawnSync } = require("node:child_process");
const { existsSync, readdirSync } = require("node:fs");
// eslint-disable-next-line @typescript-eslint/unbound-method -- none of them uses `this`
const { dirname, join, relative } = require("node:path");
const { expect, test } = require("@jest/globals");

const RUN_ALL = join(__dirname, "../../scripts/run-all.mjs");

/**
 * @param {string} folder
 * @returns {string}
 */
function projectOf(folder) {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder
    ? folder
    : projectOf(dirname(folder));
}

/**
 * The folders below this one that hold snapshots of a corpus, or cases that new-case has started.
 * @param {string} folder
 * @returns {string[]}
 */
function corporaIn(folder) {
  const folders = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
  const snapshots = folders.includes("__snapshots__")
    ? readdirSync(join(folder, "__snapshots__"))
    : [];
  const isCorpus =
    snapshots.some((name) => /^[^.]+\.snap$/.test(name)) ||
    existsSync(join(folder, "cases/.gitattributes"));
  const below = folders.filter(
    (name) => !/^(\.|node_modules$)/.test(name) && !(isCorpus && name === "cases"),
  );
  return [...(isCorpus ? [folder] : []), ...below.flatMap((name) => corporaIn(join(folder, name)))];
}

/**
 * @param {string} corpus
 * @param {string[]} args
 */
function runAll(corpus, ...args) {
  return spawnSync(process.execPath, [RUN_ALL, "--dir", corpus, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/** @type {unknown} */
const state = expect.getState();
const { snapshotState } = /** @type {{ snapshotState: { _updateSnapshot: string } }} */ (state);
const isUpdate = snapshotState._updateSnapshot === "all";

const project = projectOf(process.cwd());
const corpora = corporaIn(project);
for (const corpus of corpora.length > 0 ? corpora : [project]) {
  const { stdout, stderr } = runAll(corpus, "--json");
  if (stdout === "") throw new Error(stderr);
  /** @type {unknown} */
  const report = JSON.parse(stdout);
  for (const {
    id,
    status,
    faults,
  } of /** @type {{ cases: import("../cases/check.ts").Result[] }} */ (report).cases) {
    test(join(relative(project, corpus), id).replaceAll("\\", "/"), () => {
      if (status === "passed") return;
      const isCase = faults.every(({ kind }) => kind !== "files" && kind !== "problem");
      const again = isCase
        ? runAll(corpus, ...(isUpdate ? ["--update"] : []), "--", id)
        : undefined;
      if (isUpdate && again?.status === 0) return;
      const error = new Error(
        again ? again.stdout + again.stderr : faults.map(({ message }) => message).join("\n"),
      );
      // The report says it all, and a frame of this file would only hide it.
      error.stack = error.message;
      throw error;
    });
  }
}

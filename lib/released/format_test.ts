// Promise 2: what a release stored still passes. version_1.json was written by commit 2336f20.
// It is no Jest snapshot and no corpus, so no update reaches it. Never edit it: add a migration.
import { expect, test } from "@jest/globals";
import { createHash } from "node:crypto";
import { folderWith, textOf, treeOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { findProblem, generated } from "../testing/solving.ts";

const FROZEN = textOf(__dirname, "version_1.json");
const { shapes, files } = JSON.parse(FROZEN);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** A file is stored as its text, its lines or its bytes. */
function contentOf(stored) {
  if (typeof stored === "string") return stored;
  return typeof stored[0] === "string" ? stored.join("\n") : Buffer.from(stored);
}

test("the frozen file is as it was written", () => {
  expect(sha256(FROZEN)).toBe("f947882f567012110ede07f8077a4ffb1aa3e1780af556b1bca0850473f05084");
});

test("a corpus with every kind of entry passes, and an update leaves it alone", () => {
  const cwd = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, stored]) => [name, contentOf(stored)])),
  );
  const before = treeOf(cwd);
  const { passed, cases } = JSON.parse(script("run-all", ["--update", "--json"], { cwd }).stdout);
  expect(cases.filter(({ status }) => status !== "passed")).toEqual([]);
  expect(passed).toBe(23);
  expect(treeOf(cwd)).toEqual(before);
});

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

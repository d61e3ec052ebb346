// Every verb that holds a corpus's reference to expected.txt. In each, a right reference passes, a
// wrong one fails, and a checker that cannot tell them apart is exit code 2.
import { expect, test } from "@jest/globals";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, put, textOf } from "../testing/folders.ts";
import { script, startScript } from "../testing/processes.ts";

// The problem is to print the one number of the input. Its answer file has "5.0" where the
// reference prints "5", so that it is the comparison which makes them agree.
const REFERENCES = { right: "(n) => n", wrong: "() => 0" };

const SOUND = 'case $3 in */) exit 3;; esac; [ "$(cut -d. -f1 "$2")" = "$(cut -d. -f1 "$3")" ]';
const program = (text) => ({ key: '{ checker: "../check.sh" }', text });
const COMPARISONS = {
  "the default comparison": { key: '"exact"', answer: "5\n" },
  "a tolerance": { key: "{ tolerance: 0.01 }" },
  "a checker program": program(SOUND),
  "a compare function": { key: "(output, _, [n]) => Number(output) === n" },
};
const BROKEN = {
  "accepts anything": program("true"),
  "only prints a score": program(`if ${SOUND}; then echo 100; else echo 0; fi`),
  "is a function that accepts anything": { key: "() => true" },
  "crashes on every control": program(
    'case $3 in */) exit 3;; esac; grep -qx "[05].*" "$2" || kill -SEGV $$',
  ),
};

const VERBS = {
  "new-case": ["new-case", "p", "new", "data/1.in", "--expected", "data/1.ans"],
  "new-case -d": ["new-case", "p", "-d", "data"],
  "run-all -u": ["run-all", "-u"],
  "run-all": ["run-all"],
  export: ["export", "p", "out"],
};

function problemFiles(reference, { key, text = "" }) {
  return {
    "check.sh": `#!/bin/sh\n${text}\n`,
    "problems/p.mjs": `export default { input: (f) => f.int("n", 1, 9), answer: ${REFERENCES[reference]}, compare: ${key} };`,
  };
}

async function statusOf(verb, reference, comparison) {
  const { answer = "5.0\n" } = comparison;
  const cwd = folderWith({
    ...problemFiles(reference, comparison),
    "data/1.in": "5\n",
    "data/1.ans": answer,
  });
  const start = ([name, ...args]) => startScript(name, args, { cwd }).done;
  if (!verb.startsWith("new-case")) {
    // The snapshot is stored first, so that only expected.txt can make the run fail.
    put(cwd, { "cases/p/five/input.txt": "5\n" });
    if (verb !== "run-all -u") expect((await start(VERBS["run-all -u"])).status).toBe(0);
    put(cwd, { "cases/p/five/expected.txt": answer });
  }
  const { status, stdout, stderr } = await start(VERBS[verb]);
  const written = { "run-all": undefined, export: "out/five.ans" };
  const file = verb in written ? written[verb] : "__snapshots__/p.snap";
  if (file) expect([file, existsSync(join(cwd, file))]).toEqual([file, status === 0]);
  return status === 2
    ? (/this is no pass: the checker/.exec(stdout + stderr)?.[0] ?? stderr)
    : status;
}

const cellsOf = (table) =>
  Object.keys(VERBS).flatMap((verb) => Object.keys(table).map((name) => [verb, name]));

test.each(cellsOf(COMPARISONS))("%s, with %s", async (verb, name) => {
  const statuses = ["right", "wrong"].map((each) => statusOf(verb, each, COMPARISONS[name]));
  expect(await Promise.all(statuses)).toEqual([0, 1]);
});

test.each(cellsOf(BROKEN))("%s, with a checker that %s", async (verb, name) => {
  expect(await statusOf(verb, "wrong", BROKEN[name])).toBe("this is no pass: the checker");
});

test("an expected.txt with the output's very tokens needs no checker's word", async () => {
  const comparison = { ...BROKEN["accepts anything"], answer: " 5 \r\n" };
  for (const verb of ["new-case", "run-all"])
    expect(await statusOf(verb, "right", comparison)).toBe(0);
});

test("a case that allows any output passes by itself, if the checker rejects on another", () => {
  const cwd = folderWith({
    ...problemFiles("right", { key: "(output, _, [n]) => n === 1 || Number(output) === n" }),
    "cases/p/any/input.txt": "1\n",
    "cases/p/any/expected.txt": "7\n",
    "cases/p/five/input.txt": "5\n",
  });
  expect(script("run-all", ["-u", "p/any"], { cwd }).status).toBe(0);
  expect(textOf(cwd, "__snapshots__/p.snap")).not.toContain("p/five");
});

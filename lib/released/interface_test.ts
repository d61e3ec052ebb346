// Promise 1: the exports, flags, exit codes and JSON of commit 2336f20. Later releases may add
// to them, so each check allows more keys, and none may be loosened.
import { expect, test } from "@jest/globals";
import * as api from "../mod.ts";
import { folderWith, put, textOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";
const RIGHT = "Pile 1\nCard 1 is a face down 2.\n";
const WRONG = "Pile 1\nCard 1 is a face down 1.\n";
const [text, number] = [expect.any(String), expect.any(Number)];

function json(verb, args, cwd) {
  const { status, stdout } = script(verb, [...args, "--json"], { cwd });
  return { status, ...JSON.parse(stdout) };
}

test("the exports", () => {
  expect(api.problems).toEqual(
    expect.arrayContaining(["chessboard-dance", "crashing-robots", "flipper", "simple-solitaire"]),
  );
  expect(api.solve("flipper", INPUT)).toBe(RIGHT);
  expect(api.trace("flipper", Buffer.from(INPUT))).toMatch(/^start {2}\[1U\] \[2U\]\n/);
  expect(() => api.solve("none", INPUT)).toThrow(RangeError);
  expect(() => api.solve("flipper", "2 UX")).toThrow(api.InputError);
  expect(() => api.solve("flipper", "2 UX")).toThrow(
    expect.objectContaining({ name: "InputError", line: 1, column: 4, excerpt: text }),
  );
});

const PROGRAM = "-c --command -t --time-limit --tokens --extreme --json";
test.each([
  ["run-all", "--update --json"],
  ["solve", "--strict"],
  ["trace", "--case --dataset --html"],
  ["new-case", "--expected --why"],
  ["generate", "--seed --datasets --shape --size"],
  ["judge", `${PROGRAM} -d --dir -j --jobs`],
  ["stress", `${PROGRAM} --seed --seconds --save`],
  ["review", "-h --help"],
  ["bench", "--against"],
])("the flags of %s", (verb, flags) => {
  const { status, stdout } = script(verb, ["--help"]);
  expect(status).toBe(0);
  expect(stdout.split(/[\s,]+/)).toEqual(expect.arrayContaining(flags.split(" ")));
});

test.each([
  [0, "solve", ["flipper", "in.txt"]],
  [2, "solve", ["flipper", "bad.txt"]],
  [2, "solve", ["none", "in.txt"]],
  [2, "trace", ["flipper", "bad.txt"]],
  [2, "generate", ["flipper", "--shape", "none"]],
  [0, "new-case", ["flipper", "a", "in.txt"]],
  [1, "new-case", ["flipper", "a", "in.txt", "--expected", "bad.txt"]],
  [2, "new-case", ["flipper", "a", "bad.txt"]],
  [2, "judge", ["flipper", "-c", "./none"]],
  [2, "stress", ["flipper"]],
  [2, "review", []],
])("exit code %d from %s %j", (status, verb, args) => {
  const cwd = folderWith({ "in.txt": INPUT, "bad.txt": "2 UX" });
  expect(script(verb, args, { cwd }).status).toBe(status);
});

test("the JSON of run-all", () => {
  const cwd = folderWith({
    ...{ "cases/flipper/a/input.txt": INPUT, "cases/flipper/b/input.txt": `${INPUT}bye` },
    ...{ "cases/flipper/c/input.txt": INPUT },
  });
  expect(json("run-all", ["--update"], cwd)).toMatchObject({
    ...{ status: 0, passed: 0, added: 3, updated: 0, removed: 0, failed: 0 },
    cases: [
      { id: "flipper/a", problem: "flipper", status: "added", faults: [], warnings: [] },
      { warnings: [text] },
      {},
    ],
  });
  const snap = "__snapshots__/flipper.snap";
  put(cwd, {
    [snap]: textOf(cwd, snap).replace("down 2", "down 1").replace("flipper/c", "flipper/d"),
    ...{ "cases/flipper/b/expected.txt": WRONG, "cases/flipper/e/input.txt": "2 UX" },
    "cases/notes.txt": "",
  });
  const difference = {
    ...{ message: text, part: "output", dataset: 1, line: 2 },
    ...{ expected: "Card 1 is a face down 1.", actual: "Card 1 is a face down 2." },
  };
  expect(json("run-all", [], cwd)).toMatchObject({
    status: 1,
    failed: 6,
    cases: [
      { status: "failed", faults: [{ kind: "snapshot", ...difference }] },
      { faults: [{ kind: "expected", ...difference }] },
      { faults: [{ kind: "no-snapshot", message: text }] },
      { faults: [{ kind: "no-case", message: text }] },
      { faults: [{ kind: "refusal", part: "input", line: 1 }] },
      { id: "cases/notes.txt", problem: null, faults: [{ kind: "files" }] },
    ],
  });
});

test("the JSON of judge", () => {
  const cwd = folderWith({
    ...{ "d/a.in": INPUT, "d/b.in": "2 UU L 3 1 1 1 0", "d/c.in": "2 UX" },
    "one/a.in": INPUT,
  });
  const judged = (dir, command) => json("judge", ["flipper", "--dir", dir, "-c", command], cwd);
  expect(judged("d", solution("flipper", "last-flip-left"))).toMatchObject({
    ...{ status: 1, verdict: "WA", passed: 1, failed: 2, skipped: { notStrict: 0, extreme: 0 } },
    cases: [
      {
        ...{ name: "a", verdict: "WA", seconds: number, input: "2\nUU\nR\n1 1\n" },
        difference: {
          ...{ dataset: 1, line: 2 },
          ...{ expected: "Card 1 is a face down 2.", actual: "Card 1 is a face down 1." },
        },
      },
      { name: "b", verdict: "AC", extreme: text, notStrict: text },
      { name: "c", verdict: "DATA", cause: text },
    ],
  });
  expect(judged("one", "echo oops >&2; exit 7").cases).toMatchObject([
    { verdict: "RTE", cause: "exit code 7", stderr: "oops\n" },
  ]);
  expect(judged("one", solution("flipper"))).toMatchObject({ status: 0, verdict: "AC" });
});

test("the JSON of stress", () => {
  const stressed = (command, ...flags) =>
    json("stress", ["flipper", "-c", command, "--seed", "1", ...flags], folderWith());
  const always = { seed: 1, runs: number, interrupted: false };
  expect(stressed(solution("flipper", "last-flip-left"))).toMatchObject({
    ...{ status: 1, verdict: "WA", ...always, cause: null },
    ...{ input: INPUT, expected: RIGHT, actual: WRONG, datasets: 1, minimal: true },
    ...{ extreme: null, mistake: "last-flip-left", fits: "every failure" },
  });
  expect(stressed("echo oops >&2; exit 7")).toMatchObject({
    ...{ verdict: "RTE", cause: "exit code 7", stderr: "oops\n", mistake: null, fits: null },
  });
  expect(stressed(solution("flipper"), "--seconds", "0.1")).toMatchObject({
    ...{ status: 0, verdict: "AC", ...always },
  });
});

// The reports that people read. They may be reworded, but never by accident.
import { expect, test } from "@jest/globals";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import serializer, { wrap } from "jest-snapshot-serializer-raw";
import { folderWith, HOME, put, textOf } from "../testing/folders.ts";
import { run } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";
import { heightOf } from "./reports/layout.ts";

expect.addSnapshotSerializer(serializer);

const INPUT = "2\nUU\nL\n1 1\n2\nUU\nR\n1 1\n0\n";

/** The folder, with the command in it, so that no hint holds a path of this checkout. */
function withCommand(cwd) {
  if (!existsSync(join(cwd, "stackgrid")))
    symlinkSync(join(HOME, "scripts/stackgrid.mjs"), join(cwd, "stackgrid"));
  return cwd;
}

/** Without what differs from run to run, or from machine to machine. */
function report(verb, args, cwd = folderWith()) {
  const { stdout } = run(process.execPath, ["stackgrid", verb, ...args], { cwd: withCommand(cwd) });
  // One screen: the last row is the prompt's.
  const report = verb === "judge" ? stdout.slice(stdout.indexOf("\n\n") + 2) : stdout;
  const rows = report
    .trimEnd()
    .replace(/\S*failures\//g, "~/.cache/stackgrid/failures/")
    .split("\n");
  if (verb === "stress" || verb === "judge") expect(heightOf(rows)).toBeLessThan(24);
  return wrap(
    stdout
      .replaceAll("./stackgrid", "stackgrid")
      .replace(/ +\d+ ms/g, " N ms")
      .replace(/\S*failures\/([a-z-]+)-\w+\.txt/g, "CACHE/$1.txt")

      .replace(/\d+ runs/g, "N runs"),
  );
}

/** A folder in which `sh mine.sh` runs the command. */
const programFolder = (command, files = {}) => folderWith({ "mine.sh": command, ...files });

test.each([
  ["a known mistake", "flipper", () => solution("flipper", "last-flip-left")],
  ["a board", "chessboard-dance", () => solution("chessboard-dance", "pieces-jam")],
  ["a crash", "flipper", () => "echo oops >&2; exit 3"],
  ["a crash on a board, with much to say", "chessboard-dance", () => "seq 100 >&2; exit 3"],
  ["a debug line", "flipper", () => `echo here; echo thinking >&2; ${solution("flipper")}`],
  ["long lines", "simple-solitaire", () => solution("simple-solitaire", "no-cascade")],
  ["endless output", "crashing-robots", () => "yes"],
  ["whitespace", "flipper", () => `${solution("flipper")} | sed 's/$/ /'`],
])("stress on %s", (_, problem, command) => {
  const args = [problem, "-c", "sh mine.sh", "--seed", "1", "--seconds", "1", "-t", "60"];
  expect(report("stress", args, programFolder(command()))).toMatchSnapshot();
});

test("judge", () => {
  const cwd = programFolder(solution("flipper", "last-flip-left"), {
    ...{ "data/1.in": "2\nUU\nL\n1 1\n0\n", "data/2.in": INPUT },
    ...{ "data/3.in": INPUT, "data/3.ans": "Pile 1\nCard 1 is a face up 1.\n" },
  });
  expect(report("judge", ["flipper", "-c", "sh mine.sh", "-d", "data"], cwd)).toMatchSnapshot();
});

test("new-case, and then run-all on a corpus that has gone wrong", () => {
  const cwd = folderWith({ "in.txt": INPUT });
  expect(report("new-case", ["flipper", "a", "in.txt", "--why", "Both"], cwd)).toMatchSnapshot();
  const snap = "__snapshots__/flipper.snap";
  put(cwd, {
    [snap]: textOf(cwd, snap).replace("down 2", "up 2"),
    ...{ "cases/flipper/b/input.txt": INPUT, "cases/flipper/b/expected.txt": "Pile 2\n" },
    ...{ "cases/flipper/c/input.txt": INPUT, "cases/flipper/d/input.txt": "2 UX" },
  });
  expect(report("run-all", [], cwd)).toMatchSnapshot();
});

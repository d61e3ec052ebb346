// The reports that people read. They may be reworded, but never by accident.
import { expect, test } from "@jest/globals";
import serializer, { wrap } from "jest-snapshot-serializer-raw";
import { folderWith, put, textOf } from "../testing/folders.ts";
import { script } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";

expect.addSnapshotSerializer(serializer);

const INPUT = "2\nUU\nL\n1 1\n2\nUU\nR\n1 1\n0\n";

/** Without what differs from run to run, or from machine to machine. */
function report(verb, args, cwd = folderWith()) {
  const { stdout } = script(verb, args, { cwd });
  return wrap(
    stdout
      .replace(/zx \S*scripts\/([\w-]+)\.mjs/g, "stackgrid $1")
      .replace(/ +\d+ ms/g, " N ms")
      .replace(/\d+ runs/g, "N runs"),
  );
}

/** A folder in which `sh mine.sh` runs the command. */
const programFolder = (command, files = {}) => folderWith({ "mine.sh": command, ...files });

test.each([
  ["a known mistake", "flipper", () => solution("flipper", "last-flip-left")],
  ["a board", "chessboard-dance", () => solution("chessboard-dance", "pieces-jam")],
  ["a crash", "flipper", () => "echo oops >&2; exit 3"],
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

import { expect, test } from "@jest/globals";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { withData } from "./judge_data.ts";
import { pairFiles } from "./pair_files.ts";

test.each([
  [
    "data/secret/1.in data/secret/1.ans data/invalid_input/b.in data/valid_output/w.in data/secret/1.files/x.in",
    "data/secret/1.in>data/secret/1.ans",
  ],
  ["tests/01 tests/01.a tests/02", "tests/01>tests/01.a tests/02>"],
  ["input/input01.txt output/output01.txt", "input/input01.txt>output/output01.txt"],
  ["input01.txt output01.txt in2.txt out2.txt", "in2.txt>out2.txt input01.txt>output01.txt"],
  ["t1/A.INP t1/A.OUT b.in B.SOL", "b.in>B.SOL t1/A.INP>t1/A.OUT"],
  [
    "in/1.txt out/1.txt in/big out/big in/c.in out/c.out",
    "in/1.txt>out/1.txt in/big>out/big in/c.in>out/c.out",
  ],
  ["task.in.1a task.out.1a", "task.in.1a>task.out.1a"],
  ["a/input.txt a/expected.txt a/case.json README.md gen.py", "a/input.txt>a/expected.txt"],
  ["10.in 2.in 2.ans 10.ans", "2.in>2.ans 10.in>10.ans"],
])("pairs %s", (paths, wanted) => {
  const { pairs, leftOut } = pairFiles(paths.split(" "));
  expect([pairs.map(({ input, answer = "" }) => `${input}>${answer}`).join(" "), leftOut]).toEqual([
    wanted,
    [],
  ]);
});

test.each([
  ["1.in 2.ans", "2.ans"],
  ["1.in 1.ans 1.out", "1.out"],
  ["1.in test2.txt", "test2.txt"],
  ["p/problem.yaml p/data/1.in p/other/2.in", "p/other/2.in"],
])("of %s it says that it leaves out %s", (paths, path) => {
  expect(pairFiles(paths.split(" ")).leftOut).toEqual([[path, expect.any(String)]]);
});

/** A zip of stored files. yauzl does not check their CRCs. */
function zipOf(files, declaredSize = undefined) {
  const [bodies, directory] = [[], []];
  for (const [name, text] of Object.entries(files)) {
    const [local, central] = [Buffer.alloc(30), Buffer.alloc(46)];
    local.writeUInt32LE(0x04034b50);
    local.writeUInt16LE(name.length, 26);
    central.writeUInt32LE(0x02014b50);
    central.writeUInt16LE(declaredSize ? 8 : 0, 10);
    central.writeUInt32LE(text.length, 20);
    central.writeUInt32LE(declaredSize ?? text.length, 24);
    central.writeUInt16LE(name.length, 28);
    central.writeUInt32LE(Buffer.concat(bodies).length, 42);
    bodies.push(local, Buffer.from(name + text));
    directory.push(central, Buffer.from(name));
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt16LE(directory.length / 2, 10);
  end.writeUInt32LE(Buffer.concat(bodies).length, 16);
  return join(folderWith({ "a.zip": Buffer.concat([...bodies, ...directory, end]) }), "a.zip");
}

const testsIn = (path, look = (tests) => tests) =>
  withData(path, new AbortController().signal, async ({ tests }) => look(tests));

test("a zip's tests are there while they are used, and gone after", async () => {
  const zip = zipOf({ "d/1.in": "in", "d/1.ans": "out", "__MACOSX/d/._1.in": "" });
  const found = await testsIn(zip, (tests) =>
    tests.map((each) => ({ ...each, text: readFileSync(each.answer.path, "utf8") })),
  );
  expect(found).toMatchObject([{ name: "d/1", text: "out" }]);
  expect(existsSync(dirname(found[0].input.path))).toBe(false);
});

test.each([
  [() => zipOf({ "../1.in": "x" }), "invalid relative path"],
  [() => zipOf({ "1.in": "x" }, 2.1e9), "over 2,000 MB, the limit"],
  [() => __filename, "as a zip"],
  [() => folderWith({ "notes.md": "" }), "there is no test in"],
])("refuses data that will not do (%#)", async (path, cause) => {
  await expect(testsIn(path())).rejects.toThrow(cause);
});

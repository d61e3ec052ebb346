import { expect, test } from "@jest/globals";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { zipOf } from "../testing/zip.ts";
import { withData } from "./judge_data.ts";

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

test.each(["/", "./", "/./d//"])("a zip's paths may start with %s", async (start) => {
  const tests = await testsIn(zipOf({ [start]: "", [`${start}1.in`]: "", [`${start}1.ans`]: "" }));
  expect(tests).toMatchObject([{ name: start.includes("d") ? "d/1" : "1", answer: { size: 0 } }]);
});

test("a link to a folder is followed, but not round in a circle", async () => {
  const folder = folderWith({ "a/1.in": "" });
  symlinkSync(folder, join(folder, "a/up"));
  symlinkSync(folderWith({ "2.in": "" }), join(folder, "b"));
  expect((await testsIn(folder)).map(({ name }) => name)).toEqual(["a/1", "b/2"]);
  symlinkSync("nowhere", join(folder, "secret"));
  await expect(testsIn(folder)).rejects.toThrow("a link that leads nowhere");
});

test("a test whose answer cannot be read is reported, and not taken to have none", async () => {
  const folder = folderWith({ "1.in": "", "2.in": "" });
  symlinkSync("nowhere", join(folder, "2.ans"));
  expect(await withData(folder, new AbortController().signal, async (data) => data)).toMatchObject({
    tests: [{ name: "1" }],
    leftOut: ["2.ans cannot be used: it is a broken link."],
  });
});

const deflated = (entry) => entry.writeUInt16LE(8, 10);
function huge(entry) {
  deflated(entry);
  entry.writeUInt32LE(2.1e9, 24);
}
/** A zip with one byte of its answer changed after it was packed. */
function damaged() {
  const bytes = readFileSync(zipOf({ "1.in": "3 4", "1.ans": "seven" }));
  bytes.write("S", bytes.indexOf("seven"));
  return join(folderWith({ "a.zip": bytes }), "a.zip");
}

test.each([
  [damaged, "it is damaged: the checksum of 1.ans is wrong"],
  [() => zipOf({ "1.in": "not deflated" }, deflated), "it is damaged in 1.in"],
  [() => zipOf({ "../1.in": "x" }), "invalid relative path"],
  [() => zipOf({ "1.in": "x", "./1.in": "y" }), "two files of the same name, 1.in"],
  [() => zipOf({ "1.in": "x" }, huge), "over 2,000 MB, the limit"],
  [() => join(folderWith({ "a.zip": "no zip at all" }), "a.zip"), "as a zip"],
  [() => folderWith({ "notes.md": "" }), "there is no test in"],
])("refuses data that will not do (%#)", async (path, cause) => {
  await expect(testsIn(path())).rejects.toThrow(cause);
});

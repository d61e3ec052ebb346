import { expect, test } from "@jest/globals";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../system/files.ts";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { checked } from "../testing/solving.ts";

const SNAP = "__snapshots__/flipper.snap";
const INPUT = "2\nUU\nR\n1 1\n2\nUD\nL\n1 2\n0\n";
const OUTPUT = "Pile 1\nCard 1 is a face down 2.\nPile 2\nCard 2 is a face down 2.\n";

/** A workspace with the cases deal-2 and deal-10, locked. */
async function locked() {
  const folder = folderWith({
    "cases/flipper/deal-10/input.txt": INPUT,
    "cases/flipper/deal-10/case.json": '{ "trace": false }',
    "cases/flipper/deal-2/input.txt": INPUT,
    "cases/flipper/deal-2/case.json": '{ "trace": true }',
  });
  await checked(folder, [], true);
  return folder;
}

async function statuses(folder, filters = [], update = false) {
  return (await checked(folder, filters, update)).map(({ id, status }) => `${id} ${status}`);
}

async function faults(folder, filters = []) {
  return (await checked(folder, filters, false)).flatMap((result) => result.faults);
}

test("locked cases pass, in natural order, whatever an OS leaves behind", async () => {
  const folder = await locked();
  for (const place of ["cases", "cases/flipper", "cases/flipper/deal-2", "__snapshots__"]) {
    put(join(folder, place), { ".DS_Store": "", "Thumbs.db": "", "._input.txt": "" });
  }
  expect(await statuses(folder)).toEqual(["flipper/deal-2 passed", "flipper/deal-10 passed"]);
});

test.each([
  [{ "cases/flipper/new/input.txt": INPUT }, "has no snapshot entry"],
  [
    { "cases/flipper/new/Input.txt": INPUT },
    "stray file 'Input.txt'; expected input.txt, expected.txt or case.json",
  ],
  [{ "cases/flipper/new/expected.txt": "" }, "has no input.txt"],
  [
    { "cases/flipper/new/input.txt/x": "" },
    "cannot read cases/flipper/new/input.txt: it is a folder",
  ],
  [{ "cases/flipper/new.txt": INPUT }, "cases/flipper/new.txt is a stray file"],
  [{ "cases/notes.txt": "" }, "is a stray file"],
  [{ "cases/fliper/a/input.txt": INPUT }, "unknown problem 'fliper'"],
  [{ "__snapshots__/fliper.snap": "" }, "is a stray file"],
  [{ "cases/flipper/new/input.txt": "2\nUX\n" }, "input.txt:2:2: expected a face"],
  [
    { "cases/flipper/new/input.txt": INPUT, "cases/flipper/new/case.json": '{"error":true}' },
    "the input is accepted",
  ],
  [
    { "cases/flipper/new/input.txt": INPUT, "cases/flipper/new/case.json": '{"generate":{}}' },
    "has both",
  ],
  ...[
    [
      '{"wy":""}',
      ": unknown key 'wy'; expected $schema, why, source, sample, trace, error or generate",
    ],
    ['{"trace":"yes"}', `: 'trace' must be true or false; found "yes"`],
    [
      '{"generate":{"seed":-1}}',
      ": 'generate.seed' must be a whole number from 0 to 4,294,967,295; found -1",
    ],
    ['{"generate":{"shape":"big"}}', ": generate.shape of flipper must be tiny, mixed,"],
    ["[]", ": the file must be an object"],
    ['{\n"why": "a",\n}', ":3:1: not valid JSON"],
  ].map(([json, message]) => [
    { "cases/flipper/new/case.json": json },
    `cases/flipper/new/case.json${message}`,
  ]),
])("%j fails alone, with its cause", async (files, cause) => {
  const folder = await locked();
  put(folder, files);
  expect((await faults(folder)).map(({ message }) => message)).toEqual([
    expect.stringContaining(cause),
  ]);
  expect((await statuses(folder)).filter((line) => line.endsWith("passed"))).toHaveLength(2);
});

test("an entry with no case fails until an update drops it", async () => {
  const folder = await locked();
  rmSync(join(folder, "cases/flipper/deal-2"), { recursive: true });
  expect(await faults(folder)).toMatchObject([{ kind: "no-case" }]);
  expect(await statuses(folder, [], true)).toEqual([
    "flipper/deal-2 removed",
    "flipper/deal-10 passed",
  ]);
  expect(textOf(folder, SNAP)).not.toContain("deal-2");
});

test("nothing to compare is a failure", async () => {
  expect(await faults(await locked(), ["deal-2", "nope"])).toMatchObject([
    { message: "this filter matches no case" },
  ]);
  expect(await faults(folderWith({ "cases/.gitkeep": "" }))).toMatchObject([
    { message: "holds no case" },
  ]);
});

test.each([
  [
    "| Card 2 is a face down 2.\n",
    "| Card 2 is a face down 2.␍\n",
    { part: "output", dataset: 2, line: 4, expected: "Card 2 is a face down 2.␍" },
  ],
  [
    "| Pile 1\n",
    "| Pile 1·\n",
    { part: "output", dataset: 1, line: 1, expected: "Pile 1·", actual: "Pile 1" },
  ],
  [
    "2.\n== end",
    "2.\n|\n== end",
    { part: "output", dataset: 2, line: 5, expected: "(an empty line)", actual: "(no more lines)" },
  ],
  ["| UD\n", "| DD\n", { part: "input", dataset: 2, line: 6, expected: "DD", actual: "UD" }],
  ["[1D 2D]", "[1D 2U]", { part: "trace", dataset: 2, line: 7 }],
  ["(no description)", "Old words", { part: "description" }],
])("a snapshot with %j changed to %j is located", async (from, to, fault) => {
  const folder = await locked();
  put(folder, { [SNAP]: textOf(folder, SNAP).replace(from, to) });
  expect(await faults(folder)).toMatchObject([fault]);
});

test.each([
  `\uFEFF${OUTPUT.replaceAll("\n", "\r\n")}`,
  Buffer.from(`\uFEFF${OUTPUT.replaceAll("\n", "\r\n")}`, "utf16le"),
  `${OUTPUT}\x1a`,
  OUTPUT.trimEnd(),
])("an expected.txt saved on Windows compares as a clean one (%#)", async (expected) => {
  const folder = await locked();
  put(folder, { "cases/flipper/deal-2/expected.txt": expected });
  expect(await faults(folder)).toEqual([]);
});

test("an update refuses to contradict expected.txt, and writes nothing", async () => {
  const folder = await locked();
  put(folder, {
    "cases/flipper/new/input.txt": INPUT,
    "cases/flipper/new/expected.txt": OUTPUT.replace("2 is a face down", "2 is a face up"),
  });
  const before = treeOf(folder);
  const [{ faults }] = await checked(folder, ["new"], true);
  expect(faults).toMatchObject([
    { kind: "expected", dataset: 2, line: 4, expected: "Card 2 is a face up 2." },
  ]);
  expect(treeOf(folder)).toEqual(before);
});

test.each(["deal-1", "flipper/deal-1", "./cases/flipper/deal-1/"])(
  "updating %s changes only that entry",
  async (filter) => {
    const folder = await locked();
    const before = textOf(folder, SNAP);
    rmSync(join(folder, "cases/flipper/deal-2"), { recursive: true });
    put(folder, {
      "cases/flipper/deal-1/input.txt": "0\n",
      "cases/flipper/deal-10/input.txt": "0\n",
    });
    expect(await statuses(folder, [filter], true)).toEqual(["flipper/deal-1 added"]);
    const entry =
      "exports[`flipper/deal-1 1`] = `\n== (no description)\n== input\n| 0\n== output\n== end\n`;\n\n";
    expect(textOf(folder, SNAP).replace(entry, "")).toBe(before);
  },
);

test("an update keeps the entry of a broken case, and a snapshot file that it cannot read", async () => {
  const folder = await locked();
  put(folder, { "cases/flipper/deal-2/case.json": "{", "cases/flipper/new/input.txt": INPUT });
  await checked(folder, [], true);
  expect(textOf(folder, SNAP)).toContain("flipper/deal-2 1");

  const conflicted = `${textOf(folder, SNAP)}<<<<<<< HEAD\n`;
  put(folder, { [SNAP]: conflicted });
  expect(await statuses(folder, [], true)).toEqual([`${SNAP} failed`]);
  expect(textOf(folder, SNAP)).toBe(conflicted);
});

test("an update does not widen a PROBLEM/NAME that does not exist", async () => {
  const folder = await locked();
  expect(await statuses(folder, ["flipper/deal-1"])).toEqual(["flipper/deal-10 passed"]);
  expect(await statuses(folder, ["flipper/deal-1"], true)).toEqual(["flipper/deal-1 failed"]);
});

test("an update drops no entry while its case may be in a misspelt problem folder", async () => {
  const folder = await locked();
  renameSync(join(folder, "cases/flipper"), join(folder, "cases/fliper"));
  const before = treeOf(folder);
  await checked(folder, [], true);
  expect(treeOf(folder)).toEqual(before);
});

test("an entry names no other problem, and holds a character however new as it is", async () => {
  const folder = folderWith({
    "cases/flipper/a/input.txt": "1\n3 2\n1 1\n1 1 N\n1 F 1\n",
    "cases/flipper/a/case.json": JSON.stringify({ error: true, why: "\u{1fae9} \u{1faff} \u200b" }),
  });
  await checked(folder, [], true);
  expect(textOf(folder, SNAP)).toContain("== \u{1fae9} \u{1faff} \\\\u{200b}\n");
  expect(textOf(folder, SNAP)).toContain("expected a face (U or D); found '3'\n");
});

test.each(["cases/flipper", "cases", "cases/flipper/deal-2", SNAP])(
  "an update drops nothing while %s is a link that leads nowhere",
  async (path) => {
    const folder = await locked();
    renameSync(join(folder, path), join(folder, "aside"));
    symlinkSync("unmounted", join(folder, path));
    const before = treeOf(folder);
    const results = await checked(folder, [], true);
    expect(results.flatMap(({ faults }) => faults)).toMatchObject([
      { message: expect.stringContaining("leads nowhere") },
    ]);
    expect(treeOf(folder)).toEqual(before);
  },
);

test("an update drops nothing when all of cases/ has moved away", async () => {
  const folder = await locked();
  renameSync(join(folder, "cases"), join(folder, "tests"));
  expect(await statuses(folder, [], true)).toEqual([
    "flipper/deal-2 failed",
    "flipper/deal-10 failed",
  ]);
});

test("a linked snapshot file stays a link and keeps its mode, and Jest's own are left alone", async () => {
  const folder = await locked();
  renameSync(join(folder, SNAP), join(folder, "real"));
  symlinkSync("../real", join(folder, SNAP));
  chmodSync(join(folder, "real"), 0o640);
  put(folder, { "cases/flipper/new/input.txt": INPUT, "__snapshots__/a.test.js.snap": "theirs" });
  expect((await statuses(folder, [], true)).filter((line) => !line.endsWith("passed"))).toEqual([
    "flipper/new added",
  ]);
  expect([readlinkSync(join(folder, SNAP)), statSync(join(folder, "real")).mode & 0o777]).toEqual([
    "../real",
    0o640,
  ]);
  expect(textOf(folder, "real")).toContain("flipper/new");
});

test("the lock of a process that was killed clears itself", async () => {
  const folder = await locked();
  put(folder, { "cases/flipper/new/input.txt": INPUT });
  mkdirSync(join(folder, `${SNAP}.lock`));
  utimesSync(join(folder, `${SNAP}.lock`), new Date(), new Date(Date.now() - 11_000));
  expect(await statuses(folder, ["new"], true)).toEqual(["flipper/new added"]);
  expect(readdirSync(join(folder, "__snapshots__"))).toEqual(["flipper.snap"]);
});

test.each([
  [undefined, '{\n  "trace": true\n}\n'],
  ["{}", '{"trace": true}'],
  ['{ "why": "a" }', '{ "why": "a", "trace": true }'],
  ['\uFEFF{\r\n\t"why": "a"\r\n}', '\uFEFF{\r\n\t"why": "a",\r\n\t"trace": true\r\n}'],
  ['{ "trace": false }', '{ "trace": false }'],
])("an update turns on the trace of a new folder whose case.json is %j", async (json, edited) => {
  const file = "cases/flipper/new/case.json";
  const folder = folderWith({
    "cases/flipper/new/input.txt": INPUT,
    ...(json && { [file]: json }),
  });
  await checked(folder, [], true);
  expect(textOf(folder, file)).toBe(edited);
  expect(textOf(folder, SNAP).includes("== trace")).toBe(edited.includes("true"));
  expect(textOf(folder, "cases/.gitattributes")).toContain("* -text");
  expect(await statuses(folder)).toEqual(["flipper/new passed"]);
});

test("an update turns on no long trace, and none in a case that has an entry", async () => {
  const folder = await locked();
  rmSync(join(folder, "cases/flipper/deal-10/case.json"));
  put(folder, {
    "cases/flipper/deal-10/input.txt": "2 UU L 1 1 0",
    "cases/flipper/long/input.txt": `${"2 UU L 1 1\n".repeat(60)}0\n`,
  });
  await checked(folder, [], true);
  expect(Object.keys(treeOf(folder)).filter((name) => name.endsWith("case.json"))).toEqual([
    "cases/flipper/deal-2/case.json",
  ]);
  expect(await faults(folder)).toEqual([]);
});

test("a file that cannot be written whole is left as it was", () => {
  const folder = folderWith({ "page.html": "old" });
  const fillsTheDisk = (draft) => {
    writeFileSync(draft, "ne");
    throw Object.assign(new Error("full"), { syscall: "write" });
  };
  expect(() => replaceFile(join(folder, "page.html"), fillsTheDisk)).toThrow("cannot write");
  expect(treeOf(folder)).toEqual({ "page.html": "old" });
});

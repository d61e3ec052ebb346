import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { getSnapshotData } from "@jest/snapshot-utils";
import { folderWith } from "../testing/folders.ts";
import { asCut, rowsOf, Summary, WHOLE_OUTPUT_BYTES } from "./snapshot_entry.ts";
import { parseSnapshots, readSnapshots, updateSnapshots } from "./snapshot_file.ts";

const shown = (text) => rowsOf(text).map((row) => row.text);

test("what Jest or the eye would miss gets a mark", () => {
  expect(shown("a\r\nb  \n\n\tc\u00a0")).toEqual([
    "| a␍",
    "| b··",
    "|",
    "| \\tc\\u{a0}",
    "~ no newline at the end",
  ]);
});

test("texts that look alike never get the same rows", () => {
  const texts = [
    "a\n\n",
    "a\n",
    "a",
    "a\r\n\r\n",
    "a \n\n",
    "a·\n\n",
    "a␍\n␍\n",
    "\uFEFFa\n\n",
    "",
    "\n",
    Buffer.from([0xff]),
    Buffer.from([0xfe]),
  ];
  expect(new Set(texts.map((text) => shown(text).join("\n"))).size).toBe(texts.length);
});

test("a large part is short, and still changes with any of its bytes", () => {
  const lines = Array.from({ length: 1000 }, (_, i) => `line ${i}\n`);
  const [before, after] = [lines, lines.with(500, "line 5oo\n")].map((list) =>
    shown(list.join("")),
  );
  expect(before).toHaveLength(14);
  expect(before.at(-1)).toMatch(/^~ 1,000 lines, 8,890 bytes, SHA-256 [0-9a-f]{64}$/);
  expect(after).not.toEqual(before);
});

test("an output is kept whole up to its limit in bytes, however its lines run", () => {
  const whole = (text) => new Summary().add(Buffer.from(text)).wholeRows();
  expect(whole("a\n".repeat(WHOLE_OUTPUT_BYTES / 2))).toHaveLength(WHOLE_OUTPUT_BYTES / 2);
  expect(whole(`${"a".repeat(WHOLE_OUTPUT_BYTES - 1)}\n`)[0].text).toMatch(/^\| a{32767}$/);
  expect(whole(`${"ü".repeat(WHOLE_OUTPUT_BYTES / 2)}\n`)).toBeUndefined();
  expect(whole([0xff, 10])).toBeUndefined();
});

test.each(["a\n".repeat(300), "a \t·\x1a\u200b  \r\n\n".repeat(150), `1\n${"b ".repeat(400)}`])(
  "a whole part can be cut afterwards, to the very hash (%#)",
  (text) => {
    const rows = new Summary().add(Buffer.from(text)).wholeRows();
    expect(asCut(rows.map((row) => row.text))).toEqual(shown(text));
  },
);

test("a part gives the same rows however it arrives", () => {
  for (const text of [
    "a\n".repeat(300),
    `${"b".repeat(700)}\nc`,
    `${"a\n".repeat(200)}${"b".repeat(500)}`,
  ]) {
    const summary = new Summary();
    for (const piece of text.match(/[^]{1,7}/g)) summary.add(Buffer.from(piece));
    expect(summary.rows()).toEqual(rowsOf(text));
  }
});

test("entries that hold JavaScript's own syntax read back the same, here and in Jest", async () => {
  const folder = folderWith();
  const entry = "== `${process.exit(1)}` \\n\n| `;\n| exports[`x 1`] = `\\";
  const snapshots = new Map([["flipper/a`b 2", entry]]);
  await updateSnapshots(folder, "flipper", snapshots);
  expect(readSnapshots(folder, "flipper")).toEqual(snapshots);
  const { data } = getSnapshotData(join(folder, "__snapshots__/flipper.snap"), "none");
  expect({ ...data }).toEqual({ "flipper/a`b 2 1": `\n${entry}\n` });
});

test.each([
  ["globalThis.ran = true;", 3],
  ["exports[`a 1`] = `\n${(globalThis.ran = true)}`;", 4],
  ["<<<<<<< HEAD\nexports[`a 1`] = ``;", 3],
  ["exports[`a 1`] = `never closed", 3],
  ["exports[`a 1`] = `\n\\face`;", 4],
  ["exports[`a 1`] = ``;\nexports[`a 1`] = ``;", 4],
])("refuses %j without running it", (body, line) => {
  expect(() => parseSnapshots(`// Jest Snapshot v1, link\n\n${body}`, "x.snap")).toThrow(
    `x.snap:${line}: expected`,
  );
  expect(globalThis.ran).toBeUndefined();
});

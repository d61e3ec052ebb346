// Source in its empty folder. JavaScript stands for every language, since it needs no compiler.
import { expect, test } from "@jest/globals";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { execute, fileAmong, outputOf } from "../testing/builds.ts";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
import { buildCommand } from "./build_command.ts";
import { CannotRun } from "./command_line.ts";
import { checkInputFileName, RunFolder } from "./run_folder.ts";

const script = (code) => fileAmong({ "a.cjs": `const fs = require("fs");\n${code}` });
const ran = (code, options = {}) => execute(buildCommand(script(code)), options);

async function inFolder(folder, work) {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return await work();
  } finally {
    process.chdir(before);
  }
}

test("source runs in a new empty folder, which is then removed, and a command in the current one", async () => {
  const { stdout } = await ran('console.log(JSON.stringify([process.cwd(), fs.readdirSync(".")]))');
  const [folder, names] = JSON.parse(stdout);
  expect([names, existsSync(dirname(folder))]).toEqual([[], false]);
  expect(await outputOf("pwd -P")).toBe(`${process.cwd()}\n`);
});

test.each(["input.txt", "data/in put"])("the input is also there as %s", async (inputFile) => {
  const code = `console.log(fs.readFileSync("${inputFile}", "utf8"), fs.readFileSync(0, "utf8"))`;
  expect(await ran(code, { input: "7", inputFile })).toMatchObject({ stdout: "7 7\n", files: [] });
});

test.each(["/tmp/in", "../in", "a/../../in", "C:\\in", "..\\in", "", ".", "a/", "a/.."])(
  "the input cannot be named %j",
  (name) => expect(() => checkInputFileName(name)).toThrow(UsageError),
);

const WRITE = 'fs.writeFileSync("out", "file");';
const PRINT = 'process.stdout.write("printed");';

test.each([
  [WRITE, {}, "file", ["out"], "out"],
  [`${WRITE} fs.writeFileSync("empty", "");`, {}, "file", ["out"], "out"],
  [`${WRITE} fs.writeFileSync("log", "x");`, {}, "", ["log", "out"], undefined],
  ['fs.mkdirSync("a"); fs.writeFileSync("a/b", "deep");', {}, "deep", ["a/b"], "a/b"],
  [WRITE, { input: "same", inputFile: "out" }, "file", ["out"], "out"],
  [WRITE + PRINT, {}, "printed", ["out"], undefined],
  [WRITE + PRINT, { prefersFile: true }, "file", ["out"], "out"],
  [PRINT, { prefersFile: true }, "printed", [], undefined],
])("the output of %s with %j is %j", async (code, options, stdout, files, outputFile) => {
  const chunks = [];
  const execution = await ran(code, { ...options, sink: (chunk) => chunks.push(chunk) });
  expect(execution).toMatchObject({ stdout, files, outputFile });
  expect(Buffer.concat(chunks).toString()).toBe(stdout);
});

test.each([
  ['for (;;) fs.appendFileSync("out", Buffer.alloc(1e6));', "output"],
  ['fs.writeFileSync("out", Buffer.alloc(2e6));', "output"],
  [`fs.writeFileSync("log", Buffer.alloc(2e6)); ${PRINT}`, undefined],
])("the output limit stops %s: %s", async (code, stopped) => {
  expect((await ran(code)).stopped).toBe(stopped);
});

test("a run may have its own environment variables", async () => {
  expect(await outputOf("echo $MINE", { settings: { MINE: "6" } })).toBe("6\n");
});

test("paths among a source's arguments work, stay as typed, and their files are not overwritten", async () => {
  const root = folderWith({ "up.txt": "a", "in/10": "b", "in/d/x": "c", "in/e/y": "d" });
  const source = script(`const [up, ten, flag, folder] = process.argv.slice(2);
    const read = [up, ten, flag.slice(4), folder + "/y"].map((path) => fs.readFileSync(path));
    console.log(ten, read.join("")); fs.writeFileSync(ten, "lost");`);
  const before = treeOf(root);
  const typed = `${source} ../up.txt 10 --f=d/x e e/y`;
  expect(await inFolder(join(root, "in"), () => outputOf(typed))).toBe("10 abcd\n");
  expect(treeOf(root)).toEqual(before);
});

test("the input is never put in a folder of the user's that an argument names", async () => {
  const root = folderWith({ "data/in": "mine" });
  const typed = `${script('console.log(fs.readFileSync("data/in", "utf8"))')} data`;
  const options = { input: "7", inputFile: "data/in" };
  expect(await inFolder(root, () => outputOf(typed, options))).toBe("7\n");
  expect(textOf(root, "data/in")).toBe("mine");
});

test("a folder can be emptied for the next run", () => {
  const folder = new RunFolder();
  put(folder.path, { "a/b": "x" });
  put(folder.notesPath, { thread_died: "" });
  expect([folder.writtenFiles(), folder.notes().threadDied]).toEqual([
    [{ name: "a/b", size: 1 }],
    true,
  ]);
  folder.empty();
  expect([readdirSync(folder.path), folder.notes().threadDied]).toEqual([[], false]);
  folder.remove();
  expect(existsSync(folder.notesPath)).toBe(false);
});

test.each([
  ["a.js", (k) => `console.log(${k} * require("./b.cjs"));`],
  ["a.mjs", (k) => `import b from "./b.cjs"; console.log(${k} * b);`],
])("%s runs as it first was, or as other code, beside its neighbours", async (name, code) => {
  const source = relative(".", fileAmong({ [name]: code(1), "b.cjs": "module.exports = 6;" }));
  const first = await buildCommand(source);
  put(dirname(source), { [name]: code(2) });
  const commands = [first, buildCommand(source), buildCommand(source, { code: code(3) })];
  const runs = await Promise.all(commands.map((command) => execute(command)));
  expect(runs.map(({ stdout }) => stdout)).toEqual(["6\n", "6\n", "18\n"]);
  expect([first.language, textOf(".", source)]).toEqual(["JavaScript", code(2)]);
});

test("a command cannot be built from other code", async () => {
  await expect(buildCommand("cat", { code: "" })).rejects.toThrow(CannotRun);
});

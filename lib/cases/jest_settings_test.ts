// The project's own Jest is the judge here: after a snapshot is written, `jest -u` must leave it.
import { expect, test } from "@jest/globals";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run, script } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";
const SNAP = "__snapshots__/flipper.snap";
const PATTERN = '"/__snapshots__/[^./]+[.]snap$"';
const TEST = { "a.test.js": "test('a', () => expect(1).toBe(1));" };
const HAS_JEST = '{ "devDependencies": { "jest": "30" } }';

const newCase = (cwd, name = "a") => script("new-case", ["flipper", name], { cwd, input: INPUT });

function jestUpdate(cwd, ...flags) {
  const args = [join(HOME, "node_modules/jest/bin/jest.js"), "-u", "--transform={}", ...flags];
  expect(run(process.execPath, [...args, "--cacheDirectory", folderWith()], { cwd }).status).toBe(
    0,
  );
}

test("without the setting, Jest deletes the snapshots", () => {
  const cwd = folderWith(TEST);
  newCase(cwd);
  put(cwd, { "package.json": HAS_JEST });
  jestUpdate(cwd);
  expect(existsSync(join(cwd, SNAP))).toBe(false);
});

test.each(
  [
    ["no settings", { "package.json": HAS_JEST }],
    ["other patterns", { "package.json": '{ "jest": { "modulePathIgnorePatterns": ["dist"] } }' }],
    [
      "projects",
      {
        "package.json":
          '{ "jest": { "projects": [{ "displayName": "a" }, { "displayName": "b" }] } }',
      },
    ],
    ["jest.config.json", { "package.json": HAS_JEST, "jest.config.json": "// Ours\n{}" }],
    [
      "a --config file",
      { "package.json": '{ "scripts": { "test": "jest -c j.json" } }', "j.json": "{}" },
      "-c",
      "j.json",
    ],
    ["a package below", { "package.json": HAS_JEST, ".git/HEAD": "", "corpus/package.json": "{}" }],
  ].map(([name, files, ...flags]) => [name, files, flags]),
)("the setting is made once in a project with %s", (_, files, flags) => {
  const root = folderWith({ ...TEST, "corpus/.gitkeep": "", ...files });
  const cwd = join(root, "corpus");
  expect(newCase(cwd)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Set modulePath/),
  });
  expect(newCase(cwd, "b")).toMatchObject({ status: 0, stderr: "" });
  jestUpdate(root, ...flags);
  expect(existsSync(join(cwd, SNAP))).toBe(true);
});

test.each([
  ["run-all", ["-u"]],
  ["new-case", ["flipper", "--draw", "1"]],
  [
    "stress",
    ["flipper", "-c", solution("flipper", "last-flip-left"), "--seed", "1", "--save", "b"],
  ],
])("%s makes the setting, and keeps the rest of package.json as it is", (verb, args) => {
  const start = '{\r\n\t"files": ["a", "b"],\r\n\t"scripts": { "test": "jest" }';
  const cwd = folderWith({ "package.json": `${start}\r\n}`, "cases/flipper/a/input.txt": "0\n" });
  expect(script(verb, args, { cwd }).stderr).toContain(
    "Set modulePathIgnorePatterns in package.json",
  );
  expect(textOf(cwd, "package.json")).toBe(
    `${start},\r\n\t"jest": {\r\n\t\t"modulePathIgnorePatterns": [\r\n\t\t\t${PATTERN}\r\n\t\t]\r\n\t}\r\n}`,
  );
});

test("where the settings are code, nothing is written until the line is added", () => {
  const line = `modulePathIgnorePatterns: [${PATTERN}],`;
  const config = (text) => ({ "jest.config.js": `module.exports = {\n  ${text}\n};` });
  const cwd = folderWith({ ...TEST, "package.json": HAS_JEST, ...config(`// ${line}`) });
  const before = treeOf(cwd);
  expect(newCase(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(line) });
  expect(treeOf(cwd)).toEqual(before);
  put(cwd, config(line));
  expect(newCase(cwd)).toMatchObject({ status: 0, stderr: "" });
  jestUpdate(cwd);
  expect(existsSync(join(cwd, SNAP))).toBe(true);
});

test("a project without Jest is left alone, and a package.json that cannot be read stops the write", () => {
  const cwd = folderWith({ "package.json": "{}" });
  expect(newCase(cwd)).toMatchObject({ status: 0, stderr: "" });
  expect(textOf(cwd, "package.json")).toBe("{}");
  put(cwd, { "package.json": '{ "jest": ' });
  expect(newCase(cwd, "b")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not valid JSON"),
  });
});

import { expect, test } from "@jest/globals";
import { join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { withData } from "./judge_data.ts";
import { problemYaml } from "./problem_yaml.ts";

/** The text that is written over `stored`, or into an empty folder. */
async function yamlOf(problem, stored = undefined, longestAnswer = 0) {
  const folder = folderWith(stored === undefined ? {} : { "problem.yaml": stored });
  const path = join(folder, "problem.yaml");
  return (await problemYaml({ name: "a", ...problem }, longestAnswer, path)).toString();
}
const settingsIn = (yaml) =>
  withData(
    folderWith({ "problem.yaml": yaml, "data/secret/1.in": "" }),
    new AbortController().signal,
    async (data) => data.package,
  );

test.each([
  [undefined, { spaceChangeSensitive: true }],
  ["tokens", {}],
  ["loose", { caseSensitive: false }],
  [{ tolerance: 1e-7 }, { absoluteTolerance: 1e-7, relativeTolerance: 1e-7 }],
  [{ relativeTolerance: 0.01 }, { relativeTolerance: 0.01 }],
])("the comparison %j is read back as %j", async (compare, wanted) => {
  const { comparison, notUnderstood } = await settingsIn(
    await yamlOf({ title: 'A: "b" #c', compare }),
  );
  expect([comparison, notUnderstood]).toEqual([{ caseSensitive: true, ...wanted }, []]);
});

test("the limits hold the problem's memory, and leave room for the longest answer", async () => {
  const yaml = await yamlOf({ limits: { megabytes: 255.5 } }, undefined, 9 << 20);
  expect(await settingsIn(yaml)).toMatchObject({ megabytes: 256, outputMegabytes: 18 });
  expect(await yamlOf({}, undefined, 1 << 20)).not.toContain("limits");
});

test("the uuid depends on the problem's name and title, and on nothing else", async () => {
  const uuidOf = async (problem) => /^uuid: (.*)/m.exec(await yamlOf(problem))[1];
  const uuid = await uuidOf({});
  expect(uuid).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  expect(await uuidOf({ compare: "loose", limits: { megabytes: 9 } })).toBe(uuid);
  expect(await uuidOf({ name: "b" })).not.toBe(uuid);
  expect(await uuidOf({ title: "Another" })).not.toBe(uuid);
});

test.each([
  ["# Ours\nname: Mine\nauthor: A\nuuid: 7", "\nvalidator_flags: case_sensitive\n"],
  ["\uFEFFname: A\r\nuuid: 7\r\n", "validator_flags: case_sensitive\r\n"],
  ["name: A\nuuid: 7\nvalidation: default\nvalidator_flags: case_sensitive\nlimits: {code: 9}", ""],
])("%j keeps its text, and gains %j", async (stored, added) => {
  expect(await yamlOf({ compare: "tokens" }, stored)).toBe(stored + added);
});

test.each([
  ["validator_flags: float_tolerance 1", "validator_flags must be case_sensitive"],
  ["validation: custom", "validation must be left out"],
  ["limits: {memory: 64}", '"memory: 512"'],
  ["limits: {memory: 512}", '"output: 18"'],
  ["problem_format_version: 2025-09", "not in the legacy format"],
  ["{name: A}", "add uuid, validator_flags, limits to it"],
  ["name: [", /problem.yaml:1:\d+: not valid YAML/],
])("%j is refused", async (stored, cause) => {
  const problem = { compare: "tokens", limits: { megabytes: 512 } };
  await expect(yamlOf(problem, stored, 9 << 20)).rejects.toThrow(cause);
});

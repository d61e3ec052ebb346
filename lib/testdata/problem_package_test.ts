import { describe, expect, test } from "@jest/globals";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { zipOf } from "../testing/zip.ts";
import { withData } from "./judge_data.ts";
import { listSubmissions } from "./submissions.ts";

const TESTS = { "data/sample/1.in": "", "data/secret/g/2.in": "" };
const NEW = "problem_format_version: 2025-09\n";

/** The settings, for a run that needs them all. */
function needed({ package: settings }) {
  for (const fault of Object.values(settings.faults)) throw new Error(fault);
  return settings;
}
const open = (path, look = needed) =>
  withData(path, new AbortController().signal, async (data) => look(data));
const kattis = (yaml, files = {}) => folderWith({ "problem.yaml": yaml, ...TESTS, ...files });

describe("a Kattis package", () => {
  test.each([
    ["validator_flags: case_sensitive", {}, { caseSensitive: true }],
    [
      "validator_flags:\n  float_tolerance 1e-5",
      {},
      { absoluteTolerance: 1e-5, relativeTolerance: 1e-5 },
    ],
    ["validator_flags: float_relative_tolerance .5", {}, { relativeTolerance: 0.5 }],
    [
      "validator_flags: space_change_sensitive",
      { "data/testdata.yaml": "output_validator_flags: float_absolute_tolerance 2" },
      { spaceChangeSensitive: true, absoluteTolerance: 2 },
    ],
    [
      NEW,
      {
        "data/sample/1.yaml": "output_validator_args: [float_absolute_tolerance, 1e-3]",
        "data/secret/test_group.yaml": "output_validator_args: [case_sensitive]",
        "data/secret/g/test_group.yaml":
          'output_validator_args: [float_absolute_tolerance, "0.001"]',
      },
      { absoluteTolerance: 0.001 },
    ],
    [
      "",
      { "domjudge-problem.ini": "special_compare_args = 'case_sensitive'" },
      { caseSensitive: true },
    ],
    ["name: Sum\nauthor: A\nlicense: cc0\nvalidator_flags:", {}, {}],
  ])("with %j and %j compares by %j", async (yaml, files, wanted) => {
    const { comparison, notUnderstood } = await open(kattis(yaml, files));
    expect([comparison, notUnderstood]).toEqual([{ caseSensitive: false, ...wanted }, []]);
  });

  test.each([
    [`${NEW}limits: {time_limit: 1.5, memory: 512}`, {}, { seconds: 1.5, megabytes: 512 }],
    ["limits: {time_multiplier: 2}", { ".timelimit": "3\r\n" }, { seconds: 3 }],
    ["", { "domjudge-problem.ini": "[problem]\ncolor = #f00\ntimelimit = '3'" }, { seconds: 3 }],
    ["limits: {timeout: 4}", {}, { seconds: 4 }],
    [
      "",
      { "domjudge-problem.ini": '# Sum\ntimelimit="2" ; s\nmemlimit=65536' },
      { seconds: 2, megabytes: 64 },
    ],
    ["limits: {time_multiplier: 1.25}", {}, { timeMultiplier: 1.25 }],
    [`${NEW}limits: {time_multipliers: {ac_to_time_limit: 3}}`, {}, { timeMultiplier: 3 }],
    ["", {}, { timeMultiplier: 5 }],
    [NEW, {}, { timeMultiplier: 2 }],
  ])("with %j and %j has the limits %j", async (yaml, files, wanted) => {
    const { seconds, megabytes, timeMultiplier: timing } = await open(kattis(yaml, files));
    const timeMultiplier = timing?.multiplier;
    expect({ seconds, megabytes, timeMultiplier }).toEqual(wanted);
  });

  test.each([
    [
      "validation: custom",
      ["output_validators/v.py", "output_validators/README"],
      "output_validators/v.py",
    ],
    [
      "validation: custom",
      ["output_validators/v/v.cc", "output_validators/v/v.h"],
      "output_validators/v",
    ],
    [NEW, ["output_validator/v.cc", "output_validator/v.h"], "output_validator/v.cc"],
    [NEW, ["output_validator/v.cc", "output_validator/build"], "output_validator"],
  ])("with %j and %j is checked by %s", async (yaml, names, name) => {
    const files = Object.fromEntries(names.map((each) => [each, ""]));
    const folder = kattis(yaml, { ...files, "data/testdata.yaml": "output_validator_args: a b" });
    const { checker, comparison, notUnderstood } = await open(folder);
    expect(checker).toEqual({
      name,
      path: join(folder, name),
      convention: "kattis",
      args: ["a", "b"],
      seconds: 60,
    });
    expect([comparison, notUnderstood]).toEqual([undefined, []]);
  });

  test("says what it took, and names what it did not", async () => {
    const yaml =
      "type: scoring\nflavour: 1\nlimits: {time_limit: 2, output: 8}\nvalidator_flags: case_sensitive";
    const files = {
      ".timelimit": "2",
      "data/secret/testdata.yaml": "args: [-x]",
      "output_validators/v.py": "",
      "include/cpp/grader.h": "",
    };
    expect(await open(kattis(yaml, files))).toMatchObject({
      taken: {
        seconds: "time limit 2 s (problem.yaml)",
        comparison: "case_sensitive (problem.yaml)",
        output: "output limit 8 MB (problem.yaml)",
      },
      notUnderstood: [
        "type: scoring (problem.yaml)",
        "flavour (problem.yaml)",
        "a folder (include/)",
        "args (data/secret/testdata.yaml)",
        'output_validators/, unused without "validation: custom" (problem.yaml)',
      ],
    });
  });

  test.each([
    ["validation: custom interactive", {}, "problem.yaml: the problem is interactive"],
    [`${NEW}type: [pass-fail, multi-pass]`, {}, "the problem is multi-pass"],
    ["name: A\nname: B", {}, /problem.yaml:2:1: not valid YAML: Map keys must be unique$/],
    ["", { "data/testdata.yaml": "a:\n\tb: 1" }, "testdata.yaml:2:1: not valid YAML"],
    ["just words", {}, 'the file must hold lines of "key: value"'],
    ["limits: {memory: lots}", {}, 'limits.memory must be a number above 0; found "lots"'],
    ["", { ".timelimit": "" }, ".timelimit: the time limit must be a number above 0"],
    [
      "",
      { "domjudge-problem.ini": "\ntimelimit 2" },
      "domjudge-problem.ini: expected key = value; found 'timelimit 2'",
    ],
    [
      "validator_flags: float_tolerance",
      {},
      "must be followed by a number from 0 up; found nothing",
    ],
    ["validator_flags: float_tolerence 1e-6", {}, "the validator flag 'float_tolerence'"],
    ["limits: {time_limit: 2}", { ".timelimit": "3" }, "also states time limit 2 s"],
    ["validation: custom score", { "output_validators/v.py": "" }, "validation: score"],
    [`${NEW}type: scoring`, { "output_validator/v.py": "" }, "scores from a validator"],
    [`${NEW}constants: {n: 1}`, { "output_validator/v.py": "{{n}}" }, "constants in a validator"],
    ["", { "data/testdata.yaml": "grading: custom" }, "a custom grader"],
    [NEW, { "static_validator/v.py": "" }, "a static validator"],
    ["", { "domjudge-problem.ini": "special_compare = float" }, "special_compare"],
    ["problem_format_version: 2099-01", {}, "the format version '2099-01'"],
    ["validator_flags: {a: b}", {}, "validator_flags must be words"],
    ["validation: custom", {}, "there is no output validator"],
    [
      "validation: custom",
      { "output_validators/a.py": "", "output_validators/b.py": "" },
      "found a.py, b.py",
    ],
  ])("with %j and %j is refused", async (yaml, files, cause) => {
    await expect(open(kattis(yaml, files))).rejects.toThrow(cause);
  });

  test("whose groups differ in their flags is judged one group at a time", async () => {
    const folder = kattis("", {
      "data/secret/testdata.yaml": "output_validator_flags: case_sensitive",
    });
    await expect(open(folder)).rejects.toThrow(
      "data/sample/1.in has none, and data/secret/g/2.in has 'case_sensitive'",
    );
    expect((await open(join(folder, "data/secret/g"))).comparison).toEqual({ caseSensitive: true });
    expect((await open(join(folder, "data/sample"))).comparison).toEqual({ caseSensitive: false });
  });

  test("is found below the folder, unless there are other problems too", async () => {
    const one = { "a/problem.yaml": "limits: {memory: 7}", "a/data/1.in": "" };
    expect((await open(folderWith(one))).megabytes).toBe(7);
    await expect(open(folderWith({ ...one, "b/1.in": "" }))).rejects.toThrow(
      "the package a/ and also other tests, such as b/1.in",
    );
  });

  test("in a zip has its programs under their own names", async () => {
    const files = {
      "p/problem.yaml": "validation: custom",
      "p/.timelimit": "2",
      "p/data/1.in": "",
      "p/output_validators/Check.java": "class Check {}",
      "p/submissions/accepted/Main.java": "",
      "p/link.md": "/elsewhere",
    };
    const asLink = (entry, name) => name.includes("link") && entry.writeUInt16LE(0o120777, 40);
    const found = await open(
      zipOf(files, asLink),
      ({ leftOut, package: { seconds, checker, submissions } }) => [
        seconds,
        basename(checker.path),
        readFileSync(checker.path, "utf8"),
        listSubmissions(submissions).submissions.map(({ name }) => name),
        leftOut,
      ],
    );
    expect(found).toEqual([2, "Check.java", "class Check {}", ["accepted/Main.java"], []]);
    await expect(
      open(zipOf({ ...files, "p/submissions/accepted/link.py": "/elsewhere" }, asLink)),
    ).rejects.toThrow("link.py: it is a link");
    await expect(open(zipOf({ ...files, "p/problem.yaml": "[" }))).rejects.toThrow(
      "a.zip/p/problem.yaml:1:",
    );
  });
});

describe("a Polygon package", () => {
  const XML = `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>1</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
    </testset>
  </judging>
  <assets>
    <checker type="testlib">
      <source path="check.cpp" type="cpp.g++17"/>
      <testset><test-count>9</test-count></testset>
    </checker>
  </assets>
</problem>`;
  const files = (xml) => ({
    "problem.xml": xml,
    "tests/01": "",
    "tests/01.a": "",
    "check.cpp": "",
    "files/testlib.h": "",
  });

  test.each([folderWith, zipOf])(
    "gives its limits, and its checker with testlib.h (%#)",
    async (make) => {
      const look = (data) => [data.package, readdirSync(dirname(data.package.checker.path))];
      expect(await open(make(files(XML)), look)).toEqual([
        {
          seconds: 1.5,
          megabytes: 256,
          checker: { path: expect.any(String), name: "check.cpp", convention: "testlib" },
          whyNoAnswers: expect.stringContaining("full package"),
          taken: {
            seconds: "time limit 1.5 s (problem.xml)",
            megabytes: "memory limit 256 MB (problem.xml)",
            comparison: "its own checker (check.cpp)",
          },
          faults: {},
          notUnderstood: [],
        },
        ["check.cpp", "testlib.h"],
      ]);
    },
  );

  test("says which solutions want PyPy, and which are Python 2", async () => {
    const solutions = ["python.pypy3-64", "python.2", "python.3"].map(
      (type) => `<solution tag="accepted"><source path="a.py" type="${type}"/></solution>`,
    );
    const xml = XML.replace("<assets>", `<assets><solutions>${solutions.join("")}</solutions>`);
    const { submissions } = await open(folderWith(files(xml)));
    expect(submissions.map(({ wantsPyPy, lacks }) => wantsPyPy ?? lacks)).toEqual([
      true,
      "Python 2",
      undefined,
    ]);
  });

  test("with no test yet says to get the full package", async () => {
    await expect(open(folderWith({ "problem.xml": XML }))).rejects.toThrow("a full package");
  });

  test("gives the input file's name, and reports the tests that are missing", async () => {
    const xml = XML.replace('input-file=""', 'input-file="a.in"').replace(">1<", ">3<");
    expect(await open(join(folderWith(files(xml)), "tests"), (data) => data)).toMatchObject({
      leftOut: [expect.stringContaining("2 tests that problem.xml lists cannot be found")],
      package: { inputFile: "a.in" },
    });
    expect(await open(join(folderWith(files(xml)), "tests/01"), (data) => data.leftOut)).toEqual(
      [],
    );
  });

  test.each([
    ["<assets>", "<assets><interactor/>", "the problem is interactive"],
    ["<judging", '<judging run-count="2"', "the problem is multi-pass"],
    [
      "</time-limit>",
      "",
      /problem.xml:\d+:\d+: not valid XML: Missing end tag for element time-limit$/,
    ],
    ["1500", "1.5 s", "time-limit must be a number above 0"],
    ["check.cpp", "../check.cpp", "the checker's source is not in the package"],
  ])("with %s as %j is refused", async (old, fresh, cause) => {
    await expect(open(folderWith(files(XML.replace(old, fresh))))).rejects.toThrow(cause);
  });
});

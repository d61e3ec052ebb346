// `export` as a real process, and the validators that it writes as a judge would run them.
import { describe, expect, test } from "@jest/globals";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SHIPPED } from "../problems/mod.ts";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { run, script } from "../testing/processes.ts";
import { bundleValidator } from "./bundle_validator.ts";
import { findMissingParts } from "./write_kattis_package.ts";

const INPUT = 'input: (f) => f.int("n", 1, 9)';
const problem = (keys) =>
  `import { defineProblem } from "stackgrid";\nexport default defineProblem({ ${keys} });\n`;
const DOUBLE = problem(`${INPUT}, answer: (n) => 2 * n`);
const VALIDATOR = "out/input_validators/format/validator.cjs";

const verb = (cwd, line) => script(line.split(" ")[0], line.split(" ").slice(1), { cwd });
const kattis = (cwd) => verb(cwd, "export p out --as kattis");

/** A workspace with the problem p, whose cases have these inputs and their snapshot entries. */
function workspace(files = {}, cases = { sample: "1\n", five: "5\n" }) {
  const cwd = folderWith({ "problems/p.mjs": DOUBLE, ...files });
  for (const [name, input] of Object.entries(cases))
    put(cwd, { [`cases/p/${name}/input.txt`]: input });
  expect(verb(cwd, "run-all -u")).toMatchObject({ status: 0 });
  return cwd;
}

/** The exit code of the package's input validator on each of these inputs, run from elsewhere. */
function validated(cwd, ...inputs) {
  const file = join(cwd, "out/input_validators/format/run");
  return inputs.map((input) => run(file, [], { cwd: "/", input }).status);
}

/** The exit code of its output validator on each of these outputs, for the test five. */
function checked(cwd, ...outputs) {
  const args = ["out/data/secret/five.in", "out/data/secret/five.ans", `${cwd}/`];
  const file = join(cwd, "out/output_validators/checker/run");
  return outputs.map((input) => run(file, args, { cwd, input }).status);
}

describe("the cases", () => {
  test("are written in the statement's layout, but for those that no judge would use", () => {
    const deal = (cards) =>
      `${cards}\r\n${"U".repeat(cards)}\r\n${"R".repeat(cards - 1)}\r\n1  1\r\n0`;
    const cwd = folderWith({
      "cases/flipper/crlf/input.txt": deal(2),
      "cases/flipper/huge/input.txt": deal(101),
      "cases/flipper/bad/input.txt": "2 UX",
      "cases/flipper/bad/case.json": '{ "error": true }',
    });
    verb(cwd, "run-all -u");
    expect(verb(cwd, "export flipper out")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Left out bad: .*\nLeft out huge: .*bounds.*\nWrote 1 pair/),
    });
    expect(treeOf(join(cwd, "out"))).toEqual({
      "crlf.in": "2\nUU\nR\n1 1\n0\n",
      "crlf.ans": "Pile 1\nCard 1 is a face down 2.\n",
    });
  });

  test.each([
    ["five", "is damaged", (cwd) => put(cwd, { "cases/p/five/input.txt": "" })],
    ["six", "has no snapshot entry", (cwd) => put(cwd, { "cases/p/six/input.txt": "6\n" })],
    ["five", "is gone", (cwd) => rmSync(join(cwd, "cases/p/five"), { recursive: true })],
  ])("fail the export if %s %s", (name, _, damage) => {
    const cwd = workspace();
    damage(cwd);
    expect(verb(cwd, "export p out")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`FAIL ${name}: `),
    });
    expect(existsSync(join(cwd, `out/${name}.in`))).toBe(false);
  });

  test("are secret unless they are marked as samples", () => {
    const cases = { "sample-1": "1\n", "not-in-sample": "2\n", shown: "3\n" };
    const cwd = workspace({ "cases/p/shown/case.json": '{ "sample": true }' }, cases);
    expect(kattis(cwd).stdout).toContain("contestants see: sample-1, shown.");
    expect(readdirSync(join(cwd, "out/data/secret"))).toEqual([
      "not-in-sample.ans",
      "not-in-sample.in",
    ]);
  });

  test.each(["kattis", "oj"])("pass judge -d as %s", (layout) => {
    const cwd = workspace({
      "right.sh": "#!/bin/sh\nread n; echo $((2 * n))",
      "wrong.sh": "#!/bin/sh\necho 2",
    });
    expect(verb(cwd, `export p out --as ${layout}`).status).toBe(0);
    const statusOf = (name) => verb(cwd, `judge -d out -c ./${name}.sh`).status;
    expect(["right", "wrong"].map(statusOf)).toEqual([0, 1]);
  });
});

describe("a second export", () => {
  test("adds what is new, and writes nothing if a test differs", () => {
    const cwd = workspace();
    verb(cwd, "export p out --as oj");
    rmSync(join(cwd, "out/five.in"));
    expect(verb(cwd, "export p out --as oj").stdout).toBe(
      "Wrote 2 pairs of NAME.in and NAME.out to out; 3 files were there already.\n",
    );
    rmSync(join(cwd, "out/five.in"));
    put(cwd, { "out/sample.out": "mine" });
    const before = treeOf(cwd);
    expect(verb(cwd, "export p out --as oj")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("out/sample.out exists already and differs, so nothing"),
    });
    expect(treeOf(cwd)).toEqual(before);
  });

  test("keeps the setter's settings, and updates the validator unless it was edited", () => {
    const cwd = workspace({ "out/problem.yaml": 'name: "p"\nauthor: A # ours\n' });
    expect(kattis(cwd).stdout).toContain("Updated: problem.yaml.");
    const settings = textOf(cwd, "out/problem.yaml");
    expect(settings).toMatch(/^name: "p"\nauthor: A # ours\nuuid: /);

    put(cwd, { "problems/p.mjs": DOUBLE.replace("9", "20") });
    expect(kattis(cwd).status).toBe(0);
    expect([validated(cwd, "20\n"), textOf(cwd, "out/problem.yaml")]).toEqual([[42], settings]);

    put(cwd, { [VALIDATOR]: `${textOf(cwd, VALIDATOR)}// mine\n` });
    const before = treeOf(cwd);
    expect(kattis(cwd).status).toBe(2);
    expect(treeOf(cwd)).toEqual(before);
  });

  test("refuses to leave a secret test among the samples", () => {
    const cwd = workspace({ "out/data/sample/five.in": "5\n" });
    expect(kattis(cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Delete out/data/sample/five.in, or"),
    });
    expect(Object.keys(treeOf(join(cwd, "out/data")))).toEqual(["sample", "sample/five.in"]);
  });
});

describe("the input validator", () => {
  test("is strict, needs no file outside it, and holds no path", () => {
    const cwd = workspace({
      "problems/p.mjs": `import bound from "../bound.cjs";\n${DOUBLE.replace("9", "bound")}`,
      "bound.cjs": "module.exports = 9;",
    });
    kattis(cwd);
    const elsewhere = folderWith({ "package.json": '{ "type": "module" }' });
    renameSync(join(cwd, "out"), join(elsewhere, "out"));
    rmSync(join(cwd, "bound.cjs"));
    expect(validated(elsewhere, "9\n", "10\n", "9", "9\r\n", "09\n", "9\n\n", "")).toEqual([
      42, 43, 43, 43, 43, 43, 43,
    ]);
    const code = textOf(elsewhere, VALIDATOR);
    expect([cwd, HOME, "bound.cjs", "problems/"].filter((path) => code.includes(path))).toEqual([]);
  });

  const ANSWER = '(n) => "SECRET" + n';
  test.each([
    problem(`${INPUT}, answer: ${ANSWER}`),
    `function solve(n) { return "SECRET"; }\n${problem(`${INPUT}, answer(n) { return solve(n); }`)}`,
    `const rules = { answer: ${ANSWER} };\n${problem(`...rules, ${INPUT}`)}`,
    `const make = (most) => ({ input: (f) => f.int("n", 1, most), answer: ${ANSWER} });\nexport default make(9);`,
    `export const input = (f) => f.int("n", 1, 9), answer = ${ANSWER};`,
    `import { solve } from "stackgrid";\n${problem(`${INPUT}, answer: () => solve("flipper", "0") + "SECRET"`)}`,
  ])("leaves out the reference of %j", async (text) => {
    const folder = folderWith({ "p.mjs": text });
    const source = { home: HOME, file: join(folder, "p.mjs") };
    const code = await bundleValidator({ name: "p" }, source, "input", false);
    expect(/SECRET|is a face/.exec(code)?.[0]).toBeUndefined();
    put(folder, { "v.cjs": code });
    const statusOn = (input) => run("node", ["v.cjs"], { cwd: folder, input }).status;
    expect(["9\n", "10\n"].map(statusOn)).toEqual([42, 43]);
  });

  test("keeps the reference if the format calls it", () => {
    const input = `input(f) { const n = f.int("n", 1, 9); f.require(this.answer(n) < 12, "small"); return n; }`;
    const cwd = workspace({ "problems/p.mjs": problem(`${input}, answer: (n) => 2 * n`) });
    kattis(cwd);
    expect(validated(cwd, "5\n", "6\n")).toEqual([42, 43]);
  });

  test("is not written if it needs a file of the user's", () => {
    const read = 'readFileSync(new URL("../bound.txt", import.meta.url), "utf8")';
    const cwd = workspace({
      "problems/p.mjs": `import { readFileSync } from "node:fs";\n${DOUBLE.replace("9", `+${read}`)}`,
      "bound.txt": "9",
    });
    expect(kattis(cwd).stdout).toMatch(/lacks:\n {2}an input validator: .*ENOENT/);
    expect(existsSync(join(cwd, "out/input_validators"))).toBe(false);
  });

  test.each(SHIPPED.map((each) => [each.name, each]))("of %s works", async (name, shipped) => {
    const code = await bundleValidator(shipped, { home: HOME }, "input", false);
    expect(/is a face|crashes into|leaves`/.exec(code)?.[0]).toBeUndefined();
    const cwd = folderWith({ "v.cjs": code });
    const { stdout } = verb(cwd, `generate ${name} --seed 1`);
    const statusOn = (input) => run("node", ["v.cjs"], { cwd, input }).status;
    expect([stdout, ` ${stdout}`].map(statusOn)).toEqual([42, 43]);
  });
});

describe("the checker", () => {
  const withChecker = (name, source) => ({
    "problems/p.mjs": problem(`${INPUT}, answer: (n) => 2 * n, compare: { checker: "${name}" }`),
    [`problems/${name}`]: source,
  });
  const READ = `const read = (path) => require("fs").readFileSync(path, "utf8").trim();`;

  test("of the testlib convention is made an output validator", () => {
    const cwd = workspace(
      withChecker(
        "it's.cjs",
        `${READ} const [input, output, answer] = process.argv.slice(2).map(read);
        require("assert")(output !== "assert");
        if (output === "partial") console.error("partially correct (0)"), process.exit(0);
        if (output.startsWith("exit")) process.exit(JSON.parse(output.slice(4)));
        console.error("for", input, "expected", answer);
        process.exit(output === answer ? 0 : 1);`,
      ),
    );
    expect(kattis(cwd).status).toBe(0);
    expect(checked(cwd, "exit 3", "exit throws")).toEqual([1, 1]);
    expect(checked(cwd, "10", "assert", "partial", "exit 2", "exit 7", "Node.js v1", "9")).toEqual([
      42, 43, 43, 43, 43, 43, 43,
    ]);
    expect(textOf(cwd, "judgemessage.txt")).toBe("for 5 expected 10\n");
  });

  test("of the Kattis convention is copied as it is", () => {
    const source = `${READ} process.exit(read(0) === read(process.argv[3]) ? 42 : 43);`;
    const cwd = workspace(withChecker("check.js", source));
    expect(kattis(cwd).status).toBe(0);
    expect(textOf(cwd, "out/output_validators/check.js")).toBe(source);
    expect(textOf(cwd, "out/problem.yaml")).toContain("validation: custom");
  });

  test("that is a function is bundled as an output validator", () => {
    const compare = 'compare: (output, _, [n]) => output > n || "too small"';
    const cwd = workspace({
      "problems/p.mjs": problem(`${INPUT}, answer: (n) => 2 * n, ${compare}`),
    });
    expect(kattis(cwd).status).toBe(0);
    expect(checked(cwd, "6\n", "5\n")).toEqual([42, 43]);
    expect(textOf(cwd, "judgemessage.txt")).toBe("too small\n");
  });

  test("that accepts anything is not exported", () => {
    const cwd = workspace();
    put(cwd, withChecker("yes.js", ""));
    const { status, stdout, stderr } = kattis(cwd);
    expect([status > 0, stdout + stderr]).toEqual([
      true,
      expect.stringContaining("rejected nothing"),
    ]);
    expect(existsSync(join(cwd, "out/output_validators"))).toBe(false);
  });

  test("that is no source file fails the export, until the setter adds a validator", () => {
    const cwd = workspace(withChecker("check.sh", '#!/bin/sh\ncmp -s "$2" "$3"'));
    expect(kattis(cwd)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("check.sh is not a source file"),
    });
    put(cwd, { "out/output_validators/v/run": '#!/bin/sh\ncmp -s - "$2" && exit 42 || exit 43' });
    expect(kattis(cwd).status).toBe(0);
  });

  test("whose copy does not work fails the export, and no judge compares tokens instead", () => {
    const cwd = workspace({
      ...withChecker("check.js", 'require(__dirname + "/rest.js");'),
      "problems/rest.js": `${READ} process.exit(read(0) === read(process.argv[3]) ? 42 : 43);`,
    });
    expect(kattis(cwd)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/an output validator: .*Cannot find module/),
    });
    expect(verb(cwd, "judge -d out -c cat").stderr).toContain("there is no output validator");
  });
});

test("a problem's limits are those that judge takes from its package", () => {
  const limits = "limits: { seconds: 2.5, megabytes: 512 }";
  const cwd = workspace({ "problems/p.mjs": problem(`${INPUT}, answer: String, ${limits}`) });
  kattis(cwd);
  expect(verb(cwd, "judge -d out -c cat").stderr).toContain(
    "time limit 2.5 s (.timelimit); memory limit 512 MB (problem.yaml)",
  );
});

test("export says when the copy of a reference does not work by itself", () => {
  const cwd = workspace({
    "problems/p.mjs": problem(`${INPUT}, solution: "../r/a.js"`),
    "r/a.js": 'require("../right.cjs");',
    "right.cjs": "console.log(1);",
  });
  expect(kattis(cwd).stdout).toMatch(/a reference that a judge can run: .*Cannot find module/);
});

test("export lists what else Kattis's tools would object to", () => {
  const home = folderWith({
    "a-b/data/secret/é.in": "1",
    "a-b/data/sample/2.in": "1",
    "ab/data/secret/1.in": "1",
    "ab/data/sample/2.in": "2",
    "ab/problem_statement/problem.tex": "",
    "ab/submissions/accepted/a.py": "",
  });
  expect(findMissingParts(join(home, "a-b"))).toEqual([
    "a statement, in problem_statement/",
    "an accepted submission, in submissions/accepted/",
    "a folder name of only a-z and 0-9",
    "file names of only ASCII letters, digits and _.-: data/secret/é.in",
    "distinct inputs: data/sample/2.in and data/secret/é.in are the same",
  ]);
  expect(findMissingParts(join(home, "ab"))).toEqual([]);
});

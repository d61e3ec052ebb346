// What all the scripts share, and the verbs that read or make one input, as real processes.
import { describe, expect, test } from "@jest/globals";
import { createHash } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { flipper } from "../problems/flipper/mod.ts";
import { checkoutCopy, folderWith, HOME, put, textOf } from "../testing/folders.ts";
import { ENV, run, script, startScript, zxArgs } from "../testing/processes.ts";
import { generated, outputOf } from "../testing/solving.ts";
import { VERBS } from "./dispatch.ts";
import { shellWord } from "./invocation.ts";

const SAMPLE = "cases/flipper/statement-sample/input.txt";
const ANSWER = textOf(HOME, "cases/flipper/statement-sample/expected.txt");
const inShell = (verb, ...args) =>
  [process.execPath, ...zxArgs(verb, args)].map((word) => shellWord(word)).join(" ");

test("every script is a listed verb", () => {
  const scripts = readdirSync(join(HOME, "scripts")).filter((name) =>
    /(?<!stackgrid)\.mjs$/.test(name),
  );
  expect(scripts.sort()).toEqual(
    Object.keys(VERBS)
      .map((verb) => `${verb}.mjs`)
      .sort(),
  );
});

test.each(Object.keys(VERBS))(
  "%s has help with an example, and refuses an unknown flag",
  (verb) => {
    expect(script(verb, ["--help"], { underZx: true })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(new RegExp(`Example: zx .*${verb}\\.mjs`)),
    });
    expect(script(verb, ["--nope"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("unknown flag --nope"),
    });
  },
);

test.each([
  ["solve", [], "PROBLEM is missing"],
  ["solve", ["fliper"], "unknown problem 'fliper'; expected chessboard-dance"],
  ["solve", ["flipper", "nothing.txt"], "cannot read nothing.txt: no such file or directory"],
  ["solve", ["flipper", "cases"], "cannot read cases: it is a folder, not a file"],
  ["solve", ["flipper", SAMPLE, SAMPLE], "expected only PROBLEM [FILE]"],
  ["solve", ["flipper", "--strict=no"], "--strict takes no value"],
  [
    "trace",
    ["flipper", SAMPLE, "--dataset", "3"],
    "there is no dataset 3: the input holds 2 datasets",
  ],
  ["trace", ["flipper", "--dataset", "1.5"], "expected a whole number from 1"],
  ["trace", ["flipper", "--case"], "--case needs a value"],
  ["trace", ["flipper", "--case", "../x"], "flipper has no case '../x'"],
  ["generate", ["flipper", "--shape", "big"], "--shape of flipper must be tiny, mixed"],
  ["generate", ["flipper", "--size", "1000001"], "from 1 to 1,000,000 (the limit)"],
  ["bench", ["--against", "cat"], "--against needs the PROBLEM"],
])("%s %j is refused with its cause", (verb, args, cause) => {
  const { status, stdout, stderr } = script(verb, args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("an edit in lib/ is used by the next run, and a broken one is reported", () => {
  const home = checkoutCopy();
  const solve = () => script("solve", ["flipper", SAMPLE], { home });
  const rules = "lib/problems/flipper/rules.ts";
  expect(solve().stdout).toBe(ANSWER);
  put(home, { [rules]: textOf(HOME, rules).replace('"Pile "', '"Heap "') });
  expect(solve().stdout).toBe(ANSWER.replaceAll("Pile", "Heap"));
  put(home, { [rules]: "export const = ;" });
  expect(solve()).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(`${rules}:1:`),
  });
});

test("a checkout runs where its cache cannot be written", () => {
  const home = checkoutCopy();
  rmSync(join(home, "node_modules"));
  put(home, { "node_modules/.cache": "a file in the way" });
  const env = { ...ENV, NODE_PATH: join(HOME, "node_modules") };
  expect(script("solve", ["flipper", SAMPLE], { home, env }).stdout).toBe(ANSWER);
});

test("a package with neither sources nor dist/ says what to do", () => {
  const home = checkoutCopy();
  rmSync(join(home, "lib/cli"), { recursive: true });
  expect(script("solve", [], { home })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^stackgrid was installed without[^]*npm pack/),
  });
});

test("the installed command's script runs under zx too", () => {
  const options = { underZx: true };
  expect(script("stackgrid", ["solve", "flipper", SAMPLE], options).stdout).toBe(ANSWER);
  expect(script("stackgrid", ["solve", "-h"], options).stdout).toMatch(
    /Example: zx \S*stackgrid.mjs solve /,
  );
});

describe("solve", () => {
  const large = generated(flipper, { datasets: 3000 });

  test("answers from a file or from standard input", () => {
    const answered = { status: 0, stdout: ANSWER, stderr: "" };
    expect(script("solve", ["flipper", SAMPLE, "--strict"])).toEqual(answered);
    expect(script("solve", ["flipper"], { input: textOf(HOME, SAMPLE) })).toEqual(answered);
  });

  test("prints the answers before a fault, then the fault", () => {
    expect(script("solve", ["flipper"], { input: "2 UU R 1 1\n2 UX" })).toEqual({
      status: 2,
      stdout: "Pile 1\nCard 1 is a face down 2.\n",
      stderr: "stdin:2:4: expected a face (U or D); found 'X'\n  2 UX\n     ^\n",
    });
  });

  test("ends quietly when its reader leaves, and loses nothing to a slow one", () => {
    const cwd = folderWith({ "in.txt": large });
    const piped = (reader) =>
      run("sh", ["-c", `${inShell("solve", "flipper", "in.txt")} | ${reader}`], { cwd });
    expect(piped("head -1")).toEqual({ status: 0, stdout: "Pile 1\n", stderr: "" });
    expect(piped("(sleep 1; cat)").stdout === outputOf(flipper, large)).toBe(true);
  });

  test("answers a slow writer as it goes", async () => {
    const { child, done } = startScript("solve", ["flipper"]);
    child.stdin.write("2 UU R 1 1\n");
    await new Promise((resolve) => child.stdout.once("data", resolve));
    child.stdin.end("2 UU L 1 1\n0\n");
    expect((await done).stdout).toBe(
      "Pile 1\nCard 1 is a face down 2.\nPile 2\nCard 1 is a face down 1.\n",
    );
  });
});

describe("trace", () => {
  test("takes a case and one of its datasets, with no colour in a pipe", () => {
    const { stdout } = script("trace", ["flipper", "--case", "last-flip-right", "--dataset", "2"]);
    expect(stdout).toMatch(
      /^Dataset 2\nstart {2}\[1U\] \[2D\] \[3U\]\n.*\nR {6}\[3D 1D 2D\] .*\n$/,
    );
  });

  test("replaces an earlier replay page, but no other file", () => {
    const cwd = folderWith({ "mine.html": "<p>Mine</p>" });
    const write = (name) =>
      script("trace", ["flipper", "--html", name], { cwd, input: "2 UU R 1 1 0" }).status;
    expect(["page.html", "page.html", "mine.html", "no/page.html"].map(write)).toEqual([
      0, 0, 2, 2,
    ]);
    expect(textOf(cwd, "mine.html")).toBe("<p>Mine</p>");
  });

  test("refuses input that turns invalid past its limit", () => {
    const input = generated(flipper, { shape: "tiny", datasets: 5000 }).replace(/0\n$/, "2 UX");
    expect(script("trace", ["flipper"], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("expected a face"),
    });
  });

  test("stops at its limit and says how to narrow it", () => {
    const { status, stderr } = script("trace", ["flipper"], {
      input: generated(flipper, { shape: "tiny", datasets: 5000 }),
    });
    expect(status).toBe(0);
    expect(stderr).toMatch(/limit of 10,000 steps[^]*--dataset \d+/);
  });
});

describe("generate", () => {
  test("makes the input that a case's recipe does, which the snapshot pins on every machine", () => {
    const { stdout } = script("generate", [
      "flipper",
      "--shape",
      "max",
      "--seed",
      "1",
      "--datasets",
      "50",
    ]);
    expect(textOf(HOME, "__snapshots__/flipper.snap")).toContain(
      createHash("sha256").update(stdout).digest("hex"),
    );
  });

  test("lists the shapes in its help", () => {
    const { stdout } = script("generate", ["--help"]);
    for (const { name } of flipper.shapes) expect(stdout).toContain(`  ${name} `);
  });
});

// judge, stress and bench as real processes, on programs that are real processes too.
import { describe, expect, test } from "@jest/globals";
import { existsSync } from "node:fs";
import { SHIPPED } from "../problems/mod.ts";
import { folderWith, textOf, treeOf } from "../testing/folders.ts";
import { isAlive, script, startScript, until } from "../testing/processes.ts";
import { solution } from "../testing/programs.ts";

const INPUT = "2\nUU\nL\n1 1\n2\nUU\nR\n1 1\n0\n";
const ANSWER = "Pile 1\nCard 1 is a face down 1.\nPile 2\nCard 1 is a face down 2.\n";

function json(verb, args, options = {}) {
  const { status, stdout } = script(verb, [...args, "--json"], options);
  return { status, ...JSON.parse(stdout) };
}

describe("judge", () => {
  const data = () => folderWith({ "a.in": INPUT });

  test("accepts a right program on the strict cases, and on extreme ones if asked", () => {
    const names = (...flags) => {
      const { status, verdict, cases } = json("judge", [
        "flipper",
        "-c",
        solution("flipper"),
        "-j",
        "4",
        ...flags,
      ]);
      expect([status, verdict]).toEqual([0, "AC"]);
      return cases.map(({ name }) => name);
    };
    const usual = names();
    expect(usual).toContain("statement-sample");
    expect(usual).not.toContain("saved-on-windows");
    expect(names("--extreme").filter((name) => !usual.includes(name))).toEqual([
      "more-queries-than-cards",
    ]);
  });

  test("shows the dataset and the line that differ", () => {
    const { status, stdout } = script("judge", [
      "flipper",
      "-d",
      data(),
      "-c",
      solution("flipper", "last-flip-left"),
    ]);
    expect(status).toBe(1);
    expect(stdout.replace(/ +/g, " ")).toMatch(
      /^WA \d+ ms a\n Dataset 2:\n 2\n UU\n R\n 1 1\n Line 4 of the output:\n expected: Card 1 is a face down 2\.\n actual: Card 1 is a face down 1\.\n/,
    );
  });

  test.each([
    ["echo wrong; sleep 300", { verdict: "TLE" }],
    ["echo oops >&2; exit 7", { verdict: "RTE", cause: "exit code 7", stderr: "oops\n" }],
  ])("judges %s", (command, row) => {
    expect(json("judge", ["flipper", "-d", data(), "-c", command, "-t", "1"])).toMatchObject({
      status: 1,
      cases: [row],
    });
  });

  test("says when the input of a failure is not as the statement has it", () => {
    const { stdout } = script("judge", [
      "flipper",
      "-d",
      folderWith({ "a.in": INPUT.toLowerCase() }),
      "-c",
      "true",
      "-t",
      "9",
    ]);
    expect(stdout).toMatch(/--strict refuses it: a.in:2:1: [^]*stress.mjs flipper -c true -t 9\n$/);
  });

  test("takes judge data in either naming, in order, and blames data that is wrong", () => {
    const dir = folderWith({
      ...{ "secret/10.in": INPUT, "secret/10.out": ANSWER.replaceAll("\n", "\r\n") },
      ...{ "secret/2.in": INPUT, "secret/2.ans": ANSWER.replace("down 2", "up 2") },
      ...{ "bad.in": "2 UX", "no answer.in": INPUT },
    });
    expect(
      json("judge", ["flipper", "-d", dir, "-c", solution("flipper"), "-j", "3"]),
    ).toMatchObject({
      status: 1,
      verdict: "DATA",
      cases: [
        { name: "bad", verdict: "DATA", cause: expect.stringContaining("bad.in:1:4:") },
        { name: "no answer", verdict: "AC" },
        {
          name: "secret/2",
          verdict: "DATA",
          cause: "secret/2.ans disagrees with the simulator",
          difference: { line: 4 },
        },
        { name: "secret/10", verdict: "AC" },
      ],
    });
  });
});

describe.each(["judge", "stress"])("%s", (verb) => {
  test("takes a command that cannot start for a usage error", () => {
    expect(script(verb, ["flipper", "-c", "./nothing"])).toEqual({
      status: 2,
      stdout: "",
      stderr: `${verb}: cannot start ./nothing: no such file or directory\n`,
    });
  });

  test("leaves nothing running after Ctrl-C", async () => {
    const cwd = folderWith();
    const command = "trap '' TERM INT; sleep 300 & echo $! > draft; mv draft pid; wait";
    const { child, done } = startScript(verb, ["flipper", "-t", "100", "-c", command], { cwd });
    await until(() => existsSync(`${cwd}/pid`));
    child.kill("SIGINT");
    expect((await done).status).toBe(130);
    await until(() => !isAlive(Number(textOf(cwd, "pid"))));
  });
});

describe("stress", () => {
  describe.each(SHIPPED)("$name", ({ name, mistakes }) => {
    test("raises no false alarm", () => {
      expect(
        json("stress", [name, "-c", solution(name), "--seconds", "1", "--seed", "1", "-t", "60"]),
      ).toMatchObject({ status: 0, verdict: "AC", seed: 1 });
    });

    test.each(mistakes)("finds, shrinks and names $id", ({ id }) => {
      const found = json("stress", [
        name,
        "-c",
        solution(name, id),
        "--seconds",
        "40",
        "--seed",
        "1",
        "-t",
        "60",
      ]);
      expect(found).toMatchObject({
        status: 1,
        verdict: "WA",
        mistake: id,
        fits: "every failure",
        minimal: true,
      });
    });
  });

  test("--save keeps the input as a case that passes, and never overwrites one", () => {
    const cwd = folderWith({ "in.txt": INPUT });
    const args = [
      "flipper",
      "in.txt",
      "-c",
      solution("flipper", "last-flip-left"),
      "--save",
      "found",
    ];
    expect(script("stress", args, { cwd }).stdout).toContain("Saved as cases/flipper/found.");
    expect(textOf(cwd, "cases/flipper/found/input.txt")).toBe("2\nUU\nR\n1 1\n0\n");
    expect(script("run-all", [], { cwd }).status).toBe(0);
    const before = treeOf(cwd);
    expect(script("stress", args, { cwd })).toMatchObject({ status: 2, stdout: "" });
    expect(treeOf(cwd)).toEqual(before);
  });

  test("says when a bug needs two datasets, and when an input is extreme", () => {
    const cwd = folderWith({ "in.txt": INPUT, "extreme.txt": "2 UU L 3 1 1 1 0" });
    const edited = (file, edit) =>
      script("stress", ["flipper", file, "-c", `${solution("flipper")} | sed '${edit}'`], { cwd })
        .stdout;
    expect(edited("in.txt", "s/Pile 2/Pile 1/")).toContain("It takes 2 datasets");
    expect(edited("extreme.txt", "4s/$/?/")).toContain(
      "legal by the statement, though real judges may not use it",
    );
  });
});

// judge, stress and bench as real processes, on programs that are real processes too.
import { describe, expect, test } from "@jest/globals";
import { existsSync, readFileSync } from "node:fs";
import { folderWith, put, textOf, treeOf } from "../testing/folders.ts";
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
    expect(usual).toContain("saved-on-windows");
    expect(usual).not.toContain("refused-face-missing");
    expect(names("--extreme").filter((name) => !usual.includes(name))).toEqual([
      "more-queries-than-cards",
    ]);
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

  test("blames a file's layout only if the program passes without it", () => {
    const dir = folderWith({ "a.in": INPUT.replaceAll("\n", "\r\n") });
    const judged = (command) =>
      script("judge", ["flipper", "-d", dir, "-c", command, "-t", "9"]).stdout.replaceAll(
        "\n",
        " ",
      );
    expect(judged(`tr '\\r' ? | ${solution("flipper")}`)).toMatch(
      /the file may be at fault: a.in:1:2: .*stress.mjs flipper -c .* -t 9 $/,
    );
    expect(judged(solution("flipper", "last-flip-left"))).not.toContain("at fault");
  });

  test("runs the user's cases and the shipped ones", () => {
    const cwd = folderWith({ "cases/flipper/two-cards/input.txt": INPUT.replaceAll("\n", "\r\n") });
    const { cases } = json(
      "judge",
      ["flipper", "-c", `tr '\\r' ? | ${solution("flipper")}`, "-j", "2"],
      { cwd },
    );
    const passed = cases.filter(({ verdict }) => verdict === "AC").map(({ name }) => name);
    expect(passed).toEqual(
      expect.arrayContaining(["two-cards", "shipped/two-cards", "statement-sample"]),
    );
  });

  test("needs no problem where there are answer files, and then compares by tokens", () => {
    const dir = folderWith({
      "1.in": "yes  1",
      "1.ans": "YES\r\n1\r\n",
      "2.in": "a",
      "2.ans": "b",
      "3.in": "",
    });
    const { stdout, stderr } = script("judge", ["-d", dir, "-c", "cat", "--json", "--ignore-case"]);
    expect(JSON.parse(stdout).cases).toMatchObject([
      { verdict: "AC" },
      { verdict: "WA" },
      { verdict: "DATA", cause: "it has no answer file" },
    ]);
    expect(stderr).toMatch(/^The letter case/);
  });

  test("compares outputs that are too large to keep in memory", () => {
    const big = "1234567\n".repeat(1_200_000);
    const dir = folderWith({
      "1.in": `${big}a\n`,
      "1.ans": `${big}a\n`,
      "2.in": `${big}a\n`,
      "2.ans": `${big}b\n`,
    });
    expect(json("judge", ["-d", dir, "-c", "cat", "-t", "60"]).cases).toMatchObject([
      { verdict: "AC" },
      { difference: { line: 1_200_001, expected: "b", actual: "a" } },
    ]);
  });

  test("compares Simple Solitaire as its judge does", () => {
    const command = `${solution("simple-solitaire")} | sed 's/$/ /' | tr A-Z a-z`;
    expect(json("judge", ["simple-solitaire", "-c", command, "-j", "2"]).verdict).toBe("AC");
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
          cause: "secret/2.ans disagrees with the reference",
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

  test.each(["SIGINT", "SIGQUIT"])("leaves nothing running after %s", async (signal) => {
    const cwd = folderWith();
    const command = "trap '' TERM INT; sleep 300 & echo $! > draft; mv draft pid; wait";
    const { child, done } = startScript(verb, ["flipper", "-t", "100", "-c", command], { cwd });
    await until(() => existsSync(`${cwd}/pid`));
    child.kill(signal);
    expect((await done).status).toBe(130);
    await until(() => !isAlive(Number(textOf(cwd, "pid"))));
  });
});

describe("stress", () => {
  test("tries the last failure first, unless a seed is given", () => {
    const cwd = folderWith({ "mine.sh": solution("flipper", "last-flip-left") });
    const stressed = (...flags) =>
      script("stress", ["flipper", "-c", "sh mine.sh", "--seconds", "0.1", ...flags], { cwd })
        .stdout;
    const { file, input } = JSON.parse(stressed("--json"));
    expect([readFileSync(file, "utf8"), treeOf(cwd)]).toEqual([
      input,
      { "mine.sh": expect.any(String) },
    ]);
    expect(stressed()).toContain("Your last failure fails again.");
    expect(stressed("--seed", "1")).not.toContain("last failure");
    put(cwd, { "mine.sh": solution("flipper") });
    expect(stressed()).toMatch(/^No failure[^]*Covered: your last failure; \d+ cases/);
  });

  test("starts from the smallest file of judge data that fails", () => {
    const long = `9\nUUUUUUUUU\nRRRRRRRR\n1 1\n0\n`;
    const dir = folderWith({
      "1.in": long + " ".repeat(50),
      "2.in": "2 UU L 1 1 0",
      "3.in": long,
      "4.in": "2 UU L 0 0",
    });
    const { stdout, stderr } = script("stress", [
      "flipper",
      "-d",
      dir,
      "-c",
      solution("flipper", "last-flip-left"),
    ]);
    expect([stdout, stderr]).toEqual([
      expect.stringContaining("From the test 3."),
      expect.stringContaining("Left out 4: 4.in:1:8: expected"),
    ]);
  });

  test("does not call a file's answer right after it gave PE", () => {
    const cwd = folderWith({ "in.txt": "2 UU L 1 1 0" });
    const command = `${solution("flipper", "last-flip-left")} | sed 's/$/ /'`;
    expect(script("stress", ["flipper", "in.txt", "-c", command], { cwd })).toMatchObject({
      status: 1,
      stderr: "",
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
    expect(script("stress", args, { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("already"),
    });
    expect(script("stress", args.with(3, "echo wrong"), { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("exists already"),
    });
    expect(treeOf(cwd)).toEqual(before);
  });

  test("says when a bug needs two datasets, and when an input is extreme", () => {
    const cwd = folderWith({ "in.txt": INPUT, "extreme.txt": "2 UU L 3 1 1 1 0" });
    const edited = (file, edit) =>
      script("stress", ["flipper", file, "-c", `${solution("flipper")} | sed '${edit}'`], { cwd })
        .stdout;
    expect(edited("in.txt", "s/Pile 2/Pile 1/")).toContain("It takes 2 datasets");
    expect(edited("extreme.txt", "4s/$/?/").replaceAll("\n", " ")).toContain(
      "legal by the statement, though real judges may not use it",
    );
  });
});

// A submission here is a function that says how long it took, so that no test depends on a clock.
import { expect, jest, test } from "@jest/globals";
import { Spool } from "../system/spool.ts";
import { pretend } from "../testing/programs.ts";
import { Evidence } from "./evidence.ts";
import { judgeSubmissions } from "./submissions.ts";

jest.mock("../programs/build_command.ts", () => ({ buildCommand: (path) => path }));
jest.mock("../system/files.ts", () => ({ isFile: () => false }));
jest.mock("../programs/program.ts", () => ({ programOf: (program) => program }));

const TESTS = ["0", "1", "2"].map((name) => ({ name, file: name, input: Buffer.from(name) }));

/** It echoes its input, and takes these times on the three tests. */
function taking(expected, times) {
  const path = pretend((input, allowed) =>
    times[input] > allowed
      ? { seconds: allowed, stopped: "time" }
      : { seconds: times[input], stdout: input },
  );
  return { name: expected, expected, path, boundsTimeLimit: expected === "accepted" };
}

async function echo({ input }) {
  const answer = new Spool();
  answer.write(input);
  return answer;
}

async function rowsOf(submissions, { reference = echo, timeMultiplier = undefined } = {}) {
  const jury = { reference, checker: "exact", seconds: 2, evidence: new Evidence("exact") };
  const options = { timeMultiplier, onTest: () => undefined };
  const rows = [];
  for await (const row of judgeSubmissions(submissions, TESTS, jury, options)) rows.push(row);
  return rows;
}

test.each([
  ["accepted", [0.1, 1.3, 0.1], "AC", 1.3, undefined],
  ["accepted", [0.1, 1.4, 0.1], "AC", 1.4, "thin margin"],
  ["accepted", [0.1, 2.1, 9], "TLE", 2.1, "thin margin"],
  ["time_limit_exceeded", [0.1, 2.9, 0.1], "TLE", 2.9, "thin margin"],
  ["time_limit_exceeded", [0.1, 2.1, 9], "TLE", 3, undefined],
  ["time_limit_exceeded", [0.1, 1.9, 0.1], "AC", 1.9, undefined],
])("in %s, runs of %j s against 2 s are %s", async (expected, times, verdict, seconds, remark) => {
  const [row] = await rowsOf([taking(expected, times)]);
  expect([row.verdict, row.seconds, row.remark]).toEqual([verdict, seconds, remark]);
});

test.each([
  [0.01, 1, "TLE"],
  [0.62, 4, "TLE"],
  [0.7, 4, "TLE"],
  [3, 15, "AC"],
])("an accepted run of %d s gives a limit of %d s", async (slowest, limit, verdict) => {
  const submissions = [
    taking("time_limit_exceeded", [0, 10, 0]),
    taking("accepted", [0, slowest, 0]),
    taking("accepted", [0, 0, Infinity]),
  ];
  expect(
    await rowsOf(submissions, { timeMultiplier: { multiplier: 5, resolution: 1 } }),
  ).toMatchObject([
    { verdict: "AC", limit },
    { verdict: "TLE", limit },
    { verdict, limit },
  ]);
});

test("a crashing submission bounds the limit by its slowest run, even after its first crash", async () => {
  const path = pretend((input) => ({ seconds: input === "2" ? 1.12 : 0, crash: "exit code 1" }));
  const submissions = [
    taking("accepted", [0, 0.1, 0]),
    { name: "crash", expected: "run_time_error", path, boundsTimeLimit: true },
  ];
  const timeMultiplier = { multiplier: 2, resolution: 0.1 };
  expect(await rowsOf(submissions, { timeMultiplier })).toMatchObject([
    { verdict: "AC", limit: 2.3 },
    { verdict: "RTE", ok: true },
  ]);
});

test("the reference answers each test once, for all the submissions", async () => {
  const reference = jest.fn(echo);
  const right = () => taking("accepted", [0, 0, 0]);
  const rows = await rowsOf([right(), right()], { reference });
  expect(rows.map(({ verdict }) => verdict)).toEqual(["AC", "AC"]);
  expect(reference).toHaveBeenCalledTimes(TESTS.length);
});

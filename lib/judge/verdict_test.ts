import { expect, test } from "@jest/globals";
import { problemOf } from "../format/problem_of.ts";
import { pretend } from "../testing/programs.ts";
import { contentOf } from "../text/source.ts";
import { Evidence } from "./evidence.ts";
import { referenceOf } from "./reference.ts";
import { judgeSuite } from "./suite.ts";
import { judge } from "./verdict.ts";

const problem = problemOf(
  { datasets: { counted: [1, 9] }, input: (f) => f.int("n", 1, 99), answer: (n) => 2 * n },
  { name: "double" },
);
const JURY = {
  problem,
  reference: referenceOf(problem),
  checker: "exact",
  seconds: 2,
  evidence: new Evidence("exact"),
};

function testWith(input, answer = undefined) {
  return {
    name: input,
    file: "1.in",
    input: Buffer.from(input),
    answer: answer && { file: "1.ans", size: answer.length, content: () => contentOf(answer) },
  };
}

function judged(ending, { jury = {}, input = "2\n1\n2\n", answer = undefined } = {}) {
  const program = pretend(() => ending);
  return judge(program, testWith(input, answer), { ...JURY, ...jury }, { keep: 100 });
}

test.each([
  [{ stdout: "2\n4\n" }, "AC"],
  [{ stdout: "2\n5\n" }, "WA"],
  [{ stdout: "2 \n4\n" }, "PE"],
  [{ stdout: "2\n4\n", crash: "exit code 1" }, "RTE"],
  [{ stdout: "2\n4\n", stopped: "time" }, "TLE"],
  [{ stdout: "wrong\n", stopped: "time", crash: "signal SIGKILL" }, "TLE"],
  [{ stdout: "2\n4\n", stopped: "memory", crash: "signal SIGKILL" }, "MLE"],
  [{ stdout: "2\n4\n", stopped: "output", crash: "signal SIGKILL" }, "OLE"],
])("a run that ends as %j is %s", async (ending, verdict) => {
  expect((await judged(ending)).verdict).toBe(verdict);
});

test("a wrong answer is placed in its dataset", async () => {
  expect((await judged("2\n5\n")).difference).toEqual({
    line: 2,
    dataset: 2,
    expected: "4",
    actual: "5",
  });
});

test("the program is held to the jury's limits, and with no answer may print much", async () => {
  const limits = [];
  const program = (input, options) => (limits.push(options), pretend(() => "")(input, options));
  const jury = { ...JURY, megabytes: 64 };
  await judge(program, testWith("1\n1\n"), jury, { keep: 0 });
  await judge(
    program,
    testWith("1\n1\n"),
    { ...jury, reference: undefined },
    { keep: 0, seconds: 1 },
  );
  expect(limits).toMatchObject([
    { seconds: 2, megabytes: 64, outputBytes: 2 * "2\n".length + 4 * 2 ** 20 },
    { seconds: 1, megabytes: 64, outputBytes: 128 * 2 ** 20 },
  ]);
});

test("a result says where its answer came from, and with none any output passes", async () => {
  const jury = { reference: undefined };
  expect([
    await judged("2\n4\n"),
    await judged("2\n4\n", { jury, answer: "2\n5\n" }),
    await judged("anything", { jury }),
  ]).toMatchObject([
    { verdict: "AC", answeredBy: "reference" },
    { verdict: "WA", answeredBy: "file" },
    { verdict: "AC", answeredBy: undefined },
  ]);
});

test.each([
  ["input that is refused", { input: "1\nx\n" }, "1.in:2:1: expected n"],
  [
    "refused input, with no reference",
    { input: "1\nx\n", jury: { reference: undefined } },
    "1.in:2:1: expected n",
  ],
  ["a wrong answer file", { answer: "2\n5\n" }, "1.ans disagrees with the reference"],
])("%s is the data's fault", async (_, setting, cause) => {
  expect(await judged("2\n4\n", setting)).toMatchObject({
    verdict: "DATA",
    cause: expect.stringContaining(cause),
  });
});

test("a test with a flaw is not run", async () => {
  const flawed = { ...testWith("1\n1\n"), flaw: "case.json is not JSON" };
  expect(await judge(undefined, flawed, JURY, { keep: 0 })).toMatchObject({
    verdict: "DATA",
    cause: flawed.flaw,
  });
});

test("a suite has the first rejection's verdict, and shows the smallest of the gravest", async () => {
  const outputs = { "1\n1\n": "2 \n", "2\n1\n2\n": "?", "1\n30\n": "?", "1\n4\n": "8\n" };
  const tests = ["1\nx\n", ...Object.keys(outputs)].map((input) => testWith(input));
  const program = pretend((input) => outputs[input]);
  const { verdict, rows, worst } = await judgeSuite(program, tests, JURY, {});
  expect([verdict, rows.map((row) => row.verdict), worst.row.name]).toEqual([
    "PE",
    ["DATA", "PE", "WA", "WA", "AC"],
    "1\n30\n",
  ]);
});

test.each([1, 100_000])(
  "a reference that changes after %i characters gives no verdict",
  async (length) => {
    let calls = 0;
    const reference = referenceOf({
      ...problem,
      solution: async () => `${"x".repeat(length)}${calls++}\n`,
    });
    const program = pretend(() => "2\n");
    await expect(
      judgeSuite(program, [testWith("1\n1\n")], { ...JURY, reference }, {}),
    ).rejects.toThrow("the reference is flaky");
  },
);

test("a reference may give another answer that the checker accepts", async () => {
  let calls = 0;
  const reference = referenceOf({ ...problem, solution: async () => `2${" ".repeat(calls++)}\n` });
  const jury = { ...JURY, reference, checker: "tokens", evidence: new Evidence("tokens") };
  const program = pretend(() => "3\n");
  expect((await judgeSuite(program, [testWith("1\n1\n")], jury, {})).verdict).toBe("WA");
});

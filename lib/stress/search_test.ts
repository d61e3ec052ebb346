// What the search tries and what it then claims, on pretended programs.
import { describe, expect, test } from "@jest/globals";
import { cleanReport } from "../cli/reports/stress_clean.ts";
import { problemOf } from "../format/problem_of.ts";
import { referenceOf } from "../judge/reference.ts";
import { ProblemError } from "../machine/errors.ts";
import { sum, times } from "../machine/collections.ts";
import { Random } from "../machine/random.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { hunted } from "../testing/hunting.ts";
import { attempt, outputOf } from "../testing/solving.ts";
import { InputGenerator } from "./generator.ts";
import { NO_FORMAT } from "./searchable.ts";

const problemWith = (definition) => problemOf(definition, { name: "p" });
const numbersIn = (input) => input.trim().split(/\s+/).map(Number);
const reportOf = ({ findings }) => cleanReport(findings).join(" ").replace(/\s+/g, " ");

const lengthUpTo = (most) =>
  problemWith({
    input: (f) => f.list(f.int("n", 1, most), () => f.int("a", 1, 1e6)),
    answer: (a) => a.length,
  });
const LENGTH = lengthUpTo(5000);
const right = (input) => `${numbersIn(input)[0]}\n`;

describe("a brute force that runs out of time past 50 numbers", () => {
  const slow = {
    ...LENGTH,
    async solution(input) {
      if (numbersIn(input)[0] > 50) throw new ProblemError("too slow", "time");
      return right(input);
    },
  };

  test("is no fault, and the report says how far answers were compared", async () => {
    const findings = await hunted(slow, right, { runs: 60 });
    const { largest, largestAnswered } = findings.coverage;
    expect(largestAnswered.test.datasets).toHaveLength(1);
    expect(numbersIn(largestAnswered.test.input.toString())[0]).toBeLessThanOrEqual(50);
    expect(numbersIn(largest[0].test.input.toString())[0]).toBe(5000);
    expect(reportOf(findings)).toContain(
      `Answers were compared on inputs of up to ${largestAnswered.test.input.length} bytes. The reference is too slow for`,
    );
  });

  test.each([
    ["ended with exit code 1 (IndexError)", "rejects"],
    ["ended with exit code 1 (RecursionError)", "resolves"],
  ])("is no excuse for one that %s: it %s", async (message, ending) => {
    const solution = async (input) => {
      if (numbersIn(input)[0] > 50) throw new ProblemError(message);
      return right(input);
    };
    await expect(hunted({ ...LENGTH, solution }, right, { runs: 60 }))[ending].toBeDefined();
  });

  test("does not hide a crash beyond that", async () => {
    const crashing = (input) =>
      numbersIn(input)[0] > 1000 ? { crash: "signal SIGSEGV" } : right(input);
    const { failure } = await hunted(slow, crashing, { runs: 500 });
    expect([failure.verdict, numbersIn(failure.input)[0], failure.answeredBy]).toEqual([
      "RTE",
      1001,
      undefined,
    ]);
  });
});

test("with a total, both ends are drawn, and no input is past it", async () => {
  const problem = problemWith({
    datasets: { counted: [1, 1000] },
    input(f) {
      const n = f.int("n", 1, 3000);
      f.total("n", n, 3000);
      return f.list(n, () => f.int("a", 1, 9));
    },
    answer: (a) => a.length,
  });
  const seen = new Set();
  const watching = (input) => {
    const { datasets, output, error } = attempt(problem, input, { rigour: "strict" });
    if (error) return { crash: error };
    const lengths = numbersIn(output);
    if (sum(lengths, Number) > 3000) return { crash: "past the total" };
    if (datasets.length === 1000) seen.add("the most datasets");
    if (lengths[0] === 3000) seen.add("one takes it all");
    return seen.size === 2 ? { crash: "both seen" } : output;
  };
  const { failure } = await hunted(problem, watching, { runs: 200 });
  expect(failure.cause).toBe("both seen");
});

test("the running time leads to an input that no draw is like", async () => {
  const problem = problemWith({
    input: (f) => times(8, (i) => f.list(20, () => f.int(`a${i}`, 1, 1000))),
    answer: () => 0,
  });
  // Slow only if the lists are high and low by turns.
  const timed = (input, limit) => {
    const leanings = numbersIn(input).map((a, i) => (Math.floor(i / 20) % 2 ? a : 1001 - a));
    const seconds = (2.2 * sum(leanings, Number)) / 160_000;
    return seconds > limit ? { stopped: "time" } : { stdout: "0\n", seconds };
  };
  const { failure, foundIn } = await hunted(problem, timed, { runs: 3000 });
  expect([failure.verdict, foundIn.origin]).toEqual(["TLE", "varied from the slowest"]);
});

describe("a clean report", () => {
  test("names a bound that was never reached, and the slowest run", async () => {
    const timed = (input) => ({ stdout: right(input), seconds: 0.25 });
    const report = reportOf(await hunted(LENGTH, timed, { runs: 10, shape: "tiny" }));
    expect(report).toMatch(/Not reached: .*n = 5,000/);
    expect(report).toContain("The slowest run took 0.25 s of the 2 s allowed");
  });

  test("counts the timeouts that it set aside, and does not say No failure", async () => {
    const costly = (input, limit) => {
      const { datasets, output } = attempt(flipper, input);
      const seconds = 0.2 * datasets.length;
      return seconds > limit ? { stopped: "time" } : { stdout: output, seconds };
    };
    expect(reportOf(await hunted(flipper, costly, { runs: 60 }))).toMatch(
      /^No confirmed failure .* Set aside: \d timeouts? on legal input with many datasets/,
    );
  });

  test("asks for --extreme only if it was not given", async () => {
    const reports = [];
    for (const extreme of [false, true])
      reports.push(
        reportOf(await hunted(flipper, (input) => outputOf(flipper, input), { runs: 2, extreme })),
      );
    expect(reports.map((report) => report.includes("add --extreme"))).toEqual([true, false]);
  });
});

test.each([1, 4])("a failure that never repeats is still one, with %i at once", async (jobs) => {
  let runs = 0;
  const findings = await hunted(LENGTH, (input) => (++runs === 5 ? "?" : right(input)), { jobs });
  expect(findings).toMatchObject({ failure: { actual: "?" }, failedOnce: true, isMinimal: false });
});

test.each([
  [64, "just past 64"],
  [128, "just past 128"],
  [1000, "just past 1,000"],
  [77, undefined],
])("a program that is wrong past %i numbers gets the clue %j", async (most, clue) => {
  const { clues } = await hunted(
    LENGTH,
    (input) => (numbersIn(input)[0] > most ? "-1\n" : right(input)),
    { runs: 500 },
  );
  expect(clues).toEqual(clue ? [expect.stringContaining(clue)] : []);
});

test("a size is no clue if other inputs of that size pass", async () => {
  const unlucky = (input) => {
    const [n, ...a] = numbersIn(input);
    return a.filter((each) => each === 777).length > 64 ? "-1\n" : `${n}\n`;
  };
  const start = attempt(LENGTH, `70 ${"777 ".repeat(70)}`).datasets;
  const { failure, clues } = await hunted(LENGTH, unlucky, { start });
  expect([numbersIn(failure.input)[0], clues]).toEqual([65, []]);
});

test.each(times(12, (seed) => seed))(
  "a program that is wrong at random does not pass for one that clashes (%i)",
  async (seed) => {
    const random = new Random(seed);
    const start = attempt(LENGTH, "2 777 777").datasets;
    let hasFailed = false;
    const flaky = (input) => {
      const isWrong = input.includes("777 777") && (!hasFailed || random.chance(40));
      hasFailed ||= isWrong;
      return isWrong ? "?" : right(input);
    };
    const { failure } = await hunted(LENGTH, flaky, { start, jobs: 2, runs: 60 });
    expect(failure.verdict).toBe("WA");
  },
);

const traceback = (line, error) => ({
  crash: "exit code 1",
  stderr: `Traceback (most recent call last):\n  File "a.py", line ${line}, in f\n${error}\n`,
});
const finding = (what) => `a.c:1:2: runtime error: ${what}\n    #0 0x1 in main a.c:1\n`;
const HASH = finding("signed integer overflow: 3 * 9 cannot be represented in type 'int'");

test.each([
  ["type", (n) => traceback(3, `KeyError: ${n}`), traceback(3, "IndexError: out of range")],
  ["place", (n) => traceback(3, `KeyError: ${n}`), traceback(4, "KeyError: 1")],
  [
    "finding",
    (n) => ({ crash: "found", stderr: HASH + finding(`index ${n} out of bounds`) }),
    { crash: "found", stderr: HASH },
  ],
])("shrinking keeps to a crash's %s, but not to its values", async (_, first, other) => {
  const start = attempt(LENGTH, `40${" 7".repeat(40)}`).datasets;
  const crashing = (input) => (numbersIn(input)[0] > 6 ? first(numbersIn(input)[0]) : other);
  expect((await hunted(LENGTH, crashing, { start })).failure.input).toBe("7 1 1 1 1 1 1 1\n");
});

test("an exception that ends only a thread is not taken for freopen", async () => {
  const { stderr } = traceback(3, "ZeroDivisionError: division by zero");
  expect((await hunted(LENGTH, () => ({ stderr }))).clues).toEqual([]);
});

test("too much output on a large input shrinks to the wrong answer that it starts as", async () => {
  const problem = lengthUpTo(30_000);
  const start = attempt(problem, `30000${" 999999".repeat(30_000)}`).datasets;
  const verbose = (input) => {
    const [n] = numbersIn(input);
    return n > 20_000 ? { stopped: "output" } : `${n}${n > 3 ? " more" : ""}\n`;
  };
  const { failure } = await hunted(problem, verbose, { start });
  expect([failure.verdict, failure.input]).toEqual(["WA", "4 1 1 1 1\n"]);
});

describe("a brute force on inputs with no format", () => {
  const printing = (easy, hard) =>
    new InputGenerator({ outputFor: async (_, { seed }) => (seed % 4 === 0 ? easy : hard) });
  const hunt = (solution, seed, generator = printing("1", "a long one")) =>
    hunted(NO_FORMAT, () => "0", {
      reference: referenceOf({ ...NO_FORMAT, solution }),
      generator,
      seed,
      runs: 40,
    });

  test.each([1, 2, 3])("may be slow on the first that it is given (seed %i)", async (seed) => {
    const { failure, coverage } = await hunt(async (input) => {
      if (input.length > 5) throw new ProblemError("too slow", "time");
      return "0";
    }, seed);
    expect([failure, coverage.largestAnswered.test.input.length]).toEqual([undefined, 1]);
  });

  test.each([1, 2, 3])("may be slow on one as short as it has answered (seed %i)", async (seed) => {
    const exponential = async (input) => {
      if (input > 30) throw new ProblemError("too slow", "time");
      return "0";
    };
    expect(reportOf(await hunt(exponential, seed, printing("12", "45")))).toMatch(
      /^No failure in 2 inputs, but \d+ runs had no answer/,
    );
  });

  test("is at fault if it answers none", async () => {
    await expect(hunt(() => Promise.reject(new ProblemError("stuck", "time")), 1)).rejects.toThrow(
      "stuck",
    );
  });
});

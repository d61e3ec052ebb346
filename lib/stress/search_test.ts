// What the search tries and what it then claims, on pretended programs.
import { describe, expect, test } from "@jest/globals";
import { cleanReport } from "../cli/reports/stress_clean.ts";
import { problemOf } from "../format/problem_of.ts";
import { ProblemError } from "../machine/errors.ts";
import { sum, times } from "../machine/collections.ts";
import { Random } from "../machine/random.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { bruteForce, generatorOf, hunted } from "../testing/hunting.ts";
import { pretend } from "../testing/programs.ts";
import { attempt, outputOf } from "../testing/solving.ts";

const problemWith = (definition) => problemOf(definition, { name: "p" });
const numbersIn = (input) => input.trim().split(/\s+/).map(Number);
const reportOf = ({ outcome }) => cleanReport(outcome).join(" ").replace(/\s+/g, " ");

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
    ["crashes", undefined, "rejects"],
    ["runs out of stack", "room", "resolves"],
  ])("is no excuse for one that %s (%s): it %s", async (_, reason, ending) => {
    const solution = async (input) => {
      if (numbersIn(input)[0] > 500) throw new ProblemError("RecursionError", reason);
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

const traceback = (line, kind) => ({
  crash: "exit code 1",
  crashReport: { kind, place: `a.py:${line}`, isSanitizer: false },
});
const finding = (kind) => ({ crash: "found", crashReport: { kind, place: "a.c:1" } });

test.each([
  ["type", (n) => traceback(3, `KeyError: ${n}`), traceback(3, "IndexError: out of range")],
  ["place", (n) => traceback(3, `KeyError: ${n}`), traceback(4, "KeyError: 1")],
  ["finding", (n) => finding(`index ${n} out of bounds`), finding("signed integer overflow")],
])("shrinking keeps to a crash's %s, but not to its values", async (_, first, other) => {
  const start = attempt(LENGTH, `40${" 7".repeat(40)}`).datasets;
  const crashing = (input) => (numbersIn(input)[0] > 6 ? first(numbersIn(input)[0]) : other);
  expect((await hunted(LENGTH, crashing, { start })).failure.input).toBe("7 1 1 1 1 1 1 1\n");
});

test("an exception that ends only a thread is not taken for freopen", async () => {
  const { crashReport } = traceback(3, "ZeroDivisionError: division by zero");
  expect((await hunted(LENGTH, () => ({ crashReport }))).clues).toEqual([]);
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
  const printing = (easy, hard) => generatorOf((seed) => (seed % 2 ? hard : easy[(seed >> 1) % 2]));
  const hunt = (answer, seed, generator) =>
    hunted(undefined, (input) => input, {
      reference: bruteForce(answer),
      generator,
      seed,
      runs: 60,
    });
  const slowIf = (isHard) => (input) => {
    if (isHard(input)) throw new ProblemError("too slow", "time");
    return input;
  };

  test.each([1, 2, 3])("may be slow on the first that it is given (seed %i)", async (seed) => {
    const generator = printing(["1", "2"], "a long one");
    const { kind, coverage } = await hunt(
      slowIf(({ length }) => length > 5),
      seed,
      generator,
    );
    expect([kind, coverage.largestAnswered.test.input.length]).toEqual(["passed", 1]);
  });

  test.each([1, 2, 3])("may be slow on one as short as it has answered (seed %i)", async (seed) => {
    const outcome = await hunt(
      slowIf((input) => input > 30),
      seed,
      printing(["12", "13"], "45"),
    );
    expect(reportOf(outcome)).toMatch(
      /^No failure in 2 inputs compared, and 1 more run with no answer/,
    );
  });

  test("gives no pass if it answers none", async () => {
    await expect(
      hunt(
        slowIf(() => true),
        1,
        printing(["1", "2"], "3"),
      ),
    ).rejects.toThrow("the reference answered none of the searched inputs");
  });
});

describe("a search whose answers are all the same is no pass", () => {
  const neverYes = (datasets) =>
    problemWith({
      datasets,
      input: (f) => f.int("n", 1, 1e9),
      answer: (n) => (n === 777 ? "YES" : "NO"),
    });
  const saysNo = (problem) => (input) => attempt(problem, input).output;

  test.each([undefined, { counted: [1, 5] }])("with the datasets %j", async (datasets) => {
    const problem = neverYes(datasets);
    await expect(hunted(problem, saysNo(problem), { runs: 40 })).rejects.toThrow(
      "every searched input had the answer 'NO'",
    );
  });

  test("though a stored input has another answer", async () => {
    const problem = { ...neverYes(), nudge: undefined };
    const start = attempt(problem, "777").datasets;
    await expect(hunted(problem, saysNo(problem), { runs: 40, start })).rejects.toThrow("no pass");
  });

  test.each([
    [
      "numbered lines",
      (count) => times(count, (at) => `Case #${at + 1}: NO\n`).join(""),
      undefined,
    ],
    ["numbers within the tolerance", (count) => `${count}e-9\n`, { tolerance: 1e-6 }],
  ])("with %s", async (_, answerFor, compare) => {
    const answer = (input) => answerFor(numbersIn(input)[0]);
    const problem = { ...lengthUpTo(9), compare, solution: async (input) => answer(input) };
    await expect(hunted(problem, answer, { runs: 40 })).rejects.toThrow("no pass");
  });

  test("with a generator that prints a random number of tests", async () => {
    const generator = generatorOf(
      (seed) => `${1 + (seed % 5)}\n${`${seed}\n`.repeat(1 + (seed % 5))}`,
    );
    const no = (input) => "NO\n".repeat(numbersIn(input)[0]);
    await expect(
      hunted(undefined, no, { generator, reference: bruteForce(no), runs: 40 }),
    ).rejects.toThrow("every searched input had the answer 'NO'");
  });
});

describe("a worker decides no verdict", () => {
  const workerOf = (behave) => async (input, options) => ({
    ...(await pretend(behave)(input, options)),
    isFromWorker: true,
  });
  const wrongFrom = (least) => (input) => (numbersIn(input)[0] >= least ? "-1\n" : right(input));

  test("a failure that only it has is set aside, and the search goes on without it", async () => {
    const outcome = await hunted(LENGTH, right, { worker: workerOf(wrongFrom(2)), runs: 60 });
    expect([outcome.kind, outcome.coverage.setAside]).toEqual(["passed", { worker: 1 }]);
  });

  test("a failure that comes only once is no verdict, but no pass either", async () => {
    let runs = 0;
    const worker = workerOf((input) => (++runs === 5 ? "?" : right(input)));
    await expect(hunted(LENGTH, right, { worker, runs: 60 })).rejects.toThrow("failed once");
  });

  test("shrinking ends on an input that fails in an ordinary run", async () => {
    const start = attempt(LENGTH, `40${" 7".repeat(40)}`).datasets;
    const { failure } = await hunted(LENGTH, wrongFrom(5), {
      worker: workerOf(wrongFrom(2)),
      start,
    });
    expect([failure.input, failure.execution.isFromWorker]).toEqual(["5 1 1 1 1 1\n", undefined]);
  });

  test("its times are not reported", async () => {
    const worker = workerOf((input) => ({ stdout: right(input), seconds: 1 }));
    const { coverage } = await hunted(LENGTH, right, { worker, runs: 60 });
    expect(coverage.slowest.execution.seconds).toBe(0.001);
  });
});

test.each([1005, 9999])("an array of %i answers is too small for 10,000 datasets", async (room) => {
  const problem = problemWith({
    datasets: { counted: [1, 10_000] },
    input: (f) => f.int("n", 1, 9),
    answer: String,
  });
  const cramped = (input) => {
    const [count, ...numbers] = numbersIn(input);
    return count > room ? { crash: "signal SIGSEGV" } : `${numbers.join("\n")}\n`;
  };
  const { foundIn } = await hunted(problem, cramped, { runs: 100 });
  expect(foundIn.datasets).toHaveLength(10_000);
});

test("a slow program that is also wrong is reported as wrong, on a small input", async () => {
  const start = attempt(LENGTH, `900${" 7".repeat(900)}`).datasets;
  const slowAndWrong = (input) => {
    const [n] = numbersIn(input);
    return n > 500 ? { stopped: "time" } : `${n === 3 ? 0 : n}\n`;
  };
  expect(await hunted(LENGTH, slowAndWrong, { start, runs: 500 })).toMatchObject({
    failure: { verdict: "WA", input: "3 1 1 1\n" },
    lesser: { verdict: "TLE" },
  });
});

test("a stored input with one value changed is tried", async () => {
  const problem = problemWith({
    input: (f) => f.list(6, () => f.int("a", 1, 1e4)),
    answer: (a) => a[0],
  });
  const stored = [4021, 77, 9310, 568, 2895, 6143];
  const nearly = (input) => {
    const a = numbersIn(input);
    return `${a.filter((each, at) => each === stored[at]).length === 5 ? 0 : a[0]}\n`;
  };
  const start = attempt(problem, stored.join(" ")).datasets;
  const { foundIn } = await hunted(problem, nearly, { start, runs: 200 });
  expect(foundIn.origin).toBe("varied from stored ones");
});

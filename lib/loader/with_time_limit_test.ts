import { expect, jest, test } from "@jest/globals";
import { DefinitionError } from "../format/errors.ts";
import { problemOf } from "../format/problem_of.ts";
import { OutOfTime } from "../machine/errors.ts";
import { generateInput } from "../machine/recipe.ts";
import { heartbeat } from "../machine/time_limit.ts";
import { traceDatasets } from "../render/trace.ts";
import { hunted } from "../testing/hunting.ts";
import { attempt } from "../testing/solving.ts";
import { withTimeLimit } from "./with_time_limit.ts";

/** Runs an endless loop, on a machine that gives it this share of a processor. */
function loop(share, turn = () => {}) {
  const usage = jest
    .spyOn(process, "cpuUsage")
    .mockImplementation(() => ({ user: 1e12 + share * performance.now() * 1000, system: 0 }));
  try {
    withTimeLimit(
      () => {
        for (;;) turn();
      },
      undefined,
      0.2,
    );
  } finally {
    usage.mockRestore();
  }
}

test("an endless loop is the problem file's only for the processor time that it took itself", () => {
  expect(() => loop(1)).toThrow(DefinitionError);
  expect(() => loop(0.001)).toThrow(OutOfTime);
  expect(() => loop(1, heartbeat)).toThrow(OutOfTime);
});

test("work that was stopped leaves later work, and pending promises, unharmed", async () => {
  const order = [];
  const pending = Promise.resolve().then(() => order.push("promise"));
  expect(() => withTimeLimit(() => /(a+)+b/.test("a".repeat(60)), 0.05)).toThrow(OutOfTime);
  order.push(withTimeLimit(() => "work", 0.2));
  expect(() => withTimeLimit(() => BigInt("x"))).toThrow("Cannot convert");
  await pending;
  // The timeout of work that ended in time must not stop what runs when it falls due.
  const until = performance.now() + 300;
  while (performance.now() < until);
  expect(order).toEqual(["work", "promise"]);
});

const DIGIT = problemOf({ input: (f) => f.int("n", 1, 9), answer: String }, { name: "p" });

/** The same problem, whose every other draw takes too long. */
function slowToDraw() {
  let draws = 0;
  const slow = (make) => (random) => {
    if (draws++ % 2 === 0) throw new OutOfTime("too long");
    return make(random);
  };
  return { ...DIGIT, shapes: DIGIT.shapes.map((shape) => ({ ...shape, make: slow(shape.make) })) };
}

test("stress drops a draw that takes too long, counts it, and goes on", async () => {
  const { failure, coverage, submission } = await hunted(slowToDraw(), String, { runs: 10 });
  expect([failure, submission.runs >= 10]).toEqual([undefined, true]);
  expect(coverage.dropped).toBeGreaterThanOrEqual(submission.runs);
});

test("generate does too, and says so, but a case's recipe may not", () => {
  const warn = jest.fn();
  expect([...generateInput(slowToDraw(), {}, "--", warn)]).toEqual([
    expect.stringMatching(/^\d\n$/),
  ]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("dropped"));
  expect(() => [...generateInput(slowToDraw(), {})]).toThrow(OutOfTime);
});

test("a long trace is not recorded under one limit", () => {
  let [steps, most] = [0, 0];
  const clock = jest.spyOn(performance, "now").mockImplementation(() => steps);
  const counting = (work) => {
    const [before, result] = [steps, work()];
    most = Math.max(most, steps - before);
    return result;
  };
  const rules = { step: () => (++steps < 1000 ? "on" : null), answer: String };
  const problem = problemOf(
    { input: (f) => f.int("n", 1, 9), ...rules },
    { name: "p", withTimeLimit: counting },
  );
  const [{ frames }] = [...traceDatasets(problem, attempt(DIGIT, "1").datasets)];
  clock.mockRestore();
  expect([frames.length, most < 10]).toEqual([1000, true]);
});

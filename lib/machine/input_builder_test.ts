import { expect, test } from "@jest/globals";
import { endless, fits, takeDatasets } from "./input_builder.ts";

/** A dataset is a number, and the numbers of one input add up to at most 10. */
const problem = {
  framing: { kind: "counted", range: { min: 2, max: 4 } },
  write: (n) => `${n}\n`,
  totals: (n) => new Map([["n", { value: n, max: 10 }]]),
};
const taken = (datasets, enough) => takeDatasets(problem, datasets.values(), enough);

test("datasets fit if their number is in range and they keep the total", () => {
  const inputs = [[1], [5, 5], [5, 6], [1, 1, 1, 1], [1, 1, 1, 1, 1]];
  expect(inputs.map((each) => fits(problem, each))).toEqual([false, true, false, true, false]);
});

test("taking stops at the most, or at the bytes once there are the least", () => {
  const ones = [1, 1, 1, 1, 1];
  const limits = [{}, { most: 3 }, { bytes: 1 }, { bytes: 5 }];
  expect(limits.map((enough) => taken(ones, enough).length)).toEqual([4, 3, 2, 3]);
});

test("a dataset that would break the total is passed over, but not for ever", () => {
  expect(taken([6, 5, 3, 2, 1])).toEqual([6, 3, 1]);
  const sixes = endless(() => 6);
  expect(takeDatasets(problem, sixes)).toEqual([6]);
});

import { expect, test } from "@jest/globals";
import * as api from "./mod.ts";

const INPUT = "2\nUU\nR\n1 1\n0\n";

test("exports only what is promised", () => {
  expect(Object.keys(api).sort()).toEqual([
    "InputError",
    "defineProblem",
    "problems",
    "solve",
    "trace",
  ]);
  expect(api.problems).toEqual(
    expect.arrayContaining(["chessboard-dance", "crashing-robots", "flipper", "simple-solitaire"]),
  );
});

test.each([INPUT, Buffer.from(INPUT), new Uint8Array(Buffer.from(`\uFEFF${INPUT}`, "utf16le"))])(
  "solves a string or bytes (%#)",
  (input) => {
    expect(api.solve("flipper", input)).toBe("Pile 1\nCard 1 is a face down 2.\n");
  },
);

test("traces", () => {
  expect(api.trace("flipper", INPUT)).toBe(
    "start  [1U] [2U]\nR      [2D 1U]     turns 1 card onto the left pile\n",
  );
});

test.each([api.solve, api.trace])("%p throws errors that say what is wrong", (call) => {
  expect(() => call("flipper", "2\nUX")).toThrow(api.InputError);
  expect(() => call("flipper", "2\nUX")).toThrow(
    expect.objectContaining({ line: 2, column: 2, excerpt: "  UX\n   ^" }),
  );
  expect(() => call("fliper", INPUT)).toThrow(RangeError);
  expect(() => call("flipper", undefined)).toThrow(
    "expected the input as a string or a Uint8Array",
  );
});

test("solves and traces a defined state machine, but not a problem with a solution", () => {
  const input = (f) => f.int("n", 0, 9);
  const countdown = api.defineProblem({
    ...{ input, datasets: "until-end", start: (n) => ({ n }) },
    step: (state) => (state.n > 0 ? `down to ${--state.n}` : null),
    answer: ({ n }, number) => `${number}: ${n}`,
  });
  expect(api.solve(countdown, "2 1")).toBe("1: 0\n2: 0\n");
  expect(api.trace(countdown, "1")).toBe("start\nstep 1     down to 0\n");
  expect(() => api.solve(countdown, "10")).toThrow(api.InputError);
  expect(() => api.solve(api.defineProblem({ input, solution: "a.cpp" }), "1")).toThrow(
    "only through the stackgrid command",
  );
});

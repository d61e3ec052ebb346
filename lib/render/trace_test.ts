// Traces of users' own scenes: grids of cells, the limits, and how a run that was cut ends.
import { expect, test } from "@jest/globals";
import { problemOf } from "../format/problem_of.ts";
import { times } from "../machine/collections.ts";
import { attempt } from "../testing/solving.ts";
import { drawTraces } from "./draw_traces.ts";
import { PAGE_OPTIONS } from "./replay_page.ts";
import { TEXT_LIMITS, traceDatasets } from "./trace.ts";

/** Traces a problem that takes so many steps, and shows `picture(step)` after each. */
function traceOf(steps, picture, options) {
  const rules = {
    input: (f) => ({ step: f.int("step", 0, 0) }),
    step: (state) => (state.step < steps ? `to ${++state.step}` : null),
    answer: () => 0,
    scene: ({ step }) => picture(step),
  };
  const problem = problemOf(rules, { name: "p" });
  return [...traceDatasets(problem, attempt(problem, "0").datasets, options)][0];
}

function text(...grids) {
  const trace = traceOf(grids.length - 1, (step) => ({ grid: grids[step] }));
  return drawTraces([trace], { width: 80, mark: (cell) => `{${cell}}` })[0];
}

/** A grid of 100 × 100 with one mover, which goes along its rows. */
function walk(step, blank = ".") {
  const rows = Array(100).fill(blank.repeat(100));
  const column = step % 100;
  rows[Math.floor(step / 100) % 100] = `${blank.repeat(column)}@${blank.repeat(99 - column)}`;
  return { grid: rows };
}

test("cells are aligned in columns, and those that changed are marked", () => {
  expect(
    text(
      [
        [512, 512],
        [0, 16],
      ],
      [
        [1024, 0],
        [0, 16],
      ],
    ),
  ).toEqual([
    "start        step 1",
    "             to 1",
    "512 512      {1024}    {0}",
    "  0  16         0   16",
  ]);
});

test("cells may be empty, wide or unprintable, and rows may be short or strings", () => {
  expect(text([["wK", "", -1], ["王", 2n ** 4n], "ab", ["\t"]]).slice(2)).toEqual([
    "wK  . -1",
    "王 16  .",
    " a  b  .",
    "\\t  .  .",
  ]);
});

test("a scene may return the board that its steps change in place", () => {
  const board = [[0, 0]];
  const { frames } = traceOf(2, (step) => ((board[0][0] = 10 * step), { grid: board }));
  expect(frames.map(({ pieces }) => pieces[0][0].label)).toEqual(["0", "10", "20"]);
});

test("a wide table is shown through a view that fits the screen and holds the change", () => {
  const table = (last) => [[...Array(99).fill(1000), last]];
  const lines = text(table(1000), table(7));
  expect(Math.max(...lines.map((line) => line.replace(/[{}]/g, "").length))).toBe(79);
  expect(lines.slice(-2)).toEqual([
    "from row 1 of 1, column 85 of 100",
    `${"1000 ".repeat(15)}   {7}`,
  ]);
});

test.each([
  ["ab", "a scene's grid must be an array of rows; found 'ab'"],
  [[1, 2], "a scene's grid[0] must be a string or an array of cells; found 1"],
  [[[1], [2, null]], "a scene's grid[1][1] must be a string or a number; found null"],
  [[Array(2)], "a scene's grid[0][0] must be a string or a number; found undefined"],
])("the grid %j is refused", (grid, message) => {
  expect(() => text(grid)).toThrow(message);
});

test.each([" ", "0", "#"])("unchanged squares of %j do not cut a trace", (blank) => {
  for (const options of [PAGE_OPTIONS, { limits: TEXT_LIMITS }]) {
    const { cut, frames } = traceOf(1100, (step) => walk(step, blank), options);
    expect([cut, frames.length]).toEqual([false, 1101]);
  }
});

test("a snapshot's trace is cut where stored ones are, which count every square at every step", () => {
  expect(traceOf(1100, (step) => walk(step, "0")).frames).toHaveLength(200);
});

test("a grid that changes everywhere is still cut", () => {
  const flashing = (step) => ({ grid: Array(10).fill("ab"[step % 2].repeat(10)) });
  const limits = { frames: Infinity, pieces: 1000 };
  expect(traceOf(50, flashing, { ...PAGE_OPTIONS, limits }).frames).toHaveLength(10);
});

const CUT = { ...PAGE_OPTIONS, limits: { frames: 700, pieces: Infinity } };

test.each([0, 1, 700])("a cut run ends on its last change, with %i idle steps after it", (idle) => {
  // The snake fills the grid row by row, so most of what changes after the cut is far from its head.
  const snake = (step) => {
    const body = `${"o".repeat(Math.min(step, 7085))}@`.padEnd(10_000, ".");
    return { grid: times(100, (row) => body.slice(100 * row, 100 * row + 100)) };
  };
  const { cut, result } = traceOf(7085 + idle, snake, CUT);
  expect([cut, result.steps]).toEqual([true, 7085 + idle]);
  expect(result.frame.pieces.flat()).toContainEqual({ row: 70, column: 85, label: "@" });
});

test("a long row that was cut ends on the stretch of its last change", () => {
  const filling = (step) => ({ row: times(1000, (at) => (at < step ? `x${at}` : 0)) });
  const { piles } = traceOf(777, filling, CUT).result.frame;
  expect(piles.flatMap(({ cards }) => cards ?? [])).toContainEqual({ label: "x776" });
});

test("a run ends on its last change, even if an inset showed that", () => {
  const marks = (step) => ({ grid: [`${".a"[Math.min(step, 1)]}${".".repeat(98)}${"..z"[step]}`] });
  const { frames, result } = traceOf(2, marks, PAGE_OPTIONS);
  expect([frames[2].insets.length, result.frame.pieces[0][0].label]).toEqual([1, "z"]);
});

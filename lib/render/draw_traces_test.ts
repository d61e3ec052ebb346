import { expect, test } from "@jest/globals";
import { chessboardDance } from "../problems/chessboard-dance/mod.ts";
import { crashingRobots } from "../problems/crashing-robots/mod.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { attempt, generated } from "../testing/solving.ts";
import { drawTraces } from "./draw_traces.ts";
import { traceDatasets } from "./trace.ts";

function draw(problem, input, options = {}) {
  const traces = [...traceDatasets(problem, attempt(problem, input).datasets, options)];
  return drawTraces(traces, { width: 80, mark: (text) => `{${text}}` }).flat();
}

test("marks the pile that changed", () => {
  expect(
    draw(flipper, "3 UUD RL 1 1 0").map((line) => line.split("   turns")[0].trimEnd()),
  ).toEqual(["start  [1U] [2U] [3D]", "R      [1U] {[3U} {2U]}", "L      {[1D} {3U} {2U]}"]);
});

test("marks the squares that changed", () => {
  expect(draw(chessboardDance, `>pd..t.. ${"........ ".repeat(7)} move 1 # --`)[2]).toBe(
    ">pd..t..     {.}{>}{p}{d}.t..",
  );
});

test("abridges a huge deal and stops at the limit", () => {
  const lines = draw(flipper, generated(flipper, { shape: "max", size: 5000, datasets: 2 }), {
    limits: { frames: 3, pieces: Infinity },
  });
  expect(lines.join("\n")).toContain("…4,980 more…");
  expect(lines.at(-1)).toBe("… cut short after 2 steps of this dataset");
  expect(lines.length).toBeLessThan(15);
});

test("a view of a large grid keeps the moving robot in sight, and scrolls seldom", () => {
  const [{ frames }] = traceDatasets(
    crashingRobots,
    attempt(crashingRobots, "1 100 100 1 1 1 50 E 1 F 100").datasets,
  );
  expect(frames.map(({ pieces }) => pieces.flat().length)).toEqual(Array(101).fill(1));
  expect(new Set(frames.map(({ view }) => view.left)).size).toBeLessThan(35);
  expect(draw(crashingRobots, "1 100 100 1 0 100 100 E").slice(2, 4)).toEqual([
    "100|   .   .   .   .   .   .   .  1>",
    " 99|   .   .   .   .   .   .   .   .",
  ]);
});

test("an empty pile is drawn", () => {
  const scene = () => ({
    kind: "piles",
    instruction: "start",
    caption: "",
    piles: [[], [{ label: "A" }]],
  });
  expect(draw({ ...flipper, scene }, "1 U 1 1 0")).toEqual(["start  [] [A]"]);
});

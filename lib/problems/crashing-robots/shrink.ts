import type { Format } from "../../format/definition.ts";
import { type Bounded, derivePasses } from "../../format/shrink/passes.ts";
import { sum } from "../../machine/collections.ts";
import { type ShrinkPass, spanSteps } from "../../machine/shrink_pass.ts";
import { finalState } from "../../machine/solve.ts";
import { INSTRUCTIONS, read, REPEAT, ROBOTS, SIDE, type Warehouse, write } from "./input.ts";
import { start, step } from "./rules.ts";

export function weight({ width, length, robots, instructions }: Warehouse): number[] {
  return [
    instructions.length,
    robots.length,
    width + length,
    sum(instructions, ({ repeat }) => repeat),
    sum(robots, ({ x, y }) => x + y),
    sum(instructions, ({ robot }) => robot),
  ];
}

function input(f: Format, bounded: Bounded): void {
  const width = bounded("width", SIDE);
  const length = bounded("length", SIDE);
  f.endLine();
  const n = bounded("n", ROBOTS);
  const m = bounded("m", INSTRUCTIONS);
  f.endLine();
  const robot = (): number[] => {
    const square = [f.int("x", 1, width), f.int("y", 1, length)];
    f.oneOf("heading", ["N", "E", "S", "W"]);
    return square;
  };
  f.lines(n, robot, { distinct: true });
  f.lines(m, () => [
    f.int("robot", 1, n),
    f.oneOf("action", ["L", "R", "F"]),
    bounded("repeat", REPEAT),
  ]);
}

function startAfter(warehouse: Warehouse, skipped: number): Warehouse {
  const { length, instructions } = warehouse;
  const floor = finalState(
    { start, step },
    { ...warehouse, instructions: instructions.slice(0, skipped) },
  );
  const robots = floor.robots.map(({ row, column, heading }) => ({
    x: column + 1,
    y: length - row,
    heading,
  }));
  return { ...warehouse, robots, instructions: instructions.slice(skipped) };
}

/** Starts where the first instructions leave the robots, for a crash that they only lead up to. */
const START_LATER: ShrinkPass<Warehouse> = {
  name: "start later",
  steps: (warehouse) =>
    spanSteps(warehouse.instructions.length - 1, (from, count) => [
      startAfter(warehouse, from + count),
    ]),
};

// As counts, the sides lose strips of floor from between the robots too.
export const shrinkPasses = [
  ...derivePasses({ read, write }, input, ["width", "length"]),
  START_LATER,
];

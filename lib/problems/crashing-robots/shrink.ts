import { sum } from "../../machine/lists.ts";
import {
  eachSimpler,
  inTurn,
  lighter,
  lower,
  plainer,
  shorter,
  spans,
  using,
} from "../../machine/shrink_pass.ts";
import { finalState } from "../../machine/solve.ts";
import type { Instruction, Robot, Warehouse } from "./input.ts";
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

function isValid({ width, length, robots, instructions }: Warehouse): boolean {
  const inside = robots.filter(({ x, y }) => x >= 1 && x <= width && y >= 1 && y <= length);
  return (
    instructions.length > 0 &&
    new Set(inside.map(({ x, y }) => y * width + x)).size === robots.length
  );
}

/** Without some robots. Their instructions go too, or pass to the first or the last that stays. */
function* fewerRobots(warehouse: Warehouse): Generator<Warehouse, void> {
  for (const [from, to] of spans(warehouse.robots.length)) {
    const robots = warehouse.robots.toSpliced(from, to - from);
    const isOrphan = ({ robot }: Instruction): boolean => robot > from && robot <= to;
    const heirs =
      robots.length > 0 && warehouse.instructions.some(isOrphan) ? [1, robots.length] : [];
    for (const heir of [undefined, ...new Set(heirs)]) {
      const instructions = warehouse.instructions.flatMap((each) => {
        if (isOrphan(each)) return heir ? { ...each, robot: heir } : [];
        return each.robot > to ? { ...each, robot: each.robot - (to - from) } : each;
      });
      yield { ...warehouse, robots, instructions };
    }
  }
}

/** Starts where the first instructions would have left the robots. */
function* later(warehouse: Warehouse): Generator<Warehouse, void> {
  const { length, instructions } = warehouse;
  for (const [, skipped] of spans(instructions.length - 1)) {
    const floor = finalState(
      { start, step },
      { ...warehouse, instructions: instructions.slice(0, skipped) },
    );
    const robots = floor.robots.map(({ row, column, heading }) => ({
      x: column + 1,
      y: length - row,
      heading,
    }));
    yield { ...warehouse, robots, instructions: instructions.slice(skipped) };
  }
}

/** Cuts a strip out of the floor. A robot that stood on it goes to the cut. */
function* narrower(
  warehouse: Warehouse,
  side: "width" | "length",
  axis: "x" | "y",
): Generator<Warehouse, void> {
  for (const [from, to] of spans(warehouse[side])) {
    const size = warehouse[side] - (to - from);
    const moved = (at: number): number =>
      Math.min(size, at > to ? at - (to - from) : Math.min(at, from + 1));
    const robots = warehouse.robots.map((robot) => ({ ...robot, [axis]: moved(robot[axis]) }));
    const cut = { ...warehouse, [side]: size, robots };
    yield cut;
    // A move that only just crashed, or only just did not, should stay that way.
    const shortened = (each: Instruction): Instruction =>
      each.action === "F" && each.repeat > to - from
        ? { ...each, repeat: each.repeat - (to - from) }
        : each;
    if (size > 0) yield { ...cut, instructions: cut.instructions.map(shortened) };
  }
}

function* simplerRobots(robot: Robot): Generator<Robot, void> {
  yield* using(lower(robot.x, 1), (x) => ({ ...robot, x }));
  yield* using(lower(robot.y, 1), (y) => ({ ...robot, y }));
}

function* simplerInstructions(instruction: Instruction): Generator<Instruction, void> {
  yield* using(lower(instruction.repeat, 1), (repeat) => ({ ...instruction, repeat }));
  yield* using(lower(instruction.robot, 1), (robot) => ({ ...instruction, robot }));
}

function once(instruction: Instruction): Instruction {
  return instruction.repeat === 1 ? instruction : { ...instruction, repeat: 1 };
}

export function* simpler(warehouse: Warehouse): Generator<Warehouse, void> {
  const { robots, instructions } = warehouse;
  const withInstructions = (instructions: Instruction[]): Warehouse => ({
    ...warehouse,
    instructions,
  });
  const candidates = inTurn(
    using(shorter(instructions, 1), withInstructions),
    later(warehouse),
    fewerRobots(warehouse),
    narrower(warehouse, "width", "x"),
    narrower(warehouse, "length", "y"),
    using(lower(warehouse.width, 1), (width) => ({ ...warehouse, width })),
    using(lower(warehouse.length, 1), (length) => ({ ...warehouse, length })),
    using(plainer(instructions, once), withInstructions),
    using(eachSimpler(instructions, simplerInstructions), withInstructions),
    using(eachSimpler(robots, simplerRobots), (robots) => ({ ...warehouse, robots })),
  );
  for (const candidate of lighter(warehouse, weight, candidates))
    if (isValid(candidate)) yield candidate;
}

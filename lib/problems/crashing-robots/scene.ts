import { ahead, type Square } from "../../machine/grid.ts";
import type { Scene } from "../../machine/scene.ts";
import { writeInstruction } from "./input.ts";
import type { Event, Floor } from "./rules.ts";

export function scene(
  { grid, robots, instructions, started, crash }: Floor,
  event: Event | null,
): Scene {
  // At the start, the view goes to the robot that moves first.
  const instruction = instructions.at(Math.max(0, started - 1));
  const robot = robots[(instruction?.robot ?? 1) - 1];
  const focus: Square[] = event === "collision" ? [robot, ahead(robot)] : [robot];
  const captions: Record<Event, string> = {
    turn: `faces ${["north", "east", "south", "west"][robot.heading]}`,
    forward: `to (${robot.column + 1}, ${grid.rows - robot.row})`,
    wall: "crashes into the wall",
    collision: `crashes into robot ${crash?.into ?? ""}`,
  };
  return {
    kind: "board",
    instruction: event && instruction ? writeInstruction(instruction) : "start",
    caption: event ? captions[event] : `${grid.columns} by ${grid.rows}`,
    pageCaption:
      event && instruction
        ? `robot ${instruction.robot} ${event === "forward" ? "moves " : ""}${captions[event]}`
        : undefined,
    crash: event === "wall" || event === "collision" ? ahead(robot) : undefined,
    rows: grid.rows,
    columns: grid.columns,
    floor: "plane",
    pieces: robots.map(({ row, column, heading }, i) => ({
      row,
      column,
      heading,
      label: String(i + 1),
    })),
    focus: focus.map(({ row, column }) => ({ row, column })),
  };
}

import type { Simulator } from "../../machine/problem.ts";
import { shapes, workloads } from "./generate.ts";
import { extreme, INSTRUCTIONS, type Practice, read, write } from "./input.ts";
import { mistakes } from "./mistakes.ts";
import { answer, type Dance, type Event, EVENTS, start, step } from "./rules.ts";
import { scene } from "./scene.ts";
import { shrinkPasses, weight } from "./shrink.ts";

export const chessboardDance: Simulator<Practice, Dance, Event> = {
  name: "chessboard-dance",
  title: "Chessboard Dance",
  framing: { kind: "terminated", terminator: "--" },
  events: EVENTS,
  size: INSTRUCTIONS,
  read,
  write,
  extreme,
  start,
  step,
  answer,
  scene,
  shapes,
  workloads,
  shrinkPasses,
  weight,
  mistakes,
};

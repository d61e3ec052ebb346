import type { Simulator } from "../../machine/problem.ts";
import { shapes, workloads } from "./generate.ts";
import { CARDS, type Deal, extreme, read, write } from "./input.ts";
import { mistakes } from "./mistakes.ts";
import { answer, type Event, EVENTS, start, step, type Table } from "./rules.ts";
import { scene } from "./scene.ts";
import { shrinkPasses, weight } from "./shrink.ts";

export const flipper: Simulator<Deal, Table, Event> = {
  name: "flipper",
  title: "Flipper",
  framing: { kind: "terminated", terminator: "0" },
  events: EVENTS,
  size: CARDS,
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

import type { Simulator } from "../../machine/problem.ts";
import { shapes, workloads } from "./generate.ts";
import { read, SIDE, type Warehouse, write } from "./input.ts";
import { mistakes } from "./mistakes.ts";
import { answer, type Event, EVENTS, type Floor, start, step } from "./rules.ts";
import { scene } from "./scene.ts";
import { shrinkPasses, weight } from "./shrink.ts";

export const crashingRobots: Simulator<Warehouse, Floor, Event> = {
  name: "crashing-robots",
  title: "Crashing Robots",
  framing: { kind: "counted" },
  events: EVENTS,
  size: { ...SIDE, what: "a bound on A and B, and on M and N unless the shape says more" },
  read,
  write,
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

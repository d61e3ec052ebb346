import type { Simulator } from "../../machine/problem.ts";
import { shapes, workloads } from "./generate.ts";
import { type Deck, read, write } from "./input.ts";
import { mistakes } from "./mistakes.ts";
import { answer, type Event, EVENTS, type Game, start, step } from "./rules.ts";
import { scene } from "./scene.ts";
import { shrinkPasses, weight } from "./shrink.ts";

export const simpleSolitaire: Simulator<Deck, Game, Event> = {
  name: "simple-solitaire",
  title: "Simple Solitaire",
  framing: { kind: "single" },
  compare: "loose",
  events: EVENTS,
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

import { problemOf } from "../format/problem_of.ts";
import type { Problem } from "../machine/problem.ts";
import { chessboardDance } from "./chessboard-dance/mod.ts";
import { crashingRobots } from "./crashing-robots/mod.ts";
import { flipper } from "./flipper/mod.ts";
import musicalChairs from "./musical-chairs/mod.ts";
import { simpleSolitaire } from "./simple-solitaire/mod.ts";

/** The shipped problems, by name. */
export const SHIPPED: readonly Problem[] = [
  chessboardDance,
  crashingRobots,
  flipper,
  problemOf(musicalChairs, { name: "musical-chairs" }),
  simpleSolitaire,
];

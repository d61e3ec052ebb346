// The list of problems: one line each.
export { chessboardDance } from "./chessboard-dance/mod.ts";
export { crashingRobots } from "./crashing-robots/mod.ts";
export { flipper } from "./flipper/mod.ts";
export { simpleSolitaire } from "./simple-solitaire/mod.ts";

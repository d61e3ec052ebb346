// The list of problems: one line each.
export { chessboardDance } from "./chessboard-dance/mod.ts";
export { flipper } from "./flipper/mod.ts";

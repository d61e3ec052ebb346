// What scripts/solve.mjs calls.
export { checkInput, readInput } from "../machine/read_input.ts";
export { solve } from "../machine/solve.ts";
export { Output } from "../text/output.ts";

// The public API. All of it is promised for good, so it stays small.
export { problems, solve, trace } from "./api.ts";
export { defineProblem, type Format } from "./format/definition.ts";
export { InputError } from "./text/input_error.ts";

// All that the scripts use.
export { bench } from "./bench.ts";
export { command } from "./command.ts";
export { PROGRAM_FLAGS } from "./contestant.ts";
export { dispatch } from "./dispatch.ts";
export { flag } from "./flags.ts";
export { generate, listShapes } from "./generate.ts";
export { judge } from "./judge.ts";
export { newCase } from "./new_case.ts";
export { review } from "./review.ts";
export { runAll } from "./run_all.ts";
export { solve } from "./solve.ts";
export { stress } from "./stress.ts";
export { trace } from "./trace.ts";

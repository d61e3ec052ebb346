// All that the scripts use.
export { bench } from "./verbs/bench.ts";
export { command } from "./command.ts";
export { PROGRAM_FLAGS } from "./contestant.ts";
export { dispatch } from "./dispatch.ts";
export { flag } from "./flags.ts";
export { generate, listShapes } from "./verbs/generate.ts";
export { judge } from "./verbs/judge.ts";
export { newCase } from "./verbs/new_case.ts";
export { review } from "./verbs/review.ts";
export { runAll } from "./verbs/run_all.ts";
export { solve } from "./verbs/solve.ts";
export { stress } from "./verbs/stress.ts";
export { trace } from "./verbs/trace.ts";

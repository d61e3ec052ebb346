// All that the scripts use.
export { command } from "./command.ts";
export { dispatch } from "./dispatch.ts";
export { flag, PROGRAM_FLAGS } from "./flags.ts";

/** Each is loaded when it is asked for, so that no verb waits for another's libraries. */
export const verbs = {
  bench: () => import("./verbs/bench.ts"),
  export: () => import("./verbs/export.ts"),
  generate: () => import("./verbs/generate.ts"),
  judge: () => import("./verbs/judge.ts"),
  newCase: () => import("./verbs/new_case.ts"),
  newProblem: () => import("./verbs/new_problem.ts"),
  review: () => import("./verbs/review.ts"),
  runAll: () => import("./verbs/run_all.ts"),
  solve: () => import("./verbs/solve.ts"),
  stress: () => import("./verbs/stress.ts"),
  trace: () => import("./verbs/trace.ts"),
};

/** What the scripts may `load`. Each starts when it is asked for, so no verb waits for another's. */
export const MODULES = {
  "cli/bench": () => import("./cli/bench.ts"),
  "cli/create_problem_file": () => import("./cli/create_problem_file.ts"),
  "cli/export": () => import("./cli/export.ts"),
  "cli/generate": () => import("./cli/generate.ts"),
  "cli/judge": () => import("./cli/judge.ts"),
  "cli/mod": () => import("./cli/mod.ts"),
  "cli/new_case": () => import("./cli/new_case.ts"),
  "cli/review": () => import("./cli/review.ts"),
  "cli/run_all": () => import("./cli/run_all.ts"),
  "cli/solve": () => import("./cli/solve.ts"),
  "cli/stress": () => import("./cli/stress.ts"),
  "cli/trace": () => import("./cli/trace.ts"),
};

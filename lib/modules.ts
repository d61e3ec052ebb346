/** What the scripts may `load`. Each starts when it is asked for, so no verb waits for another's. */
export const MODULES = {
  "cli/bench": () => import("./cli/bench.ts"),
  "cli/create_problem_file": () => import("./cli/create_problem_file.ts"),
  "cli/export": () => import("./cli/export.ts"),
  "cli/judge": () => import("./cli/judge.ts"),
  "cli/mod": () => import("./cli/mod.ts"),
  "cli/new_case": () => import("./cli/new_case.ts"),
  "cli/reports/generate": () => import("./cli/reports/generate.ts"),
  "cli/review": () => import("./cli/review.ts"),
  "cli/run_all": () => import("./cli/run_all.ts"),
  "cli/stress": () => import("./cli/stress.ts"),
  "cli/trace": () => import("./cli/trace.ts"),
  "machine/read_input": () => import("./machine/read_input.ts"),
  "machine/recipe": () => import("./machine/recipe.ts"),
  "machine/solve": () => import("./machine/solve.ts"),
  "text/output": () => import("./text/output.ts"),
};

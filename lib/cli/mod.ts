// What nearly every script uses.
export { UsageError } from "../machine/errors.ts";
export { escaped } from "../text/visible.ts";
export { counted } from "../text/words.ts";
export { catalogueFor, findProblem } from "./catalogue.ts";
export { command } from "./command.ts";
export { dispatch } from "./dispatch.ts";
export { EXIT } from "./exit_codes.ts";
export { flag } from "./flags.ts";
export { columns } from "./reports/layout.ts";
export * from "./terminal.ts";
export * from "./workspace.ts";

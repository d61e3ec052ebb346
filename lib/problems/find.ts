import type { Problem } from "../machine/problem.ts";
import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import * as listed from "./mod.ts";

export const PROBLEMS: readonly Problem[] = Object.values<Problem>(listed).sort((a, b) =>
  a.name < b.name ? -1 : 1,
);

export function findProblem(name: string): Problem | undefined {
  return PROBLEMS.find((problem) => problem.name === name);
}

/** Why `name` finds nothing, and what would. */
export function unknownProblem(name: string): string {
  return `unknown problem ${quoted(name)}; expected ${either(PROBLEMS.map((problem) => problem.name))}`;
}

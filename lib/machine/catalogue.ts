import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import type { Problem } from "./problem.ts";

/** The problems that a verb may work on. None is loaded until it is asked for. */
export interface Catalogue {
  names: readonly string[];
  /** Takes one of `names`. */
  load: (name: string) => Promise<Problem>;
}

export function catalogueOf(problems: readonly Problem[]): Catalogue {
  const names = problems.map(({ name }) => name);
  return { names, load: (name) => Promise.resolve(problems[names.indexOf(name)]) };
}

/** Why `name` finds nothing, and what would. */
export function unknownProblem(name: string, names: readonly string[]): string {
  return `unknown problem ${quoted(name)}; expected ${either(names)}`;
}

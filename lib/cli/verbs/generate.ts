import { generateInput, type Recipe } from "../../machine/recipe.ts";
import { PROBLEMS } from "../../problems/find.ts";
import { CHUNK } from "../../text/source.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { stream } from "../io.ts";
import { problemNamed } from "../lookup.ts";
import { columns } from "../reports/table.ts";

export function listShapes(): string[] {
  return PROBLEMS.flatMap(({ name, size, shapes }) => [
    `Shapes of ${name}${size ? ` (--size is ${size.what})` : ""}:`,
    ...columns(
      shapes.map(({ name, about, extreme }) => [
        `  ${name}`,
        about + (extreme ? " (extreme)" : ""),
      ]),
    ),
  ]);
}

export function generate(_: Invocation, [name]: string[], recipe: Recipe): number {
  let pending = "";
  for (const piece of generateInput(problemNamed(name), recipe)) {
    pending += piece;
    if (pending.length < CHUNK) continue;
    stream(pending);
    pending = "";
  }
  stream(pending);
  return ALL_WELL;
}

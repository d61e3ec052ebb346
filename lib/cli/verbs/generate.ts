import { generateInput, type Recipe } from "../../machine/recipe.ts";
import { ALL_WELL } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { stream } from "../io.ts";
import { problemNamed } from "../lookup.ts";
import { columns } from "../reports/table.ts";

export function listShapes({ shipped }: Invocation): string[] {
  return shipped.flatMap(({ name, size, shapes = [] }) => [
    `Shapes of ${name}${size ? ` (--size is ${size.what})` : ""}:`,
    ...columns(
      shapes.map(({ name, about, extreme }) => [
        `  ${name}`,
        about + (extreme ? " (extreme)" : ""),
      ]),
    ),
  ]);
}

export async function generate(
  call: Invocation,
  [name]: string[],
  recipe: Recipe,
): Promise<number> {
  for (const chunk of generateInput(await problemNamed(call, name), recipe)) stream(chunk);
  return ALL_WELL;
}

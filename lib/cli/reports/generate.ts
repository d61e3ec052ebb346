import type { Invocation } from "../invocation.ts";
import { columns } from "./layout.ts";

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

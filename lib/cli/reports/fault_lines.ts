import type { Fault } from "../../cases/faults.ts";
import { columns } from "./table.ts";

/** A fault's message, and the two lines that differ if it has them. */
export function faultLines({ kind, message, expected, actual }: Fault): string[] {
  if (expected === undefined || actual === undefined) return [message];
  const other = kind === "expected" ? "  expected:" : "  snapshot:";
  return [
    message,
    ...columns(
      [
        [other, expected],
        ["  actual:", actual],
      ],
      " ",
    ),
  ];
}

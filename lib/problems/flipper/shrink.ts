import type { Format } from "../../format/definition.ts";
import { type Bounded, derivePasses } from "../../format/shrink/passes.ts";
import { sum } from "../../machine/collections.ts";
import { CARDS, type Deal, DOWN, QUERIES, read, write } from "./input.ts";

export function weight({ faces, flips, queries }: Deal): number[] {
  return [
    faces.length,
    queries.length,
    sum(queries, (q) => q),
    sum(faces, (face) => Number(face === DOWN)) + sum(flips, (flip) => Number(flip === "R")),
  ];
}

function input(f: Format, bounded: Bounded): void {
  const n = bounded("n", CARDS);
  f.endLine();
  f.chars("faces", "UD", n);
  f.endLine();
  f.chars("flips", "LR", n - 1);
  f.endLine();
  f.list(bounded("m", QUERIES), () => f.int("query", 1, n));
}

export const shrinkPasses = derivePasses({ read, write }, input);

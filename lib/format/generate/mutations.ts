// Mutations: edits that make a valid dataset larger or different, and are likely to keep it valid.
import { groupedBy, times } from "../../machine/collections.ts";
import type { Random } from "../../machine/random.ts";
import { TOKEN_LIMIT } from "../../text/input_window.ts";
import { clamped, symbolsOf } from "../fields.ts";
import { isField, type Part, partsIn, sizeOf, type Token } from "../read/parse_tree.ts";
import type { Edit } from "../shrink/replayer.ts";
import { ROOM } from "../writer.ts";
import { type DrawOptions, isCount } from "./random_writer.ts";
import { anyStructure, STRUCTURES } from "./structures.ts";

/** Makes `length` items out of a list's or a string's old ones. */
export type Growth = <T>(items: T[], length: number, random: Random) => T[];

/** Ways to lengthen a list by repeating its items. One of them often keeps a requirement true. */
export const GROWTHS: Growth[] = [
  // abc → abcabcabc
  (items, length) => times(length, (index) => items[index % items.length]),
  // abc → aaabbbccc
  (items, length) => times(length, (index) => items[Math.floor((index * items.length) / length)]),
  // abc → aaaabcccc, which nests brackets.
  (items, length) => {
    const before = (length - items.length) >> 1;
    return times(length, (index) => items[clamped(index - before, 0, items.length - 1)]);
  },
  // abc → ababababc
  (items, length, random) => {
    const start = random.int(0, items.length - 1);
    const stretch = items.slice(start, start + random.pick([1, 2, 2, random.int(1, items.length)]));
    const added = times(length - items.length, (index) => stretch[index % stretch.length]);
    return items.slice(0, start).concat(added, items.slice(start));
  },
];

/** A count or a string that is below what it would be in a full dataset. */
export interface Short {
  token: Token;
  size: number;
  full: number;
}

export function shortIn(tree: Part[], { roles, size: most, caps }: DrawOptions): Short[] {
  return partsIn(tree).flatMap((token) => {
    if (!isField(token)) return [];
    const isString = token.kind === "chars";
    if (!isString && !isCount(roles, token.name, token.min, token.max)) return [];
    const size = sizeOf(token);
    const full = Math.min(
      Number(token.max),
      most,
      caps.get(token.name) ?? Infinity,
      isString ? TOKEN_LIMIT : ROOM,
    );
    return size < full ? { token, size, full } : [];
  });
}

/** The edit that multiplies each of these counts and lengths by the factor, up to its full size. */
export function growing(random: Random, short: Short[], factor: number, growth: Growth): Edit {
  const grow = <T>(items: T[], length: number): T[] =>
    items.length > 0 ? growth(items, length, random) : [];
  const sizes = new Map(
    short.map(({ token, size, full }) => [
      token,
      Math.min(full, Math.ceil(Math.max(size, 0.5) * factor)),
    ]),
  );
  return {
    grow,
    valueFor(token) {
      const size = sizes.get(token);
      return size && token.kind === "chars" ? grow(Array.from(token.value), size).join("") : size;
    },
  };
}

/**
 * The edit that draws one field again with a new structure, wholly or in part. Counts are left
 * alone.
 */
export function redrawing(random: Random, tree: Part[], { roles }: DrawOptions): Edit | undefined {
  const fields = partsIn(tree)
    .filter(isField)
    .filter(({ name, min, max, kind }) => kind === "chars" || !isCount(roles, name, min, max));
  if (fields.length === 0) return undefined;
  const tokens = random.pick([...groupedBy(fields, ({ name }) => name).values()]);
  const kind = tokens[0].kind !== "number" ? "symbol" : tokens.length > 1 ? "listed" : "single";
  const values = STRUCTURES[anyStructure(random, kind, random.chance(80))](random, [0]);
  const [from, to] = random.chance(60)
    ? [0, 100]
    : times(2, () => random.int(0, 100)).sort((a, b) => a - b);
  const isIn = (index: number, length: number): boolean =>
    100 * index >= from * length && 100 * index < to * length;

  const places = new Map(tokens.map((token, index) => [token, index]));
  return {
    valueFor(token) {
      const index = places.get(token);
      if (index === undefined) return undefined;
      if (token.kind === "chars") {
        const symbols = Array.from(symbolsOf(token.alphabet)).filter(
          (each) => !token.once?.includes(each),
        );
        return Array.from(token.value, (old, at) =>
          isIn(at, token.value.length) && symbols.includes(old)
            ? symbols[values(0, symbols.length - 1, at, token.value.length)]
            : old,
        ).join("");
      }
      const [min, max] = [token.min, token.max].map((bound) =>
        clamped(Number(bound), -(2 ** 52), 2 ** 52),
      );
      return isIn(index, tokens.length) ? values(min, max, index, tokens.length) : undefined;
    },
  };
}

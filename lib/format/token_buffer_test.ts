import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { times } from "../machine/collections.ts";
import { SEEDED } from "../testing/solving.ts";
import { TokenBuffer } from "./token_buffer.ts";

test("whole numbers within ±2⁵³ are written as String writes them", () => {
  const edges = times(16, (power) => [10 ** power - 1, 10 ** power, 2 ** 53 - power]).flat();
  const numbers = [
    ...edges,
    ...edges.map((each) => -each),
    ...fc.sample(fc.maxSafeInteger(), SEEDED),
  ];
  const buffer = new TokenBuffer();
  for (const number of numbers) buffer.integer(number);
  expect(buffer.text()).toBe(`${numbers.join(" ")}\n`);
});

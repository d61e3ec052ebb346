import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { findProblem, outputOf, SEEDED } from "../../testing/solving.ts";

const problem = findProblem("musical-chairs");

/** The naive twin counts aloud round a circle whose chairs stay where they are. */
function twin(opuses) {
  const isOut = opuses.map(() => false);
  const after = (place) => {
    do place = (place + 1) % opuses.length;
    while (isOut[place]);
    return place;
  };
  let caller = 0;
  for (let left = opuses.length; left > 1; left--) {
    let place = caller;
    for (let count = 1; count < opuses[caller]; count++) place = after(place);
    isOut[place] = true;
    caller = after(place);
  }
  return `${caller + 1}\n`;
}

test("agrees with the twin", () => {
  const circles = fc.array(fc.integer({ min: 2, max: 60 }), { minLength: 2, maxLength: 25 });
  const agrees = (opuses) =>
    void expect(outputOf(problem, `${opuses.length}\n${opuses.join(" ")}\n`)).toBe(twin(opuses));
  fc.assert(fc.property(circles, agrees), SEEDED);
});

test("with every opus 2 it is Josephus's problem, whose answer is known", () => {
  for (const n of [2, 3, 41, 1024, 10_000]) {
    const survivor = 2 * (n - 2 ** Math.floor(Math.log2(n))) + 1;
    expect(outputOf(problem, `${n} ${"2 ".repeat(n)}`)).toBe(`${survivor}\n`);
  }
});

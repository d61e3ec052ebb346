// The wrong programs here are the mistakes' own code. problems/mistakes_test.ts ties that to their sentences.
import { describe, expect, test } from "@jest/globals";
import { SHIPPED } from "../problems/mod.ts";
import { hunted } from "../testing/hunting.ts";
import { outputOf } from "../testing/solving.ts";
import { outputOfVariant } from "./diagnose.ts";

for (const problem of SHIPPED) {
  describe(problem.name, () => {
    test("a right program raises no alarm", async () => {
      const { failure, coverage } = await hunted(problem, (input) => outputOf(problem, input), {
        runs: 6,
      });
      expect([failure, coverage.drawn.size > 0]).toEqual([undefined, true]);
    });

    for (const { id, variants } of problem.mistakes ?? []) {
      test(`${id} is found, shrunk and named`, async () => {
        const { failure, ending, diagnosis } = await hunted(problem, (input) =>
          outputOfVariant(problem, variants[0], input),
        );
        expect([failure.verdict, ending, diagnosis.fitsAll]).toEqual(["WA", "minimal", true]);
        expect(diagnosis.mistakes.map((mistake) => mistake.id)).toEqual([id]);
      });
    }
  });
}

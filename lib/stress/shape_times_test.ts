import { afterEach, expect, jest, test } from "@jest/globals";
import { ShapeTimes } from "./shape_times.ts";

afterEach(() => jest.restoreAllMocks());

/** How many inputs of each shape are run in 20 s, if the shapes take turns and cost these milliseconds. */
async function inputsRun(costs) {
  let now = 0;
  jest.spyOn(performance, "now").mockImplementation(() => now);
  const [times, counts] = [new ShapeTimes(), costs.map(() => 0)];
  for (let turn = 0; now < 20_000; turn++) {
    const shape = turn % costs.length;
    if (times.isOverItsShare(String(shape))) continue;
    await times.time(String(shape), async () => (now += costs[shape]));
    counts[shape]++;
  }
  return counts;
}

test("a slow shape gets about a third of the time beside two quick ones", async () => {
  const [tiny, , slow] = await inputsRun([5, 5, 1000]);
  expect([tiny > 1200, slow]).toEqual([true, 8]);
});

test.each([
  [
    [5, 45],
    [400, 400],
  ],
  [[2000], [10]],
  [
    [2000, 2000],
    [5, 5],
  ],
])("shapes that cost %j lose no turn", async (costs, counts) => {
  expect(await inputsRun(costs)).toEqual(counts);
});

import { expect, test } from "@jest/globals";
import { Schedule } from "./schedule.ts";

/** The seconds that each size gets of a search of ten, if each input takes as long as `costs` says. */
function spentBy(costs, sizes = ["small", "large"]) {
  const [schedule, spent] = [new Schedule(10, sizes), { small: 0, large: 0 }];
  while (!schedule.isDone) {
    const size = schedule.nextSize(false);
    schedule.charge(size, costs[size]);
    spent[size] += costs[size];
  }
  return spent;
}

test("small inputs get two fifths of the time", () => {
  expect(spentBy({ small: 1 / 64, large: 1 / 8 })).toEqual({ small: 4, large: 6 });
});

test.each([2.9, 7, 30])("a large input that takes %d s does not starve the small ones", (large) => {
  expect(spentBy({ small: 1 / 64, large }).small).toBeGreaterThanOrEqual(4);
});

test.each(["small", "large"])("a source of only %s inputs gets all the time", (size) => {
  expect(spentBy({ small: 1, large: 1 }, [size])[size]).toBe(10);
});

test("one stall on a small input does not use up the small inputs' turn", () => {
  const schedule = new Schedule(10, ["small", "large"]);
  schedule.charge("small", 2.5);
  expect(schedule.nextSize(false)).toBe("small");
});

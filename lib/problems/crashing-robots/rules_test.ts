import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { attempt, generated, outputOf, scenes, SEEDED } from "../../testing/solving.ts";
import { crashingRobots as problem } from "./mod.ts";

/** The naive twin reads the text itself, has no grid, and makes every single quarter turn. */
function twin(input) {
  const tokens = input.split(/\s+/);
  const number = () => Number(tokens.shift());
  const list = (count, make) => Array.from({ length: count }, make);
  const dataset = () => {
    const [a, b, n, m] = list(4, number);
    const robots = list(n, () => ({
      x: number(),
      y: number(),
      way: { N: [0, 1], E: [1, 0], S: [0, -1], W: [-1, 0] }[tokens.shift()],
    }));
    for (const [i, action, repeat] of list(m, () => [number(), tokens.shift(), number()])) {
      const robot = robots[i - 1];
      for (let done = 0; done < repeat; done++) {
        const [dx, dy] = robot.way;
        if (action === "F") Object.assign(robot, { x: robot.x + dx, y: robot.y + dy });
        else robot.way = action === "L" ? [-dy, dx] : [dy, -dx];
        if (robot.x < 1 || robot.x > a || robot.y < 1 || robot.y > b)
          return `Robot ${i} crashes into the wall\n`;
        const j = robots.findIndex(
          (other) => other !== robot && other.x === robot.x && other.y === robot.y,
        );
        if (j >= 0) return `Robot ${i} crashes into robot ${j + 1}\n`;
      }
    }
    return "OK\n";
  };
  return list(number(), dataset).join("");
}

const from1 = (max) => fc.integer({ min: 1, max });
const warehouses = fc.tuple(from1(6), from1(6)).chain(([a, b]) =>
  fc
    .uniqueArray(
      fc.tuple(from1(a), from1(b)).map((at) => at.join(" ")),
      { minLength: 1, maxLength: Math.min(4, a * b) },
    )
    .chain((squares) =>
      fc
        .tuple(
          fc.tuple(
            ...squares.map((square) =>
              fc.constantFrom(..."NESW").map((heading) => `${square} ${heading}`),
            ),
          ),
          fc.array(
            fc
              .tuple(from1(squares.length), fc.constantFrom(..."LRF"), fc.nat(3))
              .map((parts) => parts.join(" ")),
          ),
        )
        .map(([robots, instructions]) =>
          [`${a} ${b}`, `${robots.length} ${instructions.length}`, ...robots, ...instructions].join(
            "\n",
          ),
        ),
    ),
);

test("agrees with the twin on random small warehouses", () => {
  const inputs = fc
    .array(warehouses, { maxLength: 5 })
    .map((list) => [list.length, ...list].join("\n"));
  fc.assert(
    fc.property(inputs, (input) => void expect(outputOf(problem, input)).toBe(twin(input))),
    SEEDED,
  );
});

test.each(problem.shapes)(
  "agrees with the twin on the shape $name, which ends in every way",
  ({ name }) => {
    const input = generated(problem, { shape: name, datasets: 60 });
    const output = outputOf(problem, input);
    expect(output).toBe(twin(input));
    expect(output).toContain("OK");
    expect(output).toContain("wall");
    if (name !== "late-crash") expect(output).toContain("into robot");
  },
);

test("robots stay inside, on distinct squares", () => {
  for (const dataset of attempt(
    problem,
    generated(problem, { shape: "crowded", size: 6, datasets: 50 }),
  ).datasets) {
    for (const { pieces, rows, columns } of scenes(problem, dataset)) {
      const inside = pieces.filter(
        ({ row, column }) => row >= 0 && row < rows && column >= 0 && column < columns,
      );
      expect(new Set(inside.map(({ row, column }) => `${row} ${column}`)).size).toBe(
        dataset.robots.length,
      );
    }
  }
});

test("takes either letter case, and a warehouse at the limits", () => {
  expect(outputOf(problem, "1 1000 1000 2 2 1 1 n 1000 1 e 1 r 999997 1 f 1000000")).toBe(
    "Robot 1 crashes into robot 2\n",
  );
});

test.each([
  [
    "1\n1001 2\n",
    "in:2:1: expected a side of the warehouse from 1 to 1,000 (the limit); found '1001'",
  ],
  ["1\n3 2\n1 1\n1 3 N\n", "in:4:3: expected a robot's y, a whole number from 1 to 2; found '3'"],
  ["1\n3 2\n1 1\n1 1 U\n", "in:4:5: expected a heading (N, E, S or W); found 'U'"],
  [
    "1\n3 2\n1 2\n1 1 S\n1 F 9\n2 F 1\n",
    "in:6:1: expected a robot's number, a whole number from 1 to 1; found '2'",
  ],
  ["1\n3 2\n1 1\n1 1 N\n1 B 1\n", "in:5:3: expected an action (L, R or F); found 'B'"],
])("refuses %j", (input, message) => {
  expect(attempt(problem, input).error).toBe(message);
});

test.each([
  "101 1\n1 1\n1 1 N\n1 F 1",
  "1 1\n1 0\n1 1 N",
  "1 1\n1 1\n1 1 N\n1 F 0",
  "1 1\n1 1\n1 1 N\n1 F 101",
])("only --strict refuses %j", (dataset) => {
  expect(attempt(problem, `1\n${dataset}\n`).error).toBeUndefined();
  expect(attempt(problem, `1\n${dataset}\n`, { rigour: "strict" }).error).toContain(
    "from 1 to 100 (the contest's bound)",
  );
});

// Hunts for bugs that no problem lists, in pretended programs, so that thousands of runs are quick.
import { describe, expect, jest, test } from "@jest/globals";
import { finalState } from "../machine/solve.ts";
import { chessboardDance as dance } from "../problems/chessboard-dance/mod.ts";
import { crashingRobots } from "../problems/crashing-robots/mod.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { Interrupted } from "../system/interrupt.ts";
import { hunted } from "../testing/hunting.ts";
import { answers, attempt, outputOf } from "../testing/solving.ts";
import { printed } from "../text/output.ts";
import { outputOfVariant } from "./diagnose.ts";

/** Right, but for the datasets that `isWrong` picks. */
function wrongOn(problem, isWrong) {
  return (input) => {
    const { datasets } = attempt(problem, input);
    return answers(problem, datasets)
      .map((text, i) => (isWrong(datasets[i], i, datasets) ? `?${text}` : text))
      .join("");
  };
}

const deal = (n, queries = "1 1") => `${n}\n${"U".repeat(n)}\n${"L".repeat(n - 1)}\n${queries}\n`;
const mistaken = (problem, id) => (input) =>
  outputOfVariant(problem, problem.mistakes.find((each) => each.id === id).variants[0], input);

test.each([
  ["100 cards", (d) => d.faces.length === 100, deal(100)],
  ["exactly 37 cards", (d) => d.faces.length === 37, deal(37)],
  ["a two-digit position", (d) => d.queries.some((q) => q > 9), deal(10, "1 10")],
  ["a repeated query", (d) => new Set(d.queries).size < d.queries.length, deal(2, "2 1 1")],
  ["R R L", (d) => d.flips.join("").includes("RRL"), "4\nUUUU\nRRL\n1 1\n"],
  ["a second dataset", (d, i) => i > 0, deal(2).repeat(2)],
  [
    "a smaller deal after a larger",
    (d, i, all) => i > 0 && d.faces.length < all[i - 1].faces.length,
    deal(3) + deal(2),
  ],
  ["three cards in the first dataset", (d, i) => i === 0 && d.faces.length > 2, deal(3)],
  [
    "three cards in the last dataset",
    (d, i, all) => i === all.length - 1 && d.faces.length > 2,
    deal(3),
  ],
  ["a 128th dataset", (d, i) => i === 127, deal(2).repeat(128)],
])("a Flipper bug that needs %s shrinks to just that", async (_, isWrong, smallest) => {
  const { failure, ending, diagnosis } = await hunted(flipper, wrongOn(flipper, isWrong));
  expect([failure.input, ending, diagnosis]).toEqual([
    `${smallest}0\n`,
    expect.stringMatching(/minimal|large/),
    undefined,
  ]);
});

test.each([
  ["a two-digit distance", (d) => d.script.some((move) => move > 9), /^[.>\n]*move 10\n#/],
  ["a white queen", (d) => d.board.cells.includes(68), /^[.>\n]*D[.>\n]*#/],
  ["over 100 instructions", (d) => d.script.length > 100, /^[.>\n]*(move 0\n|turn \w+\n){101}#/],
])("a dance bug that needs %s shrinks to just that", async (_, isWrong, smallest) => {
  expect((await hunted(dance, wrongOn(dance, isWrong))).failure.input).toMatch(smallest);
});

test.each([
  ["RTE", { crash: "signal SIGSEGV" }, {}],
  ["TLE", { stopped: "time" }, { reference: null }],
  ["OLE", { stopped: "output" }, {}],
])(
  "%s shrinks, and does not slip into another failure on the way",
  async (verdict, ending, options) => {
    const { failure } = await hunted(
      flipper,
      (input) =>
        attempt(flipper, input).datasets.some((d) => d.faces.length > 6) ? ending : "wrong",
      { start: attempt(flipper, `${deal(3) + deal(50, "2 7 9")}0`).datasets, ...options },
    );
    expect([failure.verdict, failure.input]).toEqual([verdict, `${deal(7)}0\n`]);
  },
);

test("a robot that only carries the last instruction can be dropped", async () => {
  const start = attempt(crashingRobots, "1 9 1 2 1 9 1 N 1 1 N 2 L 1").datasets;
  const { failure } = await hunted(
    crashingRobots,
    wrongOn(crashingRobots, (d) => d.robots.some(({ x }) => x === 9)),
    { start },
  );
  expect(failure.input).toBe("1\n9 1\n1 1\n9 1 N\n1 L 1\n");
});

test("a timeout is kept well past the limit, and is not called minimal", async () => {
  const slow = (input, limit) => {
    const seconds = Math.max(...attempt(flipper, input).datasets.map((d) => d.faces.length)) / 20;
    return seconds > limit ? { stopped: "time" } : outputOf(flipper, input);
  };
  const { failure, ending, isMinimal } = await hunted(flipper, slow, { runs: 100 });
  expect([failure.verdict, failure.datasets.length, ending, isMinimal]).toEqual([
    "TLE",
    1,
    "slow",
    false,
  ]);
  expect(slow(failure.input, 4)).toEqual({ stopped: "time" });
});

test("a whitespace fault does not hide a wrong answer, or its cause", async () => {
  const rare = (input) =>
    /^100$/m.test(input) ? `?${outputOf(flipper, input)}` : outputOf(flipper, input);
  const findings = await hunted(flipper, (input) => rare(input).replaceAll("\n", " \n"));
  expect(findings).toMatchObject({
    failure: { verdict: "WA" },
    lesser: { cause: "trailing space" },
  });
  const both = await hunted(flipper, (input) =>
    mistaken(flipper, "last-flip-left")(input).replaceAll("\n", " \n"),
  );
  expect(both.diagnosis).toMatchObject({ mistakes: [{ id: "last-flip-left" }] });
});

test("a whitespace fault alone is reported and shrunk", async () => {
  const { failure } = await hunted(flipper, (input) => outputOf(flipper, input).trimEnd(), {
    runs: 30,
  });
  expect(failure).toMatchObject({
    verdict: "PE",
    cause: "missing final newline",
    input: `${deal(2)}0\n`,
  });
});

test("a mistake that fits only the smallest input is refuted by fresh ones", async () => {
  const { failure, diagnosis } = await hunted(flipper, (input) =>
    outputOf(flipper, input).replaceAll("down", "up"),
  );
  expect(failure.actual).toBe(mistaken(flipper, "faces-not-turned")(failure.input));
  expect(diagnosis).toBeUndefined();
});

test("a tiny given file that fits several mistakes is told apart by more runs", async () => {
  const start = attempt(flipper, "2 UU R 1 1 0").datasets;
  for (const id of ["last-flip-left", "left-right-swapped"]) {
    expect(await hunted(flipper, mistaken(flipper, id), { start })).toMatchObject({
      stored: { kind: "file" },
      diagnosis: { mistakes: [{ id }], fitsAll: true },
    });
  }
});

test("a program that is flaky is reported as that, with no diagnosis", async () => {
  let runs = 0;
  const findings = await hunted(flipper, (input) =>
    runs++ % 3 ? outputOf(flipper, input) : mistaken(flipper, "faces-not-turned")(input),
  );
  expect(findings.unstable[0].test).toBe(findings.unstable[1].test);
  expect(findings.unstable[0].actual).not.toBe(findings.unstable[1].actual);
  expect(findings.diagnosis).toBeUndefined();
});

test("extreme input is used only on request", async () => {
  const overflowing = wrongOn(flipper, (d) => d.queries.length > 105);
  expect((await hunted(flipper, overflowing, { runs: 60 })).failure).toBeUndefined();
  expect((await hunted(flipper, overflowing, { extreme: true })).failure.input).toBe(
    `${deal(2, `106${" 1".repeat(106)}`)}0\n`,
  );
});

test("a seed decides every input", async () => {
  const inputsFor = async (seed) => {
    const inputs = [];
    const wrong = wrongOn(flipper, (d) => d.faces.length > 50);
    await hunted(flipper, (input) => (inputs.push(input), wrong(input)), { seed });
    return [...new Set(inputs)].join();
  };
  expect(await inputsFor(5)).toBe(await inputsFor(5));
  expect(await inputsFor(5)).not.toBe(await inputsFor(6));
});

test.each(["stopped", "interrupted"])(
  "shrinking that ends early by %s reports its best",
  async (cause) => {
    const wrong = wrongOn(flipper, (d) => d.faces.length > 50);
    const clock = jest.spyOn(performance, "now").mockReturnValue(0);
    const stopOnceAlone = (input) => {
      if (clock() > 0) throw new Interrupted();
      if (attempt(flipper, input).datasets.length === 1)
        clock.mockReturnValue(cause === "stopped" ? 1e9 : 1);
      return wrong(input);
    };
    const behave = (input) =>
      cause === "stopped" && clock() > 0 ? wrong(input) : stopOnceAlone(input);
    const { failure, ending } = await hunted(flipper, behave).finally(() => clock.mockRestore());
    expect([ending, failure.verdict, failure.datasets.length]).toEqual([cause, "WA", 1]);
  },
);

describe("no false alarm", () => {
  const costing =
    (seconds, extra = () => 0) =>
    (input, limit) => {
      const { datasets, output } = attempt(flipper, input);
      const needed = seconds * datasets.length + extra(datasets);
      return needed > limit ? { stopped: "time" } : { stdout: output, seconds: needed };
    };

  test.each([0.01, 0.2, 1.5])(
    "a right program that takes %s s for each dataset is not timed out by our batches",
    async (seconds) => {
      const { failure, coverage } = await hunted(flipper, costing(seconds), { runs: 60 });
      expect([failure, coverage.drawn.size > 1]).toEqual([undefined, true]);
    },
  );

  test("but a hang that needs two datasets is one", async () => {
    const { failure } = await hunted(
      flipper,
      costing(0, ({ length }) => (length > 1 ? Infinity : 0)),
      { runs: 100 },
    );
    expect([failure.verdict, failure.input]).toEqual(["TLE", `${deal(2).repeat(2)}0\n`]);
  });

  test("a timeout that does not come again is the machine's", async () => {
    let runs = 0;
    const busyOnce = (input) => (runs++ === 0 ? { stopped: "time" } : outputOf(flipper, input));
    const start = attempt(flipper, `${deal(2)}0`).datasets;
    expect((await hunted(flipper, busyOnce, { start, runs: 10 })).failure).toBeUndefined();
  });

  test("copies that get in each other's way are run one at a time", async () => {
    let running = 0;
    const clashing = async (input) => {
      running++;
      await new Promise((resolve) => setTimeout(resolve, 5));
      return running-- > 1 ? "clash" : outputOf(flipper, input);
    };
    expect((await hunted(flipper, clashing, { jobs: 2, runs: 30 })).failure).toBeUndefined();
  });
});

test("what is found does not depend on how many inputs run at once", async () => {
  const wrong = wrongOn(flipper, (d, i, all) => all.length === 2 && d.faces.length > 40);
  const [one, four] = [await hunted(flipper, wrong), await hunted(flipper, wrong, { jobs: 4 })];
  expect([four.failure.input, four.coverage]).toEqual([one.failure.input, one.coverage]);
});

describe("clues", () => {
  const right = (input) => outputOf(flipper, input);
  test.each([
    ["1 extra line", (input) => `debug\n${right(input)}`],
    ["printed nothing. If it reads its input from a file", () => ""],
    ["the same for every input that was tried", () => right("2 UU L 1 1 0")],
    ["Only the letter case", (input) => right(input).toUpperCase()],
    ["a size of 65, just past 64", wrongOn(flipper, (d) => d.faces.length > 64)],
    ["state left over", wrongOn(flipper, (d, i) => i > 0)],
  ])("%s", async (clue, behave) => {
    const { clues, diagnosis } = await hunted(flipper, behave);
    expect([clues, diagnosis]).toEqual([[expect.stringContaining(clue)], undefined]);
  });

  test("none is given without its evidence", async () => {
    expect(
      (
        await hunted(
          flipper,
          wrongOn(flipper, (d) => d.faces.length > 36),
        )
      ).clues,
    ).toEqual([]);
  });

  test.each([1, 2, 3, 4, 5, 6])(
    "piles that are never cleared are no known mistake (seed %i)",
    async (seed) => {
      const stale = (input) => {
        const { datasets } = attempt(flipper, input);
        const faces = (d) => d.faces.map((face, k) => datasets[0].faces[k] ?? face);
        return answers(
          flipper,
          datasets.map((d) => ({ ...d, faces: faces(d) })),
        ).join("");
      };
      const { diagnosis, clues } = await hunted(flipper, stale, { seed });
      expect([diagnosis, clues]).toEqual([undefined, [expect.stringContaining("state left over")]]);
    },
  );

  test("a Betty who stays where the board before left her is named as missed in the top row", async () => {
    const keeping = (input) => {
      let betty = { row: 0, column: 3, heading: 1 };
      return printed((output) => {
        for (const practice of attempt(dance, input).datasets) {
          const state = finalState(
            dance,
            practice.betty.row > 0 ? practice : { ...practice, betty },
          );
          dance.answer(state, output);
          ({ betty } = state);
        }
      });
    };
    const start = attempt(dance, `...>.... ${"........ ".repeat(7)} # --`).datasets;
    const { diagnosis, clues } = await hunted(dance, keeping, { start });
    expect([diagnosis.mistakes.map(({ id }) => id), clues]).toEqual([["top-row-missed"], []]);
  });
});

// Hunts for bugs that no problem lists, in pretended programs, so that thousands of runs are quick.
import { expect, jest, test } from "@jest/globals";
import { answers } from "../machine/run.ts";
import { chessboardDance as dance } from "../problems/chessboard-dance/mod.ts";
import { crashingRobots } from "../problems/crashing-robots/mod.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { Interrupted } from "../programs/interrupt.ts";
import { pretend } from "../testing/programs.ts";
import { attempt, outputOf } from "../testing/solving.ts";
import { outputOfVariant } from "./diagnose.ts";
import { hunt } from "./hunt.ts";
import { Contestant } from "./trial.ts";

function hunted(problem, behave, plan = {}) {
  const contestant = new Contestant(problem, pretend(behave), { seconds: 2, tokens: false });
  return hunt(contestant, { seed: 1, seconds: 60, extreme: false, onProgress() {}, ...plan });
}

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
  const { failure, cutShort, diagnosis } = await hunted(flipper, wrongOn(flipper, isWrong));
  expect([failure.input, cutShort, diagnosis]).toEqual([`${smallest}0\n`, undefined, undefined]);
});

test.each([
  ["a two-digit distance", (d) => d.script.some((move) => move > 9), /^[.>\n]*move 10\n#/],
  ["a white queen", (d) => d.board.cells.includes(68), /^[.>\n]*D[.>\n]*#/],
  ["over 100 instructions", (d) => d.script.length > 100, /^[.>\n]*(move 0\n|turn \w+\n){101}#/],
])("a dance bug that needs %s shrinks to just that", async (_, isWrong, smallest) => {
  expect((await hunted(dance, wrongOn(dance, isWrong))).failure.input).toMatch(smallest);
});

test.each([
  ["RTE", { crash: "signal SIGSEGV" }],
  ["TLE", { stopped: "time" }],
  ["OLE", { stopped: "output" }],
])("%s shrinks, and does not slip into another failure on the way", async (verdict, ending) => {
  const { failure } = await hunted(
    flipper,
    (input) =>
      attempt(flipper, input).datasets.some((d) => d.faces.length > 6) ? ending : "wrong",
    { start: attempt(flipper, `${deal(3) + deal(50, "2 7 9")}0`).datasets },
  );
  expect([failure.verdict, failure.input]).toEqual([verdict, `${deal(7)}0\n`]);
});

test("a robot that only carries the last instruction can be dropped", async () => {
  const start = attempt(crashingRobots, "1 9 1 2 1 9 1 N 1 1 N 2 L 1").datasets;
  const { failure } = await hunted(
    crashingRobots,
    wrongOn(crashingRobots, (d) => d.robots.some(({ x }) => x === 9)),
    { start },
  );
  expect(failure.input).toBe("1\n9 1\n1 1\n9 1 N\n1 L 1\n");
});

test("a slow program shrinks to what passes the real time limit, not a shorter one", async () => {
  const slow = (input, limit) => {
    const seconds = Math.max(...attempt(flipper, input).datasets.map((d) => d.faces.length)) / 20;
    return seconds > limit ? { stopped: "time" } : outputOf(flipper, input);
  };
  expect((await hunted(flipper, slow)).failure.input).toBe(`${deal(41)}0\n`);
});

test("a whitespace fault does not hide a wrong answer, or its cause", async () => {
  const rare = (input) =>
    /^100$/m.test(input) ? mistaken(flipper, "last-flip-left")(input) : outputOf(flipper, input);
  const findings = await hunted(flipper, (input) => rare(input).replaceAll("\n", " \n"));
  expect(findings).toMatchObject({
    failure: { verdict: "WA" },
    alsoPresentation: "trailing space",
    diagnosis: {
      mistakes: expect.arrayContaining([expect.objectContaining({ id: "last-flip-left" })]),
    },
  });
});

test("a whitespace fault alone is reported and shrunk", async () => {
  const { failure } = await hunted(flipper, (input) => outputOf(flipper, input).trimEnd(), {
    seconds: 0.05,
  });
  expect(failure).toMatchObject({
    verdict: "PE",
    cause: "missing final newline",
    input: `${deal(2)}0\n`,
  });
});

test("a mistake that fits only the smallest input is not said to fit more", async () => {
  const { diagnosis } = await hunted(flipper, (input) =>
    outputOf(flipper, input).replaceAll("down", "up"),
  );
  expect(diagnosis).toMatchObject({ mistakes: [{ id: "faces-not-turned" }], fitsAll: false });
});

test("a tiny given file that fits several mistakes is told apart by more runs", async () => {
  const start = attempt(flipper, "2 UU R 1 1 0").datasets;
  for (const id of ["last-flip-left", "left-right-swapped"]) {
    expect(await hunted(flipper, mistaken(flipper, id), { start })).toMatchObject({
      fromStart: true,
      diagnosis: { mistakes: [{ id }], fitsAll: true },
    });
  }
});

test("a program that wavers is reported as that, with no diagnosis", async () => {
  let runs = 0;
  const findings = await hunted(flipper, (input) =>
    runs++ % 3 ? outputOf(flipper, input) : mistaken(flipper, "faces-not-turned")(input),
  );
  expect(findings.unstable[0].input).toBe(findings.unstable[1].input);
  expect(findings.unstable[0].actual).not.toBe(findings.unstable[1].actual);
  expect(findings.diagnosis).toBeUndefined();
});

test("extreme input is used only on request", async () => {
  const overflowing = wrongOn(flipper, (d) => d.queries.length > 105);
  expect((await hunted(flipper, overflowing, { seconds: 0.5 })).failure).toBeUndefined();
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

test.each(["time", "interrupt"])(
  "shrinking that ends early by %s reports its best",
  async (cause) => {
    const wrong = wrongOn(flipper, (d) => d.faces.length > 50);
    const clock = jest.spyOn(performance, "now").mockReturnValue(0);
    const stopOnceAlone = (input) => {
      if (clock() > 0) throw new Interrupted();
      if (attempt(flipper, input).datasets.length === 1)
        clock.mockReturnValue(cause === "time" ? 1e9 : 1);
      return wrong(input);
    };
    const behave = (input) =>
      cause === "time" && clock() > 0 ? wrong(input) : stopOnceAlone(input);
    const { failure, cutShort } = await hunted(flipper, behave).finally(() => clock.mockRestore());
    expect([cutShort, failure.verdict, failure.datasets.length]).toEqual([cause, "WA", 1]);
  },
);

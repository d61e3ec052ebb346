// The passes on generators that are functions. generators_languages_test.ts has real ones.
import { expect, test } from "@jest/globals";
import { readFileSync, writeFileSync } from "node:fs";
import { times } from "../machine/collections.ts";
import { ProblemError } from "../machine/errors.ts";
import { Random } from "../machine/random.ts";
import { bruteForce, generatorOf, hunted } from "../testing/hunting.ts";
import { withVariedSeeds } from "./start_generator.ts";

/** The ways in which generators get a number below n from a choice. */
const WAYS = {
  bounded: (choose, n) => choose(n),
  remainder: (choose, n) => choose(2 ** 31) % n,
  scaled: (choose, n) => Math.floor((choose(2 ** 31) / 2 ** 31) * n),
};

/** A generator that reads and records its choices as our hooks do. `print` gets `int(min, max)`. */
function hookedGenerator(print, way, printed) {
  return generatorOf((seed, { STACKGRID_CHOICES: path }) => {
    const request = path ? readFileSync(path, "utf8").split(" ") : [];
    const [most = Infinity, ...given] = request.map((hex) => parseInt(hex, 16));
    const [random, taken] = [new Random(seed), []];
    const choose = (n) => {
      if (taken.length >= most) throw new ProblemError("too many choices");
      const fresh = random.int(0, 2 ** 31 - 1);
      taken.push((given.at(taken.length) ?? fresh) % n);
      return taken.at(-1);
    };
    const int = (min, max) => min + WAYS[way](choose, max - min + 1);
    const text = `${print(int).flat(Infinity).join(" ")}\n`;
    if (path) writeFileSync(`${path}.taken`, taken.map((each) => each.toString(16)).join(" "));
    printed.add(text);
    return text;
  });
}

function shrunk(print, isWrong, way = "bounded") {
  const printed = new Set();
  const generator = hookedGenerator(print, way, printed);
  const behave = (input) => {
    expect(printed).toContain(input);
    return String(isWrong(input.split(" ").map(Number)));
  };
  return hunted(undefined, behave, { generator, reference: bruteForce(() => "false"), runs: 1e5 });
}

const list = (int, most, min, max) => {
  const n = int(1, most);
  return [n, times(n, () => int(min, max))];
};
const hasPair = (a, holds) => a.some((x, i) => a.slice(0, i).some((earlier) => holds(earlier, x)));

/** Whether the bug shows in one of several lists, each after its length. */
const inSomeTest =
  (isWrong) =>
  ([, ...rest]) => {
    while (rest.length > 0) if (isWrong(rest.splice(0, rest[0] + 1).slice(1))) return true;
    return false;
  };

const CASES = [
  [
    "one test of many",
    (int) => ((t) => [t, times(t, () => list(int, 30, 1, 300))])(int(1, 12)),
    inSomeTest((a) => hasPair(a, (x, y) => x === y)),
    "1 2 1 1",
  ],
  [
    "a threshold, in a range round zero",
    (int) => list(int, 40, -1000, 1000),
    ([, ...a]) => hasPair(a, (x, y) => x < -50 && y >= 0),
    "2 -51 0",
  ],
  [
    "a retry loop",
    (int) => {
      const [n, seen] = [int(1, 20), new Set()];
      while (seen.size < n) seen.add(int(1, 30));
      return [n, ...seen];
    },
    ([n]) => n >= 3,
    "3 1 2 3",
  ],
];

test.each(CASES.flatMap((each) => Object.keys(WAYS).map((way) => [...each, way])))(
  "%s shrinks to the least that the generator can print",
  async (_, print, isWrong, least, way) => {
    const { failure, isMinimal } = await shrunk(print, isWrong, way);
    expect([failure.input, isMinimal]).toEqual([`${least}\n`, true]);
  },
);

test("with randomness from elsewhere, nothing is called minimal", async () => {
  let calls = 0;
  const print = (int) => [int(1, 9), calls++];
  expect(await shrunk(print, () => true)).toMatchObject({ ending: "no choices", isMinimal: false });
});

test.each([
  ["its argument", false, (seed) => seed],
  ["a clock that ticks once in a while", true, (_, run) => run >> 2],
  ["a clock that ticks between the first two runs", true, (_, run) => Number(run > 0)],
  ["the system's entropy", true, (_, run) => run],
])("a generator that is seeded from %s has its seeds replaced: %s", async (_, wanted, print) => {
  let runs = 0;
  const { setup } = await withVariedSeeds(generatorOf((seed) => `${print(seed, runs++)}\n`));
  expect(setup.replacesSeeds).toBe(wanted);
});

// What each structure and each shrink pass earns: npm run heuristics [-- held-out]
// Programs run in this process and are charged in steps, so a run repeats exactly.
import { MAZES, PATTERNS } from "../../format/generate/graphs.ts";
import { STRUCTURES } from "../../format/generate/structures.ts";
import { problemOf } from "../../format/problem_of.ts";
import { InputFormat } from "../../format/input_format.ts";
import { sum } from "../../machine/collections.ts";
import { compareWeights } from "../../machine/shrink_pass.ts";
import { batchSizeOf } from "../../stress/batch.ts";
import { RandomTests } from "../../stress/random_tests.ts";
import { DELETE_DATASETS, onEachDataset, shrink } from "../../stress/shrink.ts";
import { median, table } from "./common.mjs";
import { isHeldOut, MOST_STEPS, PROBLEMS } from "./problems.mjs";

const SEEDS = [1, 2, 3];
/** About what a search of 10 s gets through, with real programs and real bounds. */
const DRAWS = { small: 120, large: 30 };
const VARYING = "varying the slowest";

// Each structure notes that it is used. One that is left out gives way to plain randomness.
let used = new Set();
let leftOut;
const names = [];
for (const [table, plain] of [
  [STRUCTURES, STRUCTURES.uniform],
  [PATTERNS, PATTERNS["random edges"]],
  [MAZES, MAZES["scattered walls"]],
])
  for (const [name, make] of Object.entries(table).filter(([, each]) => each !== plain)) {
    names.push(name);
    table[name] = (...args) => (used.add(name), (name === leftOut ? plain : make)(...args));
  }

const TOO_SLOW = new Error("too slow");

function judgeOf({ input, right, wrong, slow }) {
  const format = new InputFormat(input, { kind: "single" });
  const valuesIn = ({ datasets }) => datasets.map((dataset) => format.valueFor(dataset));
  return {
    isWrong: (test) => valuesIn(test).some((value) => wrong(value) !== right(value)),
    stepsOn(test) {
      let steps = 0;
      // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a program may tell it by its length
      const step = (_) => {
        if (++steps > MOST_STEPS) throw TOO_SLOW;
      };
      try {
        for (const value of valuesIn(test))
          if (slow(value, step) !== right(value)) throw new Error("the slow program is wrong");
      } catch (error) {
        if (error !== TOO_SLOW) throw error;
      }
      return steps;
    },
  };
}

/** Draws as `stress` does, until each of these kinds of program has failed. */
function search({ problem, judge, seed }, kinds) {
  const random = new RandomTests(problem, batchSizeOf(problem), { seed, extreme: false });
  const draws = [];
  let slowest;
  for (let index = 0; index < DRAWS.small + DRAWS.large; index++) {
    if (kinds.every((kind) => draws.some((draw) => draw[kind]))) break;
    const large = index - DRAWS.small;
    const mayVary = large >= 8 && large % 2 === 1 && slowest.steps > MOST_STEPS / 20;
    const isVaried = mayVary && leftOut !== VARYING;
    used = new Set(isVaried ? [...slowest.used, VARYING] : []);
    const test =
      large < 0
        ? random.smallTest(index)
        : (isVaried && random.mutatedTest(slowest.test, large)) || random.largeTest(large);
    const steps = judge.stepsOn(test);
    const draw = { test, used, steps, wrong: judge.isWrong(test), slow: steps > MOST_STEPS };
    if (!draw.slow && steps >= (slowest?.steps ?? 0)) slowest = draw;
    draws.push(draw);
  }
  return draws;
}

async function shrunk(problem, judge, test, without) {
  let [best, runs] = [test, 0];
  const passes = problem.shrinkPasses.filter(({ name }) => name !== without);
  const goal = {
    passes: () => [DELETE_DATASETS, ...passes.map((pass) => onEachDataset(problem, pass, goal))],
    async stillFails(candidate) {
      runs++;
      if (judge.isWrong(candidate)) best = candidate;
      return best === candidate;
    },
    isOver: () => runs >= 600,
  };
  await shrink(problem, test, goal);
  return { runs, weight: [best.datasets.length, ...problem.weight(best.datasets[0])] };
}

const wantsHeldOut = process.argv.includes("held-out");
const hunts = [];
const failures = [];
for (const [name, each] of Object.entries(PROBLEMS)) {
  if (isHeldOut(name) !== wantsHeldOut) continue;
  const problem = problemOf({ input: each.input, datasets: each.datasets }, { name });
  const judge = judgeOf(each);
  for (const seed of SEEDS) {
    const draws = search({ problem, judge, seed }, ["wrong", "slow"]);
    for (const kind of ["wrong", "slow"]) hunts.push({ name, kind, draws, problem, judge, seed });
    // Only the first seed's, and a later failure too, since the first is often tiny already.
    const wrong = draws.filter((draw) => draw.wrong && draw.test.input.length < 3000);
    if (seed === SEEDS[0] && wrong.length > 0)
      for (const { test } of new Set([wrong[0], wrong.at(-1)]))
        failures.push({ problem, judge, test });
  }
}

/** 0 if it is missed. A hunt is run again only if what is left out had a part in its first failure. */
function drawsNeeded(hunt, without) {
  const first = hunt.draws.findIndex((draw) => draw[hunt.kind]);
  if (!hunt.draws[first]?.used.has(without)) return first + 1;
  leftOut = without;
  return search(hunt, [hunt.kind]).findIndex((draw) => draw[hunt.kind]) + 1;
}
const missed = hunts.filter((hunt) => drawsNeeded(hunt) === 0);
const label = ({ name, kind }) => `${name} (${kind})`;
console.log(
  `Exposed ${hunts.length - missed.length} of ${hunts.length}: each program on ${SEEDS.length} seeds.`,
);
console.log(`Missed: ${missed.map(label).join(", ") || "none"}.\n`);
table(
  ["nothing", VARYING, ...names].map((without) => {
    const needed = hunts.map((hunt) => drawsNeeded(hunt, without));
    const lost = hunts.filter((hunt, at) => needed[at] === 0 && !missed.includes(hunt));
    return {
      "left out": without,
      "bugs lost": lost.length,
      "draws needed": sum(needed, (draws) => draws || DRAWS.small + DRAWS.large),
      which: [...new Set(lost.map(label))].join(", "),
    };
  }),
);

const rows = [];
let usual;
for (const without of ["nothing", ...failures[0].problem.shrinkPasses.map(({ name }) => name)]) {
  const results = [];
  for (const { problem, judge, test } of failures)
    results.push(await shrunk(problem, judge, test, without));
  usual ??= results;
  const worse = (places) =>
    results.filter(
      ({ weight }, at) =>
        compareWeights(weight.slice(0, places), usual[at].weight.slice(0, places)) > 0,
    );
  rows.push({
    "left out": without,
    "longer results": worse(2).length,
    "less simple ones": worse().length - worse(2).length,
    "shrinking runs": sum(results, ({ runs }) => runs),
    median: median(results.map(({ runs }) => runs)),
  });
}
console.log(`\nShrinking ${failures.length} failures:`);
table(rows);

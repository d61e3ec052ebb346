import { expect, test } from "@jest/globals";
import { WHOLE_OUTPUT_BYTES } from "../cases/snapshot_entry.ts";
import { problemOf } from "../format/problem_of.ts";
import { outputOf } from "../testing/solving.ts";
import { drawCases } from "./draw_cases.ts";

async function drawn(definition, wanted) {
  const problem = problemOf(definition, { name: "p" });
  const { cases } = await drawCases(problem, wanted, 1, [], () => {});
  return cases.map(({ test, why }) => {
    const input = String(test.input);
    return { input, output: outputOf(problem, input), claims: why.split("; ").slice(1) };
  });
}

const list = (f) => {
  const values = f.list(f.int("n", 1, 40), () => f.int("a", 1, 1000));
  f.endLine();
  return values;
};
const steps = (a) => a.slice(1).map((each, index) => each - a[index]);
const CLAIMS = {
  "reaches n = 1": (a) => a.length === 1,
  "reaches n = 40": (a) => a.length === 40,
  "reaches a = 1": (a) => a.includes(1),
  "reaches a = 1,000": (a) => a.includes(1000),
  "a: all equal": (a) => new Set(a).size === 1,
  "a: ascending": (a) => steps(a).every((step) => step >= 0),
  "a: descending": (a) => steps(a).every((step) => step <= 0),
  "a: few distinct values": (a) => new Set(a).size <= 5,
  "a: mostly rising": (a) => steps(a).filter((step) => step > 0).length >= a.length / 2,
  "a: mostly falling": (a) => steps(a).filter((step) => step < 0).length >= a.length / 2,
};

test("each claim holds for the datasets that it names, or else for the whole input", async () => {
  const cases = await drawn(
    { datasets: { counted: [1, 5] }, input: list, answer: (a) => a.length },
    25,
  );
  const places = new Set();
  for (const { input, claims } of cases) {
    const lines = input.trim().split("\n").slice(1);
    const datasets = lines.map((line) => line.split(" ").slice(1).map(Number));
    for (const claim of claims) {
      const [, what, where, number] = /^(.*?)(?: \((every dataset|dataset)(?: (\d+))?\))?$/.exec(
        claim,
      );
      places.add(where);
      const holds = what === "5 datasets" ? () => datasets.length === 5 : CLAIMS[what];
      const named = number ? [datasets[number - 1]] : datasets;
      expect({ claim, input, isTrue: named.every(holds) }).toEqual({ claim, input, isTrue: true });
    }
  }
  expect(places).toEqual(new Set([undefined, "dataset", "every dataset"]));
});

test.each([
  ["numbers of any size", (a) => a.reduce((x, y) => x + y), []],
  ["free text", (a) => a.map((each) => each.toString(36).replace(/\d/g, "x")).join(""), []],
  ["a word that few inputs get", (a) => (a.length === 9 ? "IMPOSSIBLE" : a[0]), ["IMPOSSIBLE"]],
])("a rare kind of answer is claimed only where it is one: %s", async (_, answer, rare) => {
  const cases = await drawn({ input: list, answer }, 12);
  const claimed = cases.filter(({ claims }) => claims.some((claim) => claim.includes("rare")));
  expect([...new Set(claimed.map(({ output }) => output.trim()))]).toEqual(rare);
  for (const { claims, output } of claimed)
    expect(claims).toContain(`a rare kind of answer: '${output.trim()}'`);
});

test("only one case in ten has an answer that is too long to be stored whole", async () => {
  const input = (f) => f.int("n", 1, 200_000);
  const cases = await drawn({ input, answer: (n) => "x\n".repeat(n) }, 20);
  const long = cases.filter(({ output }) => output.length > WHOLE_OUTPUT_BYTES);
  expect([cases.length, long.length]).toEqual([20, 2]);
});

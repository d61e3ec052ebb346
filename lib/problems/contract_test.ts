// What every shipped problem must do. A new problem gets these tests by being listed.
import { beforeAll, describe, expect, test } from "@jest/globals";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { caseNames, loadCase } from "../cases/case.ts";
import { writeInput } from "../machine/input_builder.ts";
import { times } from "../machine/collections.ts";
import { Random } from "../machine/random.ts";
import { compareWeights } from "../machine/shrink_pass.ts";
import { drawTraces } from "../render/draw_traces.ts";
import { traceDatasets } from "../render/trace.ts";
import { outputOfVariant } from "../stress/diagnose.ts";
import { HOME } from "../testing/folders.ts";
import { smallerDatasets } from "../testing/hunting.ts";
import { answers, attempt, generated, scenes, SEEDED } from "../testing/solving.ts";
import { SHIPPED } from "./mod.ts";

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

/** Ways to save an input that change nothing and need no warning. */
const SAVED = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a byte-order mark": (text) => `\uFEFF${text}`,
  "UTF-16LE": (text) => utf16(text.replaceAll("\n", "\r\n")),
  "UTF-16BE": (text) => utf16(text).swap16(),
  "no final newline": (text) => text.trimEnd(),
  "a final Ctrl-Z": (text) => `${text}\x1a`,
  "Ctrl-Z for the final newline": (text) => `${text.trimEnd()}\x1a`,
  "one line": (text) => text.replaceAll("\n", " "),
  "a token a line": (text) => text.replaceAll(" ", "\n"),
  "blank lines and padding": (text) => `\n\n${text.replaceAll("\n", " \t\n\n  ")}`,
  "no-break and ideographic spaces": (text) =>
    text.replaceAll(" ", "\u00a0").replaceAll("\n", "\u3000\n"),
  "blog typography": (text) => text.replaceAll("...", "…").replaceAll("--", "—"),
};

/** Runs checks, and if one fails says what to do about it. */
function orElse(advice, check) {
  try {
    check();
  } catch (error) {
    error.message = `${advice}\n\n${error.message}`;
    throw error;
  }
}

/** A test whose failure starts with advice. */
const must = (name, advice, check) => test(name, () => orElse(advice, check));

function* take(count, items) {
  for (const item of items) {
    if (count-- === 0) return;
    yield item;
  }
}

describe.each(SHIPPED)("$name", (problem) => {
  // A few of a large shape say as much as many of a small one.
  const isLarge = (shape) => shape.share < 4 || (shape.isDerived && shape.isLarge);
  const sample = (shape, count) =>
    times(isLarge(shape) ? Math.min(2, count) : count, (seed) => shape.make(new Random(seed)));
  const strictly = (input) => attempt(problem, input, { rigour: "strict" });
  // A list that may wrap is written back with the line breaks that it had.
  const tokensRead = (input, chunk) => {
    const { datasets, ...rest } = attempt(problem, input, { chunk });
    return { ...rest, tokens: writeInput(problem, datasets).split(/\s/) };
  };
  const isExtreme = (dataset) => problem.extreme?.(dataset) !== undefined;
  const small = (seed) =>
    generated(problem, {
      seed,
      shape: "tiny",
      datasets: problem.framing.kind === "single" ? 1 : 2,
    });

  must(
    "has the usual shapes and a snapshot test",
    "Give it the shapes tiny, mixed and max, and copy a snapshot_test.ts into its folder.",
    () => {
      expect(problem.shapes.map(({ name }) => name)).toEqual(
        expect.arrayContaining(["tiny", "mixed", "max"]),
      );
      expect(problem.shapes.map(({ name }) => name)).toEqual(
        expect.arrayContaining(problem.workloads.map(({ shape }) => shape)),
      );
      expect(existsSync(join(__dirname, problem.name, "snapshot_test.ts"))).toBe(true);
    },
  );

  describe.each(problem.shapes)("shape $name", (shape) => {
    must(
      "is strict-valid, reads back equal, and is extreme only if it says so",
      "Keep the shape within the contest's bounds, and make write and read agree.",
      () => {
        for (const dataset of sample(shape, 30)) {
          const { datasets, error, warnings } = strictly(writeInput(problem, [dataset]));
          expect([error, warnings]).toEqual([undefined, []]);
          expect(datasets).toEqual([dataset]);
          expect(isExtreme(dataset)).toBe(shape.extreme ?? false);
        }
      },
    );

    must(
      "can be made at the smallest size and at a large one",
      "Let the shape's make follow any size within the limits.",
      () => {
        const sizes = problem.size
          ? [problem.size.limit.min, Math.min(problem.size.contest.max + 50, 1050)]
          : [undefined];
        for (const size of sizes) {
          const { datasets, error } = attempt(
            problem,
            generated(problem, { shape: shape.name, size, datasets: 1 }),
          );
          expect([error, datasets.length]).toEqual([undefined, 1]);
        }
      },
    );

    must(
      "has smaller datasets that are valid, lighter and no more extreme",
      "Have each shrink pass give only valid datasets.",
      () => {
        let seen = 0;
        for (const dataset of sample(shape, 4)) {
          for (const smaller of take(
            shape.name === "tiny" ? 2000 : 40,
            smallerDatasets(problem, dataset),
          )) {
            seen++;
            expect(strictly(writeInput(problem, [smaller])).error).toBeUndefined();
            expect(compareWeights(problem.weight(smaller), problem.weight(dataset))).toBeLessThan(
              0,
            );
            expect(isExtreme(smaller) && !isExtreme(dataset)).toBe(false);
          }
        }
        // Another shape may be as simple as can be already.
        if (["tiny", "mixed"].includes(shape.name)) expect(seen).toBeGreaterThan(0);
      },
    );

    must(
      "is left as it was by a run, and is traced within 80 columns",
      "Have start copy what step changes; keep captions short, and steps under the trace's limit.",
      () => {
        const [dataset] = sample(shape, 1);
        const text = problem.write(dataset);
        const traces = [...traceDatasets(problem, [dataset])];
        // What is drawn at a format's largest may have more steps than anyone would read.
        if (!shape.isDerived || !isLarge(shape)) expect(traces[0].cut).toBe(false);
        expect(drawTraces(traces)[0].filter((line) => line.length > 80)).toEqual([]);
        expect(answers(problem, [dataset])).toEqual(answers(problem, [dataset]));
        expect(problem.write(dataset)).toBe(text);
      },
    );
  });

  must("says at each step what happened", "Give every step an instruction and a caption.", () => {
    const steps = sample(problem.shapes[0], 20).flatMap((dataset) =>
      [...scenes(problem, dataset)].slice(1),
    );
    expect(steps.length).toBeGreaterThan(0);
    expect(steps.filter(({ instruction, caption }) => !instruction || !caption)).toEqual([]);
  });

  test.each(Object.keys(SAVED))("reads %s as a clean file, however reads split it", (way) => {
    const clean = small(5);
    const saved = SAVED[way](clean);
    for (const chunk of [1, 2, 3, 7, undefined]) {
      expect(tokensRead(saved, chunk)).toEqual(tokensRead(clean));
    }
    const mayWrap = way === "a token a line" && problem.name === "musical-chairs";
    expect(strictly(saved).error === undefined).toBe(saved === clean || mayWrap);
  });

  test("forgives a heading and the text after the data, with a warning each", () => {
    const clean = small(5);
    const { output, warnings } = attempt(problem, `Sample Input\n${clean}\nSample Output\n1\n`);
    expect(output).toBe(attempt(problem, clean).output);
    expect(warnings).toEqual([
      expect.stringMatching(/^in:1:1: warning: .*heading/),
      expect.stringMatching(/warning: .*text after/),
    ]);
  });

  test("answers or refuses an input that is cut or altered anywhere, however reads split it", () => {
    const junk = fc.oneof(
      fc.uint8Array({ maxLength: 3 }),
      fc.constantFrom(..."019 \n\r#-v…\u00a0", "99999999999").map((text) => Buffer.from(text)),
    );
    const survives = (seed, at, length, bytes, chunk, rigour) => {
      const clean = Buffer.from(small(seed));
      const from = at % clean.length;
      const input = Buffer.concat([clean.subarray(0, from), bytes, clean.subarray(from + length)]);
      const { output, error = "in:1:1: expected ; found " } = attempt(problem, input, { rigour });
      expect(error).toMatch(/^in:\d+:\d+: expected .*; found [^\p{Cc}]*$/u);
      const split = attempt(problem, input, { rigour, chunk });
      const place = (message) => message?.split(" ")[0] ?? "in:1:1:";
      expect([split.output, place(split.error)]).toEqual([output, place(error)]);
    };
    const lengths = fc.constantFrom(0, 1, 2, 9, 1e6);
    const rigours = fc.constantFrom("lenient", "strict");
    fc.assert(
      fc.property(
        fc.nat(50),
        fc.nat(),
        lengths,
        junk,
        fc.integer({ min: 1, max: 9 }),
        rigours,
        survives,
      ),
      { ...SEEDED, numRuns: 1500 },
    );
  });

  test.each(SHIPPED.filter((other) => other !== problem))(
    "says when it is given $name input",
    (other) => {
      const input = generated(other, { size: other.name === "musical-chairs" ? 200 : undefined });
      expect(attempt(problem, input).error).toContain(`this looks like ${other.name} input`);
    },
  );

  describe("corpus", () => {
    let cases;
    /** The inputs that `judge` uses by default. */
    let fair;
    beforeAll(async () => {
      cases = await Promise.all(
        caseNames(HOME, problem).map((name) => loadCase(HOME, problem, name)),
      );
      fair = cases
        .map(({ input }) => strictly(input))
        .filter(({ error, datasets }) => !error && !datasets.some(isExtreme));
    });

    must(
      "reaches every event",
      "Add a case with new-case for each event that is missing here.",
      () => {
        const reached = new Set();
        for (const dataset of fair.flatMap(({ datasets }) => datasets)) {
          const state = problem.start(dataset);
          for (let event = problem.step(state); event !== null; event = problem.step(state))
            reached.add(event);
        }
        expect(reached.size).toBeGreaterThan(0);
        if (problem.events) expect(reached).toEqual(new Set(problem.events));
      },
    );

    for (const { id, variants } of problem.mistakes ?? [])
      must(
        `catches every variant of ${id}`,
        "Add a case on which this mistake shows: stress --save makes one.",
        () => {
          const survives = (variant) =>
            fair.every(
              ({ datasets, output }) =>
                outputOfVariant(problem, variant, writeInput(problem, datasets)) === output,
            );
          expect(survives({})).toBe(true);
          expect(variants.map(survives)).toEqual(variants.map(() => false));
        },
      );
  });
});

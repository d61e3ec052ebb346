import { expect, test } from "@jest/globals";
import { caseNames, loadCase } from "../cases/case.ts";
import { rowsOf } from "../cases/snapshot_entry.ts";
import { readInput } from "../machine/read_input.ts";
import { SHIPPED } from "../problems/mod.ts";
import { drawTraces } from "../render/draw_traces.ts";
import { traceDatasets } from "../render/trace.ts";
import { HOME } from "../testing/folders.ts";
import { joinLines } from "../text/lines.ts";
import { sourceOf } from "../text/source.ts";
import { firstChangedStep } from "./trace_steps.ts";

const rows = (lines) => rowsOf(joinLines(lines)).map(({ text }) => text);

test.each(SHIPPED.map((problem) => [problem.name, problem]))(
  "a change to any step of a stored trace of %s is found at that step",
  (_, problem) => {
    const cases = caseNames(HOME, problem).map((name) => loadCase(HOME, problem, name));
    const traced = cases.filter(({ settings }) => settings.trace);
    expect(traced.length).toBeGreaterThan(0);
    for (const { name, input } of traced) {
      const traces = [...traceDatasets(problem, readInput(problem, sourceOf(input)))];
      const stored = rows(drawTraces(traces).flat());
      for (const [index, trace] of traces.entries())
        for (const [number, frame] of trace.frames.entries()) {
          if (number === 0) continue;
          const frames = trace.frames.with(number, {
            ...frame,
            caption: "another caption, and longer",
          });
          const changed = rows(drawTraces(traces.with(index, { ...trace, frames })).flat());
          if (Math.max(stored.length, changed.length) > 200 || stored.at(-1).startsWith("~"))
            continue;
          const { after } = firstChangedStep(stored, changed);
          expect([name, after.dataset ?? 1, after.number]).toEqual([name, index + 1, number]);
        }
    }
  },
);

test("a dataset that ends sooner differs at the step that it lacks", () => {
  const first = ["Dataset 1", "start   1 2", "step 1  2"];
  const second = ["", "Dataset 2", "start   3"];
  const [short, long] = [[], ["step 2  3"]].map((more) => rows([...first, ...more, ...second]));
  const step = { dataset: 1, number: 2, lines: ["step 2  3"] };
  expect(firstChangedStep(long, short)).toMatchObject({ before: step, after: undefined });
  expect(firstChangedStep(short, long)).toMatchObject({ before: undefined, after: step });
  expect(firstChangedStep(long, long)).toBeUndefined();
});

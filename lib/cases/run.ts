import { readInput } from "../machine/likeness.ts";
import { answers } from "../machine/run.ts";
import { record } from "../render/record.ts";
import { drawReels, TEXT_SIDE } from "../render/text.ts";
import { InputError } from "../text/input_error.ts";
import { joinLines, splitLines } from "../text/lines.ts";
import { sourceOf } from "../text/source.ts";
import { type Case, INPUT } from "./case.ts";
import { describe, type Row, rowsOf, writeEntry } from "./entry.ts";

/** One part of an entry, such as the output. */
export interface Part {
  rows: Row[];
  /** The line on which each dataset starts. */
  starts: number[];
}

/** What the simulator makes of a case. */
export interface Run {
  output: string;
  refusal?: InputError;
  warnings: string[];
  parts: Map<string, Part>;
  /** The snapshot entry. */
  entry: string;
}

function partOf(perDataset: string[]): Part {
  let line = 1;
  const starts = perDataset.map((text) => {
    const start = line;
    line += splitLines(text).length;
    return start;
  });
  return { rows: rowsOf(perDataset.join("")), starts };
}

export function runCase({ problem, input, settings }: Case): Run {
  const datasets: unknown[] = [];
  const starts: number[] = [];
  const warnings: string[] = [];
  let refusal: InputError | undefined;
  try {
    const warn = (warning: string): number => warnings.push(warning);
    const options = { file: INPUT, warn, onStart: (line: number) => starts.push(line) };
    for (const dataset of readInput(problem, sourceOf(input), options)) datasets.push(dataset);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    refusal = error;
  }

  const outputs = answers(problem, datasets);
  const parts = new Map([["input", { rows: rowsOf(input), starts }]]);
  if (settings.trace) {
    const reels = [...record(problem, datasets, { side: TEXT_SIDE })];
    parts.set("trace", partOf(drawReels(reels).map(joinLines)));
  }
  parts.set("output", partOf(outputs));
  if (warnings.length > 0) parts.set("warnings", { rows: rowsOf(joinLines(warnings)), starts: [] });
  if (refusal)
    parts.set("error", { rows: rowsOf(joinLines([refusal.message, refusal.excerpt])), starts: [] });

  const texts = [...parts].map(([name, { rows }]) => [name, rows.map((row) => row.text)] as const);
  const entry = writeEntry({ why: describe(settings.why), parts: new Map(texts) });
  return { output: outputs.join(""), refusal, warnings, parts, entry };
}

// Splits a stored trace back into its steps. A review runs no case, so the text is all that it has.
// render/draw_traces.ts draws grids side by side in strips, and anything else one step under another.
import { isCut, linesOfRows } from "../cases/snapshot_entry.ts";
import { tokensIn } from "../text/difference.ts";

export interface Step {
  /** Set if the trace has several datasets. */
  dataset?: number;
  /** 0 for the start. */
  number: number;
  lines: string[];
}

/** The first step in which two traces differ. A trace that has ended by then lacks its side. */
export interface StepChange {
  /** The last step that both have. */
  previous?: Step;
  before?: Step;
  after?: Step;
}

/** The columns at which steps begin on a line. `next` is the number of the step that is due. */
type Layout = (line: string, next: number, lineAbove: string) => number[];

function columnsOf(line: string): number[] {
  return [...line.matchAll(/(?<=^| {3})\S/g)].map(({ index }) => index);
}

/** A problem file's steps are headed "step 1", "step 2" and so on. */
const numbered: Layout = (line, next) => {
  if (!`${line} `.startsWith(next === 0 ? "start " : `step ${next} `)) return [];
  return /^(start|step \d+)( {3,}step \d+)*$/.test(line) ? columnsOf(line) : [0];
};
/** The shipped problems head each step with its instruction. */
const strips: Layout = (line, next, above) => (next === 0 || above === "" ? columnsOf(line) : []);
const stacked: Layout = (line) => (/^\S/.test(line) ? [0] : []);

function layoutOf(lines: string[]): Layout {
  if (lines.some((line) => /(^| {3})step 1( |$)/.test(line))) return numbered;
  return lines.some((line) => /^start {8,}[^\s[]/.test(line)) ? strips : stacked;
}

function stepsOf(lines: string[], layout: Layout): Step[] {
  const steps: Step[] = [];
  let dataset: number | undefined;
  let next = 0;
  let columns: number[] = [];
  for (const [index, line] of lines.entries()) {
    const heading = /^Dataset (\d+)$/.exec(line);
    if (heading) {
      [dataset, next, columns] = [Number(heading[1]), 0, []];
      continue;
    }
    const starts = layout(line, next, lines[index - 1]);
    if (starts.length > 0) columns = starts;
    steps.push(...starts.map(() => ({ dataset, number: next++, lines: [] })));
    for (const [at, from] of columns.entries())
      steps[steps.length - columns.length + at].lines.push(line.slice(from, columns.at(at + 1)));
  }
  return steps.map((step) => ({
    ...step,
    lines: step.lines.map((line) => line.trimEnd()).filter((line) => line !== ""),
  }));
}

/** Spacing depends on the other steps of the trace, and so does whether a caption has its own line. */
function isSameStep(a: Step, b: Step | undefined): boolean {
  if (!b || a.dataset !== b.dataset) return false;
  const isRewrapped = a.lines.length !== b.lines.length;
  const [first, second] = [a, b].map(({ lines }) => {
    const tokens = tokensIn(lines.join(" "));
    return (isRewrapped ? tokens.sort() : tokens).join(" ");
  });
  return first === second;
}

/** Takes the rows of two stored traces. Returns nothing if they agree, or if either is cut. */
export function firstChangedStep(oldRows: string[], newRows: string[]): StepChange | undefined {
  if (isCut(oldRows) || isCut(newRows)) return undefined;
  const texts = [oldRows, newRows].map(linesOfRows);
  const layout = layoutOf(texts.flat());
  const [old, now] = texts.map((lines) => stepsOf(lines, layout));
  let at = 0;
  while (at < old.length && isSameStep(old[at], now.at(at))) at++;
  const changed = [old.at(at), now.at(at)];
  // If one trace has gone on to its next dataset, the change is the other's extra step.
  const step = changed.find((each) => each?.number) ?? changed[0] ?? changed[1];
  if (!step) return undefined;
  const [before, after] = changed.map((each) =>
    each?.dataset === step.dataset ? each : undefined,
  );
  return { previous: step.number > 0 ? old[at - 1] : undefined, before, after };
}

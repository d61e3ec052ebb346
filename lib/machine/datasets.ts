import { skipHeading } from "../text/heading.ts";
import { located, type Place } from "../text/input_error.ts";
import { Layout } from "../text/layout.ts";
import { Scanner } from "../text/scanner.ts";
import { type Source, watched } from "../text/source.ts";
import { type Bound, vocabulary } from "../text/terms.ts";
import { quoted } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { having } from "./needs.ts";
import type { Problem } from "./problem.ts";

const ANY_NUMBER = { min: 0, max: 1_000_000_000 };
const DATASETS: Bound = {
  what: "a number of datasets",
  contest: ANY_NUMBER,
  limit: ANY_NUMBER,
};

export interface ReadOptions {
  /** The input's name in messages. */
  file?: string;
  /** "bounds" holds the input to the contest's bounds, "strict" to its exact layout as well. */
  rigour?: "lenient" | "bounds" | "strict";
  /** Hears of what was read although it is not as the statement has it. */
  warn?: (warning: string) => void;
  /** Hears on which line each dataset starts. */
  onStart?: (line: number) => void;
}

/** The text before the first of `count` datasets. */
export function opening({ framing }: Problem, count: number): string {
  return framing.kind === "counted" ? `${count}\n` : "";
}

/** The text after the last dataset. */
export function closing({ framing }: Problem): string {
  return framing.kind === "terminated" ? `${framing.terminator}\n` : "";
}

/** A whole input in the statement's exact layout. */
export function writeInput<Dataset>(
  problem: Problem<Dataset>,
  datasets: readonly Dataset[],
): string {
  return (
    opening(problem, datasets.length) +
    datasets.map(having(problem, "write").write).join("") +
    closing(problem)
  );
}

/** Reads an input one dataset at a time, so memory does not grow with its length. */
export function* readDatasets<Dataset>(
  problem: Problem<Dataset>,
  source: Source,
  { file = "input", rigour = "lenient", warn, onStart }: ReadOptions = {},
): Generator<Dataset, void> {
  const { framing } = problem;
  const layout = rigour === "strict" ? new Layout(file) : undefined;
  const bytes = layout ? watched(source, (chunk) => layout.feed(chunk)) : source;
  const scanner = new Scanner(bytes, file, rigour !== "lenient");
  const forgive = (place: Place, what: string): void => warn?.(located(place, `warning: ${what}`));

  const heading = layout ? undefined : skipHeading(scanner);
  if (heading) forgive(heading, `skipped the heading ${quoted(heading.after.trim())}`);

  const count = framing.kind === "counted" ? scanner.bounded(DATASETS) : 1;
  layout?.expect(opening(problem, count));
  const terminator = closing(problem).trim();
  const end = vocabulary(terminator, { [terminator]: true });

  for (let read = 0; terminator ? !scanner.optional(end) : read < count; read++) {
    if (!scanner.more() && terminator && read > 0) {
      if (layout) scanner.refuseNext(`the closing '${terminator}'`);
      forgive(scanner.previousTokenEnd(), `the input ends without its closing '${terminator}'`);
      return;
    }
    onStart?.(scanner.line);
    const dataset = problem.read(scanner);
    layout?.expect(having(problem, "write").write(dataset));
    yield dataset;
  }

  layout?.expect(closing(problem));
  if (scanner.more() && !layout) {
    const last = terminator ? `the closing '${terminator}'` : counted(count, "dataset");
    const place = scanner.place();
    forgive(place, `ignored the text after ${last}, from ${quoted(place.after.trim())} on`);
  }
  layout?.expectEnd();
}

import { skipHeadings } from "../text/heading.ts";
import { InputError, located, type Place } from "../text/input_error.ts";
import { Layout } from "../text/layout.ts";
import { MARKER } from "../text/marker_cursor.ts";
import { readsNothing, Scanner } from "../text/scanner.ts";
import { rewindable, type Source, watched } from "../text/source.ts";
import { markerOf, type Range } from "../text/terms.ts";
import { quoted } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { times } from "./lists.ts";
import { having } from "./needs.ts";
import type { Framing, Problem } from "./problem.ts";

const ANY_NUMBER = { min: 0, max: 1_000_000_000 };

export interface ReadOptions {
  /** The input's name in messages. */
  file?: string;
  /** "bounds" holds the input to the contest's bounds, "strict" to its exact layout as well. */
  rigour?: "lenient" | "bounds" | "strict";
  /** Hears of what was read although it is not as the statement has it. */
  warn?: (warning: string) => void;
  /** True if the datasets will only be answered, so that nothing need be kept for writing them. */
  isForAnswerOnly?: boolean;
  /** Hears on which line each dataset starts, or may start. */
  onStart?: (line: number) => void;
}

/** How many datasets a valid input holds. An input with none is valid for some, but tests nothing. */
export function datasetRange(framing: Framing): Range {
  if (framing.kind === "single") return { min: 1, max: 1 };
  const { min, max } = (framing.kind === "counted" ? framing.range : undefined) ?? ANY_NUMBER;
  return { min: Math.max(1, min), max };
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

/** The line on which the first dataset fails to read after so many headings; Infinity if it reads. */
function reach(problem: Problem, source: Source, headings: number): number {
  try {
    const scanner = new Scanner(source, "", false);
    skipHeadings(scanner, headings);
    datasetsFrom(problem, scanner, {}).next();
    return Infinity;
  } catch (error) {
    if (error instanceof InputError) return error.line;
    throw error;
  }
}

/** How many lines are headings. Data can look like prose too, so the way that reads furthest wins. */
function headingCount(problem: Problem, trial: () => Source, file: string): number {
  const most = skipHeadings(new Scanner(trial(), file, false)).length;
  if (most === 0) return 0;
  const reaches = times(most + 1, (headings) => reach(problem, trial(), headings));
  const furthest = Math.max(...reaches);
  return furthest === Infinity ? reaches.indexOf(furthest) : reaches.lastIndexOf(furthest);
}

function forgive({ warn }: ReadOptions, place: Place, what: string): void {
  warn?.(located(place, `warning: ${what}`));
}

function readCount(scanner: Scanner, range: Range = ANY_NUMBER): number {
  return scanner.bounded({ what: "a number of datasets", contest: range, limit: range });
}

function* datasetsFrom<Dataset>(
  problem: Problem<Dataset>,
  scanner: Scanner,
  options: ReadOptions,
  layout?: Layout,
): Generator<Dataset, void> {
  const { framing } = problem;
  const count = framing.kind === "counted" ? readCount(scanner, framing.range) : 1;
  layout?.expect(opening(problem, count));
  const terminator = closing(problem).trim();
  const end = terminator ? markerOf(terminator) : undefined;

  const mayBeBlank = (): boolean => readsNothing(problem.read);
  const isMore = (): boolean => scanner.more() || (scanner.hasBlankLine() && mayBeBlank());
  const readOne = (): Dataset => {
    scanner.more();
    options.onStart?.(scanner.line);
    return problem.read(scanner);
  };

  for (
    let read = 0;
    end !== undefined || read < count || (framing.kind === "until-end" && isMore());
    read++
  ) {
    if (end && read > 0 && !scanner.more()) {
      if (layout) scanner.refuseNext(`the closing '${terminator}'`);
      forgive(
        options,
        scanner.previousTokenEnd(),
        `the input ends without its closing '${terminator}'`,
      );
      return;
    }
    const dataset = end ? scanner.readUnless(end, readOne, mayBeBlank) : readOne();
    if (dataset === MARKER) break;
    layout?.expect(having(problem, "write").write(dataset));
    yield dataset;
  }

  layout?.expect(closing(problem));
  if (scanner.more() && !layout) {
    const last = terminator ? `the closing '${terminator}'` : counted(count, "dataset");
    const place = scanner.place();
    forgive(
      options,
      place,
      `ignored the text after ${last}, from ${quoted(place.after.trim())} on`,
    );
  }
  layout?.expectEnd();
}

/** Reads an input one dataset at a time, so memory does not grow with its length. */
export function readDatasets<Dataset>(
  problem: Problem<Dataset>,
  source: Source,
  options: ReadOptions = {},
): Generator<Dataset, void> {
  const { file = "input", rigour = "lenient" } = options;
  if (rigour === "strict") {
    const layout = new Layout(file);
    const bytes = watched(source, (chunk) => layout.feed(chunk));
    return datasetsFrom(problem, new Scanner(bytes, file, true), options, layout);
  }
  const { trial, whole } = rewindable(source);
  const headings = headingCount(problem, trial, file);
  const scanner = new Scanner(whole(), file, rigour === "bounds");
  scanner.isForAnswerOnly = options.isForAnswerOnly ?? false;
  const first = skipHeadings(scanner, headings).at(0);
  if (first) forgive(options, first, `skipped the heading ${quoted(first.after.trim())}`);
  return datasetsFrom(problem, scanner, options);
}

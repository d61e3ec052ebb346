import type { Range } from "../text/bound.ts";
import { concat, decode, markedEncoding } from "../text/encoding.ts";
import { skipHeadings } from "../text/heading.ts";
import { InputError, located, type Place } from "../text/input_error.ts";
import { MARKER, markerOf, readsBlankLines, Scanner } from "../text/scanner.ts";
import { CHUNK, rewindable, type Source, sourceOf, tapped } from "../text/source.ts";
import { StrictLayout } from "../text/strict_layout.ts";
import { quoted } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { ProblemError } from "./errors.ts";
import { ANY_NUMBER, closing, opening } from "./input_builder.ts";
import { times } from "./collections.ts";
import { having, type Problem } from "./problem.ts";
import { readUnderTimeLimit } from "./time_limit.ts";

export interface ReadOptions {
  /** The input's name in messages. */
  file?: string;
  /** "bounds" holds the input to the contest's bounds, "strict" to its exact layout as well. */
  rigour?: "lenient" | "bounds" | "strict";
  /** Is called with a warning for anything that is read although the statement does not allow it. */
  warn?: (warning: string) => void;
  /** True if the datasets will only be answered, so that nothing need be kept for writing them. */
  isForAnswerOnly?: boolean;
  /** True to read as commit ac79685 did, for a case that was stored then. */
  asEarlierRelease?: boolean;
  /** Is called with the line on which each dataset starts, or may start. */
  onStart?: (line: number) => void;
}

/**
 * The line on which the first dataset is refused once `headings` lines are skipped, or Infinity if
 * it is not.
 */
function lineOfFirstFault(problem: Problem, source: Source, headings: number): number {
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
  const faultLines = times(most + 1, (headings) => lineOfFirstFault(problem, trial(), headings));
  const furthest = Math.max(...faultLines);
  return furthest === Infinity ? faultLines.indexOf(furthest) : faultLines.lastIndexOf(furthest);
}

function warnAt({ warn }: ReadOptions, place: Place, what: string): void {
  warn?.(located(place, `warning: ${what}`));
}

function readCount(scanner: Scanner, range: Range = ANY_NUMBER): number {
  return scanner.bounded({ what: "a number of datasets", contest: range, limit: range });
}

function* datasetsFrom<Dataset>(
  problem: Problem<Dataset>,
  scanner: Scanner,
  options: ReadOptions,
  layout?: StrictLayout,
): Generator<Dataset, void> {
  const { framing } = problem;
  const count = framing.kind === "counted" ? readCount(scanner, framing.range) : 1;
  layout?.expect(opening(problem, count));
  const terminator = closing(problem).trim();
  const end = terminator ? markerOf(terminator) : undefined;

  const mayBeBlank = (): boolean => readsBlankLines(problem.read);
  const isMore = (): boolean => scanner.more() || (scanner.hasBlankLine() && mayBeBlank());
  const readOne = (): Dataset => {
    scanner.more();
    options.onStart?.(scanner.line);
    return problem.read(scanner);
  };

  const goesOn = (read: number): boolean =>
    end !== undefined || read < count || (framing.kind === "until-end" && isMore());

  for (let read = 0; goesOn(read); read++) {
    if (end && read > 0 && !scanner.more()) {
      if (layout) scanner.refuseNext(`the closing '${terminator}'`);
      warnAt(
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
    warnAt(options, place, `ignored the text after ${last}, from ${quoted(place.after.trim())} on`);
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
    const layout = new StrictLayout(file);
    const bytes = tapped(source, (chunk) => layout.feed(chunk));
    return datasetsFrom(problem, new Scanner(bytes, file, true), options, layout);
  }
  const { trial, whole } = rewindable(source);
  const headings = headingCount(problem, trial, file);
  const scanner = new Scanner(whole(), file, rigour === "bounds");
  // A program that gives the answer is handed the datasets' text.
  scanner.isForAnswerOnly = !problem.solution && (options.isForAnswerOnly ?? false);
  scanner.readsAsEarlierRelease = options.asEarlierRelease ?? false;
  const first = skipHeadings(scanner, headings).at(0);
  if (first) warnAt(options, first, `skipped the heading ${quoted(first.after.trim())}`);
  return datasetsFrom(problem, scanner, options);
}

function startsWithDatasetOf(problem: Problem, head: Uint8Array): boolean {
  try {
    return !readDatasets(problem, sourceOf(head)).next().done;
  } catch (error) {
    if (error instanceof InputError || error instanceof ProblemError) return false;
    throw error;
  }
}

/**
 * Whether these bytes start an input of the problem. A problem of one dataset must use them all up,
 * or any list of numbers would look like its input.
 */
function isInputOf(problem: Problem, head: Uint8Array): boolean {
  if (!startsWithDatasetOf(problem, head)) return false;
  const warnings: string[] = [];
  if (problem.framing.kind === "single")
    Array.from(
      readDatasets(problem, sourceOf(head), { warn: (warning) => warnings.push(warning) }),
    );
  return warnings.length === 0;
}

/** What a refused input seems to be instead, going by its first bytes. */
function guessContent(
  problem: Problem,
  head: Uint8Array,
  others: readonly Problem[],
): string | undefined {
  const start = decode(head.subarray(0, 512)).slice(0, 128);
  if (!markedEncoding(head) && /^\0?([^\0]\0){4}/.test(start)) {
    return "UTF-16 without a byte-order mark; save it as UTF-8";
  }
  const junk = start.match(/[^\P{Cc}\s]|\uFFFD/gu) ?? [];
  if (junk.length > 2 + start.length / 10) return "a binary file, not UTF-8 or UTF-16 text";
  if (others.length === 0 || startsWithDatasetOf(problem, head)) return undefined;
  const other = others.find(
    (candidate) => candidate.name !== problem.name && isInputOf(candidate, head),
  );
  return other && `${other.name} input`;
}

export interface InputOptions extends ReadOptions {
  /** Problems whose input this may be by mistake. None is given for a snapshot. */
  others?: readonly Problem[];
}

/** Reads an input as every verb does: a refusal also says what else the input looks like. */
export function* readInput(
  problem: Problem,
  source: Source,
  options: InputOptions = {},
): Generator<unknown, void> {
  let head: Uint8Array = new Uint8Array(0);
  const keepHead = (chunk: Uint8Array): void => {
    if (head.length < CHUNK) head = concat([head, chunk]);
  };
  try {
    const read = (bytes: Source): Iterable<unknown> =>
      readDatasets(problem, tapped(bytes, keepHead), options);
    yield* problem.withTimeLimit ? readUnderTimeLimit(problem, source, read) : read(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const guess = guessContent(problem, head, options.others ?? []);
    if (guess) error.message += ` (this looks like ${guess})`;
    throw error;
  }
}

/** Reads an input to its end, for nothing but its warnings and its refusal. */
export function checkInput(problem: Problem, source: Source, options: InputOptions): void {
  const datasets = readInput(problem, source, { ...options, isForAnswerOnly: true });
  while (!datasets.next().done);
}

// What a problem file is written against. All of it is public, and promised for good.

export interface ListOptions<T> {
  /** No two items are equal, or have the same key. */
  distinct?: boolean | ((item: T) => unknown);
  /** From the least up. Arrays and objects compare by their first value that differs. */
  sorted?: boolean;
  /** The statement lets the list run over several lines. */
  wrap?: boolean;
}

/** A length, or the least and the most. */
export type Length = number | readonly [min: number, max: number];

export interface Edge<Rest> {
  u: number;
  v: number;
  rest: Rest;
}

/** Each call stands for the next part of the input, and returns its value. */
export interface Format {
  /** A whole number, perhaps negative, within ±2⁵³. */
  int: (name: string, min: number, max: number) => number;
  /** A whole number of any size. */
  bigint: (name: string, min: bigint | number, max: bigint | number) => bigint;
  /** A number with at most so many decimal places. */
  decimal: (name: string, min: number, max: number, places: number) => number;
  /** One of these tokens. The first is the simplest. */
  oneOf: <const Word extends string>(name: string, words: readonly Word[]) => Word;
  /** One token of these characters. The first is the simplest. */
  chars: (
    name: string,
    alphabet: string,
    length: Length,
    options?: { distinct?: boolean },
  ) => string;
  /** The rest of the line, spaces included. */
  text: (name: string, alphabet: string, length: Length) => string;
  /** `item(i)`, n times. */
  list: <T>(n: number, item: (index: number) => T, options?: ListOptions<T>) => T[];
  /** The same, each ending its line. */
  lines: <T>(n: number, item: (index: number) => T, options?: ListOptions<T>) => T[];
  /** Up to `max` lines of `item`, and then a line that is `word`. */
  until: <T>(word: string, max: number, item: (index: number) => T) => T[];
  /** 1 to n in any order. */
  permutation: (name: string, n: number) => number[];
  /** m lines `u v`, a simple undirected graph on 1 to n, each followed by what `rest` describes. */
  edges: <Rest = undefined>(
    n: number,
    m: number,
    options?: { connected?: boolean; rest?: () => Rest },
  ) => Edge<Rest>[];
  endLine: () => void;
  /** Any other guarantee of the statement. */
  require: (condition: boolean, why: string) => void;
}

/** Seeded choices for a shape. */
export interface Choices {
  /** From `min` to `max`, both included. */
  int(min: number, max: number): number;
  pick<T>(choices: ArrayLike<T>): T;
  shuffled<T>(items: readonly T[]): T[];
}

type Label = string | number;

/** Piles with the top card first; the rows of a grid; or a queue, circle or array. */
export type Picture =
  | { piles: readonly (readonly Label[])[] }
  | { grid: readonly string[] }
  | { row: readonly Label[] };

export interface Definition<Dataset = unknown, State = Dataset> {
  title?: string;
  /** How datasets follow each other in one input. The default is "one". */
  datasets?:
    "one" | "until-end" | { counted: readonly [min: number, max: number] } | { until: string };
  /** Describes one dataset, top to bottom like the statement's Input section, and returns it. */
  input(f: Format): Dataset;

  /** The source file or program that gives the answer, relative to the problem file. */
  solution?: string;

  /** Builds the state. Without it, the state is the dataset. */
  start?(dataset: Dataset): State;
  /** Makes the smallest move in place and returns a caption, or null if no move was left. */
  step?(state: State): string | null;
  /** The output of dataset `number`, counted from 1. A final newline is added if it has none. */
  answer?(state: State, number: number): string | number | bigint;
  scene?(state: State): Picture;

  /** The default is "loose". A function returns true, or why the output is wrong. */
  compare?:
    | "loose"
    | "tokens"
    | "exact"
    | { tolerance: number }
    | ((output: string, expected: string, datasets: Dataset[]) => boolean | string);
  /** Each returns the text of one dataset that is unlikely to be drawn at random. */
  shapes?: Record<string, (random: Choices, size: number) => string>;
}

/**
 * Gives a problem file its types. The definition is checked when it is first used.
 *
 * @example
 * export default defineProblem({
 *   input: (f) => f.list(2, () => f.int("term", 0, 100)),
 *   answer: ([a, b]) => a + b,
 * });
 */
export function defineProblem<Dataset, State = Dataset>(
  definition: Definition<Dataset, State>,
): Definition<Dataset, State> {
  return definition;
}

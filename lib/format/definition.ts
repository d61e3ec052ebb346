// What a problem file is written against. All of it is public API, which later releases must keep.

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

/** With none of these, a graph is simple and undirected, on the vertices 1 to n. */
export interface EdgeOptions<Rest> {
  /** In a directed graph: with the directions ignored. */
  connected?: boolean;
  directed?: boolean;
  /** Needs `directed`. The labels follow no order. */
  acyclic?: boolean;
  /** Needs `directed`. Every vertex can be reached from the first: with n − 1 edges, a rooted tree. */
  rooted?: boolean;
  /** Each line has u < v, or u = v for a loop. */
  ordered?: boolean;
  /** An edge may go from a vertex to itself. */
  loops?: boolean;
  /** The same edge may come twice. */
  parallel?: boolean;
  /** The number of the first vertex. */
  base?: 0 | 1;
  /** Describes what follows `u v` on each line. */
  rest?: () => Rest;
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
  /**
   * Up to `max` lines of `item`, and then a line that is `word`.
   * With `sameLine`, the items and `word` share a line, which goes on after them.
   */
  until: <T>(
    word: string,
    max: number,
    item: (index: number) => T,
    options?: { sameLine?: boolean },
  ) => T[];
  /** 1 to n in any order, or with `base: 0`, 0 to n − 1. */
  permutation: (name: string, n: number, options?: { base?: 0 | 1 }) => number[];
  /** m lines `u v`, the edges of a graph with n vertices. */
  edges: <Rest = undefined>(n: number, m: number, options?: EdgeOptions<Rest>) => Edge<Rest>[];
  /** `rows` lines of `columns` characters. Each character of `once` stands exactly once. */
  grid: (
    name: string,
    alphabet: string,
    rows: number,
    columns: number,
    options?: { once?: string },
  ) => string[];
  /** All values given under this name in one input, in any dataset, add up to at most `max`. */
  total: (name: string, value: number, max: number) => void;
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

/**
 * Piles with the top card first; a grid's rows, as strings or arrays of cells; or a queue, circle
 * or array.
 */
export type Picture = (
  | { piles: readonly (readonly Label[])[] }
  | { grid: readonly (string | readonly Label[])[] }
  | { row: readonly Label[] }
) & {
  /** What its marks mean, for the replay page: "* calls next". */
  legend?: string;
};

export interface Definition<Dataset = unknown, State = Dataset> {
  title?: string;
  /** How datasets follow each other in one input. The default is "one". */
  datasets?:
    "one" | "until-end" | { counted: readonly [min: number, max: number] } | { until: string };
  /** The statement's time and memory limits. A flag wins over them, and they over a package's. */
  limits?: { seconds?: number; megabytes?: number };
  /** Describes one dataset, top to bottom like the statement's Input section, and returns it. */
  input(f: Format): Dataset;

  /**
   * The source file or program that gives the answer, relative to the problem file.
   * With neither this nor `answer`, there is no reference.
   */
  solution?: string;

  /** Builds the state. Without it, the state is the dataset. */
  start?(dataset: Dataset): State;
  /** Makes the smallest move in place and returns a caption, or null if no move was left. */
  step?(state: State): string | null;
  /** The output of dataset `number`, counted from 1. A final newline is added if it has none. */
  answer?(state: State, number: number): string | number | bigint;
  scene?(state: State): Picture;

  /**
   * The default is by tokens, and letter case counts. A checker is a program, relative to the problem file.
   * A function returns true, or why the output is wrong.
   */
  compare?:
    | "loose"
    | "tokens"
    | "exact"
    | { tolerance: number }
    | { checker: string }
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

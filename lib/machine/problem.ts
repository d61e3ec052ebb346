import type { Bound, Range } from "../text/bound.ts";
import type { Difference } from "../text/difference.ts";
import type { Output } from "../text/output.ts";
import type { Scanner } from "../text/scanner.ts";
import type { Content } from "../text/source.ts";
import { ProblemError } from "./errors.ts";
import type { Random } from "./random.ts";
import type { Scene } from "./scene.ts";
import type { ShrinkPass } from "./shrink_pass.ts";

/** How datasets follow each other in one input. */
export type Framing =
  | { kind: "terminated"; terminator: string }
  | { kind: "counted"; range?: Range }
  | { kind: "until-end" }
  | { kind: "single" };

/** How a problem's judge tells a right output. docs/judging.md describes each. */
export type Comparison = TextComparison | Checker;

/** A user's function or program that decides whether an output is right. */
export type Checker = (outputs: Outputs) => Compared | Promise<Compared>;

/** What a comparison is given: an input, the right answer, and the output to check. */
export interface Outputs {
  input: Content;
  datasets: () => readonly unknown[];
  answer: Content;
  output: Content;
  /** True if the answer need not be a valid output. */
  isHint?: boolean;
}

export interface Compared {
  verdict: "AC" | "WA" | "PE";
  /** Why it is not AC, in words. */
  cause?: string;
  /** Its line number counts the lines of the answer, not of the output. */
  difference?: Difference;
  /** True if the output is accepted although its letter case differs. */
  caseDiffers?: boolean;
}

/** A comparison that needs no input. All but "exact" are TokenOptions, or short for some. */
export type TextComparison = "exact" | "tokens" | "loose" | { tolerance: number } | TokenOptions;

/** Token by token, as Kattis's default validator does with the flags of these names. */
export interface TokenOptions {
  /** The default is true. */
  caseSensitive?: boolean;
  spaceChangeSensitive?: boolean;
  /** A number is right if it is within either tolerance. With neither, it is compared as text. */
  absoluteTolerance?: number;
  relativeTolerance?: number;
}

/** The functions that turn an input into its answer. A known mistake replaces some of them. */
export interface Machine<Dataset = unknown, State = unknown, Event extends string = string> {
  read(this: void, scanner: Scanner): Dataset;
  /** Builds the state. It copies whatever `step` changes, so a dataset can be run again. */
  start(this: void, dataset: Dataset): State;
  /** Makes the smallest move, in place. Returns which event that was, or null if none was left. */
  step(this: void, state: State): Event | null;
  /** Prints the judge's output for the final state of dataset `number`, counted from 1. */
  answer(this: void, state: State, output: Output, number: number): void;
}

/** One contest problem. `solve` needs no optional member; other verbs ask with `having`. */
export type Problem<Dataset = unknown, State = unknown> =
  Simulator<Dataset, State> | ProblemWithSolution<Dataset>;

/** A problem that is answered by its rules. */
export interface Simulator<Dataset = unknown, State = unknown, Event extends string = string>
  extends ProblemBase<Dataset>, Machine<Dataset, State, Event> {
  /** All that `step` can return. The shipped cases must reach each. */
  events?: readonly Event[];
  /** Describes the state just after `event`, or at the start for null. */
  scene?(this: void, state: State, event: Event | null): Scene;
  mistakes?: readonly Mistake<Dataset, State, Event>[];
  solution?: undefined;
}

/** How a jury's program is to be run for one input. */
export interface WaitOptions {
  /** A time limit in place of the usual one. */
  seconds?: number;
  cancel?: AbortSignal;
  /** A program that is built from source also gets the input as a file of this name. */
  inputFile?: string;
  /** True if a worker may make the run, since no verdict will rest on it alone. */
  mayUseWorker?: boolean;
}

/** A problem that is answered by a program. */
export interface ProblemWithSolution<Dataset = unknown> extends ProblemBase<Dataset> {
  /** The output for a whole input. */
  solution: (input: string, wait?: WaitOptions) => Promise<string>;
  scene?: undefined;
  mistakes?: undefined;
}

/** What every problem has, whether its rules or a program answer it. */
export interface ProblemBase<Dataset = unknown> {
  /** Its name on the command line, under cases/ and under __snapshots__/. */
  name: string;
  title?: string;
  framing: Framing;
  /** The default is "exact". */
  compare?: Comparison;
  /** True if `compare` is only the default of a problem file, which a package's setting replaces. */
  comparesByDefault?: boolean;
  /** The statement's time and memory limits. A flag wins over them, and they over a package's. */
  limits?: { seconds?: number; megabytes?: number };
  /** The paths of its programs, for an export. */
  solutionFile?: string;
  checkerFile?: string;
  /** These compile those programs, which would otherwise happen in their first run. */
  buildSolution?: () => Promise<unknown>;
  buildChecker?: () => Promise<unknown>;
  /** True if it has neither rules nor a solution, so that `solution` only says what is missing. */
  hasNoReference?: boolean;
  /** Stops work that runs a user's code, which may never end: after `seconds`, or the usual time. */
  withTimeLimit?<T>(this: void, work: () => T, seconds?: number): T;

  read(this: void, scanner: Scanner): Dataset;
  /** The dataset in the statement's exact layout. */
  write?(this: void, dataset: Dataset): string;

  /** What `generate --size` sets, if datasets come in sizes. */
  size?: Bound;
  /** They include `tiny`, `mixed` and `max`. `stress` tries them in this order. */
  shapes?: readonly Shape<Dataset>[];
  /** If the statement allows this dataset but real judge data may hold nothing like it, says why. */
  extreme?(this: void, dataset: Dataset): string | undefined;
  /** What the dataset adds to each sum that the statement limits over a whole input, by name. */
  totals?(this: void, dataset: Dataset): ReadonlyMap<string, Total>;
  /** True if the statement limits any such sum. */
  hasTotals?(this: void): boolean;
  /** A valid variation of the dataset that is at least as large, or nothing if none was found. */
  mutate?(this: void, dataset: Dataset, random: Random): Dataset | undefined;
  /**
   * A valid dataset that differs by one small change: one value or character, two neighbours swapped,
   * or one item more or less. Nothing if none was found, or if the dataset has over 20,000 characters.
   */
  nudge?(this: void, dataset: Dataset, random: Random): Dataset | undefined;
  /** Gives the generator valid datasets to grow large ones from, where drawing fails. */
  addSamples?(this: void, datasets: readonly Dataset[]): void;
  /**
   * A sentence on the requirement that has kept large draws small, or else has rejected most draws.
   * Given a dataset, it says only why that one is smaller than it was to be.
   */
  shortfall?(this: void, dataset?: Dataset): string | undefined;
  /** Each fixed bound that applied to the dataset, as in "n = 200,000", and whether it is reached. */
  bounds?(this: void, dataset: Dataset): ReadonlyMap<string, boolean>;
  /** What the dataset is like, as in "a: ascending". */
  structures?(this: void, dataset: Dataset): readonly string[];
  /** What `bench` measures. */
  workloads?: readonly Workload[];

  /** The ways in which `stress` makes a failing dataset smaller, in the order to try them. */
  shrinkPasses?: readonly ShrinkPass<Dataset>[];
  /** How far from simple a dataset is. Weights compare by their first difference. */
  weight?(this: void, dataset: Dataset): number[];
}

/** A named kind of random dataset. */
export interface Shape<Dataset = unknown> {
  name: string;
  about: string;
  /** True if it makes extreme datasets. No other shape does. */
  extreme?: boolean;
  /** How many inputs of it `stress` tries in each round, where an input holds few datasets. */
  share?: number;
  /** True if it comes from a format. Such a shape may change, so no recipe may name it. */
  isDerived?: boolean;
  /** True if any reference can answer it at once. */
  isTiny?: boolean;
  /**
   * True if it goes to the statement's bounds. A user's shape is listed twice, and the last one has
   * this set.
   */
  isLarge?: boolean;
  /**
   * Draws one dataset. With no `size`, it picks one within the contest's bounds. `datasets` is how
   * many will share the input's totals, and is 1 by default.
   */
  make(this: void, random: Random, size?: number, datasets?: number): Dataset;
}

/** A sum that the statement limits, such as "the sum of n does not exceed 200,000". */
export interface Total {
  readonly value: number;
  readonly max: number;
}

/** An input for `bench`: `megabytes` of one shape, or one dataset of it if that is unset. */
export interface Workload {
  shape: string;
  size?: number;
  megabytes?: number;
}

/** A way in which people get the problem wrong. */
export interface Mistake<Dataset = unknown, State = unknown, Event extends string = string> {
  id: string;
  /** Completes "Your program …". */
  says: string;
  /** One mistake can be coded in several ways, with different output. */
  variants: readonly Partial<Machine<Dataset, State, Event>>[];
  /** For a mistake whose output cannot be predicted: true for exactly the datasets that trigger it. */
  isSetOffBy?(this: void, dataset: Dataset): boolean;
}

/** Each optional member that some verb needs, as a user would name it. */
const OPTIONAL = {
  write: "way to write its input",
  shapes: "shapes to generate input from",
  shrinkPasses: "way to shrink an input",
  weight: "way to shrink an input",
  workloads: "workloads to time",
};

/** The problem, if it has these members. If not, the error says what it lacks. */
export function having<Member extends keyof typeof OPTIONAL, P extends Problem>(
  problem: P,
  ...members: Member[]
): P & Required<Pick<ProblemBase, Member>> {
  const lacking = members.find((member) => problem[member] === undefined);
  if (lacking) throw new ProblemError(`${problem.name} has no ${OPTIONAL[lacking]}`);
  return problem as P & Required<Pick<ProblemBase, Member>>;
}

export type Traceable = Simulator & Required<Pick<Simulator, "scene">>;

export function withSteps(problem: Problem): Traceable {
  if (problem.scene) return problem as Traceable;
  const why = problem.solutionFile ? "its answer comes from a program" : "its file has no step";
  throw new ProblemError(`${problem.name} has no steps to show: ${why}`);
}

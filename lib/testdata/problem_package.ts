import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../machine/errors.ts";
import type { TextComparison } from "../machine/problem.ts";
import type { CheckerSettings } from "../programs/checker.ts";
import { whatIsAt } from "../system/files.ts";
import { explainFailure } from "../system/system_error.ts";
import { cleanText } from "../text/encoding.ts";
import { clipped, escaped } from "../text/visible.ts";
import type { SubmissionFile } from "./submissions.ts";

export interface PackageChecker extends CheckerSettings {
  /** Its source file, or the folder that holds it. */
  path: string;
  /** Its path within the package. */
  name: string;
}

export type Setting = "seconds" | "megabytes" | "comparison";

/** Polygon's "standard" package has only the tests that were typed in, and no answers. */
export const FULL_PACKAGE =
  "only a full package from Polygon (Linux) has all tests and their answers";

class SettingError extends UsageError {}

/** How to derive a time limit where a package states none. */
export interface Timing {
  /** The limit is this many times the slowest run of the submissions that bound it. */
  multiplier: number;
  /** It is rounded up to a multiple of this many seconds. */
  resolution: number;
  /** In the legacy format, only the accepted submissions bound it. */
  isLegacy: boolean;
}

/** How a Kattis, DOMjudge or Polygon package says that its tests are to be judged. */
export interface ProblemPackage {
  seconds?: number;
  megabytes?: number;
  outputMegabytes?: number;
  /** The file from which a submission reads its input, if that is not standard input. */
  inputFile?: string;
  /** It is set only where the package states no time limit. */
  timeMultiplier?: Timing;
  /** How outputs are compared on every test, if the package has no checker. */
  comparison?: TextComparison;
  checker?: PackageChecker;
  /** The path of its folder of submissions, or else those that it lists. */
  submissions?: string | SubmissionFile[];
  /** True if it is in the legacy Kattis format. */
  isLegacy?: boolean;
  /** What the submission at this path would get on a judge, but does not get from stackgrid. */
  lacks?: (path: string) => string | undefined;
  /** What to do if the tests have no answers. */
  whyNoAnswers?: string;
  /** A phrase for each setting above, safe to print: "time limit 3 s (.timelimit)". */
  taken: Partial<Record<Setting | "output", string>>;
  /** Why a setting cannot be read or followed. The run is refused, unless a flag replaces that setting. */
  faults: Partial<Record<Setting, string>>;
  /** A phrase for each setting that is ignored, and whose absence cannot make a verdict wrong. */
  notUnderstood: string[];
}

/** A package's files, and the settings that have been read from them so far. */
export class PackageFolder {
  readonly settings: ProblemPackage = { taken: {}, faults: {}, notUnderstood: [] };
  /** A sentence for the tests that the settings list and the package does not hold. */
  readonly missingTests: string[] = [];
  /** The paths of the tests' inputs within the package. */
  readonly inputs: string[];
  /** Gives a folder that lasts while the package is in use. */
  readonly scratch: () => string;
  private readonly root: string;
  /** The root as the user knows it, which for a zip is not where it is unpacked. */
  private readonly shownRoot: string;

  constructor(root: string, shownRoot: string, inputs: string[], scratch: () => string) {
    this.root = root;
    this.shownRoot = shownRoot;
    this.inputs = inputs;
    this.scratch = scratch;
  }

  pathOf(name: string): string {
    return join(this.root, name);
  }

  has(name: string): boolean {
    return whatIsAt(this.pathOf(name)) !== "nothing";
  }

  read(name: string): string | undefined {
    if (!this.has(name)) return undefined;
    const what = escaped(`${join(this.shownRoot, name)}: cannot be read`);
    return cleanText(explainFailure(what, () => readFileSync(this.pathOf(name))));
  }

  /** `place` is a file's name, with its line and column if they are known. */
  refuse(place: string, why: string): never {
    throw new SettingError(this.located(place, why));
  }

  /** Keeps the first fault of each setting. */
  noteFault(setting: Setting, place: string, why: string): void {
    this.settings.faults[setting] ??= this.located(place, why);
  }

  /** If `read` calls `refuse`, its message becomes the fault of each of these settings. */
  async tryToRead<T>(settings: Setting[], read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof SettingError)) throw error;
      for (const setting of settings) this.settings.faults[setting] ??= error.message;
      return undefined;
    }
  }

  refuseKind(file: string, kind: string): never {
    const why = "stackgrid judges only programs that read one input and print one output";
    throw new UsageError(this.located(file, `the problem is ${kind}, and ${why}`));
  }

  noteTaken(key: Setting | "output", setting: string, file: string): void {
    const { taken } = this.settings;
    taken[key] = [taken[key], escaped(`${setting} (${file})`)].filter(Boolean).join(", ");
  }

  noteNotUnderstood(setting: string, file: string): void {
    const phrase = escaped(`${clipped(setting, 100)} (${file})`);
    if (!this.settings.notUnderstood.includes(phrase)) this.settings.notUnderstood.push(phrase);
  }

  /** The value of a setting that must be a number above 0. */
  positive(value: unknown, key: string, file: string): number {
    const number = typeof value === "string" ? Number(value) : value;
    if (typeof number === "number" && number > 0 && Number.isFinite(number)) return number;
    const found = clipped(JSON.stringify(value), 40);
    return this.refuse(file, `${key} must be a number above 0; found ${found}`);
  }

  /** Takes a limit, unless an earlier file has set it. Two files that disagree are a fault. */
  takeLimit(limit: "seconds" | "megabytes", value: number, file: string): void {
    const phrase = limit === "seconds" ? `time limit ${value} s` : `memory limit ${value} MB`;
    if (this.settings[limit] === undefined) {
      this.settings[limit] = value;
      this.noteTaken(limit, phrase, file);
    } else if (this.settings[limit] !== value)
      this.noteFault(
        limit,
        file,
        `it states the ${phrase}, but the package also states ${this.settings.taken[limit] ?? ""}; keep one, or give ${limit === "seconds" ? "-t" : "-m"}`,
      );
  }

  private located(place: string, why: string): string {
    return escaped(`${join(this.shownRoot, place)}: ${why}`);
  }
}

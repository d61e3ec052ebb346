// What a submission is judged by: the reference, the comparison and the limits. For each, a flag
// wins over the problem file, and the problem file wins over a package's settings.
import { ignoringWhitespace, ignoringCase, optionsOf } from "../machine/compare.ts";
import { UsageError } from "../machine/errors.ts";
import type { Comparison, Problem } from "../machine/problem.ts";
import { checkerOf, type CheckerSettings } from "../programs/checker.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { CAN_MEASURE } from "../programs/resource_usage.ts";
import { checkInputFileName } from "../programs/run_folder.ts";
import type { JudgeData } from "../testdata/judge_data.ts";
import type { ProblemPackage, Setting } from "../testdata/problem_package.ts";
import { escaped } from "../text/visible.ts";
import { Evidence } from "./evidence.ts";
import { bruteForceReference, type Reference, referenceOf } from "./reference.ts";

export const TIME_LIMIT = 2;

export interface Jury {
  problem?: Problem;
  /** Gives the right answers. Where it gives none, the test's answer file is used. */
  reference?: Reference;
  /** Set if the reference is a brute force, in place of the problem's own. */
  brute?: JuryProgram;
  checker: Comparison;
  /** True if the checker is a Kattis package's, whose answer files need not be valid outputs. */
  takesHints?: boolean;
  seconds: number;
  megabytes?: number;
  outputMegabytes?: number;
  /** A program that is built from source also gets the input as a file of this name. */
  inputFile?: string;
  evidence: Evidence;
  /** Each of these compiles one of the jury's programs. */
  builds: (() => Promise<unknown>)[];
}

/** The values of the command-line flags that set up a jury. */
export interface JuryFlags {
  "time-limit"?: number;
  memory?: number;
  checker?: string;
  tolerance?: number;
  tokens?: boolean;
  "ignore-case"?: boolean;
  "input-file"?: string;
  brute?: string;
}

interface Checking extends Pick<Jury, "checker" | "takesHints"> {
  /** The checker's name in messages, as in "the checker check.py". */
  title?: string;
  build?: () => Promise<unknown>;
}

function byProgram(program: JuryProgram, settings?: CheckerSettings): Checking {
  return { checker: checkerOf(program, settings), title: program.title, build: program.build };
}

function statedChecking(
  { checker, tolerance }: JuryFlags,
  problem?: Problem,
  settings?: ProblemPackage,
): Checking | undefined {
  if (checker && tolerance !== undefined)
    throw new UsageError("give --checker or --tolerance, not both");
  if (checker) return byProgram(new JuryProgram("checker", checker));
  if (tolerance !== undefined) {
    // A tolerance says nothing of letter case, so the problem or the package still decides that.
    const replaced = problem && !problem.comparesByDefault ? problem.compare : settings?.comparison;
    const countsCase =
      !replaced || typeof replaced === "function" || optionsOf(replaced).caseSensitive;
    return { checker: countsCase ? { tolerance } : ignoringCase({ tolerance }) };
  }
  if (!problem || problem.comparesByDefault) return undefined;
  const title = `the checker ${escaped(problem.checkerFile ?? "in compare")}`;
  return { checker: problem.compare ?? "exact", title, build: problem.buildChecker };
}

function packageChecking(settings: ProblemPackage | undefined): Checking {
  if (!settings?.checker) return { checker: settings?.comparison ?? {} };
  const { path, name, convention } = settings.checker;
  const checking = byProgram(new JuryProgram("checker", path, name), settings.checker);
  return { ...checking, takesHints: convention === "kattis" };
}

/** Says what is taken from a package, and refuses it if a setting that is needed cannot be read. */
function checkSettings(
  { taken, faults, notUnderstood }: ProblemPackage,
  given: Record<Setting, unknown>,
  warn: (text: string) => void,
): void {
  const needed = (["seconds", "megabytes", "comparison"] as const).filter((key) => !given[key]);
  for (const key of needed) if (faults[key]) throw new UsageError(faults[key]);
  const used = [...needed, "output" as const].flatMap((key) => taken[key] ?? []);
  warn(`Taken from the package: ${used.join("; ") || "no setting"}.`);
  for (const setting of [...Object.values(faults), ...notUnderstood])
    warn(`warning: this setting is not followed: ${setting}`);
}

export function juryFor(
  flags: JuryFlags,
  problem: Problem | undefined,
  data: JudgeData | undefined,
  warn: (text: string) => void,
): Jury {
  if (flags.memory !== undefined && !CAN_MEASURE)
    throw new UsageError("-m works only on Linux, which shows a program's memory");
  const inputFile = flags["input-file"] ?? data?.package?.inputFile;
  if (inputFile !== undefined) checkInputFileName(inputFile);
  const settings = data?.package;
  const stated = {
    seconds: flags["time-limit"] ?? problem?.limits?.seconds,
    megabytes: flags.memory ?? problem?.limits?.megabytes,
    comparison: statedChecking(flags, problem, settings),
  };
  if (settings) checkSettings(settings, stated, warn);
  const megabytes = stated.megabytes ?? settings?.megabytes;
  if (megabytes && !CAN_MEASURE) warn("warning: the memory limit is checked only on Linux");

  const checking = stated.comparison ?? packageChecking(settings);
  let { checker } = checking;
  if (flags.tokens) checker = ignoringWhitespace(checker);
  if (flags["ignore-case"]) checker = ignoringCase(checker);

  const brute = flags.brute ? new JuryProgram("brute force", flags.brute) : undefined;
  const ownReference = problem && !problem.hasNoReference ? referenceOf(problem) : undefined;
  const reference = brute ? bruteForceReference(brute) : ownReference;
  if (flags.checker && !reference && !data)
    throw new UsageError(
      "--checker needs an answer to pass to the checker: add --brute. If the checker ignores the answer, that may be your own program",
    );

  const evidence = new Evidence(checker, checking.title);
  for (const why of data?.leftOut ?? []) evidence.noteUnusableTest(why);
  return {
    problem,
    reference,
    brute,
    checker,
    takesHints: checking.takesHints,
    seconds: stated.seconds ?? settings?.seconds ?? TIME_LIMIT,
    megabytes,
    outputMegabytes: settings?.outputMegabytes,
    inputFile,
    evidence,
    builds: [checking.build, brute?.build ?? problem?.buildSolution].filter(
      (each) => each !== undefined,
    ),
  };
}

/** Compiles a jury's programs and `others` side by side. Of several faults, the first is thrown. */
export async function buildAll(
  { builds }: Jury,
  ...others: (Promise<unknown> | undefined)[]
): Promise<void> {
  for (const result of await Promise.allSettled(
    [...builds.map((build) => build()), ...others].map(async (each) => each),
  ))
    if (result.status === "rejected") throw result.reason;
}

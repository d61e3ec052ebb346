// What a submission is held to. A flag wins over the problem file, and that over a package's settings.
import { byTokensAtMost } from "../machine/compare.ts";
import { UsageError } from "../machine/errors.ts";
import type { Comparison, Problem } from "../machine/problem.ts";
import { checkerOf, type CheckerSettings } from "../programs/checker.ts";
import { JuryProgram } from "../programs/jury_program.ts";
import { CAN_MEASURE } from "../programs/resource_usage.ts";
import type { JudgeData } from "../testdata/judge_data.ts";
import type { ProblemPackage, Setting } from "../testdata/problem_package.ts";
import { escaped } from "../text/visible.ts";
import { Evidence } from "./evidence.ts";
import { type Reference, referenceOf } from "./reference.ts";

export const TIME_LIMIT = 2;

export interface Jury {
  problem?: Problem;
  /** Where it gives no answer, a test's answer file says what is right. */
  reference?: Reference;
  /** True if the reference is a brute force in place of the problem's own. */
  isBrute?: boolean;
  checker: Comparison;
  /** As in "the checker check.py". */
  checkerTitle?: string;
  /** Hears of a checker that rejects nothing, where that is to be only a warning. */
  doubtChecker?: (why: string) => void;
  /** True if the checker is a Kattis package's, whose answer files need not be valid outputs. */
  takesHints?: boolean;
  seconds: number;
  megabytes?: number;
  outputMegabytes?: number;
  evidence: Evidence;
  /** These compile its programs. */
  builds: (() => Promise<unknown>)[];
}

/** What the flags of these names say. */
export interface JuryFlags {
  "time-limit"?: number;
  memory?: number;
  checker?: string;
  tolerance?: number;
  tokens?: boolean;
  brute?: string;
}

type Checking = Pick<Jury, "checker" | "checkerTitle" | "doubtChecker" | "takesHints"> & {
  build?: () => Promise<unknown>;
};

function byProgram(program: JuryProgram, settings?: CheckerSettings): Checking {
  const checker = checkerOf(program, settings);
  return { checker, checkerTitle: program.title, build: program.build };
}

function statedChecking(
  { checker, tolerance }: JuryFlags,
  problem?: Problem,
): Checking | undefined {
  if (checker && tolerance !== undefined)
    throw new UsageError("give --checker or --tolerance, not both");
  if (checker) return byProgram(new JuryProgram("checker", checker));
  if (tolerance !== undefined) return { checker: { tolerance } };
  if (!problem || problem.comparesByDefault) return undefined;
  const checkerTitle = `the checker ${escaped(problem.checkerFile ?? "in compare")}`;
  return { checker: problem.compare ?? "exact", checkerTitle, build: problem.buildChecker };
}

function packageChecking(
  settings: ProblemPackage | undefined,
  warn: (text: string) => void,
): Checking {
  if (!settings?.checker) return { checker: settings?.comparison ?? {} };
  const { path, name, convention } = settings.checker;
  const doubtChecker = (why: string): void => warn(`warning: ${why}`);
  const checking = byProgram(new JuryProgram("checker", path, name), settings.checker);
  return { ...checking, doubtChecker, takesHints: convention === "kattis" };
}

/** Says what is taken from a package, and refuses it if a setting that is needed cannot be read. */
function checkSettings(
  { taken, faults, notUnderstood, megabytes }: ProblemPackage,
  given: Record<Setting, unknown>,
  warn: (text: string) => void,
): void {
  const needed = (["seconds", "megabytes", "comparison"] as const).filter((key) => !given[key]);
  for (const key of needed) if (faults[key]) throw new UsageError(faults[key]);
  const used = [...needed, "output" as const].flatMap((key) => taken[key] ?? []);
  warn(`Taken from the package: ${used.join("; ") || "no setting"}.`);
  for (const setting of [...Object.values(faults), ...notUnderstood])
    warn(`warning: this setting is not followed: ${setting}`);
  if (megabytes && !CAN_MEASURE) warn("warning: the memory limit is checked only on Linux");
}

export function juryFor(
  flags: JuryFlags,
  problem: Problem | undefined,
  data: JudgeData | undefined,
  warn: (text: string) => void,
): Jury {
  const { "time-limit": seconds, memory: megabytes } = flags;
  if (megabytes !== undefined && !CAN_MEASURE)
    throw new UsageError("-m works only on Linux, which shows a program's memory");
  const settings = data?.package;
  const comparison = statedChecking(flags, problem);
  if (settings) checkSettings(settings, { seconds, megabytes, comparison }, warn);
  const { checker, build, ...checking } = comparison ?? packageChecking(settings, warn);

  const brute = flags.brute ? new JuryProgram("brute force", flags.brute) : undefined;
  let reference = problem && !problem.hasNoReference ? referenceOf(problem) : undefined;
  if (problem && brute)
    reference = referenceOf({
      ...problem,
      solution: brute.outputFor,
      scene: undefined,
      mistakes: undefined,
    });
  if (flags.checker && !reference && !data)
    throw new UsageError(
      "--checker needs an answer to go by: add --brute, which may be the program itself",
    );
  return {
    problem,
    reference,
    isBrute: brute !== undefined,
    checker: flags.tokens ? byTokensAtMost(checker) : checker,
    ...checking,
    seconds: seconds ?? settings?.seconds ?? TIME_LIMIT,
    megabytes: megabytes ?? settings?.megabytes,
    outputMegabytes: settings?.outputMegabytes,
    evidence: new Evidence(),
    builds: [build, brute?.build ?? problem?.buildSolution].filter((each) => each !== undefined),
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

// The steps of scripts/stress.mjs.
import { caseTests } from "../judge/case_tests.ts";
import { NoPass } from "../judge/evidence.ts";
import { buildAll, type Jury } from "../judge/jury.ts";
import { type SanitizedBuild, withSanitizers } from "../judge/sanitize.ts";
import { dataTest, needingAnswerFile } from "../judge/test.ts";
import { ProblemError } from "../machine/errors.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { inputFileHint } from "../stress/file_hints.ts";
import { FormatInputs } from "../stress/format_inputs.ts";
import type { InputGenerator } from "../stress/generator.ts";
import { GeneratorInputs } from "../stress/generator_inputs.ts";
import { type InputSource, NO_SOURCE } from "../stress/input_source.ts";
import { lastFailure } from "../stress/last_failure.ts";
import type { Outcome } from "../stress/outcome.ts";
import { explainReferenceFault } from "../stress/reference_fault.ts";
import { saveFailure } from "../stress/save_failure.ts";
import type { Plan } from "../stress/search.ts";
import type { Searchable } from "../stress/searchable.ts";
import { startGenerator } from "../stress/start_generator.ts";
import { type StoredTest, storedTests } from "../stress/stored_tests.ts";
import { stressProgram } from "../stress/stress.ts";
import { type SubmissionFile, submissionsFor } from "../testdata/submissions.ts";
import { escaped } from "../text/visible.ts";
import type { Invocation } from "./invocation.ts";
import {
  buildSubmission,
  type Judging,
  programNamed,
  warnOfLetterCase,
  withJury,
} from "./judging.ts";
import { failureReport } from "./reports/stress.ts";
import { cleanReport } from "./reports/stress_clean.ts";
import { outcomeJson } from "./reports/stress_json.ts";
import { readOperands, type StressFlags } from "./stress_flags.ts";
import { stressFolder } from "./submissions.ts";
import { print, printJson, progress, warn } from "./terminal.ts";
import { casePath, corporaOf, workspaceToWrite } from "./workspace.ts";

export { adviseOnFlags, STRESS_FLAGS } from "./stress_flags.ts";

interface Setting extends Judging {
  call: Invocation;
  flags: StressFlags;
  problem?: Searchable;
  /** The input that FILE names. */
  given?: StoredTest;
}

export interface StressRun extends Setting {
  plan: Plan;
  /** Either a folder of submissions, or one program with its build under the sanitizers. */
  submissions?: SubmissionFile[];
  program?: { command: CommandLine; sanitized: SanitizedBuild };
}

/** The inputs that exist already, in the order in which they are tried. */
function storedInputs(
  { call, flags, problem, given, jury, data }: Setting,
  generator?: InputGenerator,
): StoredTest[] {
  const listeners = {
    onOutOfBounds: warn,
    onUnusable: (why: string) => jury.evidence.noteUnusableTest(why),
  };
  const onlyDraws = Boolean(flags.shape) || flags.size !== undefined;
  const tests = data?.tests.map(dataTest) ?? [];
  const needsAnswerFiles = !jury.reference && tests.some(({ answer }) => answer);
  const cases =
    problem && !onlyDraws
      ? caseTests(corporaOf(call, problem), problem, flags.extreme ?? false)
      : [];
  // A seed has to give the same report every time, whatever failed before.
  const usesLastFailure = !onlyDraws && flags.seed === undefined;
  return [
    ...(given ? [given] : []),
    ...(usesLastFailure ? lastFailure(problem, programNamed(flags), generator) : []),
    ...storedTests(
      problem,
      "data",
      needsAnswerFiles ? tests.map(needingAnswerFile) : tests,
      listeners,
    ),
    ...storedTests(problem, "case", cases, listeners),
  ];
}

/** Guesses at why a brute force gives no usable answer. */
async function hintsOn({ brute, evidence, inputFile }: Jury, error: unknown): Promise<string[]> {
  if (!brute || (evidence.compared > 0 && !(error instanceof NoPass))) return [];
  return inputFileHint(await brute.build(), inputFile);
}

/** Builds all the programs, plans the search, and calls `work`. */
export async function withSearch<T>(
  call: Invocation,
  operands: string[],
  flags: StressFlags,
  work: (run: StressRun) => Promise<T>,
): Promise<T> {
  const { problem, given } = await readOperands(call, operands, flags);
  const { seed = Math.floor(Math.random() * 1e9), seconds = 10, extreme = false } = flags;
  const drawing = { seed, extreme, shape: flags.shape, size: flags.size };

  return withJury(problem, flags, async (judging) => {
    const { jury, interrupt } = judging;
    const setting = { ...judging, call, flags, problem, given };
    const typed = programNamed(flags);
    const submissions = await submissionsFor(typed, undefined, warn);

    // All the programs are built at once. The build with sanitizers is awaited only when it is
    // needed.
    const starting = flags.gen ? startGenerator(flags.gen) : undefined;
    const building = submissions ? undefined : buildSubmission(typed, jury);
    const sanitized = withSanitizers(typed, interrupt);
    if (building) sanitized().catch(() => undefined);
    await buildAll(jury, starting, building);
    const [started, command] = [await starting, await building];
    jury.inputFile ??= started?.fileName;

    let source: InputSource = started ? new GeneratorInputs(started, seed) : NO_SOURCE;
    try {
      const fitted =
        started && !problem ? await GeneratorInputs.fittedTo(jury, started, seed) : undefined;
      const stored = storedInputs(setting, fitted?.compared);
      source = problem
        ? new FormatInputs(problem, drawing, stored, started?.generator)
        : (fitted ?? source);
      const onProgress = (text: string): void => progress(`seed ${seed}, ${text}`);
      const plan = { ...drawing, seconds, stored, source, onProgress };
      return await work({
        ...setting,
        plan,
        submissions,
        program: command && { command, sanitized },
      });
    } catch (error) {
      const hints = await hintsOn(jury, error);
      if (error instanceof NoPass)
        throw new ProblemError(
          [error.message, ...hints, ...(started?.generator.setup.hints ?? [])].join("\n"),
        );
      return explainReferenceFault(error, { ...jury, source, hints });
    }
  });
}

/** Prints a row for each submission. True if every rejected one is caught, and no accepted one. */
export function stressEachSubmission(run: StressRun): Promise<boolean> {
  const { call, submissions = [], jury, plan, flags, interrupt } = run;
  return stressFolder(call, submissions, jury, plan, { ...flags, interrupt });
}

export async function stressOne({
  program,
  jury,
  plan,
  interrupt,
  given,
}: StressRun): Promise<Outcome> {
  if (!program) throw new TypeError("there is a folder of submissions, and no one program");
  const outcome = await stressProgram(program.command, jury, plan, interrupt, program.sanitized);
  progress("");
  const { stored, caseDiffered } = outcome.coverage;
  if (given && stored.get(given) === "AC" && plan.source.sizes.length > 0) {
    const layout = jury.problem ? " in the statement's layout" : "";
    warn(
      `Your program did not fail on ${escaped(given.name)}${layout}, so other inputs were tried.`,
    );
  }
  if (caseDiffered) warnOfLetterCase();
  return outcome;
}

/** Prints the report, after saving the failure as a case if --save asks for that. */
export async function printOutcome(
  { call, flags, problem }: StressRun,
  outcome: Outcome,
): Promise<void> {
  let saved;
  try {
    if (flags.save && problem && outcome.kind === "failed") {
      const workspace = workspaceToWrite(call);
      const isNew = await saveFailure(workspace, problem, flags.save, outcome);
      const where = casePath(workspace, problem, flags.save);
      saved = isNew ? `Saved as ${where}.` : `It is saved as ${where} already.`;
    }
  } finally {
    // The failure is worth seeing even if it could not be saved.
    if (flags.json) printJson(outcomeJson(outcome));
    else
      print(
        ...(outcome.kind === "failed" ? failureReport(call, outcome, saved) : cleanReport(outcome)),
      );
    if (flags.json && saved) warn(saved);
  }
}

// Judges each submission of a folder, and compares its verdict with the one that its folder expects.
import { basename } from "node:path";
import { buildCommand, isProgramSource } from "../programs/build_command.ts";
import { CannotRun, type CommandLine, JuryCannotRun } from "../programs/command_line.ts";
import type { CrashReport } from "../programs/crash_report.ts";
import { type Program, programOf } from "../programs/program.ts";
import { isFile } from "../system/files.ts";
import { Spool } from "../system/spool.ts";
import type { Timing } from "../testdata/problem_package.ts";
import {
  type Expectation,
  isSettled,
  meetsExpectation,
  type SubmissionFile,
} from "../testdata/submissions.ts";
import { encode } from "../text/encoding.ts";
import { textIn } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import type { Reference } from "./reference.ts";
import { judgeSuite, passesInStrictLayout, type TestRow } from "./suite.ts";
import type { Test } from "./test.ts";
import type { Jury } from "./jury.ts";
import { isRejection, type Verdict } from "./verdict.ts";

export interface SubmissionRow {
  name: string;
  expected: Expectation | null;
  /** True if it must be accepted only because no submission has an expected verdict. */
  isImplied?: boolean;
  /** The verdict of the first test that rejects it. */
  verdict: Verdict | "not run";
  ok: boolean;
  test: string | null;
  /** Its slowest run, and the time limit. */
  seconds?: number;
  limit?: number;
  /** Why it was not run, why it is not `ok`, or that its time is close to the limit. */
  remark?: string;
}

export interface FolderOptions {
  jobs?: number;
  /** If this is set, the time limit is derived from the submissions' own times. */
  timeMultiplier?: Timing;
  interrupt: AbortSignal;
  /** Called after each test of each submission. */
  onTest: (submission: string, row: TestRow) => void;
}

type Run = { rows: TestRow[]; isLayoutAtFault: boolean } | CannotRun;

/** A run whose time is within this factor of the limit may get another verdict on another machine. */
const THIN_MARGIN = 1.5;
/** The time limit for the runs from which a package's own limit is derived. */
const OPEN_SECONDS = 60;
/** Answers of up to this many bytes are kept for the next submission. */
const MOST_REMEMBERED = 1 << 22;

/** The same reference, but it answers each test only once for all the submissions. */
function remembering(reference: Reference): Reference {
  const answers = new Map<Test, string>();
  return async (test, wait) => {
    const known = answers.get(test);
    const answer = known === undefined ? await reference(test, wait) : new Spool();
    if (known !== undefined) answer?.write(encode(known));
    else if (answer && answer.size < MOST_REMEMBERED) answers.set(test, textIn(answer.content));
    return answer;
  };
}

/** Lets a program run on past the limit, to see by how much it is too slow. */
function withOvertime(program: Program): Program {
  return async (input, options) => {
    const execution = await program(input, { ...options, seconds: THIN_MARGIN * options.seconds });
    return execution.seconds > options.seconds ? { ...execution, stopped: "time" } : execution;
  };
}

/** Python 2 can be valid Python 3 too, until it uses one of the built-in names that have gone. */
const PYTHON_2_NAME = /^NameError: name '(raw_input|xrange|unicode|unichr|basestring)' is not/;

/** Throws if a crash shows that the program is Python 2, since that crash is not its verdict. */
export function checkNotPython2(report?: CrashReport): void {
  const name = PYTHON_2_NAME.exec(report?.kind ?? "")?.[1];
  if (name) throw new CannotRun(`it uses ${name} of Python 2, which stackgrid does not support`);
}

export function refusingPython2(program: Program): Program {
  return async (input, options) => {
    const execution = await program(input, options);
    checkNotPython2(execution.crashReport);
    return execution;
  };
}

export function verdictsOf(rows: readonly Pick<TestRow, "verdict">[]): Exclude<Verdict, "DATA">[] {
  return rows.map(({ verdict }) => verdict).filter((verdict) => verdict !== "DATA");
}

function slowestOf(rows: readonly TestRow[]): number {
  return rows.reduce((most, { seconds }) => Math.max(most, seconds), 0);
}

/** True if only timeouts reject a submission, and each of those runs ended soon after the limit. */
function isBarelyTooSlow(rows: readonly TestRow[], limit: number): boolean {
  const rejections = rows.filter(isRejection);
  return (
    rejections.length > 0 &&
    rejections.every(({ verdict }) => verdict === "TLE") &&
    slowestOf(rows) < 0.99 * THIN_MARGIN * limit
  );
}

/** Decides whether a submission is `ok`, given the tests that rejected it, in order. */
export function rowOf(
  submission: SubmissionFile,
  rejections: readonly Pick<TestRow, "verdict" | "name">[],
): SubmissionRow {
  const { name, expected = null, isImplied, lacks } = submission;
  if (lacks && rejections.length > 0) {
    const why = `it failed, perhaps because it needs ${lacks}, which stackgrid does not support`;
    return notRun(submission, new CannotRun(why));
  }
  const { verdict = "AC", name: test = null } = rejections.at(0) ?? {};
  const ok = meetsExpectation(submission, verdictsOf(rejections));
  return { name, expected, isImplied, verdict, ok, test };
}

export function notRun(submission: SubmissionFile, { message }: CannotRun): SubmissionRow {
  const { path } = submission;
  // The path is dropped: the row already names the submission, and a zip's folder is temporary.
  const remark = message.replace(`${escaped(path)} `, "").replaceAll(path, () => basename(path));
  return { ...rowOf(submission, []), verdict: "not run", ok: false, remark };
}

function summarise(submission: SubmissionFile, run: Run, limit: number): SubmissionRow {
  if (run instanceof CannotRun) return notRun(submission, run);
  const { expected } = submission;
  const { rows, isLayoutAtFault } = run;
  const rejections = rows.filter(isRejection);
  const row = rowOf(submission, rejections);
  if (row.verdict === "not run") return row;
  const first = rejections.at(0);
  const last = rejections.at(-1);
  const seconds = slowestOf(rows);
  let remark = first?.verdict === "TLE" ? first.cause : undefined;
  if (
    first ? isBarelyTooSlow(rows, limit) : expected === "accepted" && seconds * THIN_MARGIN > limit
  )
    remark = "thin margin";
  if (last && last.verdict !== first?.verdict)
    remark = `also ${last.verdict} on ${escaped(last.name)}`;
  if (isLayoutAtFault) remark = "it passes once that file has a clean layout and LF line ends";
  return { ...row, limit, seconds, remark };
}

/** The multiplier times the slowest run that ended in time, rounded up. */
function derivedLimit(runs: Run[], { multiplier, resolution }: Timing): number | undefined {
  const ended = runs
    .flatMap((run) => (run instanceof CannotRun ? [] : run.rows))
    .filter(({ verdict }) => verdict !== "TLE" && verdict !== "DATA");
  if (ended.length === 0) return undefined;
  const steps = Math.max(1, Math.ceil((multiplier * slowestOf(ended)) / resolution));
  // Rounding keeps 3 × 0.1 from being shown as 0.30000000000000004.
  return Number((steps * resolution).toFixed(6));
}

/** Judges the accepted submissions first, and stops each submission once its verdict is settled. */
export async function* judgeSubmissions(
  submissions: readonly SubmissionFile[],
  tests: readonly Test[],
  jury: Jury,
  { jobs, timeMultiplier, interrupt, onTest }: FolderOptions,
): AsyncGenerator<SubmissionRow, void> {
  const answers = jury.reference && remembering(jury.reference);
  const run = (submission: SubmissionFile, seconds: number, isTimed = false): Promise<Run> =>
    unlessNotRun(submission, jury, async (command) => {
      const isAccepted = submission.expected === "accepted";
      const program = withOvertime(refusingPython2(programOf(command, interrupt)));
      const limited = { ...jury, seconds };
      const { rows, worst } = await judgeSuite(program, tests, limited, {
        jobs,
        answers,
        onRow: (row) => onTest(submission.name, row),
        isSettled(rows) {
          const verdicts = verdictsOf(rows);
          // A submission that bounds the time limit runs on, since a later test may be its slowest.
          if (isTimed && meetsExpectation(submission, verdicts)) return false;
          return isSettled(submission, verdicts) && (isAccepted || !isBarelyTooSlow(rows, seconds));
        },
      });
      const isSurprise = isAccepted && worst !== undefined;
      return {
        rows,
        isLayoutAtFault: isSurprise && (await passesInStrictLayout(program, worst.result, limited)),
      };
    });

  const accepted = submissions.filter(({ expected }) => expected === "accepted");
  const done = new Map<SubmissionFile, Run>();
  let limit = jury.seconds;
  if (timeMultiplier) {
    for (const submission of submissions.filter(({ boundsTimeLimit }) => boundsTimeLimit))
      done.set(submission, await run(submission, OPEN_SECONDS, true));
    limit = derivedLimit([...done.values()], timeMultiplier) ?? limit;
  }
  for (const submission of new Set([...accepted, ...submissions]))
    yield summarise(submission, done.get(submission) ?? (await run(submission, limit)), limit);
}

/** Builds a submission and runs it. If it cannot be built or started, returns why. */
export async function unlessNotRun<T>(
  { path, wantsPyPy, whyNotRun }: SubmissionFile,
  { megabytes }: Jury,
  run: (command: CommandLine) => Promise<T>,
): Promise<T | CannotRun> {
  try {
    if (whyNotRun) throw new CannotRun(whyNotRun);
    // A maintenance script such as "runall" may lie among the submissions, and must not be started.
    if (isFile(path) && !isProgramSource(path))
      throw new CannotRun("stackgrid does not know its language");
    return await run(await buildCommand(path, { megabytes, wantsPyPy }));
  } catch (error) {
    if (error instanceof CannotRun && !(error instanceof JuryCannotRun)) return error;
    throw error;
  }
}

// Every submission of a folder on every test, against what its folder says that it must get.
import { basename } from "node:path";
import { buildCommand, isProgramSource } from "../programs/build_command.ts";
import { CannotRun, type CommandLine, JuryCannotRun } from "../programs/command_line.ts";
import { type Program, programOf } from "../programs/program.ts";
import { isFile } from "../system/files.ts";
import { Spool } from "../system/spool.ts";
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
  /** True if it must be accepted only because nothing is expected of any submission. */
  isImplied?: boolean;
  /** That of the first test that rejects it. */
  verdict: Verdict | "not run";
  ok: boolean;
  test: string | null;
  /** Its slowest run, and the time limit. */
  seconds?: number;
  limit?: number;
  /** Why it was not run, why its verdict will not do, or that its margin is thin. */
  remark?: string;
}

export interface FolderOptions {
  jobs?: number;
  /** Derives the time limit: this many times the slowest accepted run. */
  timeMultiplier?: number;
  interrupt: AbortSignal;
  /** Hears of each test that a submission has been through. */
  onTest: (submission: string, row: TestRow) => void;
}

type Run = { rows: TestRow[]; isLayoutAtFault: boolean } | CannotRun;

/** A time that is within this factor of the limit may be on its other side on another machine. */
const THIN_MARGIN = 1.5;
/** What an accepted submission is given while the time limit is not yet known. */
const OPEN_SECONDS = 60;
/** Answers of up to this many bytes are kept for the next submission. */
const MOST_REMEMBERED = 1 << 22;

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

/** The one rule for `ok`. `rejections` are those of its tests, in order. */
export function rowOf(
  submission: SubmissionFile,
  rejections: readonly Pick<TestRow, "verdict" | "name">[],
): SubmissionRow {
  const { name, expected = null, isImplied } = submission;
  if (submission.lacks && rejections.length > 0)
    return notRun(
      submission,
      new CannotRun(`it may need ${submission.lacks}, which is not followed`),
    );
  const { verdict = "AC", name: test = null } = rejections.at(0) ?? {};
  const ok = meetsExpectation(submission, verdictsOf(rejections));
  return { name, expected, isImplied, verdict, ok, test };
}

export function notRun(submission: SubmissionFile, { message }: CannotRun): SubmissionRow {
  const { path } = submission;
  // The row has its name, and a zip's files are in a temporary folder.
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

/** A submission is stopped once its verdict is settled. The accepted ones go first. */
export async function* judgeSubmissions(
  submissions: readonly SubmissionFile[],
  tests: readonly Test[],
  jury: Jury,
  { jobs, timeMultiplier, interrupt, onTest }: FolderOptions,
): AsyncGenerator<SubmissionRow, void> {
  const answers = jury.reference && remembering(jury.reference);
  const run = (submission: SubmissionFile, seconds: number): Promise<Run> =>
    unlessNotRun(submission, jury, async (command) => {
      const isAccepted = submission.expected === "accepted";
      const program = withOvertime(programOf(command, interrupt));
      const limited = { ...jury, seconds };
      const { rows, worst } = await judgeSuite(program, tests, limited, {
        jobs,
        answers,
        onRow: (row) => onTest(submission.name, row),
        isSettled: (rows) =>
          isSettled(submission, verdictsOf(rows)) &&
          (isAccepted || !isBarelyTooSlow(rows, seconds)),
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
  if (timeMultiplier !== undefined) {
    for (const submission of accepted) done.set(submission, await run(submission, OPEN_SECONDS));
    const passed = [...done.values()].flatMap((each) =>
      each instanceof CannotRun ? [] : each.rows.filter(({ verdict }) => verdict === "AC"),
    );
    if (passed.length > 0) limit = Math.max(1, Math.ceil(timeMultiplier * slowestOf(passed)));
  }
  for (const submission of new Set([...accepted, ...submissions]))
    yield summarise(submission, done.get(submission) ?? (await run(submission, limit)), limit);
}

/** Builds a submission and runs it. One that cannot be built or started stops no other. */
export async function unlessNotRun<T>(
  { path, wantsPyPy }: SubmissionFile,
  { megabytes }: Jury,
  run: (command: CommandLine) => Promise<T>,
): Promise<T | CannotRun> {
  try {
    // A script such as "runall" may stand among the submissions, and do anything if it is started.
    if (isFile(path) && !isProgramSource(path)) throw new CannotRun("it is in no known language");
    return await run(await buildCommand(path, { megabytes, wantsPyPy }));
  } catch (error) {
    if (error instanceof CannotRun && !(error instanceof JuryCannotRun)) return error;
    throw error;
  }
}

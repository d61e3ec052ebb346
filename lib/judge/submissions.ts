// Every submission of a folder on every test, against what its folder says that it must get.
import { basename } from "node:path";
import { buildCommand } from "../programs/build_command.ts";
import { CannotRun, type CommandLine } from "../programs/command_line.ts";
import { type Program, programOf } from "../programs/program.ts";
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
import { isRejection, type Jury, type Verdict } from "./verdict.ts";

export interface SubmissionRow {
  name: string;
  expected: Expectation | null;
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

function verdictsOf(rows: readonly TestRow[]): Exclude<Verdict, "DATA">[] {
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

export function notRun(
  { name, path, expected }: SubmissionFile,
  { message }: CannotRun,
): SubmissionRow {
  // The row has its name, and a zip's files are in a temporary folder.
  const remark = message.replace(`${escaped(path)} `, "").replaceAll(path, () => basename(path));
  return { name, expected: expected ?? null, verdict: "not run", ok: false, test: null, remark };
}

function summarise(submission: SubmissionFile, run: Run, limit: number): SubmissionRow {
  if (run instanceof CannotRun) return notRun(submission, run);
  const { name, expected } = submission;
  const { rows, isLayoutAtFault } = run;
  const rejections = rows.filter(isRejection);
  const first = rejections.at(0);
  const last = rejections.at(-1);
  const ok = meetsExpectation(submission, verdictsOf(rows));
  const seconds = slowestOf(rows);
  let remark;
  if (
    first ? isBarelyTooSlow(rows, limit) : expected === "accepted" && seconds * THIN_MARGIN > limit
  )
    remark = "thin margin";
  if (last && last.verdict !== first?.verdict)
    remark = `also ${last.verdict} on ${escaped(last.name)}`;
  if (isLayoutAtFault) remark = "it passes once that file has a clean layout and LF line ends";
  return {
    name,
    expected: expected ?? null,
    limit,
    verdict: first?.verdict ?? "AC",
    ok,
    test: first?.name ?? null,
    seconds,
    remark,
  };
}

/** A submission is stopped once its verdict is settled. The accepted ones go first. */
export async function* judgeSubmissions(
  submissions: readonly SubmissionFile[],
  tests: readonly Test[],
  jury: Jury,
  { jobs, timeMultiplier, interrupt, onTest }: FolderOptions,
): AsyncGenerator<SubmissionRow, void> {
  const reference = jury.reference && remembering(jury.reference);
  async function run(submission: SubmissionFile, seconds: number): Promise<Run> {
    const { name, path, expected } = submission;
    const command = tryToBuild(path, jury);
    if (command instanceof CannotRun) return command;
    const program = withOvertime(programOf(command, interrupt));
    const limited = { ...jury, reference, seconds };
    const { rows, worst } = await judgeSuite(program, tests, limited, {
      jobs,
      onRow: (row) => onTest(name, row),
      isSettled: (rows) =>
        isSettled(submission, verdictsOf(rows)) &&
        (expected === "accepted" || !isBarelyTooSlow(rows, seconds)),
    });
    const isSurprise = expected === "accepted" && worst !== undefined;
    return {
      rows,
      isLayoutAtFault: isSurprise && (await passesInStrictLayout(program, worst.result, limited)),
    };
  }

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

/** One submission that cannot be built stops no other. */
export function tryToBuild(path: string, { megabytes }: Jury): CommandLine | CannotRun {
  try {
    return buildCommand(path, { megabytes });
  } catch (error) {
    if (error instanceof CannotRun) return error;
    throw error;
  }
}

import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { loadCase } from "../../cases/case.ts";
import { checkFree, checkName, takenNames } from "../../cases/case_names.ts";
import { createCases, prepared } from "../../cases/create_cases.ts";
import { autopsy } from "../../judge/sanitize.ts";
import { caseTests, dataTest, type Test } from "../../judge/suite.ts";
import { VERDICT_NAMES } from "../../judge/verdict.ts";
import { UsageError } from "../../machine/errors.ts";
import type { Problem } from "../../machine/problem.ts";
import { prune } from "../../programs/cache.ts";
import { type CommandLine, isFile } from "../../programs/command_line.ts";
import { programOf } from "../../programs/program.ts";
import type { Known } from "../../stress/search.ts";
import {
  datasetsWithinBounds,
  failurePath,
  knownTest,
  smallestFirst,
} from "../../stress/stored_tests.ts";
import { hunt } from "../../stress/stress.ts";
import { Contestant, searchable, type Trial } from "../../stress/submission.ts";
import { replaceFile } from "../../system/files.ts";
import { interruptible } from "../../system/interrupt.ts";
import { type JudgeData, withData } from "../../testdata/judge_data.ts";
import { sourceOf } from "../../text/source.ts";
import { escaped } from "../../text/visible.ts";
import { compiled, type ProgramFlags, rulesFor, warnOfLetterCase } from "../contestant.ts";
import { ALL_WELL, CHECK_FAILED, INTERRUPTED } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { openInput, print, printJson, progress, readWhole, warn, warnOfLeftOut } from "../io.ts";
import { casePath, corporaOf, problemNamed, workspaceToWrite } from "../lookup.ts";
import { failureReport, type Hunted } from "../reports/stress.ts";
import { cleanReport } from "../reports/stress_clean.ts";
import { findingsJson } from "../reports/stress_json.ts";

interface StressFlags extends ProgramFlags {
  seed?: number;
  seconds?: number;
  save?: string;
}

const SEARCH_SECONDS = 10;
/** One thread feeds them all, so more would only wait. */
const MOST_JOBS = 4;

function givenFile(call: Invocation, problem: Problem, path: string): Known {
  const given = openInput(path);
  const datasets = datasetsWithinBounds(problem, sourceOf(readWhole(given)), {
    file: given.file,
    warn,
    others: call.shipped,
  });
  if (datasets.length === 0)
    throw new UsageError(`${escaped(given.file)} holds no dataset to start from`);
  return { kind: "file", name: given.file, datasets: () => datasets };
}

/** The inputs to try first, in order. */
function knownInputs(
  call: Invocation,
  problem: Problem,
  flags: StressFlags,
  given?: Known,
  data?: JudgeData,
): Known[] {
  const known = (kind: Known["kind"], tests: Iterable<Test>): Known[] =>
    smallestFirst(tests).map((test) =>
      knownTest(problem, kind, test, (why) => warn(`Left out ${escaped(test.name)}: ${why}`)),
    );
  const path = failurePath(problem, flags.command ?? "");
  // A seed has to give the same report every time.
  const last =
    flags.seed === undefined && isFile(path)
      ? [{ name: "the last failure", file: path, input: readFileSync(path) }]
      : [];
  const cases = caseTests(corporaOf(call, problem), problem, flags.extreme ?? false, {
    notStrict: 0,
    extreme: 0,
  });
  return [
    ...(given ? [given] : []),
    ...known("last", last),
    ...known("data", data?.tests.map(dataTest) ?? []),
    ...known("case", cases),
  ];
}

async function save(
  call: Invocation,
  { contestant: { problem }, findings: { diagnosis } }: Hunted,
  name: string,
  failure: Trial,
): Promise<string> {
  const workspace = workspaceToWrite(call);
  const input = Buffer.from(failure.input);
  const taken = takenNames(workspace, problem);
  const path = casePath(workspace, problem, name);
  if (
    taken.get(name.toLowerCase()) === name &&
    input.equals(loadCase(workspace, problem, name).input)
  )
    return `It is saved as ${path} already.`;
  checkFree(problem, name, taken);
  const why =
    diagnosis?.fitsAll && diagnosis.mistakes.length === 1
      ? `Catches a program that ${diagnosis.mistakes[0].says}`
      : `Found by stress: ${VERDICT_NAMES[failure.verdict]}`;
  const ready = await prepared(problem, { name, settings: { why }, files: () => ({ input }) });
  if ("kind" in ready) throw new UsageError(ready.message);
  await createCases(workspace, problem, [ready]);
  return `Saved as ${path}.`;
}

/** Reruns the failure to learn more, and keeps its input. A sanitizer's word counts as one too. */
async function examined(
  command: CommandLine,
  hunted: Hunted,
  interrupt: AbortSignal,
): Promise<Hunted> {
  const { contestant, findings } = hunted;
  const trial = findings.failure ?? contestant.sanitizerPass;
  if (!trial) return hunted;
  const file = failurePath(contestant.problem, command.text);
  prune(dirname(file));
  replaceFile(file, (draft) => writeFileSync(draft, trial.input));
  const failure = { verdict: trial.verdict, stderr: trial.execution.stderr, input: { path: file } };
  const found = interrupt.aborted
    ? {}
    : await autopsy(command, failure, contestant.rules.seconds, interrupt);
  // A mistake that fits only some failures is never offered beside a better explanation.
  if (found.complaint && !findings.diagnosis?.fitsAll) findings.diagnosis = undefined;
  return { ...hunted, file, autopsy: found };
}

async function report(call: Invocation, hunted: Hunted, flags: StressFlags): Promise<void> {
  const { failure } = hunted.findings;
  let saved: string | undefined;
  try {
    if (failure && flags.save) saved = await save(call, hunted, flags.save, failure);
  } finally {
    // The failure is worth seeing even if it could not be saved.
    if (!flags.json)
      print(...(failure ? failureReport(call, hunted, failure, saved) : cleanReport(hunted)));
    else printJson(findingsJson(hunted));
    if (flags.json && saved) warn(saved);
  }
}

export async function stress(
  call: Invocation,
  operands: string[],
  flags: StressFlags,
): Promise<number> {
  const problem = searchable(await problemNamed(call, operands[0]));
  const rules = rulesFor(flags, problem);
  const { seed = randomInt(1e9), seconds = SEARCH_SECONDS, extreme = false, dir } = flags;
  if (flags.save) {
    checkName(flags.save);
    workspaceToWrite(call);
  }
  const given = operands.length > 1 ? givenFile(call, problem, operands[1]) : undefined;
  const command = compiled(flags);

  const hunted = await interruptible((interrupt) => {
    const run = async (data?: JudgeData): Promise<Hunted> => {
      warnOfLeftOut(data?.leftOut ?? []);
      const contestant = new Contestant(problem, programOf(command, interrupt), rules);
      const findings = await hunt(contestant, {
        ...{ seed, seconds, extreme, jobs: Math.min(MOST_JOBS, availableParallelism()) },
        known: knownInputs(call, problem, { ...flags, command: command.text }, given, data),
        onProgress: (text) => progress(`seed ${seed}, ${text}`),
      });
      return examined(command, { contestant, findings, seed, autopsy: {} }, interrupt);
    };
    return dir === undefined ? run() : withData(dir, interrupt, run);
  }).finally(() => progress(""));

  const { failure, cutShort, coverage } = hunted.findings;
  if (given && coverage.known.get(given) === "AC")
    warn(
      `Your program gave the right answer to ${escaped(given.name)} in the statement's layout, so other inputs were tried.`,
    );
  if (hunted.contestant.caseDiffered) warnOfLetterCase();
  await report(call, hunted, flags);
  return failure ? CHECK_FAILED : cutShort ? INTERRUPTED : ALL_WELL;
}

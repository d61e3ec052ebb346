#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, findProblem, workspaceToWrite } = await load("cli/mod");
const { escaped, print, printJson, progress, warn } = await load("cli/mod");
const { checkName } = await load("cases/case_names");
const { JUDGING_FLAGS, buildSubmission, juryFor, warnOfLetterCase, withJudgeData } =
  await load("cli/jury");
const { failureReport } = await load("cli/reports/stress");
const { cleanReport } = await load("cli/reports/stress_clean");
const { findingsJson } = await load("cli/reports/stress_json");
const { lastFailure, readGivenFile, saveFailure, storedCases, storedData } =
  await load("cli/stress_tests");
const { programOf } = await load("programs/program");
const { explainReferenceFault } = await load("stress/reference_fault");
const { examineFailure, stress } = await load("stress/stress");
const { searchable, Submission } = await load("stress/submission");

const usage = {
  operands: "PROBLEM [FILE]",
  flags: {
    ...JUDGING_FLAGS,
    seed: flag.seed("repeat an earlier run (default: a new seed)"),
    seconds: flag.seconds("--seconds N", "how long to search (default 10)"),
    save: flag.text("--save NAME", "keep the failing input as a case"),
  },
  details: () => ["FILE is an input that your program fails on, to start from."],
  example: ["flipper", "-c", "mine.cpp"],
};

await command(import.meta.url, usage, async (call, [name, path], flags) => {
  const { seed = Math.floor(Math.random() * 1e9), seconds = 10, extreme = false, save } = flags;
  const problem = searchable(await findProblem(call, name));
  const jury = juryFor(flags, problem);
  if (save) checkName(save);
  const workspace = save && workspaceToWrite(call);
  const given = path ? [readGivenFile(call, problem, path)] : [];
  const built = buildSubmission(flags.command, jury);

  const outcome = await withJudgeData(flags.dir, async (data, interrupt) => {
    const stored = [
      ...given,
      // A seed has to give the same report every time.
      ...(flags.seed === undefined ? lastFailure(problem, built) : []),
      ...storedData(problem, data),
      ...storedCases(call, problem, extreme),
    ];
    const submission = new Submission(problem, programOf(built, interrupt), jury);
    const findings = await stress(submission, {
      seed,
      seconds,
      extreme,
      stored,
      onProgress: (text) => progress(`seed ${seed}, ${text}`),
    });
    await examineFailure(built, submission, findings, interrupt);
    return { submission, findings, seed };
  }).catch((/** @type {unknown} */ error) => explainReferenceFault(jury, error));
  progress("");

  const { failure, cutShort, coverage } = outcome.findings;
  if (coverage.stored.get(given[0]) === "AC")
    warn(
      `Your program gave the right answer to ${escaped(given[0].name)} in the statement's layout, so other inputs were tried.`,
    );
  if (outcome.submission.caseDiffered) warnOfLetterCase();

  let saved;
  try {
    if (save && workspace) saved = await saveFailure(workspace, problem, save, outcome.findings);
  } finally {
    // The failure is worth seeing even if it could not be saved.
    if (flags.json) printJson(findingsJson(outcome));
    else print(...(failure ? failureReport(call, outcome, failure, saved) : cleanReport(outcome)));
    if (flags.json && saved) warn(saved);
  }
  if (failure) return EXIT.failed;
  return cutShort ? EXIT.interrupted : EXIT.ok;
});

#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, corporaOf, findProblem } = await load("cli/mod");
const { print, printJson } = await load("cli/mod");
const { JUDGING_FLAGS, buildSubmission, juryFor, testsToJudge } = await load("cli/jury");
const { warnOfLetterCase, withJudgeData } = await load("cli/jury");
const { rowLine, skippedNote, stressHint, suiteJson, suiteReport } =
  await load("cli/reports/judge");
const { judgeSuite } = await load("judge/suite");
const { caseTests } = await load("judge/test");
const { programOf } = await load("programs/program");
const { examineWorst } = await load("stress/examine_worst");
const { explainReferenceFault } = await load("stress/reference_fault");

const usage = {
  operands: "[PROBLEM]",
  flags: {
    ...JUDGING_FLAGS,
    jobs: flag.integer("-j, --jobs N", "how many cases to run at once (default 1)", 1, 256),
  },
  details: () => ["With -d and answer files, PROBLEM may be left out."],
  example: ["flipper", "-c", "mine.cpp"],
};

await command(import.meta.url, usage, async (call, [name], flags) => {
  const { dir, jobs = 1, json = false, extreme = false } = flags;
  if (!name && !dir) throw new UsageError("PROBLEM is missing; it may be left out only with -d");
  const problem = name ? await findProblem(call, name) : undefined;
  const jury = juryFor(flags, problem);
  const submission = buildSubmission(flags.command, jury);

  return withJudgeData(dir, async (data, interrupt) => {
    const skipped = { notStrict: 0, extreme: 0 };
    const cases = problem ? caseTests(corporaOf(call, problem), problem, extreme, skipped) : [];
    const tests = data ? testsToJudge(data, jury) : cases;

    const suite = await judgeSuite(programOf(submission, interrupt), tests, jury, {
      jobs,
      describesAll: json,
      onRow: (row) => (json ? undefined : print(rowLine(row))),
    });
    if (suite.rows.length === 0) {
      const start = `Add one with ${call.hint("new-case")}, give judge data with -d, or draw inputs with ${call.hint("stress")}.`;
      throw new UsageError(
        [`there is no case to run. ${start}`, ...skippedNote(skipped)].join("\n"),
      );
    }

    if (suite.rows.some((row) => row.caseDiffers)) warnOfLetterCase();
    if (json) printJson(suiteJson(suite, skipped));
    else {
      const worst = await examineWorst(submission, suite, jury, interrupt);
      print(...suiteReport(suite, worst, jury, skipped, stressHint(call, problem, flags, suite)));
    }
    return suite.verdict === "AC" ? EXIT.ok : EXIT.failed;
  }).catch((/** @type {unknown} */ error) => explainReferenceFault(jury, error));
});

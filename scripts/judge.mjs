#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, print, printJson, warn } =
  await load("cli/mod");
const { corporaOf, warnOfLeftOut } = await load("cli/mod");
const { JUDGING_FLAGS, judging, programNamed, warnOfLetterCase } = await load("cli/judging");
const { noCaseToRun, rowLine, stressHint, suiteJson, suiteReport } =
  await load("cli/reports/judge");
const { judgeFolder } = await load("cli/submissions");
const { buildAll, juryFor } = await load("judge/jury");
const { judgeSuite } = await load("judge/suite");
const { caseTests, testsToJudge } = await load("judge/test");
const { buildCommand } = await load("programs/build_command");
const { programOf } = await load("programs/program");
const { examineWorst } = await load("stress/examine_worst");
const { submissionsFor } = await load("testdata/submissions");

const usage = {
  operands: "[PROBLEM]",
  flags: {
    ...JUDGING_FLAGS,
    jobs: flag.integer("-j, --jobs N", "how many cases to run at once (default 1)", 1, 256),
  },
  details: () => [
    "With -d and answer files, PROBLEM may be left out.",
    "With a package and no -c, its own submissions are judged.",
  ],
  example: ["flipper", "-c", "mine.cpp"],
};

await command(import.meta.url, usage, async (call, [name], flags) => {
  const { dir, jobs, json, extreme = false } = flags;
  if (!name && !dir) throw new UsageError("PROBLEM is missing; it may be left out only with -d");
  const problem = name ? await findProblem(call, name) : undefined;

  return judging(problem, dir, async (data, interrupt) => {
    const jury = juryFor(flags, problem, data, warn);
    const skipped = { notStrict: 0, extreme: 0 };
    const cases = problem ? caseTests(corporaOf(call, problem), problem, extreme, skipped) : [];
    const tests = testsToJudge(jury, data, cases, warnOfLeftOut);

    const submissions = await submissionsFor(flags.command, data?.package, warn);
    if (submissions) {
      const all = [...tests];
      if (all.length === 0) throw new UsageError(noCaseToRun(call, skipped));
      await buildAll(jury);
      const timeMultiplier = flags["time-limit"] ? undefined : data?.package?.timeMultiplier;
      const isPass = await judgeFolder(submissions, all, jury, {
        jobs,
        json,
        timeMultiplier,
        interrupt,
      });
      return isPass ? EXIT.ok : EXIT.failed;
    }

    const building = buildCommand(programNamed(flags), { megabytes: jury.megabytes });
    await buildAll(jury, building);
    const submission = await building;
    const suite = await judgeSuite(programOf(submission, interrupt), tests, jury, {
      jobs,
      describesAll: json,
      onRow: json ? undefined : (row) => print(rowLine(row)),
    });
    if (suite.rows.length === 0) throw new UsageError(noCaseToRun(call, skipped));
    jury.evidence.check(jury, suite.verdict === "AC");
    const lacks = submission.source && data?.package?.lacks?.(submission.source);
    if (lacks && suite.verdict === "RTE")
      throw new UsageError(`its crash is no verdict: it may need ${lacks}, which is not followed`);

    if (suite.rows.some((row) => row.caseDiffers)) warnOfLetterCase();
    if (json) printJson(suiteJson(suite, skipped));
    else {
      const worst = await examineWorst(submission, suite, jury, interrupt);
      print(...suiteReport(suite, worst, jury, skipped, stressHint(call, problem, flags, suite)));
    }
    return suite.verdict === "AC" ? EXIT.ok : EXIT.failed;
  });
});

#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, casePath, corporaOf, findProblem, workspaceToWrite } =
  await load("cli/mod");
const { escaped, print, printJson, progress, warn } = await load("cli/mod");
const { JUDGING_FLAGS, judging, programNamed, warnOfLetterCase } = await load("cli/judging");
const { failureReport } = await load("cli/reports/stress");
const { cleanReport } = await load("cli/reports/stress_clean");
const { findingsJson } = await load("cli/reports/stress_json");
const { adviseOnFlags, checkStressFlags, readGivenFile } = await load("cli/stress_flags");
const { stressFolder } = await load("cli/submissions");
const { buildAll, juryFor } = await load("judge/jury");
const { withSanitizers } = await load("judge/sanitize");
const { caseTests, dataTest } = await load("judge/test");
const { buildCommand } = await load("programs/build_command");
const { startGenerator } = await load("stress/generator");
const { lastFailure } = await load("stress/last_failure");
const { saveFailure } = await load("stress/save_failure");
const { NO_FORMAT, searchable } = await load("stress/searchable");
const { storedTests } = await load("stress/stored_tests");
const { stressProgram } = await load("stress/stress");
const { submissionsFor } = await load("testdata/submissions");

const usage = {
  operands: "[PROBLEM] [FILE]",
  flags: {
    ...JUDGING_FLAGS,
    brute: flag.text("--brute PROGRAM", "gives the right answers; it may be slow"),
    gen: flag.text("--gen PROGRAM", "prints one input, given a seed last or in place of {seed}"),
    shape: flag.text("--shape NAME", "draw only this kind of input"),
    size: flag.integer("--size N", "draw only at this size", 0),
    seed: flag.seed("repeat an earlier run (default: a new seed)"),
    seconds: flag.seconds("--seconds N", "how long to search (default 10)"),
    save: flag.text("--save NAME", "keep the failing input as a case; for a folder, a prefix"),
  },
  details: () => [
    "FILE is an input that your program fails on, to start from.",
    "With --gen, PROBLEM may be left out, and the generator's random choices are shrunk.",
  ],
  advice: adviseOnFlags,
  example: ["-c", "mine.cpp", "--brute", "brute.py", "--gen", "gen.py"],
};

await command(import.meta.url, usage, async (call, [name, path], flags) => {
  const { seed = Math.floor(Math.random() * 1e9), seconds = 10, extreme = false } = flags;
  const { gen, shape, size, save, json } = flags;
  const problem = name ? searchable(await findProblem(call, name)) : NO_FORMAT;
  checkStressFlags(call, problem, flags);
  const given = path ? [readGivenFile(call, problem, path)] : [];

  return judging(problem, flags.dir, async (data, interrupt) => {
    const jury = juryFor(flags, problem, data, warn);
    const typed = programNamed(flags);
    const submissions = await submissionsFor(typed, undefined, warn);

    // All is built side by side. Nothing waits for the sanitizers until it needs them.
    const starting = gen ? startGenerator(gen, warn) : undefined;
    const building = submissions ? undefined : buildCommand(typed, { megabytes: jury.megabytes });
    const sanitized = withSanitizers(typed, interrupt);
    if (building) sanitized().catch(() => undefined);
    await buildAll(jury, starting, building);
    const [generator, submission] = [await starting, await building];

    // Inputs that exist already come first. A seed has to give the same report every time.
    const onlyDraws = Boolean(shape) || size !== undefined;
    const cases = onlyDraws ? [] : caseTests(corporaOf(call, problem), problem, extreme);
    const stored = [
      ...given,
      ...(onlyDraws || flags.seed !== undefined
        ? []
        : lastFailure(problem, typed, generator, warn)),
      ...storedTests(problem, "data", data?.tests.map(dataTest) ?? [], warn),
      ...storedTests(problem, "case", cases, warn),
    ];
    const onProgress = (/** @type {string} */ text) => progress(`seed ${seed}, ${text}`);
    const plan = { seed, seconds, extreme, shape, size, stored, generator, onProgress };

    if (!submission) {
      const isPass = await stressFolder(call, submissions ?? [], problem, jury, plan, {
        json,
        save,
        interrupt,
      });
      return isPass ? EXIT.ok : EXIT.failed;
    }

    // Finds a failure, shrinks it, and looks for its cause.
    const findings = await stressProgram(submission, problem, jury, plan, interrupt, sanitized);
    progress("");

    const { failure, cutShort, coverage } = findings;
    jury.evidence.check(jury, !failure && !cutShort);
    if (coverage.stored.get(given[0]) === "AC")
      warn(
        `Your program did not fail on ${escaped(given[0].name)} in the statement's layout, so other inputs were tried.`,
      );
    if (findings.submission.caseDiffered) warnOfLetterCase();

    let saved;
    try {
      if (save && failure) {
        const workspace = workspaceToWrite(call);
        const isNew = await saveFailure(workspace, problem, jury, save, { ...findings, failure });
        const where = casePath(workspace, problem, save);
        saved = isNew ? `Saved as ${where}.` : `It is saved as ${where} already.`;
      }
    } finally {
      // The failure is worth seeing even if it could not be saved.
      if (json) printJson(findingsJson(findings));
      else
        print(...(failure ? failureReport(call, findings, failure, saved) : cleanReport(findings)));
      if (json && saved) warn(saved);
    }
    if (failure) return EXIT.failed;
    return cutShort ? EXIT.interrupted : EXIT.ok;
  });
});

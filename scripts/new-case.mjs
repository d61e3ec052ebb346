#!/usr/bin/env zx
import { load } from "../lib/loader/load.mjs";

const { command, flag, EXIT, UsageError, findProblem, workspaceToWrite } = await load("cli/mod");
const { casePath, escaped, openInput, print, progress, readWhole } = await load("cli/mod");
const { warn, warnOfLeftOut } = await load("cli/mod");
const { loadCase } = await load("cases/case");
const { checkFree, checkName, nameForTest, takenNames } = await load("cases/case_names");
const { addMissingEntries, checkNewCase, createCases } = await load("cases/create_cases");
const { dataCases } = await load("cases/judge_data_cases");
const { warnOfJest } = await load("cli/jest_notice");
const { dataSummary, drawnSummary, drawnWarnings, refusal } = await load("cli/reports/new_case");
const { checkInput } = await load("machine/read_input");
const { checkInterrupt, interruptible } = await load("system/interrupt");
const { withData } = await load("testdata/judge_data");
const { sourceOf } = await load("text/source");

/** @typedef {import("../lib/cases/create_cases.ts").NewCase} NewCase */
/** @typedef {import("../lib/cases/judge_data_cases.ts").DataCase} DataCase */

const usage = {
  operands: "PROBLEM [NAME] [FILE]",
  flags: {
    expected: flag.text("--expected FILE", "an answer from elsewhere, which must agree"),
    why: flag.text("--why TEXT", "the rule or edge that the case teaches"),
    error: flag.on("--error", "the input must be refused; the snapshot holds the message"),
    dir: flag.text("-d, --dir DATA", "in place of NAME: a case for each test in a folder or a zip"),
    draw: flag.integer(
      "--draw N",
      "in place of NAME: up to N varied cases, drawn at random",
      1,
      1000,
    ),
    seed: flag.seed("which cases --draw makes (default 1)"),
  },
  example: ["flipper", "my-case", "input.txt", "--why", "The last flip is R"],
};

await command(import.meta.url, usage, async (call, [name, ...rest], flags) => {
  const { dir, draw, seed = 1, why, error } = flags;
  const ways = [rest.length > 0, dir, draw].filter(Boolean).length;
  if (ways === 0) throw new UsageError("NAME is missing; or give judge data with -d, or --draw N");
  if (ways > 1 || (rest.length === 0 && (flags.expected || error)))
    throw new UsageError(
      "-d and --draw name their cases and have the answers, so each takes no NAME, FILE, --expected or --error, nor the other",
    );
  if (flags.seed !== undefined && !draw) throw new UsageError("--seed goes with --draw");
  const problem = await findProblem(call, name);
  const workspace = workspaceToWrite(call);
  const reading = { warn, others: call.shipped };
  const pathOf = (/** @type {string} */ each) => casePath(workspace, problem, each);

  /**
   * Runs each case, and then writes them all. Nothing, if one of them is refused.
   * @param {Iterable<NewCase & Partial<DataCase>>} cases
   * @param {AbortSignal} [interrupt]
   */
  async function add(cases, interrupt) {
    const added = [];
    for (const { file, twin, ...each } of cases) {
      progress(escaped(file ?? each.name));
      const checked = await checkNewCase(problem, each);
      if (interrupt) await checkInterrupt(interrupt);
      if ("kind" in checked) {
        warn(refusal(checked, file));
        return undefined;
      }
      if (!twin) added.push(checked);
      else if (file && twin.lacksAnswer)
        warn(
          `${escaped(file)} was checked, but not kept: ${pathOf(twin.name)} has its input, and no case is changed.`,
        );
    }
    progress("");
    if (added.length > 0) await createCases(workspace, problem, added);
    return added;
  }

  async function addGiven(/** @type {string[]} */ [caseName, path = "-"]) {
    checkName(caseName);
    checkFree(problem, caseName, takenNames(workspace, problem));
    if (path === "-" && flags.expected === "-")
      throw new UsageError("only one file can be standard input");
    const expected = flags.expected ? readWhole(openInput(flags.expected)) : undefined;
    const given = openInput(path);
    const input = readWhole(given);
    // Read first, so that a fault is reported in the user's file, and not in the future input.txt.
    if (!error) checkInput(problem, sourceOf(input), { ...reading, file: given.file });
    const files = () => ({ input, expected });
    const added = await add([{ name: caseName, settings: { why, error }, files }]);
    return added && [`Added ${pathOf(caseName)} and its snapshot entry:`, "", added[0].entry];
  }

  /**
   * @param {import("../lib/testdata/judge_data.ts").JudgeData} data
   * @param {AbortSignal} interrupt
   */
  async function addData(data, interrupt) {
    warnOfLeftOut(data.leftOut);
    const { cases, earlier } = dataCases(
      workspace,
      problem,
      data,
      { why, dir: dir ?? "" },
      reading,
    );
    const added = await add(cases, interrupt);
    if (!added) return undefined;
    const mended = await addMissingEntries(workspace, problem, earlier);
    return [
      ...mended.map((each) => `added the missing entry of ${pathOf(each)}`),
      ...added.map((each) => `added ${pathOf(each.name)}`),
      dataSummary(added, data.tests.length),
    ];
  }

  /** They are kept as files, since what is drawn may change with each release. */
  async function addDrawn(/** @type {number} */ wanted) {
    const { drawCases } = await load("stress/draw_cases");
    const taken = takenNames(workspace, problem);
    const inputs = [...taken.values()].map((each) => loadCase(workspace, problem, each).input);
    const drawn = await drawCases(problem, wanted, seed, inputs, progress);
    const source = `new-case --draw ${wanted} --seed ${seed}`;
    const added = await add(
      drawn.cases.map(({ test, why: traits }, index) => ({
        name: nameForTest(`drawn-${seed}-${index + 1}`, taken),
        settings: { why: why ? `${why}. ${traits}` : traits, source },
        files: () => ({ input: test.input }),
      })),
    );
    if (!added) return undefined;
    for (const warning of drawnWarnings(problem, drawn)) warn(warning);
    return [
      ...added.map((each) => `added ${pathOf(each.name)}: ${escaped(each.settings.why ?? "")}`),
      drawnSummary(problem, drawn, inputs),
    ];
  }

  let report;
  if (draw) report = await addDrawn(draw);
  else if (!dir) report = await addGiven(rest);
  else
    report = await interruptible((interrupt) =>
      withData(dir, interrupt, (data) => addData(data, interrupt), { readsPackage: false }),
    );
  if (!report) return EXIT.failed;
  print(...report);
  warnOfJest(workspace, call.home);
  return EXIT.ok;
});

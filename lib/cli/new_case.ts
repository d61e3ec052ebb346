// The three ways in which scripts/new-case.mjs adds cases. Each adds all of its cases, or none.
import { caseId, loadCase } from "../cases/case.ts";
import { checkFree, checkName, nameForTest, takenNames } from "../cases/case_names.ts";
import { checkCorpus } from "../cases/check_corpus.ts";
import {
  type CheckedCase,
  checkCheckerFor,
  checkNewCase,
  createCases,
  type NewCase,
} from "../cases/create_cases.ts";
import { type DataCase, dataCases } from "../cases/judge_data_cases.ts";
import { readSnapshots } from "../cases/snapshot_file.ts";
import { catalogueOf } from "../machine/catalogue.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput } from "../machine/read_input.ts";
import { checkInterrupt, interruptible } from "../system/interrupt.ts";
import type { JudgeData } from "../testdata/judge_data.ts";
import { sourceOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import {
  caseSummary,
  dataSummary,
  drawnSummary,
  drawnWarnings,
  refusal,
  unusedFiles,
} from "./reports/new_case.ts";
import { openInput, progress, readWhole, warn } from "./terminal.ts";
import { casePath } from "./workspace.ts";

/** Where new cases go. */
interface Target {
  workspace: string;
  problem: Problem;
  /** The other problems. An error may say that the input looks like the input of one of them. */
  others: readonly Problem[];
}

interface Flags {
  expected?: string;
  why?: string;
  error?: boolean;
  dir?: string;
  draw?: number;
  seed?: number;
}

/** The lines to print, or nothing if a case contradicts its own files, which has been reported. */
type Report = string[] | undefined;

/** Refuses operands and flags that ask for no way to add cases, or for more than one. */
export function checkOneWay(operands: string[], { dir, draw, seed, expected, error }: Flags): void {
  const ways = [operands.length > 0, dir, draw].filter(Boolean).length;
  if (ways === 0) throw new UsageError("NAME is missing; or give judge data with -d, or --draw N");
  if (ways > 1) throw new UsageError("give only one of NAME, -d and --draw");
  if (operands.length === 0 && (expected || error))
    throw new UsageError("--expected and --error go with NAME, not with -d or --draw");
  if (seed !== undefined && !draw) throw new UsageError("--seed goes with --draw");
}

/** Runs each case, and then writes them all. If one is refused, it says why and writes nothing. */
async function add(
  { workspace, problem }: Target,
  cases: Iterable<NewCase & Partial<DataCase>>,
  interrupt?: AbortSignal,
): Promise<CheckedCase[] | undefined> {
  const added: CheckedCase[] = [];
  const twins: CheckedCase[] = [];
  for (const { file, twin, ...each } of cases) {
    progress(escaped(file ?? each.name));
    const checked = await checkNewCase(problem, each);
    if (interrupt) await checkInterrupt(interrupt);
    if ("kind" in checked) {
      warn(refusal(checked, file));
      return undefined;
    }
    (twin ? twins : added).push(checked);
    if (file && twin?.lacksAnswer)
      warn(
        `${escaped(file)} was checked, but not kept: ${casePath(workspace, problem, twin.name)} has the same input, and new-case changes no existing case.`,
      );
  }
  progress("");
  await checkCheckerFor(workspace, problem, twins);
  if (added.length > 0) await createCases(workspace, problem, added);
  return added;
}

/** Adds one case from a file, or from standard input. */
export async function addCase(
  target: Target,
  [name, path = "-"]: string[],
  flags: Flags,
): Promise<Report> {
  const { workspace, problem, others } = target;
  const { why, error } = flags;
  checkName(name);
  checkFree(problem, name, takenNames(workspace, problem));
  if (path === "-" && flags.expected === "-")
    throw new UsageError("only one file can be standard input");
  const expected = flags.expected ? readWhole(openInput(flags.expected)) : undefined;
  const given = openInput(path);
  const input = readWhole(given);
  // The input is checked here so that an error names the user's file, not the future input.txt.
  if (!error) checkInput(problem, sourceOf(input), { warn, others, file: given.file });
  const files: NewCase["files"] = () => ({ input, expected });
  const added = await add(target, [{ name, settings: { why, error }, files }]);
  return added && caseSummary(casePath(workspace, problem, name), added[0].entry);
}

/**
 * Writes the entries that these cases lack, and returns their names. A process that was killed after
 * it had written the folders, but before the snapshot, leaves such cases.
 */
async function addMissingEntries(
  { workspace, problem }: Target,
  names: string[],
): Promise<string[]> {
  const stored = readSnapshots(workspace, problem.name);
  const ids = names.map((name) => caseId(problem, name)).filter((id) => !stored.has(id));
  if (ids.length === 0) return [];
  const results = await checkCorpus(workspace, catalogueOf([problem]), ids, true);
  const failed = results.find(({ status }) => status === "failed");
  if (failed)
    throw new UsageError(`${escaped(failed.id)} has no entry: ${failed.faults[0].message}`);
  return ids.map((id) => id.slice(problem.name.length + 1));
}

/** Adds a case for each test in a folder or a zip. */
export async function addJudgeData(target: Target, dir: string, { why }: Flags): Promise<Report> {
  const { workspace, problem, others } = target;
  const { withData } = await import("../testdata/judge_data.ts");
  const addAll = async (data: JudgeData, interrupt: AbortSignal): Promise<Report> => {
    if (data.leftOut.length > 0) throw new UsageError(unusedFiles(data.leftOut));
    const { cases, earlier } = dataCases(workspace, problem, data, { why, dir }, { warn, others });
    const added = await add(target, cases, interrupt);
    if (!added) return undefined;
    const mended = await addMissingEntries(target, earlier);
    return [
      ...mended.map((name) => `added the missing entry of ${casePath(workspace, problem, name)}`),
      ...added.map(({ name }) => `added ${casePath(workspace, problem, name)}`),
      dataSummary(added, data.tests.length),
    ];
  };
  return interruptible((interrupt) => withData(dir, interrupt, (data) => addAll(data, interrupt)));
}

/** Adds random cases. They are stored as files, since a later release may draw others for a seed. */
export async function addDrawnCases(
  target: Target,
  wanted: number,
  { why, seed = 1 }: Flags,
): Promise<Report> {
  const { workspace, problem } = target;
  const { drawCases } = await import("../stress/draw_cases.ts");
  const taken = takenNames(workspace, problem);
  const inputs = [...taken.values()].map((name) => loadCase(workspace, problem, name).input);
  const drawn = await drawCases(problem, wanted, seed, inputs, progress);
  const source = `new-case --draw ${wanted} --seed ${seed}`;
  const added = await add(
    target,
    drawn.cases.map(({ test, why: traits }, index) => ({
      name: nameForTest(`drawn-${seed}-${index + 1}`, taken),
      settings: { why: why ? `${why}. ${traits}` : traits, source },
      files: () => ({ input: test.input }),
    })),
  );
  if (!added) return undefined;
  for (const warning of drawnWarnings(problem, drawn)) warn(warning);
  return [
    ...added.map(
      ({ name, settings }) =>
        `added ${casePath(workspace, problem, name)}: ${escaped(settings.why ?? "")}`,
    ),
    drawnSummary(problem, drawn, inputs),
  ];
}

// The three ways in which `new-case` adds to a corpus.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { checkCaseSize, EXPECTED, loadCase } from "../cases/case.ts";
import { checkFree, checkName, nameForTest, takenNames } from "../cases/case_names.ts";
import {
  addMissingEntries,
  type CheckedCase,
  checkNewCase,
  createCases,
  type NewCase,
  removeDeadStages,
} from "../cases/create_cases.ts";
import type { Fault } from "../cases/faults.ts";
import { UsageError } from "../machine/errors.ts";
import { sum } from "../machine/collections.ts";
import type { Problem } from "../machine/problem.ts";
import { checkInput } from "../machine/read_input.ts";
import { checkInterrupt } from "../system/interrupt.ts";
import type { DataFile, JudgeData } from "../testdata/judge_data.ts";
import { cleanText } from "../text/encoding.ts";
import { sourceOf } from "../text/source.ts";
import { escaped } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import { EXIT } from "./exit_codes.ts";
import type { Invocation } from "./invocation.ts";
import { faultLines } from "./reports/run_all.ts";
import { openInput, print, progress, readWhole, warn, warnOfLeftOut } from "./terminal.ts";
import { casePath, workspaceToWrite } from "./workspace.ts";

interface NewCaseFlags {
  expected?: string;
  why?: string;
  error?: boolean;
  dir?: string;
}

function refuse(fault: Fault, lead: string[] = []): number {
  warn([...lead, ...faultLines(fault), "Nothing was written."].join("\n"));
  return EXIT.failed;
}

export async function addCase(
  call: Invocation,
  problem: Problem,
  [name, path = "-"]: string[],
  flags: NewCaseFlags,
): Promise<number> {
  const workspace = workspaceToWrite(call);
  checkName(name);
  checkFree(problem, name, takenNames(workspace, problem));
  if (path === "-" && flags.expected === "-")
    throw new UsageError("only one file can be standard input");
  const expected = flags.expected ? readWhole(openInput(flags.expected)) : undefined;
  const given = openInput(path);
  const input = readWhole(given);
  // Read first, so that a fault is reported in the user's file, and not in the future input.txt.
  if (!flags.error)
    checkInput(problem, sourceOf(input), { file: given.file, warn, others: call.shipped });

  const checked = await checkNewCase(problem, {
    name,
    settings: { why: flags.why, error: flags.error },
    files: () => ({ input, expected }),
  });
  if ("kind" in checked)
    return refuse(
      checked.kind === "files"
        ? { ...checked, message: "--error is given, but the input is accepted" }
        : checked,
    );
  await createCases(workspace, problem, [checked]);
  print(`Added ${casePath(workspace, problem, name)} and its snapshot entry:`, "", checked.entry);
  return EXIT.ok;
}

function readDataFile({ name, path, size }: DataFile): Buffer {
  checkCaseSize(name, size);
  return readFileSync(path);
}

/** The same for an input however it was saved. */
function hashOf(bytes: Uint8Array): string {
  return createHash("sha256").update(cleanText(bytes)).digest("hex");
}

/** A test is there already if a case has its input, whatever that case is called by now. */
export async function addJudgeData(
  call: Invocation,
  problem: Problem,
  data: JudgeData,
  flags: NewCaseFlags,
  interrupt: AbortSignal,
): Promise<number> {
  const workspace = workspaceToWrite(call);
  warnOfLeftOut(data.leftOut);
  removeDeadStages(workspace, problem);
  const taken = takenNames(workspace, problem);
  const sources = new Set(data.tests.map(({ input }) => input.name));
  const fromThisData: string[] = [];
  const stored = new Map<string, { name: string; hasExpected: boolean }>();
  for (const name of taken.values()) {
    const { input, expected, settings } = loadCase(workspace, problem, name);
    if (sources.has(settings.source?.replace(/^.*?: /, "") ?? "")) fromThisData.push(name);
    const hash = hashOf(input);
    if (!stored.get(hash)?.hasExpected)
      stored.set(hash, { name, hasExpected: expected !== undefined });
  }
  const cases: CheckedCase[] = [];
  for (const { name: path, input, answer } of data.tests) {
    await checkInterrupt(interrupt);
    progress(escaped(input.name));
    const files = (): ReturnType<NewCase["files"]> => ({
      input: readDataFile(input),
      expected: answer && readDataFile(answer),
    });
    const bytes = readDataFile(input);
    const twin = stored.get(hashOf(bytes));
    if (!twin)
      checkInput(problem, sourceOf(bytes), { file: input.name, warn, others: call.shipped });
    const name = nameForTest(path, taken);
    const settings = {
      why: flags.why,
      source: `${basename(resolve(flags.dir ?? ""))}: ${input.name}`,
    };
    // Even a test that is there is run, since its answer file may have changed.
    const checked = await checkNewCase(problem, { name, settings, files });
    if ("kind" in checked)
      return refuse(checked, [
        `${escaped(answer?.name ?? input.name)} cannot be a case's ${EXPECTED}:`,
      ]);
    if (twin && answer && !twin.hasExpected)
      warn(
        `${escaped(answer.name)} was checked, but not kept: ${casePath(workspace, problem, twin.name)} has its input, and no case is changed.`,
      );
    if (twin) continue;
    taken.set(name.toLowerCase(), name);
    cases.push(checked);
  }
  await checkInterrupt(interrupt);
  progress("");
  if (cases.length > 0) await createCases(workspace, problem, cases);
  const mended = await addMissingEntries(workspace, problem, fromThisData);
  const old = data.tests.length - cases.length;
  print(
    ...mended.map((name) => `added the missing entry of ${casePath(workspace, problem, name)}`),
    ...cases.map(({ name }) => `added ${casePath(workspace, problem, name)}`),
    `Added ${counted(cases.length, "case")}${old > 0 ? `; ${counted(old, "was", "were")} there already` : ""}.`,
  );
  return EXIT.ok;
}

/** Adds up to `wanted` drawn cases, as files, since what is drawn may change with each release. */
export async function addDrawnCases(
  call: Invocation,
  problem: Problem,
  wanted: number,
  seed: number,
  why?: string,
): Promise<number> {
  if (problem.hasNoReference)
    throw new UsageError(
      `a case needs its answer, and ${problem.name} has neither solution nor answer`,
    );
  const { drawCases } = await import("../stress/draw_cases.ts");
  const workspace = workspaceToWrite(call);
  const taken = takenNames(workspace, problem);
  const inputs = [...taken.values()].map((name) => loadCase(workspace, problem, name).input);

  const cases: CheckedCase[] = [];
  const {
    cases: drawn,
    notReached,
    unanswered,
    dropped,
  } = await drawCases(problem, wanted, seed, inputs, progress);
  for (const { test, why: traits } of drawn) {
    const name = nameForTest(`drawn-${seed}-${cases.length + 1}`, taken);
    const settings = {
      why: why ? `${why}. ${traits}` : traits,
      source: `new-case --draw ${wanted} --seed ${seed}`,
    };
    const checked = await checkNewCase(problem, {
      name,
      settings,
      files: () => ({ input: test.input }),
    });
    if ("kind" in checked) return refuse(checked);
    taken.set(name.toLowerCase(), name);
    cases.push(checked);
  }
  progress("");
  if (cases.length > 0) await createCases(workspace, problem, cases);

  const kilobytes = (bytes: number): string => `${grouped(Math.ceil(bytes / 1000))} KB`;
  const added = sum(drawn, ({ test }) => test.input.length);
  const shortfall = problem.shortfall?.();
  if (shortfall) warn(`warning: ${shortfall}`);
  if (dropped > 0) warn(`warning: dropped ${counted(dropped, "draw")} that took too long.`);
  if (unanswered > 0)
    warn(
      `warning: the reference did not get through ${counted(unanswered, "input")}, which were passed over.`,
    );
  if (notReached.length > 0)
    warn(
      escaped(
        `warning: no new case has ${notReached.slice(0, 6).join("; ")}${notReached.length > 6 ? "; …" : "."}`,
      ),
    );
  print(
    ...cases.map(
      ({ name, settings }) =>
        `added ${casePath(workspace, problem, name)}: ${escaped(settings.why ?? "")}`,
    ),
    `Added ${counted(cases.length, "case")} of ${kilobytes(added)}. The inputs of ${problem.name} now take ${kilobytes(added + sum(inputs, ({ length }) => length))}.`,
  );
  return EXIT.ok;
}

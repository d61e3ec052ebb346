import { randomInt } from "node:crypto";
import { checkNewName, createCase } from "../../cases/create.ts";
import { type Findings, hunt } from "../../judge/hunt.ts";
import { Subject, type Trial } from "../../judge/trial.ts";
import { VERDICT_NAMES } from "../../judge/verdict.ts";
import { readInput } from "../../machine/likeness.ts";
import { having } from "../../machine/needs.ts";
import type { Problem } from "../../machine/problem.ts";
import { programOf } from "../../programs/program.ts";
import { sourceOf } from "../../text/source.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { green } from "../colour.ts";
import { contestant, type ProgramFlags } from "../contestant.ts";
import { ALL_WELL, CHECK_FAILED, INTERRUPTED, UsageError } from "../exit.ts";
import { interruptible } from "../interrupt.ts";
import type { Invocation } from "../invocation.ts";
import { openInput, print, printJson, progress, readWhole, warn } from "../io.ts";
import { casePath, problemNamed, workspaceToWrite } from "../lookup.ts";
import { failureReport } from "../reports/stress.ts";
import { findingsJson } from "../reports/stress_json.ts";

interface StressFlags extends ProgramFlags {
  seed?: number;
  seconds?: number;
  save?: string;
}

const SEARCH_SECONDS = 10;

/** A counterexample is worth something only within the contest's bounds. */
function datasetsIn(call: Invocation, problem: Problem, path: string): unknown[] {
  const given = openInput(path);
  const datasets = [
    ...readInput(problem, sourceOf(readWhole(given)), {
      file: given.file,
      rigour: "bounds",
      warn,
      others: call.shipped,
    }),
  ];
  if (datasets.length === 0)
    throw new UsageError(`${escaped(given.file)} holds no dataset to start from`);
  return datasets;
}

async function save(
  workspace: string,
  problem: Problem,
  name: string,
  { diagnosis }: Findings,
  failure: Trial,
): Promise<string> {
  const why =
    diagnosis?.fitsAll && diagnosis.mistakes.length === 1
      ? `Catches a program that ${diagnosis.mistakes[0].says}`
      : `Found by stress: ${VERDICT_NAMES[failure.verdict]}`;
  await createCase(workspace, { problem, name, input: Buffer.from(failure.input), why });
  return `Saved as ${casePath(workspace, problem, name)}.`;
}

export async function stress(
  call: Invocation,
  operands: string[],
  flags: StressFlags,
): Promise<number> {
  const problem = await problemNamed(call, operands[0]);
  const path = operands.at(1);
  const { command, rules } = contestant(flags);
  const { seed = randomInt(1e9), seconds = SEARCH_SECONDS, extreme = false, save: name } = flags;
  if (name) checkNewName(workspaceToWrite(call), problem, name);
  const start = path === undefined ? undefined : datasetsIn(call, problem, path);

  const { subject, findings } = await interruptible(async (interrupt) => {
    const subject = new Subject(
      having(problem, "write", "shapes", "simpler", "weight"),
      programOf(command, interrupt),
      rules,
    );
    const onProgress = (text: string): void => progress(`seed ${seed}, ${text}`);
    return {
      subject,
      findings: await hunt(subject, { seed, seconds, extreme, start, onProgress }),
    };
  }).finally(() => progress(""));

  const { failure, cutShort, fromStart } = findings;
  if (path && !fromStart && subject.runs > 0) {
    warn(
      `Your program gave the right answer to ${escaped(path)} in the statement's layout, so other inputs were tried.`,
    );
  }
  const tried = counted(subject.datasetsTried, "dataset");
  const again = `Seed ${seed}, ${counted(subject.runs, "run")}.`;
  if (flags.json) printJson(findingsJson(subject, findings, seed));
  else if (failure)
    print(
      ...failureReport(subject, findings, failure),
      "",
      `${again} Add --seed ${seed} to repeat this${name ? "" : ", or --save NAME to keep the input as a case"}.`,
    );
  else
    print(
      cutShort
        ? `Stopped by Ctrl-C after ${tried} with no failure.`
        : green(`No failure in ${tried}.`),
      again,
    );

  if (!failure) return cutShort ? INTERRUPTED : ALL_WELL;
  if (name)
    (flags.json ? warn : print)(
      await save(workspaceToWrite(call), problem, name, findings, failure),
    );
  return CHECK_FAILED;
}

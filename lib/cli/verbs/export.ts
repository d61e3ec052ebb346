import { caseNames } from "../../cases/case.ts";
import { exportCases } from "../../cases/export_cases.ts";
import { UsageError } from "../../machine/errors.ts";
import { interruptible } from "../../system/interrupt.ts";
import { escaped } from "../../text/visible.ts";
import { counted } from "../../text/words.ts";
import { ALL_WELL, CHECK_FAILED } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print, warn } from "../io.ts";
import { corporaOf, ownWorkspace, problemNamed } from "../lookup.ts";

export async function exportVerb(call: Invocation, [name, folder]: string[]): Promise<number> {
  const problem = await problemNamed(call, name);
  const workspace = corporaOf(call, problem).find((each) => caseNames(each, problem).length > 0);
  if (!workspace)
    throw new UsageError(
      `${problem.name} has no case to export; add one with ${call.hint("new-case")}`,
    );
  if (workspace !== ownWorkspace(call))
    warn(`There is no ${problem.name} case here, so these are the shipped ones.`);
  const { written, leftOut, hasFailures } = await interruptible((interrupt) =>
    exportCases(workspace, problem, folder, interrupt),
  );
  print(
    ...leftOut.map(([each, why]) => `Left out ${escaped(each)}: ${why}`),
    `Wrote ${counted(written, "pair")} of NAME.in and NAME.ans to ${escaped(folder)}.`,
  );
  return hasFailures || written === 0 ? CHECK_FAILED : ALL_WELL;
}

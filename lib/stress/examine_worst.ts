import { type CrashExplanation, explainCrash, withSanitizers } from "../judge/sanitize.ts";
import { isWhole, passesInStrictLayout, type SuiteResult, type TestRow } from "../judge/suite.ts";
import type { Jury } from "../judge/jury.ts";
import type { TestResult } from "../judge/verdict.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { programOf } from "../programs/program.ts";
import { outputClues } from "./clues.ts";

/** The one failure that is shown in full, and what more has been learnt of it. */
export interface Examined {
  result: TestResult;
  row: TestRow;
  crash: CrashExplanation;
  clues: string[];
  /** True if the program passes once the file is in the statement's layout. */
  isLayoutAtFault: boolean;
}

/** Learns what it can of the worst result of a suite, as `stress` does of its failure. */
export async function examineWorst(
  command: CommandLine,
  { worst, small }: SuiteResult,
  jury: Jury,
  interrupt: AbortSignal,
): Promise<Examined | undefined> {
  if (!worst) return undefined;
  const { result, row } = worst;
  const isLayoutAtFault = await passesInStrictLayout(programOf(command, interrupt), result, jury);
  return {
    result,
    row,
    crash: await explainCrash(
      command,
      result,
      jury.seconds,
      withSanitizers(command.text, interrupt),
    ),
    clues: isWhole(result) && !isLayoutAtFault ? outputClues(result, small) : [],
    isLayoutAtFault,
  };
}

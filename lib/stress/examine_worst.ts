import { type CrashExplanation, explainCrash, withSanitizers } from "../judge/sanitize.ts";
import { isWhole, passesInStrictLayout, type SuiteResult, type TestRow } from "../judge/suite.ts";
import type { Jury } from "../judge/jury.ts";
import { isRejection, type TestResult } from "../judge/verdict.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { programOf } from "../programs/program.ts";
import { outputClues } from "./clues.ts";
import { inputFileHint } from "./file_hints.ts";

/** The one failure that is shown in full, and what more has been learnt of it. */
export interface Examined {
  result: TestResult;
  row: TestRow;
  crash: CrashExplanation;
  clues: string[];
  /** True if the program passes once the file is in the statement's layout. */
  isLayoutAtFault: boolean;
}

/** Looks for the cause of a suite's worst result, as `stress` does for its failure. */
export async function examineWorst(
  command: CommandLine,
  { worst, small, rows }: SuiteResult,
  jury: Jury,
  interrupt: AbortSignal,
): Promise<Examined | undefined> {
  if (!worst) return undefined;
  const { result, row } = worst;
  const isLayoutAtFault = await passesInStrictLayout(programOf(command, interrupt), result, jury);
  const crash = await explainCrash(result, jury, withSanitizers(command.text, interrupt));
  const clues = isWhole(result) && !isLayoutAtFault ? outputClues(result, small) : [];
  if (isRejection(result) && rows.every(({ verdict }) => verdict !== "AC"))
    clues.push(...inputFileHint(command, jury.inputFile));
  return { result, row, crash, clues, isLayoutAtFault };
}

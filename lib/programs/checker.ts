// Checker programs, in the two conventions that judges have for them.
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { ProblemError } from "../machine/errors.ts";
import type { Checker, Compared, Outputs } from "../machine/problem.ts";
import { type Content, textIn } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import { formatCrashReport } from "./crash_report.ts";
import type { JuryProgram } from "./jury_program.ts";

export type Convention = "testlib" | "kattis";

/** How a package says that its checker is to be run. */
export interface CheckerSettings {
  convention: Convention;
  /** What follows the three usual arguments. */
  args?: string[];
  seconds?: number;
}

const VERDICTS: Record<Convention, Partial<Record<number, Compared["verdict"]>>> = {
  // testlib ends with 4 for extra output, 7 for points, and 8 for output that stops short.
  testlib: { 0: "AC", 1: "WA", 2: "PE", 4: "PE", 7: "WA", 8: "PE" },
  kattis: { 42: "AC", 43: "WA" },
};

/** testlib's `_pc(n)` ends with exit code n, which may be 0, so only these words tell it apart. */
const PARTIAL_SCORE = /^partially correct \(\d+\)/m;

function writeContent(path: string, content: Content): string {
  writeFileSync(path, "");
  const source = content();
  for (let chunk = source(); chunk; chunk = source()) appendFileSync(path, chunk);
  return path;
}

/** Returns what the checker decides, or its fault if it ends in any other way. */
async function runChecker(
  program: JuryProgram,
  { convention, args = [], seconds }: CheckerSettings,
  outputs: Outputs,
): Promise<Compared | ProblemError> {
  const folder = mkdtempSync(join(tmpdir(), "stackgrid-check-"));
  try {
    const input = writeContent(join(folder, "input"), outputs.input);
    const answer = writeContent(join(folder, "answer"), outputs.answer);
    const output = writeContent(join(folder, "output"), outputs.output);
    const files = convention === "kattis" ? [input, answer, folder + sep] : [input, output, answer];
    const execution = await program.run({ path: output }, { args: [...files, ...args], seconds });

    const isPartial = convention === "testlib" && PARTIAL_SCORE.test(execution.stderr);
    const verdict = isPartial ? "WA" : VERDICTS[convention][execution.exitCode ?? -1];
    if (verdict === "AC" && !execution.threadDied) return { verdict };
    // An exception in Python, Java or Node ends with exit code 1, as a wrong answer does.
    const crash =
      convention === "testlib" || execution.threadDied ? execution.crashReport : undefined;
    // oj's checkers reject with assert.
    if (crash?.kind.startsWith("Assertion"))
      return { verdict: "WA", cause: formatCrashReport(crash) };
    // A checker that quotes an output which looks like a crash has not crashed itself.
    const isQuoted =
      crash && textIn(outputs.output, 1 << 24).includes(crash.kind.split(/[:\\…]/)[0]);
    if (!verdict || verdict === "AC" || (crash && !isQuoted)) return program.fault(execution);
    const feedback = join(folder, "judgemessage.txt");
    const said =
      convention === "kattis" && existsSync(feedback)
        ? readFileSync(feedback, "utf8")
        : execution.stderr;
    return {
      verdict,
      cause: escaped(clipped(said.trim().replace(/\s+/g, " "), 300)) || "the checker rejects it",
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function checkAccepted(program: JuryProgram, result: Compared | ProblemError): void {
  if (result instanceof ProblemError) throw result;
  if (result.verdict !== "AC")
    throw new ProblemError(`${program.title} rejects the right answer: ${result.cause ?? ""}`);
}

/**
 * Finds a checker's convention by giving it the right answer. Kattis's is tried first, since exit
 * code 42 cannot be mistaken for anything else.
 */
export async function findConvention(program: JuryProgram, outputs: Outputs): Promise<Convention> {
  const right = { ...outputs, output: outputs.answer };
  const kattis = await runChecker(program, { convention: "kattis" }, right);
  const isKattis = !(kattis instanceof ProblemError);
  checkAccepted(
    program,
    isKattis ? kattis : await runChecker(program, { convention: "testlib" }, right),
  );
  return isKattis ? "kattis" : "testlib";
}

export function checkerOf(program: JuryProgram, stated?: CheckerSettings): Checker {
  let finding: Promise<Convention> | undefined;
  return async (outputs) => {
    const settings = stated ?? { convention: await (finding ??= findConvention(program, outputs)) };
    const result = await runChecker(program, settings, outputs);
    if (result instanceof ProblemError) throw result;
    if (result.verdict === "AC" || outputs.isHint) return result;
    // A rejection counts only from a checker that accepts the right answer.
    const right = { ...outputs, output: outputs.answer };
    checkAccepted(program, await runChecker(program, settings, right));
    return result;
  };
}

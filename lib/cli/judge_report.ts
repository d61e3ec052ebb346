import type { Program } from "../judge/program.ts";
import type { Suite, Test } from "../judge/suite.ts";
import { type Judgement, judgeRun, limitsFor, type Rules, type Verdict } from "../judge/verdict.ts";
import type { Problem } from "../machine/problem.ts";
import { escaped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { dim, green, red } from "./colour.ts";
import { endOfStderr, excerpt, extremeNote, needsStderr } from "./contestant.ts";
import { print } from "./io.ts";
import { columns, indented } from "./table.ts";

/** One test's result, as `--json` prints it. DATA means that the test itself is at fault. */
export interface Row extends Omit<Judgement, "verdict"> {
  name: string;
  verdict: Verdict | "DATA";
  seconds: number;
  /** The text of the dataset that differs. */
  input?: string;
  stderr?: string;
  extreme?: string;
  notStrict?: string;
}

export async function rowFor(
  problem: Problem,
  test: Test,
  program: Program,
  rules: Rules,
): Promise<Row> {
  const { name, extreme, notStrict, flaw, answers } = test;
  const withInput = (row: Row): Row =>
    row.difference?.dataset
      ? { ...row, input: problem.write(test.datasets[row.difference.dataset - 1]) }
      : row;
  if (flaw) return withInput({ name, verdict: "DATA", seconds: 0, ...flaw });

  const execution = await program(test.input, limitsFor(answers, rules.seconds));
  const judgement = judgeRun(answers, execution, rules.tokens);
  const stderr = needsStderr(judgement, execution) ? execution.stderr : undefined;
  return withInput({
    name,
    ...judgement,
    seconds: Number(execution.seconds.toFixed(3)),
    stderr,
    extreme,
    notStrict,
  });
}

function details({ verdict, difference, input, stderr = "", extreme, notStrict }: Row): string[] {
  const lines = endOfStderr(stderr);
  if (difference) {
    const [right, wrong] = verdict === "DATA" ? ["simulator:", "file:"] : ["expected:", "actual:"];
    if (input) lines.push(`Dataset ${difference.dataset}:`, ...indented(excerpt(input, 16, 120)));
    const both = columns(
      [
        [right, difference.expected],
        [wrong, difference.actual],
      ],
      " ",
    );
    lines.push(`Line ${difference.line} of the output:`, ...indented(both));
  }
  if (extreme && verdict !== "AC") lines.push(extremeNote(extreme));
  if (notStrict && verdict !== "AC")
    lines.push(`The file may be at fault, as --strict refuses it: ${notStrict}`);
  return lines;
}

export function printRow(row: Row): void {
  const verdict = (row.verdict === "AC" ? green : red)(row.verdict.padEnd(4));
  const time = row.verdict === "DATA" ? "" : `${Math.round(row.seconds * 1000)} ms`;
  const cause = row.cause ? `: ${row.cause}` : "";
  print(
    `${verdict} ${dim(time.padStart(7))}  ${escaped(row.name)}${cause}`,
    ...indented(details(row), " ".repeat(16)),
  );
}

export function skippedNote({ skipped }: Suite): string[] {
  const reasons = [
    ...(skipped.notStrict > 0
      ? [`${counted(skipped.notStrict, "case")} that --strict refuses`]
      : []),
    ...(skipped.extreme > 0 ? [`${counted(skipped.extreme, "extreme case")} (add --extreme)`] : []),
  ];
  return reasons.length > 0 ? [`Left out: ${reasons.join(", ")}.`] : [];
}

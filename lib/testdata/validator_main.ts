// The code that runs inside an exported validator. bundle_validator.ts joins it to one problem.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { framingOf } from "../format/check_definition.ts";
import type { Definition } from "../format/definition.ts";
import { InputFormat } from "../format/input_format.ts";
import { checkerFrom } from "../format/problem_of.ts";
import type { Problem } from "../machine/problem.ts";
import { readDatasets } from "../machine/read_input.ts";
import { InputError } from "../text/input_error.ts";
import { contentOf, sourceOf } from "../text/source.ts";

/** The exit codes of a Kattis validator. Any other means that the validator itself has failed. */
const ACCEPTED = 42;
const REJECTED = 43;

/** All of a problem that reading its input takes. */
type Reading<Dataset> = Pick<Problem<Dataset>, "framing" | "read" | "write">;

function formatOf(definition: Definition): InputFormat {
  return new InputFormat((f) => definition.input(f), framingOf(definition.datasets));
}

export function readingOf(definition: Definition): Reading<{ text: string }> {
  const format = formatOf(definition);
  return {
    framing: framingOf(definition.datasets),
    read: (scanner) => format.read(scanner, true),
    write: ({ text }) => text,
  };
}

/** Accepts standard input if `solve --strict` would. */
export function validateInput<Dataset>(reading: Reading<Dataset>): void {
  try {
    const input = sourceOf(readFileSync(0));
    const datasets = readDatasets(reading as Problem<Dataset>, input, { rigour: "strict" });
    while (!datasets.next().done);
    process.exitCode = ACCEPTED;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = REJECTED;
  }
}

/** Checks the output on standard input with a problem file's `compare` function. */
export async function validateOutput(
  definition: Definition & { compare: Parameters<typeof checkerFrom>[0] },
): Promise<void> {
  const [inputFile, answerFile, feedbackFolder] = process.argv.slice(2);
  const [input, answer, output] = [inputFile, answerFile, 0].map((file) =>
    contentOf(readFileSync(file)),
  );
  const datasets = (): unknown[] => [...readDatasets(readingOf(definition) as Problem, input())];
  const check = checkerFrom(definition.compare, formatOf(definition));
  const { verdict, cause = "" } = await check({ input, datasets, answer, output });
  if (verdict !== "AC") writeFileSync(join(feedbackFolder, "judgemessage.txt"), `${cause}\n`);
  process.exitCode = verdict === "AC" ? ACCEPTED : REJECTED;
}

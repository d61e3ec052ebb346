import { endless, fits, takeDatasets, writeInput } from "../machine/input_builder.ts";
import { times } from "../machine/collections.ts";
import { having, type Problem, type Workload } from "../machine/problem.ts";
import { Random } from "../machine/random.ts";
import { DEFAULTS, findShape } from "../machine/recipe.ts";
import { medianSeconds, runUntimed } from "../programs/benchmark.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { grouped } from "../text/words.ts";

export { buildCommand } from "../programs/build_command.ts";

export const ROUNDS = 5;
/** Generating is slower than solving, so only this many megabytes are generated, and then repeated. */
const FRESH_MB = 10;

function inputOf(problem: Problem, { shape, size, megabytes = 0 }: Workload): Uint8Array {
  const { make } = findShape(problem, shape);
  const random = new Random(DEFAULTS.seed);
  const repeats = Math.max(1, Math.round(megabytes / FRESH_MB));
  const source = endless(() => make(random, size));
  const datasets = takeDatasets(problem, source, { bytes: (megabytes * 1e6) / repeats });
  const repeated = times(repeats, () => datasets).flat();
  return Buffer.from(writeInput(problem, fits(problem, repeated) ? repeated : datasets));
}

/** One row of the table, or nothing if the two commands print different answers. */
async function measure(commands: CommandLine[], input: Uint8Array): Promise<string[] | undefined> {
  const { hash, peak } = await runUntimed(commands[0], input);
  if (commands.length > 1 && (await runUntimed(commands[1], input)).hash !== hash) return undefined;
  const [ours, ...others] = await medianSeconds(commands, input, ROUNDS);
  const megabytes = input.length / 1e6;
  return [
    `${megabytes.toFixed(1)} MB`,
    `${ours.toFixed(2)} s`,
    (megabytes / ours).toFixed(0),
    peak > 0 ? `${peak.toFixed(0)} MB` : "-",
    ...others.flatMap((theirs) => [`${theirs.toFixed(2)} s`, (ours / theirs).toFixed(2)]),
  ];
}

/** A table with a row for each workload, or nothing if `against` prints other answers. */
export async function measureWorkloads(
  solve: string[],
  problems: readonly Problem[],
  against?: CommandLine,
  onProgress?: (text: string) => void,
): Promise<string[][] | undefined> {
  const rows = [
    [
      "problem",
      "shape",
      "input",
      "median",
      "MB/s",
      "peak memory",
      ...(against ? ["against", "ratio"] : []),
    ],
  ];
  for (const problem of problems) {
    const ours = {
      text: "solve",
      file: solve[0],
      args: [...solve.slice(1), problem.name],
      shell: false,
    };
    for (const workload of having(problem, "workloads").workloads) {
      const { shape, size } = workload;
      const label = size === undefined ? shape : `${shape}, size ${grouped(size)}`;
      onProgress?.(`${problem.name}: ${label}`);
      // A contest solution need not handle input beyond the contest's bounds.
      const isWithinBounds = (size ?? 0) <= (problem.size?.contest.max ?? 0);
      const row = await measure(
        against && isWithinBounds ? [ours, against] : [ours],
        inputOf(problem, workload),
      );
      if (!row) return undefined;
      rows.push([problem.name, label, ...row]);
    }
  }
  return rows;
}

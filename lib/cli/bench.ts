import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { type CommandLine, parseCommandLine } from "../judge/command_line.ts";
import { inspect, medianSeconds } from "../judge/timing.ts";
import { closing, opening } from "../machine/framing.ts";
import type { Problem, Workload } from "../machine/problem.ts";
import { Random } from "../machine/random.ts";
import { DEFAULTS, findShape } from "../machine/recipe.ts";
import { PROBLEMS } from "../problems/find.ts";
import { grouped } from "../text/words.ts";
import { ALL_WELL, CHECK_FAILED, INTERRUPTED, UsageError } from "./exit.ts";
import type { Invocation } from "./invocation.ts";
import { print, progress, warn } from "./io.ts";
import { problemNamed } from "./lookup.ts";
import { columns } from "./table.ts";

const ROUNDS = 5;
/** Generating is slower than solving, so a larger workload repeats this much fresh input. */
const FRESH_MB = 10;

function writeWorkload(
  problem: Problem,
  { shape, size, megabytes = 0 }: Workload,
  path: string,
): void {
  const { make } = findShape(problem, shape);
  const random = new Random(DEFAULTS.seed);
  const repeats = Math.max(1, Math.round(megabytes / FRESH_MB));
  let [text, count] = ["", 0];
  for (; count === 0 || text.length * repeats < megabytes * 1e6; count++)
    text += problem.write(make(random, size));
  writeFileSync(path, opening(problem, count * repeats));
  for (let i = 0; i < repeats; i++) appendFileSync(path, text);
  appendFileSync(path, closing(problem));
}

/** One row of the table, or nothing if the two commands print different answers. */
async function measure(commands: CommandLine[], path: string): Promise<string[] | undefined> {
  const { hash, peak } = await inspect(commands[0], path);
  if (commands.length > 1 && (await inspect(commands[1], path)).hash !== hash) return undefined;
  const [ours, ...others] = await medianSeconds(commands, path, ROUNDS);
  const megabytes = statSync(path).size / 1e6;
  return [
    `${megabytes.toFixed(1)} MB`,
    `${ours.toFixed(2)} s`,
    (megabytes / ours).toFixed(0),
    peak > 0 ? `${peak.toFixed(0)} MB` : "-",
    ...others.flatMap((theirs) => [`${theirs.toFixed(2)} s`, (ours / theirs).toFixed(2)]),
  ];
}

/** Measures each workload of the problems, and prints one table. */
export async function benchProblems(
  solve: string[],
  problems: readonly Problem[],
  against?: CommandLine,
): Promise<number> {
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
  const folder = mkdtempSync(join(tmpdir(), "stackgrid-bench-"));
  const path = join(folder, "input.txt");
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  const onInterrupt = (): void => {
    removeFolder();
    process.exit(INTERRUPTED);
  };
  process.once("SIGINT", onInterrupt);
  try {
    for (const problem of problems) {
      const ours = {
        text: "solve",
        file: solve[0],
        args: [...solve.slice(1), problem.name],
        shell: false,
      };
      for (const workload of problem.workloads) {
        const { shape, size } = workload;
        const label = size === undefined ? shape : `${shape}, size ${grouped(size)}`;
        progress(`${problem.name}: ${label}`);
        writeWorkload(problem, workload, path);
        // A contest solution owes nothing to input beyond the contest's bounds.
        const isFair = (size ?? 0) <= (problem.size?.contest.max ?? 0);
        const row = await measure(against && isFair ? [ours, against] : [ours], path);
        if (!row) {
          warn(
            `bench: the two outputs differ on ${label}, so times would mean nothing; stress finds out why`,
          );
          return CHECK_FAILED;
        }
        rows.push([problem.name, label, ...row]);
      }
    }
  } finally {
    progress("");
    process.off("SIGINT", onInterrupt);
    removeFolder();
  }
  const machine = `Node ${process.versions.node} on ${cpus().length} × ${cpus().at(0)?.model ?? "unknown CPU"}`;
  print(
    ...columns(rows),
    "",
    `Median of ${ROUNDS} whole-process runs, output discarded. ${machine}.`,
  );
  return ALL_WELL;
}

export function bench(
  call: Invocation,
  names: string[],
  { against }: { against?: string },
): Promise<number> {
  if (against && names.length === 0)
    throw new UsageError("--against needs the PROBLEM that COMMAND solves");
  const problems = names.length > 0 ? names.map(problemNamed) : PROBLEMS;
  return benchProblems(
    call.argv("solve"),
    problems,
    against ? parseCommandLine(against) : undefined,
  );
}

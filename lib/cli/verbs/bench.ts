import { cpus } from "node:os";
import { UsageError } from "../../machine/errors.ts";
import { buildCommand } from "../../programs/compile.ts";
import { measureWorkloads, ROUNDS } from "../bench.ts";
import { ALL_WELL, CHECK_FAILED } from "../exit.ts";
import type { Invocation } from "../invocation.ts";
import { print, progress, warn } from "../io.ts";
import { problemNamed } from "../lookup.ts";
import { columns } from "../reports/table.ts";

export async function bench(
  call: Invocation,
  names: string[],
  { against }: { against?: string },
): Promise<number> {
  if (against && names.length === 0)
    throw new UsageError("--against needs the PROBLEM that COMMAND solves");
  const problems = names.length > 0 ? [await problemNamed(call, names[0])] : call.shipped;
  const other = against ? buildCommand(against) : undefined;
  const rows = await measureWorkloads(call.argv("solve"), problems, other, progress).finally(() =>
    progress(""),
  );
  if (!rows) {
    warn(
      `The two outputs differ, so times would mean nothing. Find out why: ${call.hint("stress", names[0], "-c", against ?? "")}`,
    );
    return CHECK_FAILED;
  }
  const machine = `Node ${process.versions.node} on ${cpus().length} × ${cpus().at(0)?.model ?? "unknown CPU"}`;
  print(
    ...columns(rows),
    "",
    `Median of ${ROUNDS} whole-process runs, output discarded. ${machine}.`,
  );
  return ALL_WELL;
}

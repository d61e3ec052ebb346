import { showBoth } from "../text/difference.ts";
import { commonPrefix } from "../text/lines.ts";
import { type Case, EXPECTED, SETTINGS } from "./case.ts";
import { aroundDifference } from "./long_lines.ts";
import { matchesStored, type Part, type Run } from "./run_case.ts";
import { isCut, parseEntry } from "./snapshot_entry.ts";

/** One reason why a case fails. `run-all --json` prints these as they are. */
export interface Fault {
  kind: "files" | "refusal" | "expected" | "snapshot" | "no-snapshot" | "no-case" | "problem";
  message: string;
  part?: string;
  dataset?: number;
  line?: number;
  expected?: string;
  actual?: string;
}

function lineFault(
  kind: Fault["kind"],
  part: string,
  { datasetAt }: Partial<Part>,
  line: number,
): Fault {
  const dataset = datasetAt?.(line);
  const other = kind === "expected" ? EXPECTED : "the snapshot";
  const where = `${dataset ? `in dataset ${dataset}, ` : ""}at line ${line}`;
  return { kind, message: `${part} differs from ${other} ${where}`, part, dataset, line };
}

/** How a run contradicts its expected.txt or case.json, if it does. No update may store such a run. */
export function findContradictions(
  { settings }: Case,
  { refusal, contradiction, parts }: Run,
): Fault[] {
  if (refusal && !settings.error) {
    const message = `${refusal.message}\n${refusal.excerpt}`;
    return [{ kind: "refusal", message, part: "input", line: refusal.line }];
  }
  if (!refusal && settings.error) {
    return [{ kind: "files", message: `${SETTINGS} has "error": true, but the input is accepted` }];
  }
  if (!contradiction) return [];
  const { difference, cause = "" } = contradiction;
  if (!difference)
    return [
      {
        kind: "expected",
        message: `the checker rejects the output, given ${EXPECTED} as the answer: ${cause}`,
        part: "output",
      },
    ];
  return [
    {
      ...lineFault("expected", "output", parts.get("output") ?? {}, difference.line),
      ...difference,
    },
  ];
}

/** A row as a message shows it: without the leading "|", and a remark in brackets. */
function withoutGutter(row: string | undefined): string {
  if (row === undefined) return "(no more lines)";
  return row === "|" ? "(an empty line)" : row.replace(/^\| /, "").replace(/^~ (.*)/, "($1)");
}

function partFault(name: string, stored?: string[], part?: Part): Fault[] {
  if (!stored || !part) {
    const message = part ? `${name} is not in the snapshot` : `${name} is only in the snapshot`;
    return [{ kind: "snapshot", message, part: name }];
  }
  const rows = (isCut(stored) ? part.cutRows : undefined) ?? part.rows;
  const fresh = rows.map((row) => row.text);
  const index = commonPrefix(stored, fresh);
  if (index === stored.length && index === fresh.length) return [];

  const [expected, actual] = aroundDifference(
    withoutGutter(stored.at(index)),
    withoutGutter(fresh.at(index)),
  );
  const lines = { expected, actual };
  const line = index < fresh.length ? rows[index].line : (rows.at(-1)?.line ?? 0) + 1;
  if (line !== undefined) return [{ ...lineFault("snapshot", name, part, line), ...lines }];
  const message = `${name} differs from the snapshot, which is cut and has only a hash of the lines that changed`;
  return [{ kind: "snapshot", message, part: name, ...lines }];
}

/** Where a run differs from the case's stored entry: a fault for each part. */
export function findSnapshotFaults(run: Run, stored: string | undefined): Fault[] {
  if (stored === undefined) return [{ kind: "no-snapshot", message: "has no snapshot entry" }];
  if (matchesStored(run, stored)) return [];
  const before = parseEntry(stored);
  const now = parseEntry(run.entry);
  const names = new Set([...run.parts.keys(), ...before.parts.keys()]);
  const faults = [...names].flatMap((name) =>
    partFault(name, before.parts.get(name), run.parts.get(name)),
  );
  if (before.why !== now.why) {
    const message = "description differs from the snapshot";
    faults.push({
      kind: "snapshot",
      message,
      part: "description",
      ...showBoth(`${before.why}\n`, `${now.why}\n`),
    });
  }
  return faults.length > 0
    ? faults
    : [{ kind: "snapshot", message: "the snapshot entry is malformed" }];
}

// The problem.yaml of an exported package. The setter adds to it, so a later export only appends.
import { isDeepStrictEqual } from "node:util";
import { optionsOf } from "../machine/compare.ts";
import { UsageError } from "../machine/errors.ts";
import type { Problem, TextComparison } from "../machine/problem.ts";
import { digestOf } from "../system/digest.ts";
import { readIfFile } from "../system/files.ts";
import { cleanText } from "../text/encoding.ts";
import { escaped } from "../text/visible.ts";
import { isMapping, type Mapping, parseMapping } from "./yaml.ts";

/** Kattis's tools allow so many MiB of output, unless the package says more. */
const DEFAULT_OUTPUT_MIB = 8;

interface Settings {
  name: string;
  uuid: string;
  validation?: "custom";
  validator_flags?: string;
  limits: { memory?: number; output?: number };
}

function flagsOf(comparison: TextComparison): string {
  const options = optionsOf(comparison);
  const { absoluteTolerance: absolute, relativeTolerance: relative } = options;
  const flags: string[] = [];
  if (options.caseSensitive) flags.push("case_sensitive");
  if (options.spaceChangeSensitive) flags.push("space_change_sensitive");
  if (absolute !== undefined && absolute === relative) flags.push(`float_tolerance ${absolute}`);
  else {
    if (absolute !== undefined) flags.push(`float_absolute_tolerance ${absolute}`);
    if (relative !== undefined) flags.push(`float_relative_tolerance ${relative}`);
  }
  return flags.join(" ");
}

/** Makes a UUID from a hash. Version 8 is the one that allows a custom hash. */
function uuidOf(text: string): string {
  return digestOf(text).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function settingsOf(problem: Problem, longestAnswer: number): Settings {
  const { name, title = name, compare = "exact", limits: { megabytes } = {} } = problem;
  const answerMib = longestAnswer / 2 ** 20;
  return {
    name: title,
    uuid: uuidOf(`${name}\n${title}`),
    // A checker is declared even if it cannot be exported, so that no judge compares tokens instead.
    validation: typeof compare === "function" ? "custom" : undefined,
    validator_flags: (typeof compare !== "function" && flagsOf(compare)) || undefined,
    limits: {
      memory: megabytes && Math.ceil(megabytes),
      // problemtools warns of an answer that takes over half of the limit.
      output: 2 * answerMib > DEFAULT_OUTPUT_MIB ? Math.ceil(2 * answerMib) : undefined,
    },
  };
}

function linesOf({ name, limits, ...others }: Settings): Map<string, string> {
  const entries = (values: Mapping, indent = ""): [string, string][] =>
    Object.entries(values).flatMap(([key, value]): [string, string][] =>
      value === undefined ? [] : [[key, `${indent}${key}: ${value as string}\n`]],
    );
  const limitLines = entries(limits, "  ").map(([, line]) => line);
  const lines = new Map(entries({ name: JSON.stringify(name), ...others }));
  return limitLines.length > 0 ? lines.set("limits", `limits:\n${limitLines.join("")}`) : lines;
}

/** Why an existing problem.yaml would give other verdicts than the problem file does, if it would. */
function conflictOf(wanted: Settings, stored: Mapping): string | undefined {
  const version = stored.problem_format_version ?? "legacy";
  if (version !== "legacy" && version !== "legacy-icpc")
    return "it is not in the legacy format, which export writes";
  for (const key of ["validation", "validator_flags"] as const) {
    const isDefault = stored[key] === "default" && wanted[key] === undefined;
    if (key in stored && stored[key] !== wanted[key] && !isDefault)
      return `its ${key} must be ${wanted[key] ?? "left out"} to match the problem`;
  }
  if (!("limits" in stored)) return undefined;
  const limits = isMapping(stored.limits) ? stored.limits : {};
  const { memory, output } = wanted.limits;
  if (memory && limits.memory !== memory)
    return `its limits need "memory: ${memory}" to match the problem`;
  const neededMib = Math.ceil((output ?? 0) / 2);
  if (Number(limits.output ?? DEFAULT_OUTPUT_MIB) < neededMib)
    return `its limits need "output: ${output ?? 0}" for the longest answer`;
  return undefined;
}

/** What the problem.yaml at this path is to hold: the text that it has, and then the keys that it lacks. */
export async function problemYaml(
  problem: Problem,
  longestAnswer: number,
  path: string,
): Promise<Buffer> {
  const bytes = readIfFile(path) ?? Buffer.alloc(0);
  const refuse = (place: string, why: string): never => {
    throw new UsageError(
      escaped(`${path}${place}: ${why}. Nothing was written; mend it, or choose another folder`),
    );
  };
  const text = cleanText(bytes);
  const stored = await parseMapping(text, refuse);
  const wanted = settingsOf(problem, longestAnswer);
  const conflict = conflictOf(wanted, stored);
  if (conflict) refuse("", conflict);

  const missing = [...linesOf(wanted)].filter(([key]) => !(key in stored));
  if (missing.length === 0) return bytes;
  const added = (/(^|\n)$/.test(text) ? "" : "\n") + missing.map(([, lines]) => lines).join("");
  const lineEnd = bytes.includes("\r\n") ? "\r\n" : "\n";
  const result = Buffer.concat([bytes, Buffer.from(added.replaceAll("\n", lineEnd))]);
  // Appending does not work for every YAML file, such as one that is written in braces.
  const cannotAppend = (): never =>
    refuse("", `add ${missing.map(([key]) => key).join(", ")} to it`);
  const expected = { ...stored, ...(await parseMapping(added, cannotAppend)) };
  const actual = await parseMapping(cleanText(result), cannotAppend);
  return isDeepStrictEqual(actual, expected) ? result : cannotAppend();
}

// Reads a package in the Kattis problem package format, legacy or 2023-07 on, with DOMjudge's files.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { TokenOptions } from "../machine/problem.ts";
import { isProgramSource } from "../programs/build_command.ts";
import { languageOf } from "../programs/languages.ts";
import { filesBelow, isFile, namesIn, whatIsAt } from "../system/files.ts";
import { quoted } from "../text/visible.ts";
import type { PackageFolder } from "./problem_package.ts";
import { isMapping, type Mapping, parseMapping } from "./yaml.ts";

/** The arguments of the output validator, and the files that give them. */
interface Flags {
  words: string[];
  files: string[];
}

const PROBLEM = "problem.yaml";
const INI = "domjudge-problem.ini";
/** How long an output validator may run, unless the package says otherwise. */
const VALIDATION_SECONDS = 60;
const FLAG_KEYS = ["validator_flags", "output_validator_flags", "output_validator_args"];

const keysIn = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

// These keys are either followed below, or cannot change a verdict. Any other gets a warning.
const PROBLEM_KEYS = keysIn(`
  problem_format_version type validation limits ${FLAG_KEYS.join(" ")}
  name uuid version author credits source source_url license rights_owner keywords embargo_until`);
const LIMIT_KEYS = keysIn(`
  time_limit timeout memory output time_multiplier time_multipliers time_resolution validation_passes
  code compilation_time compilation_memory validation_time validation_memory validation_output`);
const TEST_KEYS = keysIn(`
  ${FLAG_KEYS.join(" ")} description hint full_feedback on_reject
  input_validator_flags input_validator_args input_visualizer_args output_visualizer_args`);
const INI_KEYS = keysIn(`
  timelimit memlimit special_run special_compare special_compare_args
  name short-name probid externalid color points allow_submit allow_judge`);

function mappingOf(folder: PackageFolder, value: unknown, what: string, file: string): Mapping {
  if (value === undefined || value === null) return {};
  if (isMapping(value)) return value;
  return folder.refuse(file, `${what} must hold lines of "key: value"`);
}

async function readYaml(folder: PackageFolder, file: string): Promise<Mapping> {
  const text = folder.read(file);
  if (text === undefined) return {};
  return parseMapping(text, (place, why) => folder.refuse(file + place, why));
}

async function readIni(folder: PackageFolder): Promise<Mapping> {
  const text = folder.read(INI);
  if (text === undefined) return {};
  const { parse } = await import("ini");
  // DOMjudge ignores [sections], and takes their keys as if they stood at the top.
  const entries = Object.entries<string | boolean | Record<string, string> | null>(
    parse(text),
  ).flatMap(([key, value]) =>
    typeof value === "object" && value ? Object.entries(value) : [[key, value] as const],
  );
  const ini: Mapping = {};
  for (const [key, value] of entries) {
    // The library reads a line with no "=" as a key, and keeps the quotes that a comment follows.
    if (/[\s:]/.test(key)) folder.refuse(INI, `expected key = value; found ${quoted(key)}`);
    if (value) ini[key.toLowerCase()] = String(value).replace(/^(["'])(.*)\1$/, "$2");
  }
  return ini;
}

function noteOtherKeys(
  folder: PackageFolder,
  mapping: Mapping,
  known: Set<string>,
  file: string,
  prefix = "",
): void {
  for (const [key, value] of Object.entries(mapping))
    if (!known.has(key) && value !== null) folder.noteNotUnderstood(prefix + key, file);
}

/** A setting that is either words with spaces between them, or a list. */
function wordsOf(folder: PackageFolder, mapping: Mapping, key: string, file: string): string[] {
  const value = mapping[key] ?? [];
  if (typeof value === "string") return value.split(/\s+/).filter((word) => word !== "");
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.every((item) => typeof item !== "object")) return items.map(String);
  return folder.refuse(file, `${key} must be words, or a list of them`);
}

/** For a setting that decides which outputs are right. Without it, a verdict could be wrong. */
function noteUnsupported(folder: PackageFolder, file: string, setting: string): void {
  folder.noteFault(
    "comparison",
    file,
    `stackgrid does not support ${setting}, which can change verdicts. To judge without it, give --checker or --tolerance`,
  );
}

function checkKind(folder: PackageFolder, problem: Mapping, ini: Mapping): void {
  if (ini.special_run) folder.refuseKind(INI, "interactive or has a run script of its own");
  for (const key of ["type", "validation"]) {
    for (const word of wordsOf(folder, problem, key, PROBLEM)) {
      if (["interactive", "multi-pass", "submit-answer"].includes(word))
        folder.refuseKind(PROBLEM, word);
      // A program that passes every test has the full score, so points change no verdict.
      if (word === "scoring") folder.noteNotUnderstood(`${key}: ${word}`, PROBLEM);
      else if (!["pass-fail", "default", "custom"].includes(word))
        noteUnsupported(folder, PROBLEM, `${key}: ${word}`);
    }
  }
}

async function readLimits(
  folder: PackageFolder,
  problem: Mapping,
  ini: Mapping,
  isLegacy: boolean,
): Promise<void> {
  const limits = mappingOf(folder, problem.limits, "limits", PROBLEM);
  const multipliers = mappingOf(folder, limits.time_multipliers, "time_multipliers", PROBLEM);
  noteOtherKeys(folder, limits, LIMIT_KEYS, PROBLEM, "limits.");
  noteOtherKeys(folder, multipliers, keysIn("ac_to_time_limit"), PROBLEM, "time_multipliers.");

  // "timeout" is PC²'s name for the time limit.
  const stated = [
    ["seconds", PROBLEM, "limits.time_limit", limits.time_limit],
    ["seconds", INI, "timelimit", ini.timelimit],
    ["seconds", ".timelimit", "the time limit", folder.read(".timelimit")?.trim()],
    ["seconds", PROBLEM, "limits.timeout", limits.timeout],
    ["megabytes", PROBLEM, "limits.memory", limits.memory],
    ["megabytes", INI, "memlimit", ini.memlimit],
  ] as const;
  for (const [limit, file, key, value] of stated) {
    if (value === undefined || value === null) continue;
    const number = await folder.tryToRead([limit], () => folder.positive(value, key, file));
    if (number)
      folder.takeLimit(limit, key === "memlimit" ? Math.ceil(number / 1024) : number, file);
  }

  if (limits.output !== undefined && limits.output !== null) {
    folder.settings.outputMegabytes = folder.positive(limits.output, "limits.output", PROBLEM);
    folder.noteTaken("output", `output limit ${folder.settings.outputMegabytes} MB`, PROBLEM);
  }

  if (folder.settings.seconds !== undefined) return;
  const multiplier = multipliers.ac_to_time_limit ?? limits.time_multiplier ?? (isLegacy ? 5 : 2);
  folder.settings.timeMultiplier = await folder.tryToRead(["seconds"], () => ({
    multiplier: folder.positive(multiplier, "the time multiplier", PROBLEM),
    resolution: folder.positive(limits.time_resolution ?? 1, "limits.time_resolution", PROBLEM),
    isLegacy,
  }));
}

function flagsIn(folder: PackageFolder, mapping: Mapping, file: string): Flags | undefined {
  if (!FLAG_KEYS.some((key) => key in mapping)) return undefined;
  return { words: FLAG_KEYS.flatMap((key) => wordsOf(folder, mapping, key, file)), files: [file] };
}

/** The files that may give a test its flags, from data/ down to the test itself. */
function settingsFilesOf(input: string): string[] {
  const files = [input.replace(/(\.in)?$/, ".yaml")];
  for (let group = posix.dirname(input); group !== "."; group = posix.dirname(group))
    files.unshift(`${group}/testdata.yaml`, `${group}/test_group.yaml`);
  return files;
}

/** The validator flags of the test groups. A test takes the nearest file's, and all tests must agree. */
async function readTestFlags(folder: PackageFolder): Promise<Flags | undefined> {
  const byFile = new Map<string, Flags | undefined>();
  for (const file of new Set(folder.inputs.flatMap(settingsFilesOf))) {
    const mapping = await readYaml(folder, file);
    noteOtherKeys(folder, mapping, TEST_KEYS, file);
    if (mapping.grading === "custom") noteUnsupported(folder, file, "a custom grader");
    if (wordsOf(folder, mapping, "args", file).length > 0)
      folder.settings.lacks = () => `the args of ${file}`;
    byFile.set(file, flagsIn(folder, mapping, file));
  }
  const flags = folder.inputs.map((input) =>
    settingsFilesOf(input)
      .map((file) => byFile.get(file))
      .findLast((each) => each !== undefined),
  );
  const texts = flags.map((each) => each?.words.join(" ") ?? "");
  const other = texts.findIndex((text) => text !== texts[0]);
  if (other < 0) return flags[0];
  const describe = (at: number): string =>
    `${folder.inputs[at]} has ${texts[at] === "" ? "none" : `'${texts[at]}'`}`;
  return folder.refuse(
    (flags[other] ?? flags[0])?.files[0] ?? PROBLEM,
    `the tests differ in their validator flags: ${describe(0)}, and ${describe(other)}. ` +
      "Unpack the package if it is a zip, and give -d the folder of one test group at a time",
  );
}

/** What the format's default output validator does with these flags. */
function comparisonOf(folder: PackageFolder, { words, files }: Flags): TokenOptions {
  const options: TokenOptions = { caseSensitive: false };
  const file = files.join(", ");
  for (let at = 0; at < words.length; at++) {
    const flag = words[at];
    if (flag === "case_sensitive") options.caseSensitive = true;
    else if (flag === "space_change_sensitive") options.spaceChangeSensitive = true;
    else if (/^float_(absolute_|relative_)?tolerance$/.test(flag)) {
      const value = words.at(++at);
      const tolerance = Number(value);
      if (!Number.isFinite(tolerance) || tolerance < 0)
        folder.refuse(
          file,
          `${flag} must be followed by a number from 0 up; found ${value ? quoted(value) : "nothing"}`,
        );
      if (flag !== "float_relative_tolerance") options.absoluteTolerance = tolerance;
      if (flag !== "float_absolute_tolerance") options.relativeTolerance = tolerance;
    } else noteUnsupported(folder, file, `the validator flag ${quoted(flag)}`);
  }
  return options;
}

/** The programs in a folder of output validators. The folder may itself be one. */
function validatorsIn(folder: PackageFolder, name: string): string[] {
  const inside = namesIn(folder.pathOf(name))
    .map((each) => `${name}/${each}`)
    .filter((each) => !each.endsWith(".disabled") && isProgramSource(folder.pathOf(each)));
  const isAlone = inside.length === 1 && !folder.has(`${name}/run`) && !folder.has(`${name}/build`);
  if (name === "output_validator" && !isAlone && isProgramSource(folder.pathOf(name)))
    return [name];
  return inside;
}

/** The path of the package's own output validator, if it is to be used. */
function findValidator(
  folder: PackageFolder,
  problem: Mapping,
  isLegacy: boolean,
): string | undefined {
  const validation = wordsOf(folder, problem, "validation", PROBLEM);
  const isCustom = validation.includes("custom");
  const name = ["output_validator", "output_validators"].find(
    (each) => namesIn(folder.pathOf(each)).length > 0,
  );
  if (name === undefined) {
    if (isCustom) folder.refuse(PROBLEM, "validation is custom, but there is no output validator");
    return undefined;
  }
  // The legacy format uses output_validators/ only with "validation: custom". Later ones always do.
  if (!isCustom && (validation.length > 0 || (isLegacy && name === "output_validators"))) {
    folder.noteNotUnderstood(`${name}/, unused without "validation: custom"`, PROBLEM);
    return undefined;
  }
  const validators = validatorsIn(folder, name);
  if (validators.length === 1) return validators[0];
  const found = validators.map((each) => posix.basename(each)).join(", ") || "none";
  return folder.refuse(name, `expected one program in a known language; found ${found}`);
}

async function readComparison(
  folder: PackageFolder,
  problem: Mapping,
  ini: Mapping,
  isLegacy: boolean,
): Promise<void> {
  const { settings } = folder;
  const stated = [
    flagsIn(folder, problem, PROBLEM),
    { words: wordsOf(folder, ini, "special_compare_args", INI), files: [INI] },
    await readTestFlags(folder),
  ].flatMap((each) => (each && each.words.length > 0 ? each : []));
  const flags = {
    words: stated.flatMap(({ words }) => words),
    files: stated.flatMap(({ files }) => files),
  };
  const name = findValidator(folder, problem, isLegacy);
  if (name !== undefined) {
    const { validation_time: stated } = mappingOf(folder, problem.limits, "limits", PROBLEM);
    const seconds = folder.positive(stated ?? VALIDATION_SECONDS, "validation_time", PROBLEM);
    const path = folder.pathOf(name);
    settings.checker = { path, name, convention: "kattis", args: flags.words, seconds };
    folder.noteTaken("comparison", "its own checker", name);
    if (usesConstants(problem, path)) noteUnsupported(folder, name, "constants in a validator");
    // From 2023-07 on, the validator of a scoring problem may accept an output with a partial score.
    if (!isLegacy && wordsOf(folder, problem, "type", PROBLEM).includes("scoring"))
      noteUnsupported(folder, name, "scores from a validator");
  } else {
    settings.comparison = comparisonOf(folder, flags);
    if (ini.special_compare) noteUnsupported(folder, INI, "special_compare");
  }
  if (stated.length > 0)
    folder.noteTaken("comparison", flags.words.join(" "), flags.files.join(", "));
}

function sourcesAt(path: string): string[] {
  return (isFile(path) ? [path] : filesBelow(path)).filter(languageOf);
}

/** Whether a program has a {{name}} that a judge would replace with one of the package's constants. */
function usesConstants({ constants }: Mapping, path: string): boolean {
  if (!isMapping(constants)) return false;
  return sourcesAt(path).some((source) =>
    [...readFileSync(source, "utf8").matchAll(/\{\{(\w+)[\w.]*\}\}/g)].some(([, name]) =>
      Object.hasOwn(constants, name),
    ),
  );
}

/** What a judge would add to the submission at this path, and stackgrid does not. */
function lackedBy(folder: PackageFolder, problem: Mapping, path: string): string | undefined {
  // The folders are named as in include/cpp and include/python3.
  const codes = sourcesAt(path).map((each) =>
    languageOf(each)?.name.toLowerCase().replace("++", "pp").replace(" ", ""),
  );
  if (["default", ...codes].some((code) => folder.has(`include/${code ?? ""}`))) return "include/";
  if (usesConstants(problem, path)) return "the package's constants";
  const hasFiles = folder.inputs.some((input) => folder.has(input.replace(/(\.in)?$/, ".files")));
  return hasFiles ? "the tests' NAME.files/" : undefined;
}

export async function readKattisPackage(folder: PackageFolder): Promise<void> {
  const submissions = folder.pathOf("submissions");
  if (whatIsAt(submissions) === "folder") folder.settings.submissions = submissions;
  const problem = await readYaml(folder, PROBLEM);
  const ini = await readIni(folder);
  const version = wordsOf(folder, problem, "problem_format_version", PROBLEM).at(0) ?? "legacy";
  const isLegacy = (folder.settings.isLegacy = version.startsWith("legacy"));
  if (!/^(legacy(-icpc)?|(2023-07|2025-09)(-draft)?)$/.test(version))
    noteUnsupported(folder, PROBLEM, `the format version ${quoted(version)}`);
  checkKind(folder, problem, ini);
  noteOtherKeys(folder, problem, PROBLEM_KEYS, PROBLEM);
  noteOtherKeys(folder, ini, INI_KEYS, INI);
  if (folder.has("include")) folder.noteNotUnderstood("a folder", "include/");
  if (folder.has("static_validator"))
    noteUnsupported(folder, "static_validator", "a static validator");
  folder.settings.lacks = (path) => lackedBy(folder, problem, path);
  await folder.tryToRead(["seconds", "megabytes"], () =>
    readLimits(folder, problem, ini, isLegacy),
  );
  await folder.tryToRead(["comparison"], () => readComparison(folder, problem, ini, isLegacy));
}

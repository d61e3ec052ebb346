// A user's own Jest takes the corpus's snapshot files for obsolete, since no test file goes with
// them, and `jest -u` deletes them. One of its settings prevents that.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../machine/errors.ts";
import { isFile } from "../system/files.ts";
import { explainFailure } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";
import { addToJsonFile, type JsonPath } from "./json_file.ts";
import { snapshotPath } from "./workspace.ts";

const SETTING = "modulePathIgnorePatterns";
/** Jest's own snapshots are named after a test file. They have a second dot, and do not match. */
const PATTERN = "/__snapshots__/[^./]+[.]snap$";
const CONFIG_ENDINGS = ["js", "cjs", "mjs", "ts", "cts", "mts", "json"];

interface JestSettings {
  [SETTING]?: string[];
  projects?: (string | JestSettings)[];
}

interface Manifest {
  jest?: string | JestSettings;
  scripts?: Record<string, string>;
  dependencies?: object;
  devDependencies?: object;
}

/** A file that lacks the setting. One of JSON comes with the edit that adds it. */
interface MissingSetting {
  file: string;
  add?: () => void;
}

function shown(file: string): string {
  return escaped(relative(".", file));
}

function textOf(file: string): string {
  return explainFailure(`cannot read ${shown(file)}`, () => readFileSync(file, "utf8"));
}

function objectIn(file: string): object {
  try {
    // Jest allows comment lines in jest.config.json.
    return { ...JSON.parse(withoutCommentLines(textOf(file)).trim()) } as object;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new UsageError(`${shown(file)} is not valid JSON, so Jest's settings cannot be checked`);
  }
}

function withoutCommentLines(text: string): string {
  return text.replace(/^\s*(\/\/.*|\/\*[^]*?\*\/)/gm, "");
}

/** Checks the settings at `path` in a JSON file or, if they list projects, each project's. */
function missingInJson(file: string, path: JsonPath, settings: JestSettings): MissingSetting[] {
  if (settings.projects)
    return settings.projects.flatMap((project, index) =>
      typeof project === "string"
        ? missingInProject(resolve(dirname(file), project.replace("<rootDir>", ".")))
        : missingInJson(file, [...path, "projects", index], project),
    );
  const patterns = settings[SETTING];
  if (patterns?.includes(PATTERN)) return [];
  const add = (): void =>
    patterns
      ? addToJsonFile(file, [...path, SETTING], undefined, PATTERN)
      : addToJsonFile(file, path, SETTING, [PATTERN]);
  return [{ file, add }];
}

/** A config file of code is only read, never run, so it must name the pattern itself. */
function missingInConfig(file: string): MissingSetting[] {
  if (file.endsWith(".json")) return missingInJson(file, [], objectIn(file));
  const code = withoutCommentLines(textOf(file));
  return code.includes(SETTING) && code.includes(PATTERN) ? [] : [{ file }];
}

/** A project that is a folder is checked only if the corpus is in it, by `missingInFolder`. */
function missingInProject(path: string): MissingSetting[] {
  return isFile(path) ? missingInConfig(path) : [];
}

/** `isJestAbove` is true for a package of a repository that runs Jest from its top. */
function missingInFolder(folder: string, isJestAbove: boolean): MissingSetting[] | undefined {
  const file = join(folder, "package.json");
  const manifest: Manifest = isFile(file) ? objectIn(file) : {};
  const { jest, scripts = {}, dependencies, devDependencies } = manifest;
  const commands = Object.values(scripts).filter((line) => /\bjest\b/.test(line));
  const named = [
    ...CONFIG_ENDINGS.map((ending) => `jest.config.${ending}`),
    ...(typeof jest === "string" ? [jest] : []),
  ];
  const configsOf = (names: string[]): string[] =>
    names.map((name) => resolve(folder, name)).filter(isFile);
  const inCommands = configsOf(
    commands.flatMap((line) => /\s(?:--config|-c)[= ]["']?([^\s"']+)/.exec(line)?.[1] ?? []),
  ).filter((config) => config !== file);
  const configs = [...new Set([...configsOf(named), ...inCommands])].flatMap(missingInConfig);

  if (typeof jest === "object") return [...configs, ...missingInJson(file, ["jest"], jest)];
  // Jest refuses to start if package.json has settings as well as a config file.
  if (configsOf(named).length > 0) return configs;
  const hasJest =
    commands.length > 0 ||
    "jest" in { ...dependencies, ...devDependencies } ||
    existsSync(join(folder, "node_modules/jest"));
  if (!isFile(file) || !(hasJest || isJestAbove)) return undefined;
  const add = (): void => addToJsonFile(file, [], "jest", { [SETTING]: [PATTERN] });
  return [...configs, { file, add }];
}

/** The folders from the workspace up to the top of its repository, or else to its package.json. */
function foldersAbove(workspace: string): string[] {
  const folders = [workspace];
  for (let at = workspace; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  const nearest = (name: string): number => folders.findIndex((at) => existsSync(join(at, name)));
  return folders.slice(0, Math.max(0, nearest(".git"), nearest("package.json")) + 1);
}

/** The files of Jest settings under which `jest -u` would delete this workspace's snapshots. */
export function findMissingJestSettings(workspace: string): MissingSetting[] {
  // Jest never looks into node_modules.
  if (workspace.split(sep).includes("node_modules")) return [];
  let missing: MissingSetting[] | undefined;
  for (const folder of foldersAbove(workspace).reverse()) {
    // In a checkout of stackgrid, Jest has a test for each snapshot file.
    if (existsSync(join(folder, "lib/testing/snapshot_resolver.ts"))) continue;
    const found = missingInFolder(folder, missing !== undefined);
    if (found) missing = [...(missing ?? []), ...found];
  }
  return missing ?? [];
}

/** Adds the setting wherever it is missing, and says so. It cannot edit code, so there it throws. */
export function protectSnapshotsFromJest(workspace: string): void {
  const missing = findMissingJestSettings(workspace);
  const code = missing.find(({ add }) => !add);
  if (code)
    throw new UsageError(
      [
        `nothing was written, because this project's \`jest -u\` would delete ${snapshotPath("*")}.`,
        `Add this line to the settings in ${shown(code.file)} (to each project, if it lists projects):`,
        `  ${SETTING}: ["${PATTERN}"],`,
      ].join("\n"),
    );
  for (const { add } of missing) add?.();
  for (const file of new Set(missing.map(({ file }) => file)))
    console.warn(`Set ${SETTING} in ${shown(file)}, so that \`jest -u\` keeps the snapshots.`);
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../machine/errors.ts";
import type { Problem } from "../machine/problem.ts";
import { DEFAULTS, findShape, generateInput, type Recipe } from "../machine/recipe.ts";
import { namesIn, whatIsAt } from "../system/files.ts";
import { explainFailure } from "../system/system_error.ts";
import { cleanText } from "../text/encoding.ts";
import { escaped, quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import { parseSettings, type Settings } from "./settings.ts";
import { CASES } from "./workspace.ts";

export const INPUT = "input.txt";
export const EXPECTED = "expected.txt";
export const SETTINGS = "case.json";
const FILES = [INPUT, EXPECTED, SETTINGS];

/** The most input that a new case may have, since it is held in memory whole. */
export const CASE_LIMIT_MB = 50;

/** The contents of a case folder. */
export interface Case {
  problem: Problem;
  name: string;
  settings: Settings;
  input: Uint8Array;
  /** The text of expected.txt: an answer from outside the simulator. */
  expected?: string;
  /** True to read the input by the rules of an earlier release, under which its entry was stored. */
  asEarlierRelease?: boolean;
}

export function checkCaseSize(file: string, bytes: number): void {
  if (bytes > CASE_LIMIT_MB * 1e6)
    throw new UsageError(`${escaped(file)} is past the limit of ${CASE_LIMIT_MB} MB for a case`);
}

export function caseId(problem: Pick<Problem, "name">, name: string): string {
  return `${problem.name}/${name}`;
}

/** Whether `export` shows the case to contestants. Every other case is secret. */
export function isSample({ name, settings }: Pick<Case, "name" | "settings">): boolean {
  return settings.sample ?? /^(statement-)?sample([-_.]?\d+)?$/.test(name);
}

/** The name of everything in a problem's folder, valid case or not. */
export function caseNames(workspace: string, problem: Pick<Problem, "name">): string[] {
  return namesIn(join(workspace, CASES, problem.name));
}

/** An answer file as if it had been saved with LF line ends, the last one included. */
export function expectedText(bytes: Uint8Array): string {
  const text = cleanText(bytes);
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function generateFromRecipe(problem: Problem, recipe: Recipe, file: string): Uint8Array {
  const pieces: Buffer[] = [];
  let length = 0;
  const prefix = `${file}: generate.`;
  if (findShape(problem, recipe.shape ?? DEFAULTS.shape, prefix).isDerived) {
    const why = "the built-in shapes may give other inputs in a later release";
    throw new UsageError(
      `${file}: a recipe needs one of the problem file's own shapes, because ${why}. Store the input as ${INPUT}`,
    );
  }
  for (const piece of generateInput(problem, recipe, prefix)) {
    pieces.push(Buffer.from(piece));
    length += piece.length;
    if (length > CASE_LIMIT_MB * 1e6) {
      throw new UsageError(`${file}: generate makes more than the limit of ${CASE_LIMIT_MB} MB`);
    }
  }
  return Buffer.concat(pieces);
}

/** Reads a case folder, or throws a UsageError that says why it is not one. */
export function loadCase(workspace: string, problem: Problem, name: string): Case {
  const folder = join(workspace, CASES, problem.name, name);
  const shown = escaped(`${CASES}/${caseId(problem, name)}`);

  if (whatIsAt(folder) !== "folder")
    throw new UsageError(`${shown} is a stray file; a case is a folder that holds ${INPUT}`);
  if (/[\p{Cc}\\]/u.test(name))
    throw new UsageError(`${shown} has a backslash or a control character in its name`);
  const names = namesIn(folder);
  const stray = names.find((file) => !FILES.includes(file));
  if (stray)
    throw new UsageError(
      `${shown} holds the stray file ${quoted(stray)}; expected ${either(FILES)}`,
    );
  const read = (file: string): Buffer | undefined =>
    names.includes(file)
      ? explainFailure(`cannot read ${shown}/${file}`, () => readFileSync(join(folder, file)))
      : undefined;
  const input = read(INPUT);
  const expected = read(EXPECTED);
  const json = read(SETTINGS);

  const settingsFile = `${shown}/${SETTINGS}`;
  const settings = json ? parseSettings(cleanText(json), settingsFile) : {};
  const recipe = settings.generate;
  if (input && recipe)
    throw new UsageError(`${shown} has both ${INPUT} and a generate recipe; keep one`);
  const bytes = recipe ? generateFromRecipe(problem, recipe, settingsFile) : input;
  if (!bytes) throw new UsageError(`${shown} has no ${INPUT} and no generate recipe`);
  return { problem, name, settings, input: bytes, expected: expected && expectedText(expected) };
}

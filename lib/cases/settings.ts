import { existsSync, writeFileSync } from "node:fs";
import type { ErrorObject } from "ajv";
import { UsageError } from "../machine/errors.ts";
import type { Recipe } from "../machine/recipe.ts";
import { clipped, escaped, quoted } from "../text/visible.ts";
import { either, grouped } from "../text/words.ts";
import { validate } from "./compiled_schema.ts";
import { addToJsonFile } from "./json_file.ts";

/** What a case.json holds. schema.json describes each key. */
export interface Settings {
  why?: string;
  source?: string;
  sample?: boolean;
  trace?: boolean;
  error?: boolean;
  generate?: Recipe;
}

interface Schema {
  type: string;
  properties?: object;
  minimum?: number;
  maximum?: number;
}

function describeType({ type, minimum = 0, maximum = 0 }: Schema): string {
  if (type === "integer") return `a whole number from ${minimum} to ${grouped(maximum)}`;
  if (type === "boolean") return "true or false";
  return type === "object" ? "an object" : "a string";
}

function describeError({ instancePath, params, parentSchema, data }: ErrorObject): string {
  const schema = parentSchema as Schema;
  const key = instancePath.slice(1).replaceAll("/", ".");
  const unknown: unknown = params.additionalProperty;
  if (typeof unknown === "string") {
    const keys = either(Object.keys(schema.properties ?? {}));
    return `unknown key ${quoted(key ? `${key}.${unknown}` : unknown)}; expected ${keys}`;
  }
  const found = escaped(clipped(JSON.stringify(data), 40));
  return `${key ? quoted(key) : "the file"} must be ${describeType(schema)}; found ${found}`;
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = (error as SyntaxError).message;
    const [, reason = message, position] =
      /^(.*?)(?: in JSON)? at position (\d+)/s.exec(message) ?? [];
    const lines = position ? text.slice(0, Number(position)).split("\n") : undefined;
    const place = lines ? `:${lines.length}:${lines[lines.length - 1].length + 1}` : "";
    throw new UsageError(
      `${file}${place}: not valid JSON: ${escaped(reason.replace(/\s+/g, " "))}`,
    );
  }
}

/** Checks the text of a case.json. `file` names it in messages. */
export function parseSettings(text: string, file: string): Settings {
  const settings = parseJson(text, file);
  if (validate(settings)) return settings as Settings;
  const messages = new Set(
    (validate.errors ?? []).map((error) => `${file}: ${describeError(error)}`),
  );
  throw new UsageError([...messages].join("\n"));
}

export function settingsText(settings: Settings): string {
  return `${JSON.stringify(settings, null, 2)}\n`;
}

/** Adds `"trace": true` to the case.json at this path, which need not exist. */
export function turnOnTrace(path: string): void {
  if (existsSync(path)) addToJsonFile(path, [], "trace", true);
  else writeFileSync(path, settingsText({ trace: true }));
}

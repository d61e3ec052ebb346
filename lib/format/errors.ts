import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";

/** A mistake in a problem file. Its stack, or else its key, leads to the line. */
export class DefinitionError extends Error {
  readonly key?: string;
  /** True if its code has run for too long, and so may only be slow. */
  readonly isTimeout: boolean;

  constructor(message: string, key?: string, isTimeout = false) {
    super(message);
    this.key = key;
    this.isTimeout = isTimeout;
  }
}

/** What was drawn or replayed breaks a rule of the format, so it has to be made again. */
export class Rejected extends Error {
  /** The words of the requirement that was broken, if it was one. */
  requirement?: string;
}

/** Any value, short and safe to print. */
function shownValue(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if ("then" in value) return "a promise";
  if (!Array.isArray(value))
    return `an object with ${either(Object.keys(value).slice(0, 4).map(quoted)) || "no key"}`;
  return value.length > 4 || value.some(Array.isArray)
    ? "an array"
    : `[${value.map(shownValue).join(", ")}]`;
}

export function refuseValue(what: string, expected: string, found: unknown, key?: string): never {
  throw new DefinitionError(`${what} must be ${expected}; found ${shownValue(found)}`, key);
}

export function checkKeys(what: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new DefinitionError(
      `unknown ${what} ${quoted(unknown)}; expected ${either(known)}`,
      unknown,
    );
}

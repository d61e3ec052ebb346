import { OutOfTime } from "../machine/errors.ts";
import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import type { DrawOptions } from "./generate/random_writer.ts";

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

type RejectionKind =
  "requirement" | "empty range" | "repeats" | "too large" | "unreadable" | "exception";

/** What was drawn or replayed breaks a rule of the format, so it has to be made again. */
export class Rejected extends Error {
  readonly kind: RejectionKind;
  /** The words of the requirement that was broken, if it was one. */
  readonly requirement?: string;

  constructor(kind: RejectionKind, message: string, requirement?: string) {
    super(message);
    this.kind = kind;
    this.requirement = requirement;
  }
}

/** A draw has to start again, with these changes to its options. */
export class DrawAgain extends Error {
  readonly changes: Partial<DrawOptions>;

  constructor(changes: Partial<DrawOptions>) {
    super();
    this.changes = changes;
  }
}

/** V8 throws a RangeError for a division by zero too, and gives its errors no code to go by. */
const V8_SHORTAGES = {
  stack: /^Maximum call stack size exceeded$/,
  memory:
    /^(Invalid (string|(typed )?array( buffer)?) length|Array buffer allocation failed|(Map|Set) maximum size exceeded|Maximum BigInt size exceeded)/,
};

/** What JavaScript code has run out of, if that is why it threw. */
export function shortageIn(error: unknown): keyof typeof V8_SHORTAGES | undefined {
  // An error from another context is no instance of this context's RangeError.
  const { name, message } = Object(error) as Partial<Error>;
  if (name !== "RangeError") return undefined;
  return (["stack", "memory"] as const).find((what) => V8_SHORTAGES[what].test(String(message)));
}

/** True if a time limit has stopped the problem file's code. */
export function isOutOfTime(error: unknown): boolean {
  return error instanceof OutOfTime || (error instanceof DefinitionError && error.isTimeout);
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

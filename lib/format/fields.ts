// The arguments of `f`'s calls, checked and put in one form.
import { quoted } from "../text/visible.ts";
import type { Length } from "./definition.ts";
import { misuse } from "./errors.ts";

export type Whole = number | bigint;

const LARGEST_INT = 2 ** 53;

/** What `f.chars` and `f.text` ask for. */
export interface Characters {
  name: string;
  alphabet: string;
  min: number;
  max: number;
  isDistinct: boolean;
  isText: boolean;
}

function call(method: string, name: unknown): string {
  if (typeof name !== "string") misuse(`the first argument of f.${method}`, "a name", name);
  return `f.${method}(${quoted(name)})`;
}

export function isInt(bound: number): boolean {
  return Number.isInteger(bound) && bound <= LARGEST_INT && bound >= -LARGEST_INT;
}

export function refuseInt(name: string, bound: unknown): never {
  const isPast =
    typeof bound === "bigint" || (typeof bound === "number" && Math.abs(bound) > LARGEST_INT);
  const expected = isPast ? "a number within ±2⁵³ (f.bigint takes any size)" : "a whole number";
  return misuse(`a bound of ${call("int", name)}`, expected, bound);
}

export function bigBound(name: string, bound: Whole): bigint {
  if (typeof bound === "bigint" || isInt(bound)) return BigInt(bound);
  // A number past 2⁵³ may have been rounded already.
  return misuse(`a bound of ${call("bigint", name)}`, "a bigint, such as 10n ** 18n", bound);
}

/** A decimal's bounds in units of its last place, so that it can be treated as a whole number. */
export function scaledBounds(
  name: string,
  min: number,
  max: number,
  places: number,
): [number, number] {
  if (!Number.isInteger(places) || places < 0 || places > 22)
    misuse(`the places of ${call("decimal", name)}`, "a whole number from 0 to 22", places);
  const unit = 10 ** places;
  const [low, high] = [min, max].map((bound) =>
    typeof bound === "number" ? Math.round(bound * unit) : NaN,
  );
  if (!isInt(low) || !isInt(high))
    misuse(
      `the bounds of ${call("decimal", name)}`,
      "numbers that are within ±2⁵³ in units of the last place",
      [min, max],
    );
  return [low / unit < min ? low + 1 : low, high / unit > max ? high - 1 : high];
}

export function decimalText(scaled: number, places: number): string {
  const digits = String(Math.abs(scaled)).padStart(places + 1, "0");
  const point = digits.length - places;
  return (
    (scaled < 0 ? "-" : "") + digits.slice(0, point) + (places > 0 ? `.${digits.slice(point)}` : "")
  );
}

/** Printable ASCII tokens with one space between them, such as "0 0". */
export function isClosingLine(line: unknown): line is string {
  return typeof line === "string" && /^[!-~]+( [!-~]+)*$/.test(line);
}

export function checkWord(name: string, word: unknown): void {
  if (typeof word !== "string" || !/^[!-~]+$/.test(word))
    misuse(`each word of ${call("oneOf", name)}`, "one token of printable ASCII", word);
}

/** Alphabets that have been checked, since the same few come again in every dataset. */
const checked = { chars: new Set<string>(), text: new Set<string>() };

export function characters(
  method: "chars" | "text",
  name: string,
  alphabet: string,
  length: Length,
  isDistinct: boolean,
): Characters {
  const isText = method === "text";
  if (!checked[method].has(alphabet)) {
    if (typeof alphabet !== "string" || !(isText ? /^[ -~]+$/ : /^[!-~]+$/).test(alphabet)) {
      const expected = `a string of printable ASCII${isText ? "" : " with no space (f.text takes spaces)"}`;
      misuse(`the alphabet of ${call(method, name)}`, expected, alphabet);
    }
    checked[method].add(alphabet);
  }
  // Not destructured, which would cost an array for each token of a file.
  const min = typeof length === "object" ? length[0] : length;
  const max = typeof length === "object" ? length[1] : length;
  if (!isInt(min) || !isInt(max) || min < 0)
    misuse(`the length of ${call(method, name)}`, "a whole number from 0, or [min, max]", length);
  return { name, alphabet, min, max, isDistinct, isText };
}

export function checkCount(method: string, count: number): void {
  if (!Number.isInteger(count) || count < 0)
    misuse(`the count of f.${method}`, "a whole number from 0", count);
}

/** The value nearest to zero. */
export function simplest(min: Whole, max: Whole): Whole {
  return min > 0 ? min : max < 0 ? max : typeof min === "bigint" ? 0n : 0;
}

export function clamped<T extends Whole>(value: T, min: T, max: T): T {
  return value < min ? min : value > max ? max : value;
}

/** An alphabet's characters, each once, from the simplest on. A space is the least simple. */
export function symbolsOf(alphabet: string): string {
  return [...new Set(alphabet.replaceAll(" ", "") + alphabet)].join("");
}

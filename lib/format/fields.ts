// The arguments of `f`'s calls, checked and put in one form.
import { quoted } from "../text/visible.ts";
import type { EdgeOptions, Length } from "./definition.ts";
import { checkKeys, DefinitionError, refuseValue } from "./errors.ts";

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

/** What `f.edges` asks for, with every option filled in. */
export type Graph<Rest = unknown> = Required<EdgeOptions<Rest>>;

/** What `f.grid` asks for. */
export interface GridField {
  name: string;
  /** Has no character of `once`. */
  alphabet: string;
  once: string;
  rows: number;
  columns: number;
}

function call(method: string, name: unknown): string {
  if (typeof name !== "string") refuseValue(`the first argument of f.${method}`, "a name", name);
  return `f.${method}(${quoted(name)})`;
}

export function isInt(bound: number): boolean {
  return Number.isInteger(bound) && bound <= LARGEST_INT && bound >= -LARGEST_INT;
}

export function refuseInt(name: string, bound: unknown): never {
  const isPast =
    typeof bound === "bigint" || (typeof bound === "number" && Math.abs(bound) > LARGEST_INT);
  const expected = isPast ? "a number within ±2⁵³ (f.bigint takes any size)" : "a whole number";
  return refuseValue(`a bound of ${call("int", name)}`, expected, bound);
}

export function bigBound(name: string, bound: Whole): bigint {
  if (typeof bound === "bigint" || isInt(bound)) return BigInt(bound);
  // A number past 2⁵³ may have been rounded already.
  return refuseValue(`a bound of ${call("bigint", name)}`, "a bigint, such as 10n ** 18n", bound);
}

/** A decimal's bounds in units of its last place, so that it can be treated as a whole number. */
export function scaledBounds(
  name: string,
  min: number,
  max: number,
  places: number,
  largestRead: number,
): [number, number] {
  if (!Number.isInteger(places) || places < 0 || places > 22)
    refuseValue(`the places of ${call("decimal", name)}`, "a whole number from 0 to 22", places);
  const unit = 10 ** places;
  const [low, high] = [min, max].map((bound) =>
    typeof bound === "number" ? Math.round(bound * unit) : NaN,
  );
  if (!isInt(low) || !isInt(high))
    refuseValue(
      `the bounds of ${call("decimal", name)}`,
      "numbers that are within ±2⁵³ in units of the last place",
      [min, max],
    );
  // A computed bound is off by binary rounding, as 1 - 0.933 is, which grows with its operands.
  // A bound with few digits, such as 1e-12, was typed, and is meant as it stands.
  const excludes = (bound: number, excess: number): boolean => {
    const rounding = Math.max(1e-11, 1e-15 * Math.max(largestRead, Math.abs(bound)));
    if (excess > Math.min(rounding, 0.01 / unit)) return true;
    return excess > 0 && Number(bound.toPrecision(6)) === bound;
  };
  return [
    excludes(min, min - low / unit) ? low + 1 : low,
    excludes(max, high / unit - max) ? high - 1 : high,
  ];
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
    refuseValue(`each word of ${call("oneOf", name)}`, "one token of printable ASCII", word);
}

/** For each long array of words: where its words are, and how many of them have been looked at. */
const wordIndexes = new WeakMap<readonly string[], { places: Map<string, number>; seen: number }>();

/** As `indexOf`, but quick where 100,000 queries each pick one of 100,000 earlier names. */
export function indexOfWord(words: readonly string[], word: string): number {
  if (words.length < 100) return words.indexOf(word);
  const index = wordIndexes.get(words);
  // An array is indexed only when it comes a second time, since many are made for one call.
  if (!index) wordIndexes.set(words, { places: new Map(), seen: 0 });
  for (; index && index.seen < words.length; index.seen++)
    if (!index.places.has(words[index.seen])) index.places.set(words[index.seen], index.seen);
  const place = index?.places.get(word);
  // The problem file may have changed the array since it was indexed.
  return place !== undefined && words[place] === word ? place : words.indexOf(word);
}

/** Alphabets that have been checked, since the same few come again in every dataset. */
const checked = { chars: new Set<string>(), text: new Set<string>(), grid: new Set<string>() };

function checkAlphabet(method: keyof typeof checked, name: string, alphabet: string): void {
  if (checked[method].has(alphabet)) return;
  const isText = method === "text";
  if (typeof alphabet !== "string" || !(isText ? /^[ -~]+$/ : /^[!-~]+$/).test(alphabet)) {
    const expected = `a string of printable ASCII${isText ? "" : " with no space (f.text takes spaces)"}`;
    refuseValue(`the alphabet of ${call(method, name)}`, expected, alphabet);
  }
  checked[method].add(alphabet);
}

export function characters(
  method: "chars" | "text",
  name: string,
  alphabet: string,
  length: Length,
  isDistinct: boolean,
): Characters {
  checkAlphabet(method, name, alphabet);
  // Not destructured, which would cost an array for each token of a file.
  const min = typeof length === "object" ? length[0] : length;
  const max = typeof length === "object" ? length[1] : length;
  if (!isInt(min) || !isInt(max) || min < 0)
    refuseValue(
      `the length of ${call(method, name)}`,
      "a whole number from 0, or [min, max]",
      length,
    );
  return { name, alphabet, min, max, isDistinct, isText: method === "text" };
}

export function checkCount(method: string, count: number): void {
  if (!Number.isInteger(count) || count < 0)
    refuseValue(`the count of f.${method}`, "a whole number from 0", count);
}

export function checkItem(method: string, item: unknown): void {
  if (typeof item !== "function")
    refuseValue(`the item of f.${method}`, "a function, such as () => f.int(…)", item);
}

export function baseOf(method: string, base: unknown = 1): 0 | 1 {
  return base === 0 || base === 1 ? base : refuseValue(`the base of f.${method}`, "0 or 1", base);
}

const GRAPH_FLAGS = ["connected", "directed", "acyclic", "rooted", "ordered", "loops", "parallel"];

export function graphOf<Rest>(options: EdgeOptions<Rest>): Graph<Rest> {
  checkKeys("option of f.edges", options, [...GRAPH_FLAGS, "base", "rest"]);
  const graph = {
    connected: Boolean(options.connected),
    directed: Boolean(options.directed),
    acyclic: Boolean(options.acyclic),
    rooted: Boolean(options.rooted),
    ordered: Boolean(options.ordered),
    loops: Boolean(options.loops),
    parallel: Boolean(options.parallel),
    base: baseOf("edges", options.base),
    rest: options.rest ?? (() => undefined as Rest),
  };
  if (typeof graph.rest !== "function")
    refuseValue("the rest of f.edges", "a function, such as () => f.int(…)", graph.rest);
  if (graph.acyclic && !graph.directed)
    throw new DefinitionError("acyclic needs directed; a tree is n - 1 edges that are connected");
  if (graph.rooted && !graph.directed)
    throw new DefinitionError("rooted needs directed; without directions, it is connected");
  if (graph.acyclic && graph.loops)
    throw new DefinitionError("acyclic and loops are both given, but a loop is a cycle");
  return graph;
}

/** True if `u v` and `v u` may both be edges, and different ones. */
export function allowsBothWays({ directed, acyclic, ordered }: Graph): boolean {
  return directed && !acyclic && !ordered;
}

/** The most edges that such a graph on n vertices can have. */
export function mostEdges(n: number, graph: Graph): number {
  const different = (n * (n - 1)) / (allowsBothWays(graph) ? 1 : 2) + (graph.loops ? n : 0);
  return graph.parallel && different > 0 ? Infinity : different;
}

export function gridField(
  name: string,
  alphabet: string,
  rows: number,
  columns: number,
  options: { once?: string },
): GridField {
  checkKeys("option of f.grid", options, ["once"]);
  checkAlphabet("grid", name, alphabet);
  for (const count of [rows, columns]) checkCount("grid", count);
  const { once = "" } = options;
  if (
    typeof once !== "string" ||
    !/^[!-~]*$/.test(once) ||
    new Set(alphabet + once).size < new Set(alphabet).size + once.length
  ) {
    const expected = "a string of different characters of printable ASCII, none in the alphabet";
    refuseValue(`the once of ${call("grid", name)}`, expected, once);
  }
  return { name, alphabet, once, rows, columns };
}

export function checkTotal(name: string, value: number, max: number): void {
  if (typeof name !== "string" || !Number.isInteger(value) || value < 0)
    refuseValue(`the value of ${call("total", name)}`, "a whole number from 0", value);
  if (!Number.isSafeInteger(max) || max < 0)
    refuseValue(`the limit of ${call("total", name)}`, "a whole number from 0, below 2⁵³", max);
}

/** The value nearest to zero. */
export function simplest(min: Whole, max: Whole): Whole {
  return clamped(typeof min === "bigint" ? 0n : 0, min, max);
}

export function clamped<T extends Whole>(value: T, min: T, max: T): T {
  if (value < min) return min;
  return value > max ? max : value;
}

let last = { alphabet: "", symbols: "" };

/** An alphabet's characters, each once, from the simplest on. A space is the least simple. */
export function symbolsOf(alphabet: string): string {
  // A list of a million words asks for the same alphabet each time.
  if (alphabet !== last.alphabet)
    last = { alphabet, symbols: [...new Set(alphabet.replaceAll(" ", "") + alphabet)].join("") };
  return last.symbols;
}

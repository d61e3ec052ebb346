// Finds the numbers that may set the size of a generator's input, and writes copies with lower ones.
import { groupedBy } from "../machine/collections.ts";
import { escaped } from "../text/visible.ts";
import { isPython, withoutComments, withoutCommentsOrStrings } from "./blank_comments.ts";

/** A generator as the user gave it. */
export interface GeneratorText {
  /** What was typed: a source file or a command, with any arguments. */
  typed: string;
  /** Its source, if it is one file. */
  source?: { file: string; code: string };
}

/** A number, or a product such as `2 * 10**5`, at a position in a text. */
interface Literal {
  value: number;
  from: number;
  to: number;
}

export interface Constant {
  /**
   * "named" is as in `n = 2000` or `#define N 100`. A "loop" bound is as in `i < 200`, and any
   * "other" number is as in `rand() % 100000`. A constant of the last two kinds covers every
   * unnamed number in the source that has its value.
   */
  kind: "named" | "argument" | "loop" | "other";
  name?: string;
  value: number;
  places: Literal[];
}

/** A constant that was lowered, as `stress --json` prints it. An argument has no file and no line. */
export interface Edit {
  name: string | null;
  from: number;
  to: number;
  file: string | null;
  line: number | null;
}

const NUMBER = String.raw`\d[\d_']*(?:(?:\.\d+)?[eE]\+?\d+)?[uUlL]*`;
const LITERAL = new RegExp(
  String.raw`(?<![\w.])${NUMBER}(?:[ \t]*(?:\*\*?|<<)[ \t]*${NUMBER})*(?![\w.])`,
  "g",
);
const CAST = String.raw`(?:\(\w+\)\s*|\w*(?:int|INT)\w*\s*\(|\()?\s*`;
const ASSIGNED_TO = new RegExp(
  String.raw`(?:#\s*define\s+(\w+)\s+|([A-Za-z_]\w*)\s*(?::\s*\w+\s*|:)?=\s*)${CAST}$`,
);
/** What follows a constant's whole value. `1e5 + 5` counts, and only its first part is lowered. */
const VALUE_ENDS = /^\)?[ \t]*(?:[-+][ \t]*\d+[ \t]*)?(?:[,;)\r\n]|$)/;
/** Python's `n, m = 10, 20`. */
const TUPLE = /^\s*(\w+(?:\s*,\s*\w+)+)\s*=((?:[^=,]*,)*\s*(?:int\()?)$/;
const LOOP_BOUND =
  /\b(?:for|while)\b.*(?:<=?|\brange\((?:[^,()]*,)?)\s*$|\b(?:rep|forn?)\s*\([^;]*,\s*$/i;
const LOOP_START = /\bfor\s*\([^;]*$/;
const NOT_A_SIZE = /mod|inf|^oo$|seed|eps|base/i;

function valueOf(text: string): number {
  const factors = text.replace(/[\s_'uUlL]/g, "").split(/(?<!\*)\*(?!\*)/);
  return factors.reduce((product, factor) => {
    const [base, exponent = 1] = factor.split(/\*\*|<</).map(Number);
    return product * (factor.includes("<<") ? base * 2 ** exponent : base ** exponent);
  }, 1);
}

function literalsIn(text: string): Literal[] {
  return [...text.matchAll(LITERAL)]
    .map(({ 0: found, index }) => ({
      value: valueOf(found),
      from: index,
      to: index + found.length,
    }))
    .filter(({ value }) => Number.isInteger(value) && value <= 1e18);
}

/** Every whole number in a source. A seed that equals one of them is assumed to be fixed on purpose. */
export function numbersIn({ file, code }: NonNullable<GeneratorText["source"]>): number[] {
  const values = literalsIn(withoutCommentsOrStrings(code, file)).map(({ value }) => value);
  return [...new Set(values)].filter((value) => Number.isSafeInteger(value));
}

function nameOf(before: string, after: string, file: string): string | undefined {
  if (!VALUE_ENDS.test(after)) return undefined;
  const tuple = isPython(file) ? TUPLE.exec(before) : null;
  if (tuple)
    return tuple[1]
      .split(",")
      .at(tuple[2].split(",").length - 1)
      ?.trim();
  const match = ASSIGNED_TO.exec(before);
  return match?.at(1) ?? match?.at(2);
}

function constantsInSource(file: string, source: string): Constant[] {
  const code = withoutCommentsOrStrings(source, file);
  // In C or Java a number in brackets is an array's capacity, and lowering it would overflow the
  // array.
  const outsideArrays = isPython(file)
    ? code
    : code.replace(/\[[^[\]\n]*\]/g, (text) => " ".repeat(text.length));
  const isUsed = (name: string): boolean =>
    outsideArrays.split(new RegExp(`\\b${name}\\b`)).length > 2;

  const named: Constant[] = [];
  const unnamed: (Literal & { isLoopBound: boolean })[] = [];
  for (const literal of literalsIn(outsideArrays).filter(({ value }) => value > 1)) {
    const before = code.slice(code.lastIndexOf("\n", literal.from) + 1, literal.from).slice(-200);
    const name = nameOf(before, code.slice(literal.to, literal.to + 40), file);
    const isKeyword = isPython(file) && name === "k";
    if (name === undefined || isKeyword)
      unnamed.push({ ...literal, isLoopBound: isKeyword || LOOP_BOUND.test(before) });
    // A loop variable that starts at 2 is seldom a count, but the one in `for (int t = 100; t--;)`
    // is.
    else if (
      isUsed(name) &&
      !NOT_A_SIZE.test(name) &&
      !(LOOP_START.test(before) && literal.value < 5)
    )
      named.push({ kind: "named", name, value: literal.value, places: [literal] });
  }

  // A loop's count may also be printed from a string, as in puts("100"), and must be lowered there
  // too.
  const inStrings = literalsIn(withoutComments(source, file)).filter(
    ({ from }) => code[from] === " ",
  );
  const others = [...groupedBy(unnamed, ({ value }) => value)].map(([value, places]): Constant => ({
    kind: places.some(({ isLoopBound }) => isLoopBound) ? "loop" : "other",
    value,
    places: [...places, ...inStrings.filter((each) => each.value === value)],
  }));
  // A number under 10 occurs in many places with different meanings, and 26 is the alphabet's size.
  return [...named, ...others.filter(({ value }) => value >= 10 && value !== 26)];
}

export function constantsOf({ typed, source }: GeneratorText): Constant[] {
  const ofArguments = literalsIn(typed)
    .filter(({ from, to }) => /[\s=]/.test(typed[from - 1]) && /^(\s|$)/.test(typed.slice(to)))
    .filter(({ value }) => value > 1)
    .map((literal): Constant => ({ kind: "argument", value: literal.value, places: [literal] }));
  return [...ofArguments, ...(source ? constantsInSource(source.file, source.code) : [])];
}

export type LoweredValues = ReadonlyMap<Constant, number>;

/** The generator with other values for some constants. Its lines keep their numbers. */
export function withValues({ typed, source }: GeneratorText, values: LoweredValues): GeneratorText {
  const edited = (text: string, isArgument: boolean): string =>
    [...values]
      .filter(([{ kind }]) => (kind === "argument") === isArgument)
      .flatMap(([{ places }, value]) => places.map((place) => ({ ...place, value })))
      .sort((a, b) => b.from - a.from)
      .reduce((result, { from, to, value }) => {
        const suffix = /[uUlL]*$/.exec(text.slice(from, to))?.[0] ?? "";
        return `${result.slice(0, from)}${value}${suffix}${result.slice(to)}`;
      }, text);
  return {
    typed: edited(typed, true),
    source: source && { file: source.file, code: edited(source.code, false) },
  };
}

export function editsOf({ source }: GeneratorText, values: LoweredValues): Edit[] {
  return [...values].map(([{ kind, name = null, value, places }, to]) => {
    const within = kind === "argument" ? undefined : source;
    const line = within?.code.slice(0, places[0].from).split("\n").length ?? null;
    return { name, from: value, to, file: within?.file ?? null, line };
  });
}

/** As in "n = 2000 lowered to 2 (gen.cpp:12)". */
export function describeEdits(edits: readonly Edit[]): string {
  const described = edits.map(({ name, from, to, file, line }) => {
    if (file === null) return `the argument ${from} lowered to ${to}`;
    return `${name === null ? "" : `${name} = `}${from} lowered to ${to} (${file}:${String(line)})`;
  });
  return escaped(new Intl.ListFormat("en-GB").format(described));
}

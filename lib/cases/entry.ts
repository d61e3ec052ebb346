// The text of one case's snapshot entry. docs/cases.md describes the format.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { decode } from "../text/encoding.ts";
import { splitLines } from "../text/lines.ts";
import { clipped, escaped, visible } from "../text/visible.ts";
import { counted } from "../text/words.ts";

const MOST_LINES = 200;
const LONGEST_LINE = 500;
/** What is kept of a larger part. */
const SHOWN = { first: 8, last: 4, width: 100 };

/** One line of an entry. */
export interface Row {
  text: string;
  /** The line of the part that it shows, from 1. A summary has none. */
  line?: number;
}

/** An entry taken apart: its description, and the rows under each heading such as "output". */
export interface Entry {
  why: string;
  parts: Map<string, string[]>;
}

/** Jest would take CRLF for LF, and nobody sees a trailing space: each gets a visible mark. */
function lineRows(line: string, number: number, width: number): Row[] {
  const ended = line.endsWith("\n");
  const text = visible(clipped(ended ? line.slice(0, -1) : line, width));
  const row = { text: text ? `| ${text}` : "|", line: number };
  return ended ? [row] : [row, { text: "~ no newline at the end", line: number }];
}

/** A part's rows: all its lines or, if it is large, its two ends and a hash of the whole. */
export function rowsOf(content: string | Uint8Array): Row[] {
  const bytes = Buffer.from(content);
  const isText = isUtf8(bytes);
  const lines = splitLines(isText ? bytes.toString() : decode(bytes));
  const isLong = lines.length > MOST_LINES;
  const isLarge = isLong || lines.some((line) => line.length > LONGEST_LINE);
  const width = isLarge ? SHOWN.width : Infinity;
  const rows = (from: number, to: number): Row[] =>
    lines.slice(from, to).flatMap((line, index) => lineRows(line, from + index + 1, width));

  const tail = lines.length - SHOWN.last;
  const gap = { text: `~ ${counted(tail - SHOWN.first, "line")} left out` };
  const shown = isLong
    ? [...rows(0, SHOWN.first), gap, ...rows(tail, Infinity)]
    : rows(0, Infinity);
  if (!isLarge && isText) return shown;
  const size = `${counted(lines.length, "line")}, ${counted(bytes.length, "byte")}`;
  const hash = createHash("sha256").update(bytes).digest("hex");
  return [...shown, { text: `~ ${size}${isText ? "" : ", not UTF-8"}, SHA-256 ${hash}` }];
}

export function describe(why = ""): string {
  return escaped(why.replace(/\s+/g, " ").trim()) || "(no description)";
}

/** No line starts with a letter, so git's hunk headers name the case. */
export function writeEntry({ why, parts }: Entry): string {
  const body = [...parts].flatMap(([name, rows]) => [`== ${name}`, ...rows]);
  return [`== ${why}`, ...body, "== end"].join("\n");
}

/** Takes any text apart without complaint: an entry edited by hand simply compares as different. */
export function parseEntry(text: string): Entry {
  const [title, ...lines] = text.split("\n");
  const parts = new Map<string, string[]>();
  let name = "stray text";
  for (const line of lines) {
    if (line === "== end") name = "stray text";
    else if (line.startsWith("== ")) parts.set((name = line.slice(3)), []);
    else if (parts.has(name)) parts.get(name)?.push(line);
    else parts.set(name, [line]);
  }
  return { why: title.replace(/^== /, ""), parts };
}

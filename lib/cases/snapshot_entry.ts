// The text of one case's snapshot entry. docs/cases.md describes the format.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { decode, decodeUtf8 } from "../text/encoding.ts";
import { splitLines } from "../text/lines.ts";
import { clipped, escaped, visible } from "../text/visible.ts";
import { counted } from "../text/words.ts";

/** An output or a trace of up to this size is stored whole, so that its diff can be read. */
export const WHOLE_OUTPUT_BYTES = 32 * 1024;

/** Any other part is cut if it has more lines than this, or a longer line. */
const MOST_LINES = 200;
const LONGEST_LINE = 500;
/** The lines that a cut part keeps at each end, and the characters that it keeps of each. */
const SHOWN = { first: 8, last: 4, width: 100 };

const NO_NEWLINE = "~ no newline at the end";

/** One line of an entry. */
export interface Row {
  text: string;
  /** Which line of the part it shows, from 1. A row with a count or a hash has none. */
  line?: number;
}

/** An entry taken apart: its description, and the rows under each heading such as "output". */
export interface Entry {
  why: string;
  parts: Map<string, string[]>;
}

/** A CR and a trailing space get visible marks: Jest would ignore the first, and a reader the second. */
function lineRows(line: string, number: number, width: number): Row[] {
  const ended = line.endsWith("\n");
  const text = visible(clipped(ended ? line.slice(0, -1) : line, width));
  const row = { text: text ? `| ${text}` : "|", line: number };
  return ended ? [row] : [row, { text: NO_NEWLINE, line: number }];
}

/** Reads a part in chunks, and keeps only as much of it as an entry can show. */
export class Summary {
  private readonly hash = createHash("sha256");
  private bytes = 0;
  private count = 0;
  private readonly first: string[] = [];
  /** A ring buffer of the latest lines. */
  private readonly last: string[] = [];
  private hasLongLine = false;
  private unended = "";
  /** The whole text, for as long as it is valid UTF-8 within WHOLE_OUTPUT_BYTES. */
  private whole: string | undefined = "";

  /** The bytes must be whole characters of UTF-8, unless their text is given. */
  add(bytes: Uint8Array, text = decodeUtf8(bytes)): this {
    this.hash.update(bytes);
    this.bytes += bytes.length;
    if (this.whole !== undefined)
      this.whole =
        this.bytes <= WHOLE_OUTPUT_BYTES && isUtf8(bytes) ? this.whole + text : undefined;
    let from = 0;
    for (let end = text.indexOf("\n"); end >= 0; from = end + 1, end = text.indexOf("\n", from)) {
      this.addLine(this.unended + text.slice(from, end + 1));
      this.unended = "";
    }
    this.unended = (this.unended + text.slice(from)).slice(0, LONGEST_LINE + 1);
    return this;
  }

  /** Every line, if the part is within WHOLE_OUTPUT_BYTES. */
  wholeRows(): Row[] | undefined {
    if (this.whole === undefined) return undefined;
    return splitLines(this.whole).flatMap((line, index) => lineRows(line, index + 1, Infinity));
  }

  /** Every line of a short part. Of a long one, the two ends and a hash of the whole. */
  rows(isText = true): Row[] {
    if (this.unended !== "") this.addLine(this.unended);
    const { count } = this;
    const isLong = count > MOST_LINES;
    const width = isLong || this.hasLongLine ? SHOWN.width : Infinity;
    const shown = this.first
      .slice(0, isLong ? SHOWN.first : count)
      .flatMap((line, index) => lineRows(line, index + 1, width));
    if (isLong) {
      shown.push({ text: `~ ${counted(count - SHOWN.last - SHOWN.first, "line")} left out` });
      for (let index = count - SHOWN.last; index < count; index++)
        shown.push(...lineRows(this.last[index % SHOWN.last], index + 1, width));
    }
    if (width === Infinity && isText) return shown;
    const size = `${counted(count, "line")}, ${counted(this.bytes, "byte")}`;
    return [
      ...shown,
      { text: `~ ${size}${isText ? "" : ", not UTF-8"}, SHA-256 ${this.hash.digest("hex")}` },
    ];
  }

  private addLine(line: string): void {
    this.hasLongLine ||= line.length > LONGEST_LINE;
    if (this.count < MOST_LINES) this.first.push(line);
    this.last[this.count++ % SHOWN.last] = line;
  }
}

export function rowsOf(content: string | Uint8Array): Row[] {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const isText = isUtf8(bytes);
  return new Summary().add(bytes, isText ? undefined : decode(bytes)).rows(isText);
}

/** True for the rows of a part that is not shown whole. */
export function isCut(rows: readonly string[]): boolean {
  return /^~ .*SHA-256 /.test(rows.at(-1) ?? "");
}

/** The lines that rows show, as they are shown: without the gutter, but with their marks. */
export function linesOfRows(rows: readonly string[]): string[] {
  return rows.filter((row) => row.startsWith("|")).map((row) => row.slice(2));
}

/** The rows that a whole part would have if it were cut, for comparing it with one that is. */
export function asCut(rows: readonly string[]): string[] {
  const marks: Partial<Record<string, string>> = { "·": " ", "␍": "\r", "\\t": "\t" };
  const text = linesOfRows(rows)
    .join("\n")
    .replace(
      /[·␍]|\\t|\\x([0-7][0-9a-f])|\\u\{((?:10|[0-9a-f])?[0-9a-f]{2,4})\}/g,
      (mark, byte?: string, code?: string) =>
        marks[mark] ?? String.fromCodePoint(parseInt(byte ?? code ?? "", 16)),
    );
  const isEnded = rows.length > 0 && rows.at(-1) !== NO_NEWLINE;
  return rowsOf(isEnded ? `${text}\n` : text).map((row) => row.text);
}

export function describeCase(why = ""): string {
  return escaped(why.replace(/\s+/g, " ").trim()) || "(no description)";
}

/** Git heads a hunk with the last line that starts with a letter. None here does, so it names the case. */
export function writeEntry({ why, parts }: Entry): string {
  const body = [...parts].flatMap(([name, rows]) => [`== ${name}`, ...rows]);
  return [`== ${why}`, ...body, "== end"].join("\n");
}

/** Accepts any text. An entry that was damaged by hand then simply differs from the right one. */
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

import type { Framing, Total } from "../machine/problem.ts";
import { heartbeat } from "../machine/time_limit.ts";
import { tokensIn } from "../text/difference.ts";
import { InputError } from "../text/input_error.ts";
import { markerOf, Scanner } from "../text/scanner.ts";
import { sourceOf } from "../text/source.ts";
import { clipped, escaped } from "../text/visible.ts";
import type { Format } from "./definition.ts";
import { DrawAgain, isOutOfTime, Rejected, shortageIn } from "./errors.ts";
import { DescribingReader, type Description } from "./generate/describe.ts";
import { type Part, TreeReader } from "./read/parse_tree.ts";
import { Reader } from "./read/reader.ts";
import { TokenBuffer } from "./token_buffer.ts";
import type { Writer } from "./writer.ts";

/** A dataset of a problem file, kept as its text in the strict layout. `solve` keeps only its value. */
export interface FormatDataset {
  text: string;
  /** What `input` returned, if there is no text to read it from again. */
  value?: unknown;
  /** What it adds to each sum of `f.total`, if to any. */
  totals?: ReadonlyMap<string, Total>;
  weight?: number[];
}

/** A problem's `input` function, run in each of the ways that it can be. */
export class InputFormat {
  readonly input: (f: Format) => unknown;
  private readonly terminator: string[] | undefined;
  private reader: Reader | undefined;
  /** What `parse` has seen, which saves reading a large dataset once more. */
  private readonly descriptions = new WeakMap<FormatDataset, Description>();

  constructor(input: (f: Format) => unknown, framing: Framing) {
    this.input = input;
    this.terminator = framing.kind === "terminated" ? markerOf(framing.terminator) : undefined;
  }

  read(scanner: Scanner, keepsText: boolean): FormatDataset {
    if (this.reader?.scanner !== scanner) this.reader = new Reader(scanner);
    const buffer = keepsText ? new TokenBuffer() : undefined;
    const value = this.reader.read(this.input, buffer);
    const totals = totalsOf(this.reader);
    return buffer ? { text: buffer.text(), totals } : { text: "", value, totals };
  }

  /** A fresh value each time, since the user's rules may change it in place. */
  valueFor({ text, value }: FormatDataset): unknown {
    return text === "" ? value : new Reader(scannerOf(text)).read(this.input);
  }

  treeOf({ text }: FormatDataset): Part[] {
    const reader = new TreeReader(scannerOf(text));
    reader.read(this.input);
    return reader.parts;
  }

  describe(dataset: FormatDataset): Description {
    const known = this.descriptions.get(dataset);
    if (known) return known;
    const reader = new DescribingReader(scannerOf(dataset.text));
    reader.read(this.input);
    return reader.description;
  }

  /** Reads generated text as exactly one dataset, or throws an InputError. */
  parse(text: string, file: string): FormatDataset {
    const scanner = scannerOf(text, file);
    // Most programs stop at a dataset that merely starts like the terminator, so none is generated.
    const first = tokensIn(text.slice(0, 200));
    if (this.terminator?.every((token, index) => token === first[index]))
      scanner.refuseNext("a dataset, and not what ends them");
    const buffer = new TokenBuffer();
    const reader = new DescribingReader(scanner);
    reader.read(this.input, buffer);
    if (scanner.more()) scanner.refuse("the end of the dataset");
    const dataset = { text: buffer.text(), totals: totalsOf(reader) };
    this.descriptions.set(dataset, reader.description);
    return dataset;
  }

  /** Runs `input` on made-up values. The text is read back, so that only valid input comes out. */
  write(writer: Writer): FormatDataset {
    heartbeat();
    try {
      this.input(writer.f);
    } catch (error) {
      if (error instanceof Rejected || error instanceof DrawAgain || isOutOfTime(error))
        throw error;
      this.blameOrReject(error, writer.buffer);
    }
    const text = writer.buffer.text();
    try {
      const dataset = this.parse(text, "drawn");
      if (dataset.text === text && text.trim() !== "") return dataset;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new Rejected("unreadable", `what was drawn did not read back (${error.message})`);
    }
    throw new Rejected(
      "unreadable",
      "what was drawn was empty, or did not read back as it was written",
    );
  }

  /**
   * `input` has thrown on made-up values. That may be our doing: a writer runs a rejected item again,
   * and sorts a list only at its end. So the problem file is blamed only if reading the text that was
   * written so far makes it throw too.
   */
  private blameOrReject(error: unknown, written: TokenBuffer): never {
    // A recursive format overflows the stack if every draw takes the branch that recurses.
    if (shortageIn(error) !== "stack") {
      try {
        // The extra token lets the reader start on an item of `f.until` that has written nothing yet.
        new Reader(scannerOf(`${written.text()}\x7f`)).read(this.input);
      } catch (again) {
        if (!(again instanceof InputError)) throw again;
      }
    }
    const { message = error, stack } = Object(error) as Partial<Error>;
    const rejection = new Rejected(
      "exception",
      `input threw "${escaped(clipped(String(message), 200))}"`,
    );
    // This stack leads to the line in the problem file, in case no draw ever succeeds.
    rejection.stack = stack;
    throw rejection;
  }
}

function totalsOf({ totals }: Reader): FormatDataset["totals"] {
  return totals.size > 0 ? totals : undefined;
}

/** True if so many datasets like this one would keep to every total. */
export function keepsShare({ totals }: FormatDataset, datasets: number): boolean {
  return [...(totals?.values() ?? [])].every(({ value, max }) => value * datasets <= max);
}

export function scannerOf(text: string, file = "input"): Scanner {
  return new Scanner(sourceOf(text), file, false);
}

export function orRejection<T>(make: () => T): T | Rejected {
  try {
    return make();
  } catch (error) {
    if (error instanceof Rejected) return error;
    throw error;
  }
}

export function unlessRejected<T>(make: () => T): T | undefined {
  const result = orRejection(make);
  return result instanceof Rejected ? undefined : result;
}

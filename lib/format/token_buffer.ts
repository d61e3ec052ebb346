import { joinLines } from "../text/lines.ts";

const LINE_END = "\n";
/** Follows `f.text`. The line is over, whether or not `f.endLine` then says so. */
const TEXT_END = "\r";

/** Writes a dataset in the strict layout: one space between tokens, and every line ended. */
export class TokenBuffer {
  /** Tokens and line ends. An empty token prints nothing, but shows that its line exists. */
  readonly pieces: string[] = [];

  token(text: string): void {
    this.pieces.push(text);
  }

  restOfLine(text: string): void {
    this.pieces.push(text, TEXT_END);
  }

  endLine(): void {
    if (this.pieces.at(-1) === TEXT_END) this.pieces.pop();
    this.pieces.push(LINE_END);
  }

  /** Ends the line of whatever began at piece `from`, unless that did so itself. */
  finishLine(from: number): void {
    if (this.pieces.length === from || this.pieces.at(-1) !== LINE_END) this.endLine();
  }

  text(): string {
    this.finishLine(0);
    const lines: string[] = [];
    let tokens: string[] = [];
    for (const piece of this.pieces) {
      if (piece === LINE_END || piece === TEXT_END) {
        lines.push(tokens.join(" "));
        tokens = [];
      } else if (piece !== "") tokens.push(piece);
    }
    return joinLines(lines);
  }
}

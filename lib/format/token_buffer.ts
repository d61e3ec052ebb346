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
    const { pieces } = this;
    const shown = pieces.includes("") ? pieces.filter((piece) => piece !== "") : pieces;
    // Joining puts a space on each side of a line end too.
    return shown.join(" ").replace(/ ?[\n\r] ?/g, "\n");
  }

  /** True if both were given the same, which is quicker to tell than that their texts are equal. */
  equals({ pieces }: TokenBuffer): boolean {
    return (
      pieces.length === this.pieces.length && pieces.every((piece, at) => piece === this.pieces[at])
    );
  }
}

import { ARROWS, EMPTY, Grid, HEADINGS, type Walker } from "../../machine/grid.ts";
import type { Bound } from "../../text/bound.ts";
import { joinLines } from "../../text/lines.ts";
import { printed } from "../../text/output.ts";
import type { Scanner } from "../../text/scanner.ts";
import { alphabet, type Alphabet, vocabulary } from "../../text/vocabulary.ts";
import { printBoard } from "./board.ts";

export const SIDE = 8;
export const PIECES = "rdtacpRDTACP";

export type Turn = "left" | "right" | "back";
/** A turn, or the distance of a move. */
export type Instruction = Turn | number | bigint;

/** One dataset. */
export interface Practice {
  /** Each piece is the character code of its letter. Betty's square is empty. */
  board: Grid;
  betty: Walker;
  script: Instruction[];
}

export const INSTRUCTIONS: Bound = {
  what: "a number of instructions",
  contest: { min: 0, max: 1_000 },
  limit: { min: 0, max: 1_000_000 },
};

/** A longer move is legal but extreme. */
export const USUAL_DISTANCE = 1_000;

// While a board is being read, Betty is on it as a negative number: ~heading.
function squares(one: string, pieces: string): Alphabet<number> {
  const values: Record<string, number> = { ".": EMPTY };
  for (const letter of pieces) values[letter] = letter.charCodeAt(0);
  for (const heading of HEADINGS) values[ARROWS[heading]] = ~heading;
  return alphabet(one, "squares in a row", values);
}

const LETTERS = "abcdefghijklmnopqrstuwxyz";
const SQUARES = squares(
  "'.', a piece (any letter but v and V) or Betty (^ > v <)",
  LETTERS + LETTERS.toUpperCase(),
);
const CONTEST_SQUARES = squares(`'.', a piece (${PIECES}) or Betty (^ > v <)`, PIECES);

const VERBS = vocabulary<"move" | "turn" | "#">("move, turn or the '#' that ends the script", {
  move: "move",
  turn: "turn",
  "#": "#",
});
const TURNS = vocabulary<Turn>("a turn (left, right or back)", {
  left: "left",
  right: "right",
  back: "back",
});

export function read(scanner: Scanner): Practice {
  const cells = new Array<number>(SIDE * SIDE);
  let betty: Walker | undefined;
  let bettysLine = 0;
  for (let row = 0; row < SIDE; row++) {
    // "turn left" is eight letters on one line, and would pass for a row.
    if (scanner.optional(VERBS)) scanner.refuse(`row ${row + 1} of the board's ${SIDE}`);
    scanner.symbols(
      scanner.contestBounds ? CONTEST_SQUARES : SQUARES,
      cells,
      row * SIDE,
      (row + 1) * SIDE,
    );
    for (let column = 0; column < SIDE; column++) {
      const square = cells[row * SIDE + column];
      if (square >= 0) continue;
      if (betty) {
        const expected = `one Betty, and she is on line ${bettysLine} ('v' is never a piece)`;
        scanner.refuseSymbol(SIDE - 1 - column, expected, `a second, '${ARROWS[~square]}'`);
      }
      betty = { row, column, heading: HEADINGS[~square] };
      bettysLine = scanner.line;
      cells[row * SIDE + column] = EMPTY;
    }
  }
  betty ??= scanner.refuse("Betty (^ > v <) on the board that ends here", "a board without her");
  return { board: new Grid(SIDE, SIDE, cells), betty, script: readScript(scanner) };
}

function readScript(scanner: Scanner): Instruction[] {
  const script: Instruction[] = [];
  for (let verb = scanner.word(VERBS); verb !== "#"; verb = scanner.word(VERBS)) {
    if (script.length >= INSTRUCTIONS.contest.max)
      scanner.checkCount(INSTRUCTIONS, script.length + 1);
    script.push(verb === "move" ? scanner.natural("a distance") : scanner.word(TURNS));
  }
  return script;
}

export function writeInstruction(instruction: Instruction): string {
  return `${typeof instruction === "string" ? "turn" : "move"} ${instruction}`;
}

export function write({ board, betty, script }: Practice): string {
  const rows = printed((output) => printBoard(board, betty, output));
  return `${rows}${joinLines(script.map(writeInstruction))}#\n`;
}

export function extreme({ script }: Practice): string | undefined {
  const isLong = (move: Instruction): boolean => typeof move !== "string" && move > USUAL_DISTANCE;
  return script.some(isLong) ? "a move of more than 1,000 squares" : undefined;
}

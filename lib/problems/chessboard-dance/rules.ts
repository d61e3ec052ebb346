import { COLUMN_STEP, EMPTY, ROW_STEP, turned } from "../../machine/grid.ts";
import type { Output } from "../../text/output.ts";
import { printBoard } from "./board.ts";
import { type Practice, SIDE } from "./input.ts";

export const EVENTS = ["turn", "stay", "walk", "push", "fall", "edge"] as const;
export type Event = (typeof EVENTS)[number];

export interface Dance extends Practice {
  /** How many instructions have been started. */
  started: number;
  /** Of the move under way. */
  squaresLeft: number;
  /** How many pieces the last step pushed, and which piece fell last. */
  pushed: number;
  fallen: number;
}

export function start({ board, betty, script }: Practice): Dance {
  const { row, column, heading } = betty;
  return {
    board: board.copy(),
    betty: { row, column, heading },
    script,
    started: 0,
    squaresLeft: 0,
    pushed: 0,
    fallen: EMPTY,
  };
}

/** One turn, or one square of a move. */
export function step(dance: Dance): Event | null {
  if (dance.squaresLeft === 0) {
    if (dance.started === dance.script.length) return null;
    const instruction = dance.script[dance.started++];
    if (typeof instruction === "string") {
      const quarters = instruction === "right" ? 1 : instruction === "back" ? 2 : -1;
      dance.betty.heading = turned(dance.betty.heading, quarters);
      return "turn";
    }
    // However long the move, the edge has stopped her by the eighth step.
    dance.squaresLeft = typeof instruction === "bigint" ? SIDE : Math.min(instruction, SIDE);
    if (dance.squaresLeft === 0) return "stay";
  }
  return stepForward(dance);
}

function stepForward(dance: Dance): Event {
  const { board, betty } = dance;
  const down = ROW_STEP[betty.heading];
  const across = COLUMN_STEP[betty.heading];
  let row = betty.row + down;
  let column = betty.column + across;
  if (!board.contains(row, column)) {
    dance.squaresLeft = 0;
    return "edge";
  }
  dance.squaresLeft--;
  betty.row = row;
  betty.column = column;

  // Each piece displaces the next, until one lands on an empty square or goes over the edge.
  dance.pushed = 0;
  let piece = board.put(row, column, EMPTY);
  while (piece !== EMPTY) {
    dance.pushed++;
    row += down;
    column += across;
    if (!board.contains(row, column)) {
      dance.fallen = piece;
      return "fall";
    }
    piece = board.put(row, column, piece);
  }
  return dance.pushed > 0 ? "push" : "walk";
}

export function answer({ board, betty }: Dance, output: Output): void {
  printBoard(board, betty, output);
  output.text("\n");
}

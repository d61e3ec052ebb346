import { ahead, EMPTY, Grid, HEADINGS, RIGHT, turned, type Walker } from "../../machine/grid.ts";
import { sum } from "../../machine/lists.ts";
import {
  eachSimpler,
  inTurn,
  lighter,
  lower,
  plainer,
  shorter,
  spans,
  using,
} from "../../machine/shrink_pass.ts";
import { finalState } from "../../machine/solve.ts";
import { type Instruction, type Practice, SIDE } from "./input.ts";
import { start, step } from "./rules.ts";

const PAWN = "p".charCodeAt(0);

export function weight({ board, betty, script }: Practice): number[] {
  return [
    script.length,
    sum(board.cells, (cell) => Number(cell !== EMPTY)),
    // Capped, since a distance may have more digits than any number can hold.
    sum(script, (move) => (typeof move === "string" ? 0 : String(move).length)),
    sum(script, (move) =>
      typeof move === "string" ? 0 : Math.min(Number(move), Number.MAX_SAFE_INTEGER),
    ),
    sum(board.cells, (cell) => Number(cell !== EMPTY && cell !== PAWN)),
    Number(betty.heading !== RIGHT),
  ];
}

/** Starts where the first instructions would have left Betty and the pieces. */
function* later(practice: Practice): Generator<Practice, void> {
  for (const [, skipped] of spans(practice.script.length)) {
    const dance = finalState(
      { start, step },
      { ...practice, script: practice.script.slice(0, skipped) },
    );
    yield { board: dance.board, betty: dance.betty, script: practice.script.slice(skipped) };
  }
}

/** Starts some squares into the first move. */
function* closer(practice: Practice): Generator<Practice, void> {
  const distance = practice.script.at(0);
  if (typeof distance !== "number") return;
  const dance = start(practice);
  for (let walked = 1; walked < distance && step(dance) !== "edge"; walked++) {
    const script = practice.script.with(0, distance - walked);
    yield { board: dance.board.copy(), betty: { ...dance.betty }, script };
  }
}

/** The same dance seen from another side of the table. */
function rotated({ board, betty, script }: Practice): Practice {
  const turnedBoard = new Grid(SIDE, SIDE);
  for (const { row, column } of board.occupied()) {
    turnedBoard.put(column, SIDE - 1 - row, board.get(row, column));
  }
  const { row, column, heading } = betty;
  const turnedBetty: Walker = { row: column, column: SIDE - 1 - row, heading: turned(heading, 1) };
  return { board: turnedBoard, betty: turnedBetty, script };
}

function facingRight(practice: Practice): Practice {
  return practice.betty.heading === RIGHT ? practice : facingRight(rotated(practice));
}

/** Clears all but the line in front of Betty, which is all that a single move can touch. */
function lineAhead(practice: Practice): Practice {
  const board = new Grid(SIDE, SIDE);
  for (let distance = 1; distance < SIDE; distance++) {
    const { row, column } = ahead(practice.betty, distance);
    if (board.contains(row, column)) board.put(row, column, practice.board.get(row, column));
  }
  return { ...practice, board };
}

function* shorterMoves(move: Instruction): Generator<Instruction, void> {
  if (typeof move === "string") return;
  if (typeof move === "number") return yield* lower(move, 0);
  yield* lower(Number.MAX_SAFE_INTEGER, 0);
  if (move / 10n > Number.MAX_SAFE_INTEGER) yield move / 10n;
}

export function simpler(practice: Practice): Iterable<Practice> {
  const { board, betty, script } = practice;
  const withScript = (script: Instruction[]): Practice => ({ ...practice, script });
  const withCells = (cells: number[]): Practice => ({
    ...practice,
    board: new Grid(SIDE, SIDE, cells),
  });
  const capped = (move: Instruction): Instruction =>
    typeof move !== "string" && move > SIDE ? SIDE : move;
  const candidates = inTurn(
    using(shorter(script), withScript),
    later(practice),
    using(
      plainer(board.cells, () => EMPTY),
      withCells,
    ),
    using(plainer(script, capped), withScript),
    using(eachSimpler(script, shorterMoves), withScript),
    using(
      plainer(board.cells, (cell) => cell && PAWN),
      withCells,
    ),
    closer(practice),
    [lineAhead(practice), facingRight(practice)],
    using(HEADINGS, (heading) => ({
      board,
      betty: { ...betty, heading },
      script: script.slice(1),
    })),
  );
  return lighter(practice, weight, candidates);
}

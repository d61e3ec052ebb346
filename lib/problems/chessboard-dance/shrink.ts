// A board is not a list of tokens to cut, so the passes that follow from a format do less well here.
import { ahead, EMPTY, Grid, HEADINGS, RIGHT, turned, type Walker } from "../../machine/grid.ts";
import { sum } from "../../machine/collections.ts";
import { type ShrinkPass, spanSteps, using } from "../../machine/shrink_pass.ts";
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

function startAfter(practice: Practice, skipped: number): Practice {
  const { script } = practice;
  const { board, betty } = finalState(
    { start, step },
    { ...practice, script: script.slice(0, skipped) },
  );
  return { board, betty, script: script.slice(skipped) };
}

/** Starts some squares into the first move: `>..p` with `move 3` becomes `..>p` with `move 1`. */
function* startCloser(practice: Practice): Generator<Practice, void> {
  const distance = practice.script.at(0);
  if (typeof distance !== "number") return;
  const dance = start(practice);
  for (let walked = 1; walked < distance && step(dance) !== "edge"; walked++) {
    const script = practice.script.with(0, distance - walked);
    yield { board: dance.board.copy(), betty: { ...dance.betty }, script };
  }
}

/** For a push that needs only the far end of a row: `>ppp` becomes `..>p`. */
function* startFurther(practice: Practice): Generator<Practice, void> {
  for (let distance = SIDE - 1; distance > 0; distance--) {
    const { row, column } = ahead(practice.betty, distance);
    if (!practice.board.contains(row, column)) continue;
    const board = practice.board.copy();
    board.put(row, column, EMPTY);
    yield { ...practice, board, betty: { ...practice.betty, row, column } };
  }
}

/** The same dance seen from another side of the table. */
function rotate({ board, betty, script }: Practice): Practice {
  const turnedBoard = new Grid(SIDE, SIDE);
  for (const { row, column } of board.occupied()) {
    turnedBoard.put(column, SIDE - 1 - row, board.get(row, column));
  }
  const { row, column, heading } = betty;
  const turnedBetty: Walker = { row: column, column: SIDE - 1 - row, heading: turned(heading, 1) };
  return { board: turnedBoard, betty: turnedBetty, script };
}

function faceRight(practice: Practice): Practice {
  return practice.betty.heading === RIGHT ? practice : faceRight(rotate(practice));
}

/** Clears all but the line in front of Betty, which is all that a single move can touch. */
function keepLineAhead(practice: Practice): Practice {
  const board = new Grid(SIDE, SIDE);
  for (let distance = 1; distance < SIDE; distance++) {
    const { row, column } = ahead(practice.betty, distance);
    if (board.contains(row, column)) board.put(row, column, practice.board.get(row, column));
  }
  return { ...practice, board };
}

/** Up to here every shorter move is tried: a fault need not go away for good at some distance. */
const TRY_ALL = 100;

/** All the short distances below a move's, and then ever closer to it. */
function* shorterMoves(move: Instruction): Generator<Instruction, void> {
  if (typeof move === "string") return;
  const distance = Math.min(Number(move), Number.MAX_SAFE_INTEGER);
  for (let short = 0; short < Math.min(distance, TRY_ALL); short++) yield short;
  for (let gap = Math.floor(distance / 2); gap >= 1; gap = Math.floor(gap / 2)) {
    if (distance - gap >= TRY_ALL) yield distance - gap;
  }
  if (typeof move === "bigint" && move / 10n > Number.MAX_SAFE_INTEGER) yield move / 10n;
}

function changeSpan<T>(
  items: readonly T[],
  from: number,
  count: number,
  change: (item: T) => T,
): T[] {
  return items.map((item, index) => (index >= from && index < from + count ? change(item) : item));
}

/** Delta debugging of the squares: `>rDt` becomes `>r..`, or `>ppp`. */
function changeSquares(change: (cell: number) => number): ShrinkPass<Practice>["steps"] {
  return (practice) =>
    spanSteps(SIDE * SIDE, (from, count) => {
      const cells = changeSpan(practice.board.cells, from, count, change);
      return [{ ...practice, board: new Grid(SIDE, SIDE, cells) }];
    });
}

function capMove(move: Instruction): Instruction {
  return typeof move !== "string" && move > SIDE ? SIDE : move;
}

export const shrinkPasses: ShrinkPass<Practice>[] = [
  {
    // Delta debugging: `turn left / move 2` becomes `move 2`.
    name: "delete instructions",
    steps: (practice) =>
      spanSteps(practice.script.length, (from, count) => [
        { ...practice, script: practice.script.toSpliced(from, count) },
      ]),
  },
  {
    // For a push that the instructions before it only lead up to.
    name: "start later",
    steps: (practice) =>
      spanSteps(practice.script.length, (from, count) => [startAfter(practice, from + count)]),
  },
  {
    // `^` with `turn right / move 2` becomes `>` with `move 2`.
    name: "drop the first instruction, and face another way",
    steps: ({ board, betty, script }) => [
      HEADINGS.map((heading) => ({ board, betty: { ...betty, heading }, script: script.slice(1) })),
    ],
  },
  { name: "keep the line ahead", steps: (practice) => [[keepLineAhead(practice)]] },
  { name: "clear squares", steps: changeSquares(() => EMPTY) },
  {
    // `move 500` becomes `move 8`.
    name: "cap moves at the board's side",
    steps: (practice) =>
      spanSteps(practice.script.length, (from, count) => [
        { ...practice, script: changeSpan(practice.script, from, count, capMove) },
      ]),
  },
  {
    // Binary search: for a bug that needs two digits, `move 500` becomes `move 10`.
    name: "shorten each move",
    steps: (practice) =>
      practice.script.map((move, index) =>
        using(shorterMoves(move), (shorter) => ({
          ...practice,
          script: practice.script.with(index, shorter),
        })),
      ),
  },
  { name: "start closer", steps: (practice) => [startCloser(practice)] },
  { name: "start further", steps: (practice) => [startFurther(practice)] },
  { name: "make pieces pawns", steps: changeSquares((cell) => (cell === EMPTY ? EMPTY : PAWN)) },
  { name: "face right", steps: (practice) => [[faceRight(practice)]] },
];

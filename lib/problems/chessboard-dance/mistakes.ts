import { ahead, ARROWS, DOWN, EMPTY, HEADINGS, RIGHT } from "../../machine/grid.ts";
import type { Machine, Mistake } from "../../machine/problem.ts";
import { DOT } from "./board.ts";
import { type Instruction, type Practice, SIDE } from "./input.ts";
import { answer, type Dance, type Event, start, step } from "./rules.ts";

type Variant = Partial<Machine<Practice, Dance, Event>>;

/** Follows the script with some instructions replaced. */
function misreading(...swaps: [Instruction, Instruction][]): Variant {
  const taken = new Map(swaps);
  return {
    start: (practice) =>
      start({ ...practice, script: practice.script.map((i) => taken.get(i) ?? i) }),
  };
}

/** Does something more after each of these events. */
function after(events: Event[], act: (dance: Dance) => void): Variant {
  return {
    step(dance) {
      const event = step(dance);
      if (event && events.includes(event)) act(dance);
      return event;
    },
  };
}

function pushPastTheGap({ board, betty, pushed }: Dance): void {
  let piece = EMPTY;
  for (let distance = pushed + 1; distance < SIDE; distance++) {
    const { row, column } = ahead(betty, distance);
    if (board.contains(row, column)) piece = board.put(row, column, piece);
  }
}

function jam(dance: Dance): Event | null {
  const before = { board: dance.board.copy(), betty: { ...dance.betty }, squaresLeft: 0 };
  const event = step(dance);
  if (event === "fall") Object.assign(dance, before);
  return event;
}

/** She does not come back, so the board is printed without her. */
const walkingOff: Variant = {
  ...after(["edge"], (dance) => {
    Object.assign(dance.betty, ahead(dance.betty));
    dance.started = dance.script.length;
  }),
  answer(dance, output) {
    const { board, betty } = dance;
    if (board.contains(betty.row, betty.column)) answer(dance, output);
    else output.rows(board.cells, SIDE, DOT).text("\n");
  },
};

/** Plays `instead` whenever Betty starts in the top row. */
function missingHer(instead: (practice: Practice) => Practice): Variant {
  return { start: (practice) => start(practice.betty.row === 0 ? instead(practice) : practice) };
}

/** A search that finds nothing leaves her coordinates at zero, and her arrow on the board. */
const FROM_THE_CORNER = HEADINGS.map((heading) =>
  missingHer(({ board, betty, script }) => {
    const withArrow = board.copy();
    if (betty.column > 0) withArrow.put(0, betty.column, ARROWS.charCodeAt(betty.heading));
    return { board: withArrow, betty: { row: 0, column: 0, heading }, script };
  }),
);

export const mistakes: Mistake<Practice, Dance, Event>[] = [
  {
    id: "pushes-across-gap",
    says: "pushes pieces beyond an empty square, but a push stops at the first gap",
    variants: [after(["walk", "push"], pushPastTheGap), after(["push"], pushPastTheGap)],
  },
  {
    id: "stops-after-fall",
    says: "ends a move once a piece falls, but Betty walks on",
    variants: [after(["fall"], (dance) => (dance.squaresLeft = 0))],
  },
  {
    id: "move-zero-moves",
    says: "moves Betty on 'move 0', which should do nothing",
    variants: [misreading([0, 1]), misreading([0, SIDE])],
  },
  {
    id: "arrows-swapped",
    says: "prints > for v and v for >",
    variants: [
      {
        answer(dance, output) {
          const { betty } = dance;
          if (betty.heading === RIGHT) betty.heading = DOWN;
          else if (betty.heading === DOWN) betty.heading = RIGHT;
          answer(dance, output);
        },
      },
    ],
  },
  {
    id: "top-row-missed",
    says: "does not find Betty when she starts in the top row",
    variants: [missingHer((practice) => ({ ...practice, script: [] })), ...FROM_THE_CORNER],
    // She may also be left wherever the board before had her.
    isSetOffBy: ({ betty }) => betty.row === 0,
  },
  {
    id: "walks-off-board",
    says: "lets Betty walk off the board, but she stops at the edge",
    variants: [walkingOff],
  },
  {
    id: "left-right-swapped",
    says: "has 'turn left' and 'turn right' swapped",
    variants: [misreading(["left", "right"], ["right", "left"])],
  },
  {
    id: "pieces-jam",
    says: "lets pieces jam against the edge, but they fall off",
    variants: [{ step: jam }],
  },
];

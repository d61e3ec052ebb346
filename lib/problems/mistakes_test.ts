// Each wrong output here was worked out from the mistake's sentence, not from its code.
import { expect, test } from "@jest/globals";
import { outputOfVariant } from "../stress/diagnose.ts";
import { answers } from "../testing/solving.ts";
import { SHIPPED } from "./mod.ts";
import { CARDS, nameOf } from "./simple-solitaire/cards.ts";

// The right pile for this deal is 4U 2D 1U 3D.
const DEAL = "4 UUDD LLR 4 1 2 3 4 0";
const pile = (cards) =>
  cards
    .split(" ")
    .map(([k, face], i) => `Card ${i + 1} is a face ${face === "U" ? "up" : "down"} ${k}.\n`)
    .reduce((text, line) => text + line, "Pile 1\n");

const board = (row, at) => Array(8).fill("........\n").with(at, `${row}\n`).join("");
const dance = (before, script, after, at = 3) => [
  `${board(before, at)}${script} # --`,
  `${board(after, at)}\n`,
];

const WALL = "crashes into the wall\n";

/** By id: an input, the wrong output, and any other mistakes that give it too. */
const EXAMPLES = {
  flipper: {
    "last-flip-left": [DEAL, pile("3U 1D 2U 4D")],
    "left-right-swapped": [DEAL, pile("1D 3U 4D 2U")],
    "faces-not-turned": [DEAL, pile("4D 2U 1U 3D")],
    "order-not-reversed": [DEAL, pile("4U 1U 2D 3D")],
    "only-top-turned": [DEAL, pile("4U 2U 1U 3D")],
    "counted-from-bottom": [DEAL, pile("3D 1U 2D 4U")],
  },
  "chessboard-dance": {
    "pushes-across-gap": dance(">p.d....", "move 1", ".>p.d..."),
    "stops-after-fall": dance("....>ppp", "move 3", ".....>pp"),
    "move-zero-moves": dance(">.......", "move 0", ".>......"),
    "arrows-swapped": dance(">.......", "", "v......."),
    "top-row-missed": dance("..>.....", "move 1", "..>.....", 0),
    "walks-off-board": dance(".......>", "move 1", "........"),
    "left-right-swapped": dance("^.......", "turn left", ">......."),
    "pieces-jam": dance("....>ppp", "move 3", "....>ppp"),
  },
  "crashing-robots": {
    "north-is-down": ["1  2 2  1 1  1 1 N  1 F 1", `Robot 1 ${WALL}`],
    "sides-swapped": ["1  3 1  1 1  1 1 E  1 F 2", `Robot 1 ${WALL}`],
    "only-end-checked": ["1  3 3  2 1  1 1 E  2 1 N  1 F 2", "OK\n"],
    "old-square-occupied": [
      "1  3 3  1 3  1 1 E  1 F 1  1 L 2  1 F 1",
      "Robot 1 crashes into robot 1\n",
    ],
    "last-crash-reported": ["1  3 3  2 2  1 1 W  3 3 E  1 F 1  2 F 1", `Robot 2 ${WALL}`],
    "rest-left-unread": [
      "2  1 1  1 2  1 1 N  1 F 1  1 F 1   1 1  1 1  1 1 N  1 L 1",
      `Robot 1 ${WALL}`,
    ],
  },
  // The rules play any run of cards, so these stop after the few that matter.
  "simple-solitaire": {
    "no-cascade": ["AS 2H 3D 4C 5S 6D", "4 AS 2H 4C 5S\n"],
    "only-newest-checked": ["AS 2H 3H 4D 5S 6C 7D", "5 AS 2H 3H 5S 6C\n", "no-cascade"],
    "suit-before-rank": ["AS 2H 3D 4C AD 6H 7C", "3 AS 3D AD\n", "only-newest-checked"],
    "oldest-match-first": ["AS 2H 3D 4C 5S 6H 7C", "3 2H 3D 6H\n"],
  },
};

function outputOf(problem, variant, input) {
  if (problem.name !== "simple-solitaire") return outputOfVariant(problem, variant, input);
  const cards = input.split(" ").map((name) => CARDS.find((card) => nameOf(card) === name));
  return answers({ ...problem, ...variant }, [cards])[0];
}

for (const problem of SHIPPED) {
  const { name, mistakes = [] } = problem;
  for (const { id } of mistakes) {
    test(`${name}: ${id} does what its sentence says`, () => {
      const [input, wrong, ...alike] = EXAMPLES[name][id];
      const fitting = mistakes.filter(({ variants }) =>
        variants.some((variant) => outputOf(problem, variant, input) === wrong),
      );
      expect(fitting.map((mistake) => mistake.id).sort()).toEqual([id, ...alike].sort());
      expect(outputOf(problem, {}, input)).not.toBe(wrong);
    });
  }
}

import type { Machine, Mistake } from "../../machine/problem.ts";
import type { Deck } from "./input.ts";
import { deal, type Event, type Game, type Match, matches, remove } from "./rules.ts";

type Variant = Partial<Machine<Deck, Game, Event>>;

/** Takes the match that `choose` picks from those in order of precedence, and deals if it picks none. */
function choosing(choose: (all: Match[], justDealt: boolean) => Match | undefined): Variant {
  return {
    step(game) {
      const match = choose(matches(game.hand), game.removed.length === 0);
      game.removed = [];
      return match ? remove(game, match) : deal(game);
    },
  };
}

function newest(all: Match[]): Match | undefined {
  return all.find(({ depth }) => depth === 0);
}

export const mistakes: Mistake<Deck, Game, Event>[] = [
  {
    id: "no-cascade",
    says: "makes at most one removal for each deal, but removals repeat until no match is left",
    variants: [
      choosing((all, justDealt) => (justDealt ? newest(all) : undefined)),
      choosing((all, justDealt) => (justDealt ? all.at(0) : undefined)),
    ],
  },
  {
    id: "only-newest-checked",
    says: "checks only the newest card after a removal, but a match anywhere in the hand counts",
    variants: [choosing(newest)],
  },
  {
    id: "suit-before-rank",
    says: "takes a suit match while there is a rank match, which goes first",
    variants: [
      choosing((all) => all.find(({ by }) => by === "suit") ?? all.at(0)),
      choosing((all) => all.toSorted((a, b) => a.depth - b.depth).at(0)),
    ],
  },
  {
    id: "oldest-match-first",
    says: "takes the oldest of several matches, but the most recent goes first",
    variants: [choosing((all) => all.findLast(({ by }) => by === all[0].by))],
  },
];

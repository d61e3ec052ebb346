// ICPC East Central North America 2019. It is written as a user's problem file would be.
import { defineProblem } from "../../format/definition.ts";

interface Professor {
  number: number;
  opus: number;
}

export default defineProblem({
  title: "Musical Chairs",

  input(f) {
    const n = f.int("n", 2, 10_000);
    f.endLine();
    return f.list(n, () => f.int("opus", 2, 1_000_000), { wrap: true });
  },

  start: (opuses) => ({
    circle: opuses.map((opus, i): Professor => ({ number: i + 1, opus })),
    /** The place in the circle of whoever calls out an opus next. */
    caller: 0,
  }),

  // The caller counts as 1, and whoever the count ends on leaves. The next in line calls.
  step(game) {
    const { circle, caller } = game;
    if (circle.length === 1) return null;
    const { number, opus } = circle[caller];
    const place = (caller + opus - 1) % circle.length;
    const [leaver] = circle.splice(place, 1);
    game.caller = place % circle.length;
    return `${number} counts ${opus}, and ${leaver.number} leaves`;
  },

  answer: ({ circle }) => circle[0].number,

  scene: ({ circle, caller }) => ({
    row: circle.map(({ number }, place) => (place === caller ? `${number}*` : number)),
    legend: "* calls next",
  }),
});

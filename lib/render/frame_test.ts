import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { sceneOf } from "../format/scene_of.ts";
import { times } from "../machine/collections.ts";
import { SEEDED } from "../testing/solving.ts";
import { framer } from "./frame.ts";

const row = (labels) => ({
  kind: "piles",
  isRow: true,
  labels,
  piles: labels.map((label) => [{ label: String(label) }]),
});

function grid(side, squares) {
  const rows = times(side, () => Array(side).fill("."));
  for (const [row, column] of squares) rows[row][column] = "#";
  return sceneOf({ grid: rows.map((cells) => cells.join("")) }, "", "");
}

const pageFrames = (...scenes) => scenes.map(framer(12, true).frame);

/** What a page shows of the second row: `(gone)`, `{changed}`, and a gap's size after `…`. */
function shown(before, now) {
  const words = pageFrames(row(before), row(now))[1].piles.map(({ gap, cards, changed }) => {
    const text = gap ? `…${gap}` : cards[0].label;
    if (cards?.[0].leaving) return `(${text})`;
    return changed ? `{${text}}` : text;
  });
  return words.join(" ");
}

test.each([
  ["1* 2 3", "1 3*", "{1} (2) {3*}"],
  ["1* 2 3", "2* 3", "(1*) {2*} 3"],
  ["1 2* 3", "1* 2", "{1*} {2} (3)"],
  ["0 0 1 0", "0 1 0 0", "0 {1} {0} 0"],
  ["a a b", "a b a a", "a (a) b {a} {a}"],
  ["-3 3", "3", "(-3) 3"],
  ["# + #", "# #", "# (+) #"],
  ["5 5 5 2 2 7", "5 5 2 2 7", "(5) 5 5 2 2 7"],
  ["7 2 5 5 5", "7 2 5 5", "7 2 5 5 (5)"],
])("from %s to %s, a page shows %s", (before, now, expected) => {
  const got = shown(before.split(" "), now.split(" "));
  expect(got).toBe(expected);
});

test("a row is shown whole, and something is marked exactly when it changed", () => {
  const rows = fc.array(fc.nat(2), { maxLength: 12 });
  const holds = (before, now) => {
    const text = shown(before, now);
    expect(text.replace(/\(\d\)|\W/g, "")).toBe(now.join(""));
    expect(/[({]/.test(text)).toBe(before.join() !== now.join());
    if (before.length !== now.length) expect(text.replace(/\{\d\}|\W/g, "")).toBe(before.join(""));
  };
  fc.assert(fc.property(rows, rows, holds), SEEDED);
});

test("a row of like cards loses them at the end where it last did", () => {
  const leaver = (...rows) =>
    pageFrames(...rows.map(row))
      .at(-1)
      .piles.findIndex(({ cards }) => cards[0].leaving);
  expect([leaver([1, 5, 5], [5, 5], [5]), leaver([5, 5, 1], [5, 5], [5])]).toEqual([0, 1]);
});

test.each([
  ["( / ( ( / ( ( ( / ( ( / (", [2, 1]],
  ["( /  / ( / ( ( / (", [0, 1]],
  ["(* / ( (* / ( ( (* / ( (* / (*", [2, 1]],
  ["a b / a b a b / a b", [2]],
  // A queue that has lost its front goes on doing so, though it grows at its end.
  ["1 5 / 5 / 5 5 / 5 5 5 / 5 5", [0, 0]],
])("of the rows %s, the cards at %j are struck out", (rows, places) => {
  const frames = pageFrames(...rows.split("/").map((text) => row(text.match(/\S+/g) ?? [])));
  const struck = frames.map(({ piles }) => piles.findIndex(({ cards }) => cards[0].leaving));
  expect(struck.filter((place) => place >= 0)).toEqual(places);
});

test("a stack always loses its last card, whatever its cards are", () => {
  const holds = (moves) => {
    const stacks = [[]];
    for (const move of moves)
      stacks.push(move === "pop" ? stacks.at(-1).slice(0, -1) : [...stacks.at(-1), move]);
    for (const { piles } of pageFrames(...stacks.map(row)))
      expect(piles.slice(0, -1).filter(({ changed }) => changed)).toEqual([]);
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom("(", "[", "pop"), { size: "medium" }), holds),
    SEEDED,
  );
});

test.each([40, 100])("%i cards that leave at once are those that are marked", (count) => {
  const before = times(2 * count, Number);
  const odd = before.filter((each) => each % 2 === 1);
  const marked = (now) =>
    shown(before, now)
      .match(/(?<=\()\d+/g)
      .map(Number);
  expect(marked(odd)).toEqual(before.filter((each) => each % 2 === 0));
  expect(marked([...before.slice(count), "sum"])).toEqual(before.slice(0, count));
});

test("hundreds leave the front of a queue as one card joins its end", () => {
  const before = times(600, Number);
  expect(shown(before, [...before.slice(250), "new"])).toMatch(
    /^\(0\) .* \(249\) 250 .* 599 \{new\}$/,
  );
});

test("of thousands that leave, the ends are shown and the rest counted", () => {
  const before = times(5000, Number);
  expect(shown(before, [0, 4999])).toMatch(/^0 \(1\) .* \(10\) …4978 \(4989\) .* \(4998\) 4999$/);
});

test("a view slides after a walker, and stays while changes far off are brief", () => {
  const lefts = (squares) =>
    pageFrames(grid(99, []), ...squares.map((_, at) => grid(99, squares.slice(0, at + 1)))).map(
      ({ view }) => view.left,
    );
  const walked = lefts(times(99, (column) => [50, column]));
  expect(Math.max(...walked.slice(1).map((left, at) => left - walked[at]))).toBe(4);
  expect(walked.at(-1)).toBe(69);
  expect(new Set(lefts(times(20, (at) => [at, at % 2 ? 90 : 5])))).toEqual(new Set([0]));
  expect(lefts([[0, 5], ...times(6, (at) => [at, 90])]).at(-1)).toBe(69);
});

test("a long row is shown round its changes, and a gap that hides one is marked", () => {
  const zeros = Array(1000).fill(0);
  const ones = zeros.map((_, index) => Number(index % 100 === 55));
  expect(shown(zeros, ones).replaceAll(/\b0 ?/g, "").trim()).toBe(
    "…40 {1} …90 {1} …90 {1} …90 {1} {…630}",
  );
});

test("every change of a large grid is in the view, in an inset, or counted", () => {
  const squares = fc.uniqueArray(fc.tuple(fc.nat(79), fc.nat(79)), { selector: String });
  const holds = (added) => {
    const [, frame] = pageFrames(grid(80, []), grid(80, added));
    const told = [
      ...frame.changed,
      ...frame.insets.flatMap(({ changed }) => changed),
      ...frame.unseen,
    ];
    expect(new Set(told.map(({ row, column }) => `${row},${column}`))).toEqual(
      new Set(added.map(String)),
    );
  };
  fc.assert(fc.property(squares, holds), SEEDED);
});

test("a grid opens on its first change, and one view holds changes that fit in one", () => {
  const frames = pageFrames(
    grid(99, []),
    grid(99, []),
    grid(99, [
      [50, 69],
      [79, 40],
    ]),
  );
  expect(frames.map(({ view }) => view)).toEqual(
    Array(3).fill({ top: 50, left: 40, rows: 30, columns: 30 }),
  );
});

test("changes too far apart for one view get the view that holds most of them", () => {
  const column = Array.from({ length: 40 }, (_, index) => [30 + index, 50]);
  const [, frame] = pageFrames(grid(99, []), grid(99, column));
  expect(frame.changed).toHaveLength(30);
});

test("a view always holds a lone mover, however far it jumps and whatever it leaves behind", () => {
  const holds = (blank, trail, isCells, jumps) => {
    const cells = times(3, () => Array(500).fill(blank));
    const path = [250];
    for (const jump of jumps) path.push((path.at(-1) + jump + 500) % 500);
    const scenes = path.map((column, step) => {
      if (step > 0) cells[1][path[step - 1]] = trail && step > 1 ? trail : blank;
      cells[1][column] = step % 2 ? "<" : ">";
      return sceneOf({ grid: isCells ? cells : cells.map((each) => each.join("")) }, "", "");
    });
    const lost = pageFrames(...scenes).filter(
      ({ pieces }) => !pieces[1].some(({ label }) => "<>".includes(label)),
    );
    expect(lost).toEqual([]);
  };
  const jumps = fc.array(fc.integer({ min: -200, max: 200 }).filter(Boolean));
  const blanks = fc.constantFrom(".", " ", "0");
  fc.assert(fc.property(blanks, fc.constantFrom("", "+"), fc.boolean(), jumps, holds), {
    ...SEEDED,
    examples: [[".", "", false, Array(30).fill(8)]],
  });
});

test("a view stays with one of two movers that take turns far apart", () => {
  const scenes = times(12, (step) =>
    grid(99, [
      [50, 5 + Math.ceil(step / 2)],
      [50, 80 + Math.floor(step / 2)],
    ]),
  );
  expect(new Set(pageFrames(...scenes).map(({ view }) => view.left))).toEqual(new Set([0]));
});

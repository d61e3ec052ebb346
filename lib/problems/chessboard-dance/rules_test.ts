import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { attempt, outputOf, SEEDED } from "../../testing/solving.ts";
import { chessboardDance as dance } from "./mod.ts";

/** A quarter turn of the whole table, clockwise, Betty included. */
function rotate(rows) {
  const arrow = { "^": ">", ">": "v", v: "<", "<": "^" };
  return rows.map((_, column) =>
    rows
      .map((row) => arrow[row[column]] ?? row[column])
      .reverse()
      .join(""),
  );
}

/** The naive twin has no coordinates: it turns the table until Betty faces right, and edits text. */
function twin({ rows, script }) {
  for (const [verb, argument] of script.map((line) => line.split(" "))) {
    let turns = 0;
    for (; !rows.join("").includes(">"); turns++) rows = rotate(rows);
    if (verb === "turn")
      rows = rows.map((row) => row.replace(">", { left: "^", right: "v", back: "<" }[argument]));
    for (let n = 0; verb === "move" && n < Number(argument); n++) {
      // The first empty square ahead closes up; with none, the last piece drops off the end.
      rows = rows.map((row) => row.replace(/>([a-zA-Z]*)\.|>([a-zA-Z]*)[a-zA-Z]$/, ".>$1$2"));
    }
    for (; turns % 4 !== 0; turns++) rows = rotate(rows);
  }
  return `${rows.join("\n")}\n\n`;
}

const textOf = ({ rows, script }) => [...rows, ...script, "#", ""].join("\n");
const inputOf = (practices) => `${practices.map(textOf).join("")}--\n`;

const boards = fc
  .tuple(
    fc
      .constantFrom(".....p", "..rT", ".dACz", "pP")
      .chain((squares) => fc.array(fc.constantFrom(...squares), { minLength: 64, maxLength: 64 })),
    fc.nat(63),
    fc.constantFrom(..."^>v<"),
  )
  .map(([squares, at, betty]) => squares.with(at, betty).join("").match(/.{8}/g));
const instructions = fc.oneof(
  fc.nat(12).map((n) => `move ${n}`),
  fc.constantFrom("turn left", "turn right", "turn back"),
);
const practices = fc.record({
  rows: boards,
  script: fc.array(instructions, { maxLength: 25, size: "max" }),
});
const EMPTY_ROWS = Array(7).fill("........");

test("agrees with the twin on random dances", () => {
  const agrees = (list) => expect(outputOf(dance, inputOf(list))).toBe(list.map(twin).join(""));
  fc.assert(fc.property(fc.array(practices, { maxLength: 3 }), agrees), SEEDED);
});

test("agrees with the twin on every way to fill the line ahead", () => {
  const all = Array.from({ length: 128 * 9 }, (_, i) => {
    const line = [..."rdtacpR"].map((piece, bit) => ((i >> bit) & 1 ? piece : "."));
    return { rows: [`>${line.join("")}`, ...EMPTY_ROWS], script: [`move ${i >> 7}`] };
  });
  expect(outputOf(dance, inputOf(all))).toBe(all.map(twin).join(""));
});

test("a piece leaves only over the edge that Betty faces, and none appears", () => {
  const letters = (pieces) =>
    pieces
      .map(({ label }) => label)
      .sort()
      .join("");
  const holds = (practice) => {
    const state = dance.start(attempt(dance, inputOf([practice])).datasets[0]);
    let before = dance.scene(state, null).pieces;
    for (let event = dance.step(state); event !== null; event = dance.step(state)) {
      const { row, column, heading } = state.betty;
      const [edgeRow, edgeColumn] = [
        [0, column],
        [row, 7],
        [7, column],
        [row, 0],
      ][heading];
      const staying = before.filter(
        (p) => event !== "fall" || p.row !== edgeRow || p.column !== edgeColumn,
      );
      const after = dance.scene(state, event).pieces;
      expect(letters(after)).toBe(letters(staying));
      expect(after).toHaveLength(before.length - Number(event === "fall"));
      before = after;
    }
  };
  fc.assert(fc.property(practices, holds), { ...SEEDED, numRuns: 100 });
});

test.each(["8", "2147483648", "9007199254740993", "9".repeat(400)])(
  "move %s takes eight steps",
  (n) => {
    const input = inputOf([{ rows: [">..p....", ...EMPTY_ROWS], script: [`move ${n}`] }]);
    const { datasets, error } = attempt(dance, input, { rigour: "strict" });
    expect(error).toBeUndefined();
    const state = dance.start(datasets[0]);
    const events = Array.from({ length: 9 }, () => dance.step(state));
    expect(events).toEqual(["walk", "walk", "push", "push", "push", "push", "fall", "edge", null]);
  },
);

test.each([
  [
    "...V....",
    [],
    "in:1:4: expected '.', a piece (any letter but v and V) or Betty (^ > v <); found 'V'",
  ],
  [">........", [], "in:1:9: expected 8 squares in a row; found 9"],
  [">......", [], "in:1:8: expected 8 squares in a row; found 7"],
  [
    "> . . v . . . .",
    [],
    "in:1:7: expected one Betty, and she is on line 1 ('v' is never a piece); found a second, 'v'",
  ],
  [
    "........",
    [],
    "in:8:1: expected Betty (^ > v <) on the board that ends here; found a board without her",
  ],
  [">.......", ["move -1"], "in:9:6: expected a distance, a whole number from 0 up; found '-1'"],
  [">.......", ["move"], "in:10:1: expected a distance, a whole number from 0 up; found '#'"],
  [">.......", ["turn rights"], "in:9:6: expected a turn (left, right or back); found 'rights'"],
  [
    ">.......",
    ["mode 1"],
    "in:9:1: expected move, turn or the '#' that ends the script; found 'mode'",
  ],
])("refuses the row %s with the script %j", (row, script, message) => {
  expect(attempt(dance, inputOf([{ rows: [row, ...EMPTY_ROWS], script }])).error).toBe(message);
});

test("--strict keeps to chess pieces and 1,000 instructions; the limit is 1,000,000", () => {
  const read = (row, count, rigour) =>
    attempt(dance, inputOf([{ rows: [row, ...EMPTY_ROWS], script: Array(count).fill("move 1") }]), {
      rigour,
    }).error;
  expect(read(">......p", 1000, "strict")).toBeUndefined();
  expect(read(">......x", 0, "strict")).toMatch(/^in:1:8: expected '.', a piece \(rdtacpRDTACP\)/);
  expect(read(">......p", 1001, "strict")).toMatch(/^in:1009:1: .* 1,000 \(the contest's bound\)/);
  expect(read(">......x", 1_000_001, "lenient")).toMatch(
    /^in:1000009:1: .* 1,000,000 \(the limit\)/,
  );
});

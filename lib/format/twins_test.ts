// Flipper and Chessboard Dance as a user would write them, against the hand-tuned ones.
import { describe, expect, test } from "@jest/globals";
import { outputOfVariant } from "../stress/diagnose.ts";
import { hunted } from "../testing/hunting.ts";
import { attempt, findProblem, generated, outputOf } from "../testing/solving.ts";
import { problemOf } from "./problem_of.ts";

// Draws are rejected by the thousand, and under Jest each frame of an error is costly.
Error.stackTraceLimit = 1;

const FLIPPER = {
  datasets: { until: "0" },
  input(f) {
    const n = f.int("n", 2, 100);
    f.endLine();
    const faces = f.chars("faces", "UD", n);
    f.endLine();
    const flips = f.chars("flips", "LR", n - 1);
    f.endLine();
    return { faces, flips, queries: f.list(f.int("m", 1, n), () => f.int("query", 1, n)) };
  },
  answer({ faces, flips, queries }, t) {
    const row = [...faces].map((face, i) => [face === "U" ? i + 1 : -i - 1]);
    for (const flip of flips) {
      const moved = (flip === "L" ? row.shift() : row.pop()).map((card) => -card).reverse();
      row.at(flip === "L" ? 0 : -1).unshift(...moved);
    }
    const line = (q, card = row[0][q - 1]) =>
      `Card ${q} is a face ${card > 0 ? "up" : "down"} ${Math.abs(card)}.\n`;
    return `Pile ${t}\n${queries.map((q) => line(q)).join("")}`;
  },
};

const DANCE = {
  datasets: { until: "--" },
  input(f) {
    const rows = f.lines(8, () => f.chars("row", ".prdtacPRDTAC>v<^", 8));
    f.require(rows.join("").replace(/[^>v<^]/g, "").length === 1, "exactly one Betty");
    const script = f.until("#", 1000, () =>
      f.oneOf("verb", ["move", "turn"]) === "move"
        ? f.int("n", 0, 1000)
        : f.oneOf("way", ["right", "back", "left"]),
    );
    return { rows, script };
  },
  answer({ rows, script }) {
    const board = rows.map((row) => [...row]);
    const at = rows.join("").search(/[>v<^]/);
    let [y, x] = [at >> 3, at & 7];
    let way = ">v<^".indexOf(board[y][x]);
    board[y][x] = ".";
    for (const move of script) {
      if (typeof move === "string") way = (way + 1 + ["right", "back", "left"].indexOf(move)) % 4;
      const [dy, dx] = [[0, 1, 0, -1][way], [1, 0, -1, 0][way]];
      for (let left = move; left > 0 && board[y + dy]?.[x + dx]; left--) {
        [y, x] = [y + dy, x + dx];
        let carried = ".";
        for (let k = 0; board[y + k * dy]?.[x + k * dx] && (k === 0 || carried !== "."); k++)
          [carried, board[y + k * dy][x + k * dx]] = [board[y + k * dy][x + k * dx], carried];
      }
    }
    board[y][x] = ">v<^"[way];
    return `${board.map((row) => row.join("")).join("\n")}\n\n`;
  },
};

describe.each([
  ["flipper", FLIPPER, ({ faces }) => [faces.length]],
  ["chessboard-dance", DANCE, ({ board, script }) => [board.occupied().length, script.length]],
])("%s from one file", (name, definition, sizes) => {
  const tuned = findProblem(name);
  const twin = problemOf({ ...definition, compare: "exact" }, { name });

  test("gives the same answers, on input from either", () => {
    const inputs = [
      generated(tuned, { datasets: 100 }),
      generated(twin, {}),
      generated(twin, { shape: "max", datasets: 2 }),
    ];
    for (const input of inputs) {
      expect(
        [tuned, twin].map((problem) => attempt(problem, input, { rigour: "strict" }).error),
      ).toEqual([undefined, undefined]);
      expect(outputOf(twin, input)).toBe(outputOf(tuned, input));
    }
  });

  test.each(tuned.mistakes)(
    "finds $id, and shrinks it to within two of the tuned shrinker",
    async ({ variants }) => {
      const shrunk = async (problem) => {
        const { failure } = await hunted(problem, (input) =>
          outputOfVariant(tuned, variants[0], input),
        );
        const { datasets } = attempt(tuned, failure.input);
        expect(datasets).toHaveLength(1);
        return sizes(datasets[0]);
      };
      const [best, ours] = [await shrunk(tuned), await shrunk(twin)];
      expect(ours.filter((size, i) => size > best[i] + 2)).toEqual([]);
    },
  );
});

import { expect, test } from "@jest/globals";
import { Grid, SparseGrid } from "./grid.ts";

test.each([Grid, SparseGrid])(
  "%p keeps what is put on it, and has no square past an edge",
  (Kind) => {
    const grid = new Kind(2, 3);
    expect([grid.put(1, 0, 7), grid.put(1, 0, 8), grid.get(1, 0), grid.get(0, 2)]).toEqual([
      0, 7, 8, 0,
    ]);
    for (const [row, column] of [
      [0, 3],
      [1, -1],
      [2, 0],
      [-1, 0],
    ]) {
      expect(() => grid.get(row, column)).toThrow(RangeError);
      expect(() => grid.put(row, column, 1)).toThrow(RangeError);
    }
  },
);

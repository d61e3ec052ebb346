// Checks what a user's `scene` function returned, and turns it into a Scene.
import {
  type Card,
  type CellsScene,
  type Label,
  type Piece,
  type Scene,
  widthOf,
} from "../machine/scene.ts";
import { commonPrefix } from "../text/lines.ts";
import { escaped } from "../text/visible.ts";
import { isObject } from "./check_definition.ts";
import { refuseValue } from "./errors.ts";

/** Returns a copy, since the next step may change the user's own array. */
function labelsOf(what: string, given: unknown): Label[] {
  if (!Array.isArray(given)) refuseValue(what, "an array", given, "scene");
  return given.map((label: unknown) => (typeof label === "number" ? label : String(label)));
}

function cardOf(label: Label): Card {
  return { label: escaped(String(label)) };
}

interface GridRow {
  /** The row as the user gave it, or a copy if that was an array. */
  given: string | unknown[];
  length: number;
  cells: Piece[];
  cellWidth: number;
}

/** The rows of the last grid. A step changes few of them, so the others need not be read again. */
const lastRows: GridRow[] = [];

function cellLabel(cell: unknown, row: number, column: number): string {
  if (typeof cell === "number" || typeof cell === "bigint") return String(cell);
  if (typeof cell !== "string")
    refuseValue(`a scene's grid[${row}][${column}]`, "a string or a number", cell, "scene");
  return escaped(cell) || ".";
}

function isSameRow(given: unknown, last: GridRow["given"]): boolean {
  if (!Array.isArray(given) || typeof last === "string") return given === last;
  return given.length === last.length && commonPrefix(given, last) === last.length;
}

function gridRowOf(given: unknown, row: number): GridRow {
  const last = lastRows.at(row);
  if (last && isSameRow(given, last.given)) return last;
  if (typeof given !== "string" && !Array.isArray(given))
    refuseValue(`a scene's grid[${row}]`, "a string or an array of cells", given, "scene");
  const items = Array.from<unknown>(given);
  const labels = items.map((cell, column) => cellLabel(cell, row, column));
  const cells = labels.map((label, column) => ({ row, column, label }));
  const isString = typeof given === "string";
  return (lastRows[row] = {
    given: isString ? given : items,
    length: items.length,
    cells: cells.filter(({ label }) => label !== "."),
    cellWidth: isString ? 0 : labels.reduce((most, label) => Math.max(most, widthOf(label)), 1),
  });
}

function gridOf(grid: unknown): Omit<CellsScene, "instruction" | "caption"> {
  if (!Array.isArray(grid)) refuseValue("a scene's grid", "an array of rows", grid, "scene");
  const rows = Array.from(grid, gridRowOf);
  const most = (key: "length" | "cellWidth"): number =>
    rows.reduce((most, row) => Math.max(most, row[key]), 0);
  return {
    kind: "cells",
    rows: rows.length,
    columns: most("length"),
    cells: rows.map(({ cells }) => cells),
    cellWidth: most("cellWidth") || undefined,
  };
}

export function sceneOf(picture: unknown, instruction: string, caption: string): Scene {
  const { piles, grid, row, legend } = isObject(picture) ? picture : {};
  const said = { instruction, caption, legend: typeof legend === "string" ? escaped(legend) : "" };
  if (grid) return { ...gridOf(grid), ...said };
  if (row) {
    const labels = labelsOf("a scene's row", row);
    // Of a long row, only the few cards that are shown get made.
    const cards = { length: labels.length, at: (index: number) => [cardOf(labels[index])] };
    return { kind: "piles", isRow: true, piles: cards, labels, ...said };
  }
  if (!Array.isArray(piles))
    refuseValue("the result of scene", "{ piles }, { grid } or { row }", picture, "scene");
  return {
    kind: "piles",
    piles: piles.map((pile) => Array.from(labelsOf("a pile", pile), cardOf)),
    ...said,
  };
}

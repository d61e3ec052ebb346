// A user's start, step, answer and scene, as the engine's.
import type { Simulator } from "../machine/problem.ts";
import type { Card, GridScene, Label, Piece, Scene } from "../machine/scene.ts";
import { escaped, quoted } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { isObject } from "./check_definition.ts";
import type { Definition } from "./definition.ts";
import { DefinitionError, refuseValue } from "./errors.ts";
import type { FormatDataset, InputFormat } from "./input_format.ts";

/** More than a few seconds' worth, and few enough that a growing state does not fill the memory. */
const MOST_STEPS = 50_000_000;

export interface Running {
  state: unknown;
  steps: number;
}

/** A copy, since the next step may change the user's own array. */
function labelsOf(what: string, given: unknown): Label[] {
  if (!Array.isArray(given)) refuseValue(what, "an array", given, "scene");
  return given.map((label: unknown) => (typeof label === "number" ? label : String(label)));
}

function cardOf(label: Label): Card {
  return { label: escaped(String(label)) };
}

/** The rows of the last grid. A step changes few of them, so the others need not be read again. */
const lastRows: { line: string; length: number; pieces: Piece[] }[] = [];

function gridOf(rows: unknown): Omit<GridScene, "instruction" | "caption"> {
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string"))
    refuseValue("a scene's grid", "an array of strings", rows, "scene");
  const pieces: Piece[] = [];
  let columns = 0;
  rows.forEach((line, row) => {
    if (lastRows.at(row)?.line !== line) {
      const labels = escaped(line) === line ? Array.from(line) : Array.from(line, escaped);
      const cells = labels.map((label, column) => ({ row, column, label }));
      lastRows[row] = {
        line,
        length: cells.length,
        pieces: cells.filter(({ label }) => label !== "."),
      };
    }
    for (const piece of lastRows[row].pieces) pieces.push(piece);
    columns = Math.max(columns, lastRows[row].length);
  });
  return { kind: "grid", floor: "plain", rows: rows.length, columns, pieces, focus: [] };
}

function sceneOf(picture: unknown, instruction: string, caption: string): Scene {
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

/** A step's event is its caption. */
export function stateMachineOf(
  definition: Definition,
  format: InputFormat,
): Pick<Simulator<FormatDataset, Running>, "start" | "step" | "answer" | "scene"> {
  const hasScenes = definition.step !== undefined || definition.scene !== undefined;
  return {
    start(dataset) {
      const value = format.valueFor(dataset);
      const state = definition.start ? definition.start(value) : value;
      if (state === undefined) {
        const key = definition.start ? "start" : "input";
        refuseValue(
          `the result of ${key}`,
          definition.start ? "the state" : "the dataset",
          state,
          key,
        );
      }
      return { state, steps: 0 };
    },
    step(running) {
      const caption: unknown = definition.step ? definition.step(running.state) : null;
      if (caption === null) return null;
      if (typeof caption !== "string")
        refuseValue(
          "the result of step",
          "a caption, or null when no move is left",
          caption,
          "step",
        );
      if (++running.steps <= MOST_STEPS) return caption;
      throw new DefinitionError(
        `step has not returned null after ${grouped(MOST_STEPS)} steps; its last caption was ${quoted(caption)}`,
        "step",
        true,
      );
    },
    answer({ state }, output, number) {
      const answer: unknown = definition.answer?.(state, number);
      if (typeof answer !== "string" && typeof answer !== "bigint" && !Number.isFinite(answer))
        refuseValue("the result of answer", "a string or a number", answer, "answer");
      if (
        Number.isInteger(answer) &&
        !Number.isSafeInteger(answer) &&
        typeof definition.compare !== "object"
      )
        refuseValue(
          "the result of answer",
          "exact, and past 2⁵³ only a bigint is",
          answer,
          "answer",
        );
      const text = String(answer);
      output.text(text === "" || text.endsWith("\n") ? text : `${text}\n`);
    },
    scene: hasScenes
      ? ({ state, steps }, caption) =>
          sceneOf(
            definition.scene ? definition.scene(state) : { piles: [] },
            steps > 0 ? `step ${steps}` : "start",
            escaped(caption ?? ""),
          )
      : undefined,
  };
}

// A user's start, step, answer and scene, as the engine's.
import type { Simulator } from "../machine/problem.ts";
import type { Card, GridScene, Scene } from "../machine/scene.ts";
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

function labels(what: string, given: unknown): Card[] {
  if (!Array.isArray(given)) refuseValue(what, "an array", given, "scene");
  return given.map((label: unknown) => ({ label: escaped(String(label)) }));
}

function gridOf(rows: unknown): Omit<GridScene, "instruction" | "caption"> {
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string"))
    refuseValue("a scene's grid", "an array of strings", rows, "scene");
  const cells = rows.map((row) => Array.from(row));
  const pieces = cells.flatMap((line, row) =>
    line.flatMap((cell, column) => (cell === "." ? [] : { row, column, label: escaped(cell) })),
  );
  const columns = cells.reduce((most, line) => Math.max(most, line.length), 0);
  return { kind: "grid", floor: "plain", rows: rows.length, columns, pieces, focus: [] };
}

function sceneOf(picture: unknown, instruction: string, caption: string): Scene {
  const said = { instruction, caption };
  const { piles, grid, row } = isObject(picture) ? picture : {};
  if (grid) return { ...gridOf(grid), ...said };
  if (row)
    return {
      kind: "piles",
      isRow: true,
      piles: labels("a scene's row", row).map((card) => [card]),
      ...said,
    };
  if (!Array.isArray(piles))
    refuseValue("the result of scene", "{ piles }, { grid } or { row }", picture, "scene");
  return { kind: "piles", piles: piles.map((pile) => labels("a pile", pile)), ...said };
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

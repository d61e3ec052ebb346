// Adapts a user's start, step, answer and scene to the engine, and checks what each returns.
import type { Simulator } from "../machine/problem.ts";
import { escaped, quoted } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import type { Definition } from "./definition.ts";
import { DefinitionError, refuseValue } from "./errors.ts";
import type { FormatDataset, InputFormat } from "./input_format.ts";
import { sceneOf } from "./scene_of.ts";

/** This many steps take several seconds, yet a state that grows with each does not fill the memory. */
const MOST_STEPS = 50_000_000;

export interface Running {
  state: unknown;
  steps: number;
}

/** The caption that the user's `step` returns serves as the step's event. */
export function stateMachineOf(
  definition: Definition,
  format: InputFormat,
): Pick<Simulator<FormatDataset, Running>, "start" | "step" | "answer" | "scene"> {
  const hasTolerance = typeof definition.compare === "object" && "tolerance" in definition.compare;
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
      if (Number.isInteger(answer) && !Number.isSafeInteger(answer) && !hasTolerance)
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

import type { Square } from "../../machine/grid.ts";
import type { Piece, Scene } from "../../machine/scene.ts";
import { clipped } from "../../text/visible.ts";
import { SIDE, writeInstruction } from "./input.ts";
import type { Dance, Event } from "./rules.ts";

// The statement calls r the king, so the letters are read as the initials of the Spanish names:
// rey, dama, torre, alfil, caballo, peón.
const GLYPHS: Partial<Record<string, string>> = { r: "♚", d: "♛", t: "♜", a: "♝", c: "♞", p: "♟" };

function piece(square: Square, code: number): Piece {
  const label = String.fromCharCode(code);
  const letter = label.toLowerCase();
  return { ...square, label, glyph: GLYPHS[letter], colour: label === letter ? "black" : "white" };
}

function caption({ betty, pushed, fallen }: Dance, event: Event): string {
  switch (event) {
    case "turn":
      return `faces ${["up", "right", "down", "left"][betty.heading]}`;
    case "stay":
      return "stays put";
    case "walk":
      return "walks";
    case "push":
      return `pushes ${pushed}`;
    case "fall":
      return `pushes ${pushed}, ${String.fromCharCode(fallen)} falls off`;
    case "edge":
      return "stops at the edge";
  }
}

export function scene(dance: Dance, event: Event | null): Scene {
  const { board, betty, script, started } = dance;
  const pieces = board
    .occupied()
    .map((square) => piece(square, board.get(square.row, square.column)));
  return {
    kind: "grid",
    instruction: event ? clipped(writeInstruction(script[started - 1]), 40) : "start",
    caption: event ? caption(dance, event) : "",
    rows: SIDE,
    columns: SIDE,
    floor: "chessboard",
    pieces: [...pieces, { ...betty, label: "" }],
    focus: [{ row: betty.row, column: betty.column }],
  };
}

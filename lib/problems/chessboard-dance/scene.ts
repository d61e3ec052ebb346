import { ahead, type Square } from "../../machine/grid.ts";
import { times } from "../../machine/collections.ts";
import type { Piece, Scene } from "../../machine/scene.ts";
import { clipped } from "../../text/visible.ts";
import { SIDE, writeInstruction } from "./input.ts";
import type { Dance, Event } from "./rules.ts";

// The statement calls r the king, so the letters are read as the initials of the Spanish names:
// rey, dama, torre, alfil, caballo, peón.
const GLYPHS: Partial<Record<string, string>> = { r: "♚", d: "♛", t: "♜", a: "♝", c: "♞", p: "♟" };

const NAMES: Partial<Record<string, string>> = {
  r: "king",
  d: "queen",
  t: "rook",
  a: "bishop",
  c: "knight",
  p: "pawn",
};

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
  const count = event === "push" || event === "fall" ? dance.pushed : 0;
  const fallen = event === "fall" ? piece(ahead(betty, count), dance.fallen) : undefined;
  const name =
    fallen &&
    `the ${fallen.colour ?? ""} ${NAMES[fallen.label.toLowerCase()] ?? "piece"} (${fallen.label})`;
  return {
    kind: "board",
    pageCaption: name && `pushes ${count}, and ${name} falls off`,
    pushed: times(fallen ? count - 1 : count, (index) => ahead(betty, index + 1)),
    fallen,
    instruction: event ? clipped(writeInstruction(script[started - 1]), 40) : "start",
    caption: event ? caption(dance, event) : "",
    rows: SIDE,
    columns: SIDE,
    floor: "chessboard",
    pieces: [...pieces, { ...betty, label: "" }],
    focus: [{ row: betty.row, column: betty.column }],
  };
}

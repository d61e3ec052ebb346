import { ARROWS, type Square } from "../machine/grid.ts";
import { times } from "../machine/lists.ts";
import type { Piece } from "../machine/scene.ts";
import type { GridFrame } from "./frame.ts";
import type { TextStyle } from "./text_style.ts";

const BETWEEN = "   ";
/** Narrower panels are padded to this, so that short captions leave the boards in columns. */
const NARROWEST = 10;

/** One frame's lines, all of them `width` columns wide once colour is left out of the count. */
interface Panel {
  lines: string[];
  width: number;
}

function pieceText({ label, heading }: Piece): string {
  return label + (heading === undefined ? "" : ARROWS[heading]);
}

function panel(frame: GridFrame, mark: TextStyle["mark"]): Panel {
  const { view, pieces, changed } = frame;
  const at = (row: number, column: number) => (square: Square) =>
    square.row === view.top + row && square.column === view.left + column;
  const hasAxes = frame.floor === "plane";
  const ys = times(view.rows, (row) => (hasAxes ? `${frame.rows - view.top - row}|` : ""));
  const xs = times(view.columns, (column) => (hasAxes ? String(view.left + column + 1) : ""));
  const widest = Math.max(1, ...[...pieces.map(pieceText), ...xs].map((text) => text.length));
  const cell = hasAxes ? Math.max(2, widest) + 1 : widest;
  const margin = ys[0].length;
  const gridWidth = margin + cell * view.columns;

  const rows = ys.map((y, row) => {
    const squares = times(view.columns, (column) => {
      const piece = pieces.find(at(row, column));
      const text = piece ? pieceText(piece) : ".";
      return " ".repeat(cell - text.length) + (changed.some(at(row, column)) ? mark(text) : text);
    });
    return y.padStart(margin) + squares.join("");
  });
  if (hasAxes) rows.push(" ".repeat(margin) + xs.map((x) => x.padStart(cell)).join(""));

  const heading = [frame.instruction, frame.caption];
  const width = Math.max(NARROWEST, gridWidth, ...heading.map((text) => text.length));
  const padding = " ".repeat(width - gridWidth);
  return {
    width,
    lines: [...heading.map((text) => text.padEnd(width)), ...rows.map((row) => row + padding)],
  };
}

/** Grids side by side like a filmstrip, each under its instruction and what happened. */
export function drawGrids(frames: GridFrame[], { width, mark }: TextStyle): string[] {
  const strips: Panel[][] = [];
  let room = 0;
  for (const next of frames.map((frame) => panel(frame, mark))) {
    if (next.width > room) {
      strips.push([]);
      room = width;
    }
    strips[strips.length - 1].push(next);
    room -= next.width + BETWEEN.length;
  }
  return strips.flatMap((strip, index) => [
    ...(index > 0 ? [""] : []),
    ...strip[0].lines.map((_, i) =>
      strip
        .map(({ lines }) => lines[i])
        .join(BETWEEN)
        .trimEnd(),
    ),
  ]);
}

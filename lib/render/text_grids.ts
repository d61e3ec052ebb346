import { ARROWS, type Square } from "../machine/grid.ts";
import { times } from "../machine/lists.ts";
import type { Piece } from "../machine/scene.ts";
import type { GridFrame } from "./frame_grid.ts";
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
  const key = ({ row, column }: Square): number =>
    (row - view.top) * view.columns + column - view.left;
  const standing = new Map(pieces.map((piece) => [key(piece), piece]));
  const marked = new Set(changed.map(key));
  const hasAxes = frame.floor === "plane";
  const ys = times(view.rows, (row) => (hasAxes ? `${frame.rows - view.top - row}|` : ""));
  const xs = times(view.columns, (column) => (hasAxes ? String(view.left + column + 1) : ""));
  const widest = Math.max(1, ...[...pieces.map(pieceText), ...xs].map((text) => text.length));
  const cell = hasAxes ? Math.max(2, widest) + 1 : widest;
  const margin = ys.at(0)?.length ?? 0;
  const gridWidth = margin + cell * view.columns;

  const rows = ys.map((y, row) => {
    const squares = times(view.columns, (column) => {
      const piece = standing.get(row * view.columns + column);
      const text = piece ? pieceText(piece) : ".";
      return (
        " ".repeat(cell - text.length) +
        (marked.has(row * view.columns + column) ? mark(text) : text)
      );
    });
    return y.padStart(margin) + squares.join("");
  });
  if (hasAxes) rows.push(" ".repeat(margin) + xs.map((x) => x.padStart(cell)).join(""));

  const heading = [frame.instruction, frame.caption];
  if (!hasAxes && (view.rows < frame.rows || view.columns < frame.columns))
    heading.push(
      `from row ${view.top + 1} of ${frame.rows}, column ${view.left + 1} of ${frame.columns}`,
    );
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
    ...times(Math.max(...strip.map(({ lines }) => lines.length)), (i) =>
      strip
        .map(({ lines, width }) => lines.at(i) ?? " ".repeat(width))
        .join(BETWEEN)
        .trimEnd(),
    ),
  ]);
}

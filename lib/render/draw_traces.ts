import { ARROWS, type Square } from "../machine/grid.ts";
import { sum, times } from "../machine/collections.ts";
import { type Card, type Piece, widthOf } from "../machine/scene.ts";
import { counted } from "../text/words.ts";
import type { GridFrame } from "./grid_frame.ts";
import { type Gap, gapText, type PilesFrame, type ShownPile } from "./piles_frame.ts";
import type { Trace } from "./trace.ts";

export interface TextStyle {
  width: number;
  /** Makes what changed stand out. */
  mark: (text: string) => string;
}

export const PLAIN: TextStyle = { width: 80, mark: (text) => text };

/** The lines of each trace, headed by its number unless the first is the only one. */
export function drawTraces(traces: readonly Trace[], style = PLAIN): string[][] {
  return traces.map(({ number, frames, cut }, index) => {
    const heading = traces.length > 1 || number > 1 ? [`Dataset ${number}`] : [];
    const steps = Math.max(0, frames.length - 1);
    return [
      ...(index > 0 ? [""] : []),
      ...heading,
      ...drawPiles(
        frames.filter((frame) => frame.kind === "piles"),
        style,
      ),
      ...drawGrids(
        frames.filter((frame) => frame.kind === "grid"),
        style,
      ),
      ...(cut ? [`… cut short after ${counted(steps, "step")} of this dataset`] : []),
    ];
  });
}

interface Word {
  text: string;
  changed: boolean;
}

function cardText(card: Card | Gap): string {
  if ("gap" in card) return gapText(card);
  const text = card.label + (card.face ? { up: "U", down: "D" }[card.face] : "");
  return card.leaving ? `(${text})` : text;
}

/** `[2D 1U]`, top card first. The cards of a row get no brackets. */
function pileWords(pile: ShownPile | Gap, isRow = false): Word[] {
  if ("gap" in pile) return [{ text: gapText(pile), changed: false }];
  const { cards, changed } = pile;
  if (cards.length === 0) return [{ text: "[]", changed }];
  const [open, close] = isRow ? ["", ""] : "[]";
  return cards.map((card, index) => ({
    text: (index === 0 ? open : "") + cardText(card) + (index === cards.length - 1 ? close : ""),
    changed,
  }));
}

function lengthOf(words: Word[]): number {
  return sum(words, ({ text }) => text.length + 1) - 1;
}

function wrapped(words: Word[], width: number): Word[][] {
  const rows: Word[][] = [[]];
  for (const word of words) {
    const row = rows[rows.length - 1];
    if (row.length > 0 && lengthOf(row) + 1 + word.text.length > width) rows.push([word]);
    else row.push(word);
  }
  return rows;
}

/** A line for each step: the instruction, the piles, and what happened. Long rows wrap. */
function drawPiles(frames: PilesFrame[], { width, mark }: TextStyle): string[] {
  const widest = (lengths: number[]): number => lengths.reduce((a, b) => Math.max(a, b), 0);
  const margin = widest(frames.map((frame) => frame.instruction.length)) + 2;
  const captionWidth = widest(frames.map((frame) => frame.caption.length));
  const words = frames.map((frame) => frame.piles.flatMap((pile) => pileWords(pile, frame.isRow)));
  const pilesWidth = widest(words.map(lengthOf));
  const captionsFitBeside = margin + pilesWidth + 3 + captionWidth <= width;
  const draw = (row: Word[]): string =>
    row.map(({ text, changed }) => (changed ? mark(text) : text)).join(" ");

  return frames.flatMap(({ instruction, caption }, index) => {
    const row = words[index];
    const lines = captionsFitBeside
      ? [draw(row) + " ".repeat(pilesWidth - Math.max(0, lengthOf(row)) + 3) + caption]
      : [...(caption ? [caption] : []), ...wrapped(row, width - margin).map(draw)];
    return lines.map((line, i) => ((i === 0 ? instruction : "").padEnd(margin) + line).trimEnd());
  });
}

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
  const { view, changed, cellWidth } = frame;
  const pieces = frame.pieces.flat();
  const key = ({ row, column }: Square): number =>
    (row - view.top) * view.columns + column - view.left;
  const standing = new Map(pieces.map((piece) => [key(piece), piece]));
  const marked = new Set(changed.map(key));
  const hasAxes = frame.floor === "plane";
  const ys = times(view.rows, (row) => (hasAxes ? `${frame.rows - view.top - row}|` : ""));
  const xs = times(view.columns, (column) => (hasAxes ? String(view.left + column + 1) : ""));
  // Rows that were given as strings are measured by `length`, as stored snapshots have them.
  const measure = cellWidth ? widthOf : (text: string): number => text.length;
  const widest = Math.max(1, ...[...pieces.map(pieceText), ...xs].map(measure));
  const cell = hasAxes ? Math.max(2, widest) + 1 : widest;
  const separator = cellWidth ? " " : "";
  const margin = ys.at(0)?.length ?? 0;
  const gridWidth = margin + cell * view.columns + separator.length * Math.max(0, view.columns - 1);

  const rows = ys.map((y, row) => {
    const squares = times(view.columns, (column) => {
      const piece = standing.get(row * view.columns + column);
      const text = piece ? pieceText(piece) : ".";
      return (
        " ".repeat(cell - measure(text)) +
        (marked.has(row * view.columns + column) ? mark(text) : text)
      );
    });
    return y.padStart(margin) + squares.join(separator);
  });
  if (hasAxes) rows.push(" ".repeat(margin) + xs.map((x) => x.padStart(cell)).join(""));

  const heading = [frame.instruction, frame.caption];
  if (!hasAxes && (view.rows < frame.rows || view.columns < frame.columns))
    heading.push(
      `from row ${view.top + 1} of ${frame.rows}, column ${view.left + 1} of ${frame.columns}`,
    );
  // Grids of cells have gaps inside them, so the gap between two grids has to be clearly wider.
  const gap = cellWidth ? cell : 0;
  const width = Math.max(NARROWEST, gridWidth + gap, ...heading.map((text) => text.length));
  const padding = " ".repeat(width - gridWidth);
  return {
    width,
    lines: [...heading.map((text) => text.padEnd(width)), ...rows.map((row) => row + padding)],
  };
}

/** Grids side by side like a filmstrip, each under its instruction and what happened. */
function drawGrids(frames: GridFrame[], { width, mark }: TextStyle): string[] {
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

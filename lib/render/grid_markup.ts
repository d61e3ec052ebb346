// Grids as SVG. A square is 100 units wide, since browsers misplace text that is under a unit high.
import { times } from "../machine/collections.ts";
import type { Square } from "../machine/grid.ts";
import type { Piece } from "../machine/scene.ts";
import { clipped } from "../text/visible.ts";
import { counted } from "../text/words.ts";
import { drawnWidth, WIDEST_CELL } from "./cells_frame.ts";
import type { GridFrame } from "./grid_frame.ts";
import { classes, html, type Markup } from "./markup.ts";
import type { View } from "./view.ts";

/** The size of one square in the drawing. */
interface Box {
  width: number;
  height: number;
}

/** Room on every side of the floor: for a piece that falls off, or for a crash into a wall. */
const MARGINS = { chessboard: 75, plane: 45, plain: 10 };
/** The width of a digit, as a part of its font's size. */
const DIGIT = 0.64;

/** Wide cells are square too, unless that would make the picture taller than 30 narrow ones. */
function squareOf({ cellWidth, view }: GridFrame, isInset: boolean): Box {
  const width = Math.round(100 * drawnWidth(cellWidth));
  const room = isInset ? 0 : Math.floor(3000 / view.rows);
  return { width, height: Math.max(100, Math.min(width, room)) };
}

interface Axes {
  /** The row numbers and the column numbers. */
  markup: string[];
  /** The room that they need outside the floor's margin. */
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const NO_AXES: Axes = { markup: [], left: 0, right: 0, top: 0, bottom: 0 };

/** Numbers every row and column, or every fifth where they would crowd. A plane counts from below. */
function axesOf({ view, floor, rows, columns }: GridFrame, { width, height }: Box): Axes {
  const isPlane = floor === "plane";
  const margin = MARGINS[floor];
  // The drawing is scaled to the screen, so the font grows with it and looks the same on any grid.
  const longest = Math.max(width * view.columns, height * view.rows);
  const font = Math.round(Math.max(isPlane ? 40 : 20, Math.min(55, longest / 18), longest / 28));
  const widthOf = (number: number): number => Math.round(DIGIT * font * String(number).length);
  const numbered = (
    numbers: number[],
    isCrowded: boolean,
    place: (at: number) => string,
  ): string => {
    const isSparse = isCrowded && numbers.length >= 5;
    const texts = numbers.map((number, at) =>
      isSparse && number % 5 !== 0 ? "" : `<text class="axis" ${place(at)}>${number}</text>`,
    );
    return `<g font-size="${font}">${texts.join("")}</g>`;
  };
  const ys = times(view.rows, (y) => (isPlane ? rows - view.top - y : view.top + y + 1));
  const xs = times(view.columns, (x) => view.left + x + 1);
  const left = widthOf(rows) + 10;
  const baseline = isPlane ? height * view.rows + margin + 0.8 * font : -margin - 0.2 * font;
  return {
    markup: [
      numbered(
        ys,
        1.3 * font > height && view.rows > 10,
        (y) => `x="${-margin - left / 2}" y="${Math.round(height * (y + 0.5) + 0.36 * font)}"`,
      ),
      numbered(
        xs,
        widthOf(view.left + view.columns) + 0.4 * font > width,
        (x) => `x="${width * (x + 0.5)}" y="${Math.round(baseline)}"`,
      ),
    ],
    left,
    right: Math.max(0, (widthOf(columns) - width) / 2),
    top: isPlane ? 0 : Math.round(1.15 * font),
    bottom: isPlane ? Math.round(1.1 * font) : 0,
  };
}

/** Opens the drawing, and draws the chequered floor and its axes. */
function floorMarkup(frame: GridFrame, square: Box, isInset: boolean): string[] {
  const { view, floor, cellWidth } = frame;
  const width = square.width * view.columns;
  const height = square.height * view.rows;
  // The dark squares of a row are the dashes of one thick line.
  const dark = times(view.rows, (y) => {
    const start = (view.top + y + view.left) % 2 === 1 ? 0 : square.width;
    return `M${start} ${square.height * (y + 0.5)}H${Math.max(start, width)}`;
  });
  const axes = isInset || floor === "chessboard" ? NO_AXES : axesOf(frame, square);
  const margin = MARGINS[floor];
  const box = [
    -margin - axes.left,
    -margin - axes.top,
    width + 2 * margin + axes.left + axes.right,
    height + 2 * margin + axes.top + axes.bottom,
  ];
  return [
    `<svg ${classes("grid", floor, cellWidth !== undefined && "cells")} viewBox="${box.join(" ")}" style="max-width:${1.5 * box[2]}px" role="img" aria-label="The grid">`,
    `<rect class="light" width="${width}" height="${height}"/><path class="dark" stroke-width="${square.height}" stroke-dasharray="${square.width}" d="${dark.join("")}"/>`,
    ...axes.markup,
  ];
}

/** Walls are drawn only where the grid really ends, not where the view of it does. */
function wallsMarkup({ view, rows, columns }: GridFrame, square: Box): string {
  const width = square.width * view.columns;
  const height = square.height * view.rows;
  const walls = [
    view.top === 0 && `M0 0H${width}`,
    view.left === 0 && `M0 0V${height}`,
    view.top + view.rows === rows && `M0 ${height}H${width}`,
    view.left + view.columns === columns && `M${width} 0V${height}`,
  ];
  return `<path class="wall" d="${walls.filter(Boolean).join("")}"/>`;
}

function pieceMarkup({ label, glyph, colour, heading }: Piece, isMover = false): string {
  if (heading !== undefined) {
    const turn = `transform="rotate(${90 * heading})"`;
    const body = `<path ${classes("walker", isMover && "mover")} ${turn} d="M0-50 44-20V42H-44V-20Z"/>`;
    const arrow = `<path class="arrow" ${turn} d="M0 24V-22M-16-3 0-24 16-3"/>`;
    const squeezed = label.length > 1 ? ' textLength="76" lengthAdjust="spacingAndGlyphs"' : "";
    return body + (label ? `<text class="number" y="22"${squeezed}>${html(label)}</text>` : arrow);
  }
  // U+FE0E asks for the glyph as text: phones would draw the pawn as an emoji, always black.
  const picture = `<text ${classes("piece", colour)} y="30">${html(glyph ? `${glyph}\uFE0E` : label)}</text>`;
  return glyph ? `${picture}<text class="letter" x="-35" y="-25">${html(label)}</text>` : picture;
}

/** Frames share their unchanged rows, and this saves writing each of them out for every frame. */
const knownRows = new WeakMap<Piece[], { place: string; markup: string[] }>();

/** One row of a user's grid, drawn along y = 0. */
function rowMarkup(cells: Piece[], { left }: View, { width }: Box): string[] {
  const place = `${left} ${width}`;
  const known = knownRows.get(cells);
  if (known?.place === place) return known.markup;
  const markup = cells
    .filter(({ label }) => label !== " ")
    .map(
      ({ column, label }) =>
        `<text class="piece" x="${width * (column - left + 0.5)}">${html(clipped(label, WIDEST_CELL))}</text>`,
    );
  knownRows.set(cells, { place, markup });
  return markup;
}

/** A small map of the whole grid, which marks the view and the changes outside it; then the insets. */
function overviewMarkup({ view, rows, columns, insets = [], unseen = [] }: GridFrame): Markup {
  if (view.rows === rows && view.columns === columns) return [];
  const unit = 100 / Math.max(rows, columns);
  const box = (kind: string, part: View): string => {
    const size = (squares: number): string => Math.max(3, squares * unit).toFixed(1);
    return `<rect class="${kind}" x="${(part.left * unit).toFixed(1)}" y="${(part.top * unit).toFixed(1)}" width="${size(part.columns)}" height="${size(part.rows)}"/>`;
  };
  // Changes that lie close share a dot, so there are never more than 400.
  const coarse = (squares: number): number => 5 * Math.floor((squares * unit) / 5);
  const dots = new Set(
    unseen.map(({ row, column }) => `M${coarse(column)} ${coarse(row)}h5v5h-5z`),
  );
  const more = unseen.length > 0 ? `<br>${counted(unseen.length, "more change")}` : "";
  return [
    '<aside><figure class="overview"><svg viewBox="-3 -3 106 106" role="img" aria-label="Where the view is">',
    box("whole", { top: 0, left: 0, rows, columns }),
    `<path class="unseen" d="${[...dots].join("")}"/>`,
    ...[view, ...insets.map((inset) => inset.view)].map((each) => box("view", each)),
    `</svg><figcaption>${columns} × ${rows}${more}</figcaption></figure>`,
    ...insets.flatMap((inset) => {
      const [{ row, column }] = inset.focus;
      return [
        "<figure>",
        ...svgMarkup(inset, true),
        `<figcaption>row ${row + 1}, <br>column ${column + 1}</figcaption></figure>`,
      ];
    }),
    "</aside>",
  ];
}

const BURST =
  '<path class="crash" d="M0-44 9-17 33-31 20-6 44 4 18 13 27 38 4 22-9 45-13 19-40 26-22 4-43-14-16-14Z"/>';

/** A burst against a wall is flattened, so that it stays in the margin and clear of the axes. */
function burstScale({ rows, columns }: GridFrame, { row, column }: Square): string {
  const scale = (at: number, length: number): number => (at < 0 || at >= length ? 0.9 : 1.8);
  return `scale(${scale(column, columns)} ${scale(row, rows)})`;
}

function svgMarkup(frame: GridFrame, isInset = false): Markup {
  const { view, focus, crash, fallen, pushed = [] } = frame;
  const square = squareOf(frame, isInset);
  const { width, height } = square;
  const mover = focus.at(0);
  const at = ({ row, column }: Square, markup: string): string =>
    `<g transform="translate(${width * (column - view.left + 0.5)} ${height * (row - view.top + 0.5)})">${markup}</g>`;
  const same = (a: Square, b?: Square): boolean => a.row === b?.row && a.column === b.column;
  const mark = (square: Square): string => {
    const isCrashed = crash && (same(square, crash) || same(square, mover));
    const kind = isCrashed ? "crashed" : pushed.some((each) => same(each, square)) && "pushed";
    return at(
      square,
      `<rect ${classes("changed", kind)} x="${2 - width / 2}" y="${2 - height / 2}" width="${width - 4}" height="${height - 4}"/>`,
    );
  };
  const between = (a: Square, b: Square, part: number): Square => ({
    row: a.row + part * (b.row - a.row),
    column: a.column + part * (b.column - a.column),
  });
  const pieces = frame.pieces.flatMap((group, y): Markup => {
    if (frame.floor !== "plain")
      return group.map((piece) => at(piece, pieceMarkup(piece, same(piece, mover))));
    if (group.length === 0) return [];
    return [
      `<g transform="translate(0 ${height * (y + 0.5) + 30})">`,
      rowMarkup(group, view, square),
      "</g>",
    ];
  });
  const edge = fallen && (pushed.at(-1) ?? mover);
  return [
    ...floorMarkup(frame, square, isInset),
    ...frame.changed.map(mark),
    wallsMarkup(frame, square),
    // The burst lies under the robots, and so leaves their numbers clear.
    ...(crash && mover
      ? [at(between(mover, crash, 0.5), `<g transform="${burstScale(frame, crash)}">${BURST}</g>`)]
      : []),
    ...pieces,
    ...(edge
      ? [
          at(
            between(edge, fallen, 0.88),
            `<g class="fallen" transform="scale(.72)"><circle r="50"/>${pieceMarkup(fallen)}</g>`,
          ),
        ]
      : []),
    "</svg>",
  ];
}

export function gridMarkup(frame: GridFrame): Markup {
  return [...svgMarkup(frame), ...overviewMarkup(frame)];
}

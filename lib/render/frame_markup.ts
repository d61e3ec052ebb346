import type { Square } from "../machine/grid.ts";
import { sum, times } from "../machine/lists.ts";
import type { Card, Piece } from "../machine/scene.ts";
import { clipped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import {
  type Frame,
  type Gap,
  gapText,
  type GridFrame,
  type PilesFrame,
  type ShownPile,
} from "./frame.ts";

export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

/** Up to this many, a pile is one column. A larger one is rows of five, or of ten. */
const COLUMN = 10;

function cardMarkup(card: Card | Gap): string {
  if ("gap" in card) return `<div class="card gap">${gapText(card)}</div>`;
  const { label, glyph = label, face, red, leaving } = card;
  const name = html(face ? `${label}, face ${face}` : label);
  const style = classes(
    "card",
    face,
    red && "red",
    leaving && "leaving",
    glyph.length > 3 && "long",
  );
  return `<div ${style} role="img" aria-label="${name}">${html(clipped(glyph, 40))}</div>`;
}

/** A pile is one box, from its top down, with the position of each row's first card beside it. */
function pileMarkup({ cards, changed }: ShownPile, isRow: boolean): string[] {
  const isLoose = cards.length === 1 || isRow;
  if (isLoose)
    return [`<div ${classes("loose", changed && "changed")}>`, ...cards.map(cardMarkup), "</div>"];
  const size = sum(cards, (card) => ("gap" in card ? card.gap : 1));
  const width = size <= COLUMN ? 1 : size <= 4 * COLUMN ? 5 : 10;
  const parts = [
    `<div ${classes("pile", width > 1 && "wide", changed && "changed")}><div class="top">${size > 0 ? "top" : "empty"}</div>`,
  ];
  for (let [index, position] = [0, 1]; index < cards.length;) {
    const card = cards[index];
    const row = "gap" in card ? [card] : cards.slice(index, index + width);
    parts.push(
      `<div class="tier"><i>${"gap" in card ? "" : grouped(position)}</i>`,
      ...row.map(cardMarkup),
      "</div>",
    );
    index += row.length;
    position += "gap" in card ? card.gap : row.length;
  }
  return [...parts, "</div>"];
}

function pilesMarkup({ piles, isRow = false }: PilesFrame): string[] {
  const parts = piles.flatMap((pile) =>
    pileMarkup("gap" in pile ? { cards: [pile], changed: false } : pile, isRow),
  );
  return [
    '<div class="piles">',
    ...(isRow && piles.length === 0 ? ['<div class="nothing">empty</div>'] : parts),
    "</div>",
  ];
}

// In the drawing a square is 100 units wide: browsers misplace text that is under a unit high.

/** Room round the floor, for axes, a crash into a wall or a piece that falls. */
const MARGINS = { chessboard: 75, plane: 90, plain: 10 };

/** In pieces that each stay the same while the view moves the other way. */
function floorMarkup({ view, floor, rows }: GridFrame): string[] {
  const [width, height] = [100 * view.columns, 100 * view.rows];
  const dark = times(view.rows * view.columns, (i) => {
    const [y, x] = [Math.floor(i / view.columns), i % view.columns];
    return (view.top + y + view.left + x) % 2 === 1 ? `M${100 * x} ${100 * y}h100v100h-100z` : "";
  });
  const label = (x: number, y: number, number: number): string =>
    `<text class="axis" x="${x}" y="${y}">${number}</text>`;
  const axes = [
    times(view.rows, (y) => label(-50, 100 * y + 63, rows - view.top - y)).join(""),
    times(view.columns, (x) => label(100 * x + 50, height + 60, view.left + x + 1)).join(""),
  ];
  const margin = MARGINS[floor];
  const far = floor === "plane" ? 45 : margin;
  const box = [-margin, -far, width + margin + far, height + margin + far];
  return [
    `<svg class="grid ${floor}" viewBox="${box.join(" ")}" style="max-width:${1.5 * box[2]}px" role="img" aria-label="The grid">`,
    `<rect class="light" width="${width}" height="${height}"/><path class="dark" d="${dark.join("")}"/>`,
    ...(floor === "plane" ? axes : []),
  ];
}

/** Drawn only where the grid really ends, not where the view of it does. */
function wallsMarkup({ view, rows, columns }: GridFrame): string {
  const [width, height] = [100 * view.columns, 100 * view.rows];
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
    const body = `<path ${classes("walker", isMover && "mover")} ${turn} d="M0-47 38-12V36H-38V-12Z"/>`;
    const arrow = `<path class="arrow" ${turn} d="M0 24V-22M-16-3 0-24 16-3"/>`;
    return body + (label ? `<text class="number" y="13">${html(label)}</text>` : arrow);
  }
  // U+FE0E asks for the glyph as text: phones would draw the pawn as an emoji, always black.
  const picture = `<text ${classes("piece", colour)} y="30">${html(glyph ? `${glyph}\uFE0E` : label)}</text>`;
  return glyph ? `${picture}<text class="letter" x="-35" y="-25">${html(label)}</text>` : picture;
}

/** The whole grid, small, with the part that is in view. */
function overviewMarkup({ view, rows, columns }: GridFrame): string[] {
  if (view.rows === rows && view.columns === columns) return [];
  const unit = 100 / Math.max(rows, columns);
  const box = (...numbers: number[]): string =>
    ["x", "y", "width", "height"]
      .map((name, i) => `${name}="${Math.max(i < 2 ? 0 : 3, numbers[i] * unit).toFixed(1)}"`)
      .join(" ");
  return [
    `<figure class="overview"><svg viewBox="-3 -3 106 106" role="img" aria-label="Where the view is"><rect class="whole" ${box(0, 0, columns, rows)}/>`,
    `<rect class="view" ${box(view.left, view.top, view.columns, view.rows)}/>`,
    `</svg><figcaption>${columns} × ${rows}</figcaption></figure>`,
  ];
}

const BURST =
  '<path class="crash" d="M0-44 9-17 33-31 20-6 44 4 18 13 27 38 4 22-9 45-13 19-40 26-22 4-43-14-16-14Z"/>';

function gridMarkup(frame: GridFrame): string[] {
  const { view, focus, crash, fallen, pushed = [] } = frame;
  const mover = focus.at(0);
  const at = ({ row, column }: Square, markup: string): string =>
    `<g transform="translate(${100 * (column - view.left) + 50} ${100 * (row - view.top) + 50})">${markup}</g>`;
  const same = (a: Square, b?: Square): boolean => a.row === b?.row && a.column === b.column;
  const mark = (square: Square): string => {
    const kind =
      crash && (same(square, crash) || same(square, mover))
        ? "crashed"
        : pushed.some((each) => same(each, square)) && "pushed";
    return at(square, `<rect ${classes("changed", kind)} x="-48" y="-48" width="96" height="96"/>`);
  };
  const between = (a: Square, b: Square, part: number): Square => ({
    row: a.row + part * (b.row - a.row),
    column: a.column + part * (b.column - a.column),
  });
  const edge = fallen && (pushed.at(-1) ?? mover);
  return [
    ...floorMarkup(frame),
    ...frame.changed.map(mark),
    wallsMarkup(frame),
    ...frame.pieces.map((piece) => at(piece, pieceMarkup(piece, same(piece, mover)))),
    ...(crash && mover
      ? [at(between(mover, crash, 0.5), `<g transform="scale(.75)">${BURST}</g>`)]
      : []),
    ...(edge
      ? [
          at(
            between(edge, fallen, 0.88),
            `<g class="fallen" transform="scale(.72)"><circle r="50"/>${pieceMarkup(fallen)}</g>`,
          ),
        ]
      : []),
    "</svg>",
    ...overviewMarkup(frame),
  ];
}

/** A frame as HTML, in parts that mostly recur from one frame to the next. */
export function frameMarkup(frame: Frame): string[] {
  return frame.kind === "piles" ? pilesMarkup(frame) : gridMarkup(frame);
}

import type { Square } from "../machine/grid.ts";
import { sum, times } from "../machine/collections.ts";
import type { Card, Piece } from "../machine/scene.ts";
import { clipped } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import {
  type Frame,
  type Gap,
  gapText,
  type GridFrame,
  type PilesFrame,
  type ShownPile,
  type View,
} from "./frame.ts";

export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

/** Up to this many, a pile is one column. A larger one is rows of five, or of ten. */
const COLUMN = 10;

function cardMarkup(card: Card | Gap, isChanged = false): string {
  if ("gap" in card)
    return `<div ${classes("card gap", card.leaving ? "leaving" : card.changed && "changed")}>${gapText(card)}</div>`;
  const { label, pip, face, red, leaving } = card;
  const style = classes("card", face, red && "red", leaving && "leaving", isChanged && "changed");
  const name = face ? ` role="img" aria-label="${html(label)}, face ${face}"` : "";
  return `<div ${style}${name}>${html(clipped(label, 40))}${pip ? `<small>${pip}</small>` : ""}</div>`;
}

/** A pile is one box, from its top down, with the position of each row's first card beside it. */
function pileMarkup({ cards, changed }: ShownPile): string[] {
  const size = sum(cards, (card) => ("gap" in card ? card.gap : 1));
  if (size === 1)
    return [`<div ${classes("pile single", changed && "changed")}>${cardMarkup(cards[0])}</div>`];
  const tierOfMany = size <= 4 * COLUMN ? 5 : 10;
  const width = size <= COLUMN ? 1 : tierOfMany;
  const parts = [
    `<div ${classes("pile", width > 1 && "wide", changed && "changed")}><div class="top">${size > 0 ? "top" : "empty"}</div>`,
  ];
  let position = 1;
  for (let index = 0; index < cards.length;) {
    const card = cards[index];
    const row = "gap" in card ? [card] : cards.slice(index, index + width);
    parts.push(
      `<div class="tier"><i>${"gap" in card ? "" : grouped(position)}</i>`,
      ...row.map((each) => cardMarkup(each)),
      "</div>",
    );
    index += row.length;
    position += "gap" in card ? card.gap : row.length;
  }
  return [...parts, "</div>"];
}

function pilesMarkup({ piles, isRow }: PilesFrame): string[] {
  if (piles.length === 0) return ['<div class="nothing">empty</div>'];
  const parts = piles.flatMap((pile) => {
    if ("gap" in pile) return cardMarkup(pile);
    return isRow ? cardMarkup(pile.cards[0], pile.changed) : pileMarkup(pile);
  });
  return ['<div class="piles">', ...parts, "</div>"];
}

// In the drawing a square is 100 units wide: browsers misplace text that is under a unit high.

/** Room round the floor, for axes, a crash into a wall or a piece that falls. */
const MARGINS = { chessboard: 75, plane: 90, plain: 10 };

/** In pieces that each stay the same while the view moves the other way. */
function floorMarkup({ view, floor, rows, columns }: GridFrame, isInset: boolean): string[] {
  const width = 100 * view.columns;
  const height = 100 * view.rows;
  const dark = times(view.rows * view.columns, (i) => {
    const y = Math.floor(i / view.columns);
    const x = i % view.columns;
    return (view.top + y + view.left + x) % 2 === 1 ? `M${100 * x} ${100 * y}h100v100h-100z` : "";
  });
  const label = (x: number, y: number, number: number): string =>
    `<text class="axis" x="${x}" y="${y}">${number}</text>`;
  const axes = [
    times(view.rows, (y) => label(-50, 100 * y + 63, rows - view.top - y)).join(""),
    times(view.columns, (x) => label(100 * x + 50, height + 60, view.left + x + 1)).join(""),
  ];
  // Every fifth row and column says where in a larger grid the view is.
  const isRuled = floor === "plain" && !isInset && (view.rows < rows || view.columns < columns);
  const fifths = (
    start: number,
    span: number,
    mark: (at: number, number: number) => string,
  ): string =>
    times(span, (at) => ((start + at + 1) % 5 === 0 ? mark(100 * at, start + at + 1) : "")).join(
      "",
    );
  const ruler = 20 + 60 * String(rows).length;
  const rulers = (): string[] => [
    fifths(view.top, view.rows, (y, number) => label(-ruler / 2, y + 88, number)),
    fifths(view.left, view.columns, (x, number) => label(x + 50, -25, number)),
  ];
  const margin = MARGINS[floor];
  const far = floor === "plane" ? 45 : margin;
  const box = isRuled
    ? [-ruler, -120, width + ruler + 70, height + 120 + margin]
    : [-margin, -far, width + margin + far, height + margin + far];
  return [
    `<svg class="grid ${floor}" viewBox="${box.join(" ")}" style="max-width:${1.5 * box[2]}px" role="img" aria-label="The grid">`,
    `<rect class="light" width="${width}" height="${height}"/><path class="dark" d="${dark.join("")}"/>`,
    ...(floor === "plane" ? axes : []),
    ...(isRuled ? rulers() : []),
  ];
}

/** Drawn only where the grid really ends, not where the view of it does. */
function wallsMarkup({ view, rows, columns }: GridFrame): string {
  const width = 100 * view.columns;
  const height = 100 * view.rows;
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

/** The whole grid, small, with the part that is in view and the changes that are not; and the insets. */
function overviewMarkup({ view, rows, columns, insets = [], unseen = [] }: GridFrame): string[] {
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
        ...gridMarkup(inset, true),
        `<figcaption>row ${row + 1}, <br>column ${column + 1}</figcaption></figure>`,
      ];
    }),
    "</aside>",
  ];
}

const BURST =
  '<path class="crash" d="M0-44 9-17 33-31 20-6 44 4 18 13 27 38 4 22-9 45-13 19-40 26-22 4-43-14-16-14Z"/>';

function gridMarkup(frame: GridFrame, isInset = false): string[] {
  const { view, focus, crash, fallen, pushed = [] } = frame;
  const mover = focus.at(0);
  const at = ({ row, column }: Square, markup: string): string =>
    `<g transform="translate(${100 * (column - view.left) + 50} ${100 * (row - view.top) + 50})">${markup}</g>`;
  const same = (a: Square, b?: Square): boolean => a.row === b?.row && a.column === b.column;
  const mark = (square: Square): string => {
    const isCrashed = crash && (same(square, crash) || same(square, mover));
    const kind = isCrashed ? "crashed" : pushed.some((each) => same(each, square)) && "pushed";
    return at(square, `<rect ${classes("changed", kind)} x="-48" y="-48" width="96" height="96"/>`);
  };
  const between = (a: Square, b: Square, part: number): Square => ({
    row: a.row + part * (b.row - a.row),
    column: a.column + part * (b.column - a.column),
  });
  const edge = fallen && (pushed.at(-1) ?? mover);
  return [
    ...floorMarkup(frame, isInset),
    ...frame.changed.map(mark),
    wallsMarkup(frame),
    // The burst lies under the robots, and so leaves their numbers clear.
    ...(crash && mover
      ? [at(between(mover, crash, 0.5), `<g transform="scale(1.9)">${BURST}</g>`)]
      : []),
    ...frame.pieces.map((piece) => at(piece, pieceMarkup(piece, same(piece, mover)))),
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

/** A frame as HTML, in parts that mostly recur from one frame to the next. */
export function frameMarkup(frame: Frame): string[] {
  if (frame.kind === "piles") return pilesMarkup(frame);
  return [...gridMarkup(frame), ...overviewMarkup(frame)];
}

// A frame as pieces of markup. Most pieces recur from frame to frame, so a page stores each once.
import type { Square } from "../machine/grid.ts";
import { times } from "../machine/lists.ts";
import type { Card, Piece } from "../machine/scene.ts";
import type { Frame, Gap, GridFrame, PilesFrame } from "./frame.ts";

/** A larger grid is shown through a view of this many squares each way: legible on a phone. */
export const HTML_SIDE = 12;

/** A large pile is fanned out in several columns, up to ten, so that it stays low. */
function pileRows(cards: number): number {
  return cards <= 7 ? cards : Math.max(5, Math.ceil(cards / 10));
}

export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

function cardMarkup(card: Card | Gap): string {
  if ("gap" in card) return `<div class="card gap">${html(card.gap)}</div>`;
  const { label, glyph = label, face, red, leaving } = card;
  const name = html(face ? `${label}, face ${face}` : label);
  const style = classes(
    "card",
    face,
    red && "red",
    leaving && "leaving",
    glyph.length > 3 && "long",
  );
  return `<div ${style} role="img" aria-label="${name}">${html(glyph)}</div>`;
}

function pilesMarkup({ piles }: PilesFrame): string[] {
  const parts = piles.flatMap((pile) => {
    const { cards, changed } = "gap" in pile ? { cards: [pile], changed: false } : pile;
    const rows = pileRows(cards.length);
    // Listed from the bottom up, so that each card is painted over the one below it.
    const placed = cards.flatMap((card, depth) => [
      `</div>`,
      cardMarkup(card),
      `<div style="grid-area:${(depth % rows) + 1}/${Math.floor(depth / rows) + 1}">`,
    ]);
    return [`<div ${classes("pile", changed && "changed")}>`, ...placed.reverse(), "</div>"];
  });
  return ['<div class="piles">', ...parts, "</div>"];
}

// In the drawing a square is 100 units wide: browsers misplace text that is under a unit high.

function floorMarkup({ view, floor, rows }: GridFrame): string {
  const [width, height] = [100 * view.columns, 100 * view.rows];
  const margin = floor === "plane" ? 90 : 0;
  const dark = times(view.rows * view.columns, (i) => {
    const [y, x] = [Math.floor(i / view.columns), i % view.columns];
    return (view.top + y + view.left + x) % 2 === 1 ? `M${100 * x} ${100 * y}h100v100h-100z` : "";
  });
  const label = (x: number, y: number, number: number): string =>
    `<text class="axis" x="${x}" y="${y}">${number}</text>`;
  const axes = [
    ...times(view.rows, (y) => label(-50, 100 * y + 63, rows - view.top - y)),
    ...times(view.columns, (x) => label(100 * x + 50, height + 50, view.left + x + 1)),
  ];
  const box = [-margin - 5, -5, width + margin + 10, height + margin + 10];
  return (
    `<svg class="${floor}" viewBox="${box.join(" ")}" style="max-width:${1.5 * box[2]}px" role="img" aria-label="The grid">` +
    `<rect class="light" width="${width}" height="${height}"/><path class="dark" d="${dark.join("")}"/>` +
    (floor === "plane" ? axes.join("") : "")
  );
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

function pieceMarkup({ label, glyph, colour, heading }: Piece): string {
  if (heading !== undefined) {
    const turn = `transform="rotate(${90 * heading})"`;
    const body = `<path ${classes("walker", !label && "alone")} ${turn} d="M0-47 38-12V36H-38V-12Z"/>`;
    const arrow = `<path class="arrow" ${turn} d="M0 24V-22M-16-3 0-24 16-3"/>`;
    return body + (label ? `<text class="number" y="13">${html(label)}</text>` : arrow);
  }
  // U+FE0E asks for the glyph as text: phones would draw the pawn as an emoji, always black.
  const picture = `<text ${classes("piece", colour)} y="30">${html(glyph ? `${glyph}\uFE0E` : label)}</text>`;
  return glyph ? `${picture}<text class="letter" x="-35" y="-25">${html(label)}</text>` : picture;
}

function gridMarkup(frame: GridFrame): string[] {
  const { top, left } = frame.view;
  const at = ({ row, column }: Square, markup: string): string =>
    `<g transform="translate(${100 * (column - left) + 50} ${100 * (row - top) + 50})">${markup}</g>`;
  const mark = '<rect class="changed" x="-48" y="-48" width="96" height="96"/>';
  return [
    floorMarkup(frame),
    ...frame.changed.map((square) => at(square, mark)),
    wallsMarkup(frame),
    ...frame.pieces.map((piece) => at(piece, pieceMarkup(piece))),
    "</svg>",
  ];
}

export function frameMarkup(frame: Frame): string[] {
  return frame.kind === "piles" ? pilesMarkup(frame) : gridMarkup(frame);
}

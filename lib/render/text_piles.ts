import { sum } from "../machine/lists.ts";
import type { Card } from "../machine/scene.ts";
import { type Gap, gapText, type PilesFrame, type ShownPile } from "./frame_piles.ts";
import type { TextStyle } from "./text_style.ts";

interface Word {
  text: string;
  changed: boolean;
}

function cardText(card: Card | Gap): string {
  if ("gap" in card) return gapText(card);
  const text = card.label + (card.face ? { up: "U", down: "D" }[card.face] : "");
  return card.leaving ? `(${text})` : text;
}

/** `[2D 1U]`, top card first. The cards of a row are not worth brackets. */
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
export function drawPiles(frames: PilesFrame[], { width, mark }: TextStyle): string[] {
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

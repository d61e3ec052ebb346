import { sum } from "../machine/lists.ts";
import type { Card } from "../machine/scene.ts";
import { clipped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { type Gap, gapText, type PilesFrame, type ShownPile } from "./frame_piles.ts";
import { classes, html } from "./markup.ts";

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

export function pilesMarkup({ piles, isRow = false }: PilesFrame): string[] {
  const parts = piles.flatMap((pile) =>
    pileMarkup("gap" in pile ? { cards: [pile], changed: false } : pile, isRow),
  );
  return [
    '<div class="piles">',
    ...(isRow && piles.length === 0 ? ['<div class="nothing">empty</div>'] : parts),
    "</div>",
  ];
}

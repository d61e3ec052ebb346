// Piles and rows of cards as HTML.
import { sum } from "../machine/collections.ts";
import type { Card } from "../machine/scene.ts";
import { clipped } from "../text/visible.ts";
import { grouped } from "../text/words.ts";
import { classes, html } from "./markup.ts";
import { type Gap, gapText, type PilesFrame, type ShownPile } from "./piles_frame.ts";

/** A pile of up to this many cards is one column. A larger one has rows of five or ten. */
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

export function pilesMarkup({ piles, isRow }: PilesFrame): string[] {
  if (piles.length === 0) return ['<div class="nothing">empty</div>'];
  const parts = piles.flatMap((pile) => {
    if ("gap" in pile) return cardMarkup(pile);
    return isRow ? cardMarkup(pile.cards[0], pile.changed) : pileMarkup(pile);
  });
  return ['<div class="piles">', ...parts, "</div>"];
}

import { sum } from "../../machine/lists.ts";
import {
  eachSimpler,
  inTurn,
  lower,
  plainer,
  shorter,
  spans,
  using,
} from "../../machine/shrink_pass.ts";
import { CARDS, type Deal, DOWN, type Face, type Flip, UP } from "./input.ts";

/** Up to this many cards, every card is tried with every flip. */
const FEW = 12;

export function weight({ faces, flips, queries }: Deal): number[] {
  return [
    faces.length,
    queries.length,
    sum(queries, (q) => q),
    sum(faces, (face) => Number(face === DOWN)) + sum(flips, (flip) => Number(flip === "R")),
  ];
}

/** Drops `count` cards and as many flips. The asked-for card may end up anywhere, so ask around. */
function* without(deal: Deal, card: number, flip: number, count: number): Generator<Deal, void> {
  const faces = deal.faces.toSpliced(card, count);
  const flips = deal.flips.toSpliced(flip, count);
  const n = faces.length;
  if (n < CARDS.contest.min) return;
  // A deal with no more queries than cards stays that way, or it would turn extreme.
  const kept = deal.queries.length <= deal.faces.length ? deal.queries.slice(0, n) : deal.queries;
  yield { faces, flips, queries: kept.map((q) => Math.min(q, n)) };
  yield { faces, flips, queries: kept.map((q) => Math.max(1, q - count)) };
  if (n <= FEW) yield { faces, flips, queries: faces.map((_, i) => i + 1) };
}

function* fewerCards(deal: Deal): Generator<Deal, void> {
  const n = deal.faces.length;
  for (const [from, to] of spans(n - 1)) {
    // The cards at each end that these flips would have covered.
    const lefts = sum(deal.flips.slice(0, from), (flip) => Number(flip === "L"));
    const count = to - from;
    const card = deal.flips[from] === "L" ? lefts + 1 : n - 1 - (from - lefts) - count;
    yield* without(deal, card, from, count);
  }
  for (let card = 0; card < n; card++) {
    if (n > FEW) yield* without(deal, card, Math.min(card, n - 2), 1);
    else for (let flip = 0; flip < n - 1; flip++) yield* without(deal, card, flip, 1);
  }
}

export function simpler(deal: Deal): Iterable<Deal> {
  return inTurn(
    fewerCards(deal),
    using(shorter(deal.queries, 1), (queries) => ({ ...deal, queries })),
    using(
      plainer<Face>(deal.faces, () => UP),
      (faces) => ({ ...deal, faces }),
    ),
    using(
      plainer<Flip>(deal.flips, () => "L"),
      (flips) => ({ ...deal, flips }),
    ),
    using(
      plainer(deal.queries, () => 1),
      (queries) => ({ ...deal, queries }),
    ),
    using(
      eachSimpler(deal.queries, (q) => lower(q, 1)),
      (queries) => ({ ...deal, queries }),
    ),
  );
}

import { sum } from "../machine/collections.ts";
import type { Card } from "../machine/scene.ts";
import { excerpt } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import type { Frame } from "./frame.ts";
import { gridMarkup } from "./grid_markup.ts";
import { html } from "./markup.ts";
import type { Gap, ShownPile } from "./piles_frame.ts";
import { pilesMarkup } from "./piles_markup.ts";
import { player, type Replay } from "./player.ts";
import { STYLE } from "./style.ts";
import type { Trace } from "./trace.ts";

/** Every page starts with this, which tells it apart from a user's own file. */
export const PAGE_START =
  '<!doctype html>\n<html lang="en">\n<meta name="generator" content="stackgrid">\n';

/** A view of 12 squares each way is legible on a phone. The limits let a contest's whole input in. */
export const PAGE_OPTIONS = {
  side: 12,
  limits: { frames: 100_000, pieces: 10_000_000 },
  isForPage: true,
};

const ANSWER = { lines: 300, width: 500 };
/** Up to this many piles stay in one row on any screen, so that left and right mean something. */
const ONE_ROW = 12;
/** More cards than this are drawn smaller. */
const FEW_CARDS = 30;
const SPEEDS = [1, 4, 16, 64, 256];

export interface Page {
  title: string;
  source: string;
  traces: readonly Trace[];
  /** What a limit has left out, and how to see it. */
  missing?: string;
}

/** The last picture without the marks of the last step. A crash stays marked, since it is the result. */
function settled(frame: Frame): Frame {
  if (frame.kind === "grid")
    return {
      ...frame,
      changed: frame.crash ? frame.changed : [],
      fallen: undefined,
      pushed: [],
      insets: [],
      unseen: [],
    };
  const piles = frame.piles.filter(
    (pile) => !("gap" in pile ? pile.leaving : hasCard(pile, (card) => card.leaving)),
  );
  return { ...frame, piles: piles.map((pile) => ({ ...pile, changed: false })) };
}

function hasCard(pile: ShownPile | Gap, test: (card: Card) => boolean | undefined): boolean {
  return "cards" in pile && pile.cards.some((card) => "label" in card && test(card));
}

function layoutOf(frames: Frame[]): string {
  if (frames.some((frame) => frame.kind === "grid")) return "grids";
  const tables = frames.filter((frame) => frame.kind === "piles");
  if (tables.every(({ piles, isRow }) => piles.length === 0 && !isRow)) return "captions";
  const isLong = tables.some(({ piles }) => piles.length > ONE_ROW);
  const isDense = tables.some(
    ({ piles }) => sum(piles, (pile) => ("gap" in pile ? 1 : pile.cards.length)) > FEW_CARDS,
  );
  return `${isLong ? "wrapping" : ""} ${isDense ? "dense" : ""}`.trim();
}

function legendOf(traces: readonly Trace[]): string {
  const frames = traces.flatMap((trace) => trace.frames);
  if (frames.some((frame) => frame.legend)) return '<p id="legend" class="own"></p>';
  const hasFaces = (frame: Frame): boolean =>
    frame.kind === "piles" && frame.piles.some((pile) => hasCard(pile, (card) => "face" in card));
  if (!frames.some(hasFaces)) return "";
  return '<p id="legend"><span>face up</span> <span class="down">face down</span></p>';
}

/** Most parts of the markup recur from frame to frame, so each is stored once. */
function replayOf(traces: readonly Trace[]): Replay {
  const parts: Replay["parts"] = [];
  const indexes = new Map<string | string[], number>();
  const indexOf = (part: string | string[]): number => {
    let index = indexes.get(part);
    if (index === undefined) {
      index = parts.push(typeof part === "string" ? part : part.map(indexOf)) - 1;
      indexes.set(part, index);
    }
    return index;
  };
  const stored = (
    frame: Frame,
    instruction = frame.instruction,
    caption = frame.pageCaption ?? frame.caption,
  ): number[] => {
    const picture = frame.kind === "piles" ? pilesMarkup(frame) : gridMarkup(frame);
    return [instruction, caption, frame.legend ?? "", ...picture].map(indexOf);
  };
  const datasets = traces.map(({ number, frames, cut, result }) => {
    const steps = frames.map((frame) => stored(frame));
    if (result) {
      const unseen = cut
        ? `, the last ${grouped(result.steps - Math.max(0, frames.length - 1))} not shown`
        : "";
      steps.push(
        stored(settled(result.frame), "result", `after ${counted(result.steps, "step")}${unseen}`),
      );
    }
    const answer = excerpt(result?.answer.trimEnd() ?? "", ANSWER.lines, ANSWER.width).join("\n");
    return {
      number,
      steps,
      answer: answer || "(no output)",
      layout: layoutOf(result ? [...frames, result.frame] : frames),
    };
  });
  return { parts, datasets };
}

/** One page that replays the traces, and needs no other file and no network. */
export function replayPage({ title, source, traces, missing }: Page): string {
  const options = traces.map(({ number }) => `<option>Dataset ${number}</option>`);
  const speeds = SPEEDS.map((speed) => `<option value="${speed}">${speed}×</option>`);
  // Only `</script` and `<!--` can end a script element early, or keep it from ending.
  const data = JSON.stringify(replayOf(traces)).replace(/<(?=\/script|!--)/gi, "\\u003c");
  const isAlone = traces.length === 1 && traces[0].number === 1;
  return `${PAGE_START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${html(`${title}: ${source}`)}</title>
<style>${STYLE}</style>
<header id="header">
  <h1>${html(title)} <small>${html(source)}</small></h1>
  ${legendOf(traces)}
  <select id="dataset" aria-label="Dataset" autocomplete="off"${isAlone ? " hidden" : ""}>${options.join("")}</select>
</header>
${missing ? `<p id="missing">${html(missing)}</p>` : ""}
<p id="step" aria-live="polite"><b id="instruction"></b> <span id="caption"></span></p>
<main><div id="stage"></div><pre id="answer" aria-label="The answer" tabindex="0" hidden></pre></main>
<nav>
  <button id="back" aria-label="Previous step">←</button>
  <button id="play">Play</button>
  <button id="forward" aria-label="Next step">→</button>
  <select id="speed" aria-label="Speed" autocomplete="off">${speeds.join("")}</select>
  <div id="track"><input id="slider" type="range" min="0" value="0" aria-label="Step" autocomplete="off"><span id="count"></span></div>
</nav>
<script>(${player.toString()})(${data});</script>
</html>
`;
}

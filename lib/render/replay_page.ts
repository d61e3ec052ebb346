import { sum } from "../machine/lists.ts";
import { excerpt } from "../text/visible.ts";
import { counted, grouped } from "../text/words.ts";
import type { Frame, PilesFrame } from "./frame.ts";
import { frameMarkup, html } from "./frame_markup.ts";
import { player, type Replay } from "./player.ts";
import { STYLE } from "./style.ts";
import type { Trace } from "./trace.ts";

/** How every page starts, and so how one is told from a user's own file. */
export const PAGE_START =
  '<!doctype html>\n<html lang="en">\n<meta name="generator" content="stackgrid">\n';

/** A view of 12 squares each way is legible on a phone. The limits let a contest's whole input in. */
export const PAGE_OPTIONS = {
  side: 12,
  limits: { frames: 100_000, pieces: 10_000_000 },
  withResult: true,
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

/** The last picture without the marks of the last step. A crash stays: it is the result. */
function settled(frame: Frame): Frame {
  if (frame.kind === "grid")
    return { ...frame, changed: frame.crash ? frame.changed : [], fallen: undefined, pushed: [] };
  const piles = frame.piles.flatMap((pile): PilesFrame["piles"] => {
    if ("gap" in pile) return [pile];
    return pile.cards.some((card) => "leaving" in card && card.leaving)
      ? []
      : [{ ...pile, changed: false }];
  });
  return { ...frame, piles };
}

function layoutOf(frames: Frame[]): string {
  const tables = frames.flatMap((frame) => (frame.kind === "piles" ? [frame.piles] : []));
  const isLong = tables.some(({ length }) => length > ONE_ROW);
  const isDense = tables.some(
    (piles) => sum(piles, (pile) => ("gap" in pile ? 1 : pile.cards.length)) > FEW_CARDS,
  );
  return `${isLong ? "wrapping" : ""} ${isDense ? "dense" : ""}`.trim();
}

/** Most pieces of markup recur from frame to frame, so each is stored once. */
function replayOf(traces: readonly Trace[]): Replay {
  const indexes = new Map<string, number>();
  const indexOf = (part: string): number =>
    indexes.get(part) ?? indexes.set(part, indexes.size).size - 1;
  const stored = (
    frame: Frame,
    instruction = frame.instruction,
    caption = frame.pageCaption ?? frame.caption,
  ): number[] => [instruction, caption, ...frameMarkup(frame)].map(indexOf);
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
    return { number, steps, answer: answer || "(no output)", layout: layoutOf(frames) };
  });
  return { parts: [...indexes.keys()], datasets };
}

/** One page that replays the traces, and needs no other file and no network. */
export function replayPage({ title, source, traces, missing }: Page): string {
  const options = traces.map(({ number }) => `<option>Dataset ${number}</option>`);
  const speeds = SPEEDS.map((speed) => `<option value="${speed}">${speed}×</option>`);
  // A "<" could end the script element early.
  const data = JSON.stringify(replayOf(traces)).replaceAll("<", "\\u003c");
  return `${PAGE_START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${html(`${title}: ${source}`)}</title>
<style>${STYLE}</style>
<header>
  <h1>${html(title)} <small>${html(source)}</small></h1>
  <select id="dataset" aria-label="Dataset" autocomplete="off">${options.join("")}</select>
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

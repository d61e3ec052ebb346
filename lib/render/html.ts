import { frameMarkup, html } from "./html_frames.ts";
import { player, type Replay } from "./html_player.ts";
import { STYLE } from "./html_style.ts";
import type { Trace } from "./record.ts";

/** How every page starts, and so how one is told from a user's own file. */
export const PAGE_START =
  '<!doctype html>\n<html lang="en">\n<meta name="generator" content="stackgrid">\n';

function replayOf(traces: readonly Trace[]): Replay {
  const indexes = new Map<string, number>();
  const indexOf = (part: string): number =>
    indexes.get(part) ?? indexes.set(part, indexes.size).size - 1;
  const stored = traces.map(({ frames, cut }) => ({
    cut,
    frames: frames.map((frame) => ({
      instruction: frame.instruction,
      caption: frame.caption,
      parts: frameMarkup(frame).map(indexOf),
    })),
  }));
  return { parts: [...indexes.keys()], traces: stored };
}

/** One page that replays the traces, and needs no other file and no network. */
export function replayPage(title: string, source: string, traces: readonly Trace[]): string {
  const shown = traces.filter(({ frames }) => frames.length > 0);
  const options = shown.map(({ number }) => `<option>Dataset ${number}</option>`);
  // A "<" could end the script element early.
  const data = JSON.stringify(replayOf(shown)).replaceAll("<", "\\u003c");
  return `${PAGE_START}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${html(`${title}: ${source}`)}</title>
<style>${STYLE}</style>
<header>
  <h1>${html(title)} <small>${html(source)}</small></h1>
  <select id="dataset" aria-label="Dataset" autocomplete="off">${options.join("")}</select>
</header>
<p id="step" aria-live="polite"><b id="instruction"></b> <span id="caption"></span></p>
<main id="stage"></main>
<nav>
  <button id="back" aria-label="Previous step">←</button>
  <button id="play">Play</button>
  <button id="forward" aria-label="Next step">→</button>
  <input id="slider" type="range" min="0" value="0" aria-label="Step">
  <span id="count"></span>
</nav>
<script>(${player.toString()})(${data});</script>
</html>
`;
}

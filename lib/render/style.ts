const PAGE = `
* { box-sizing: border-box; }
body { margin: 0; height: 100vh; height: 100dvh; display: flex; flex-direction: column;
  font: clamp(15px, 2.4vmin, 28px) system-ui, sans-serif; background: #17322b; color: #f4f1e8; }
header, nav { display: flex; align-items: center; gap: 4px .6em; padding: 4px .8em; background: #0f231e; }
header { flex: none; flex-wrap: wrap; align-content: center; }
h1 { flex: 1 1 9em; margin: 0; font-size: 1.1em; line-height: 1.2; max-height: 3.6em; overflow: auto; overflow-wrap: anywhere; }
h1 small { display: inline-block; font-weight: normal; opacity: .75; }
#legend { display: flex; gap: .1em .4em; margin: 0; font-size: .9em; color: #ffd23f; }
#legend.own { order: 1; max-height: 5em; line-height: 1.2; overflow: auto; overflow-wrap: anywhere; }
#legend span { padding: .1em .4em; border: 1px solid; border-radius: .25em; }
button, select { font: inherit; min-height: 44px; min-width: 44px; padding: 0 .7em; border: 0; border-radius: .35em;
  background: #f4f1e8; color: #14201c; cursor: pointer; touch-action: manipulation; }
:focus-visible { outline: 3px solid #ffd23f; outline-offset: 1px; }
#play { width: 4.4em; padding: 0; flex: none; }
#track { flex: 1; display: flex; align-items: center; gap: .6em; }
#slider { flex: 1; min-width: 0; height: 44px; margin: 0; accent-color: #ffd23f; touch-action: none; }
#count { flex: none; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
#missing { margin: 0; padding: .3em .8em; font-size: .8em; background: #6b4a00; overflow-wrap: anywhere; }
#step { flex: none; margin: 0; padding: .3em .6em 0; max-height: 35dvh; overflow: auto; text-align: center;
  font-size: 1.5em; line-height: 1.25; overflow-wrap: anywhere; }
#instruction { color: #ffd23f; font-family: ui-monospace, monospace; margin-right: .5em; }
main { flex: 1; min-height: 0; display: flex; gap: 6px; margin: 6px; }
#stage { flex: 1; min-width: 0; min-height: 0; display: flex; gap: 6px; overflow: auto; }
#answer { flex: none; align-self: center; max-width: 50%; max-height: 100%; margin: 0; padding: .5em .8em; overflow: auto;
  line-height: 1.15; overflow-wrap: anywhere; border: 2px solid #ffd23f; border-radius: .35em; background: #0f231e; }
#answer::before { content: "Answer"; display: block; color: #ffd23f; font: bold .8em system-ui, sans-serif; }
#answer.scrolls::before { content: "Answer: scroll for more"; position: sticky; left: 0; }
#answer::-webkit-scrollbar { width: 8px; height: 8px; } #answer::-webkit-scrollbar-thumb { background: #ffd23f; }
@media (orientation: portrait) {
  main, #stage { flex-direction: column; } #answer { max-width: 100%; max-height: 50%; }
  /* A long answer scrolls sooner than shrink the grid, but it always keeps its first lines. */
  .grids.ended #stage { min-height: min(var(--legible), 100% - 5em); } .grids #answer { flex: 0 1 auto; min-height: 0; }
}
@media (max-width: 560px) {
  nav { flex-wrap: wrap; justify-content: center; } #track { flex-basis: 100%; order: -1; }
  #step { font-size: 1.1em; } #legend { flex-direction: column; } #legend.own { font-size: .8em; } .ended aside { display: none; }
}
@media (max-height: 480px) { header, nav { padding-block: 2px; } #step { font-size: 1.1em; } main { margin-block: 2px; } }
`;

const PILES = `
.piles, .nothing, ol { margin: auto; }
.piles { display: flex; align-items: flex-start; gap: .3em; padding: .15em; }
.wrapping .piles { flex-wrap: wrap; justify-content: center; }
.pile { flex: none; display: grid; gap: .06em .4em; padding: .12em; border: .1em solid #9db8ae; border-radius: .35em; background: #0f231e; }
.pile.single { padding: .08em; }
.pile.changed { border-color: #ffd23f; box-shadow: 0 0 0 .1em #ffd23f; background: #4a4213; }
.top { grid-column: 1 / -1; font-size: max(10px, .5em); line-height: 1; color: #ffd23f; }
.tier { display: flex; align-items: center; gap: .06em; }
.tier i { min-width: 1.3em; margin-right: .2em; font: normal max(10px, .5em) system-ui, sans-serif; text-align: right; color: #c5d8d1; }
.card, #legend span { background: #fffdf6; color: #14201c; }
.card { flex: none; min-width: 2em; height: 2.7em; padding: 0 .1em; display: grid; place-content: center; text-align: center;
  border: 1px solid #14201c; border-radius: .25em; font-weight: 700; line-height: 1; letter-spacing: -.04em; white-space: pre; }
.card small { font-size: .7em; }
.dense .card { height: 1.9em; } .dense .piles { gap: .15em; }
.pile .tier .card, .dense .single .card { height: 1.3em; }
.card.down, #legend .down { color: #fff; border-color: #dfe8ff;
  background: repeating-linear-gradient(45deg, #27489c 0 .2em, #1c3577 .2em .4em); }
.card.red { color: #c4161c; }
.card.changed { background: #ffe98f; box-shadow: 0 0 0 .12em #ffd23f; }
.card.leaving { background: linear-gradient(to top right, #ffc9c4 48%, #f08a84 0 52%, #ffc9c4 0); box-shadow: 0 0 0 .12em #ff5a4f; }
.card.gap.leaving { background: #7a231d; }
.card.gap { background: #0f231e; color: #f4f1e8; font-weight: 400; letter-spacing: 0; padding: 0 .3em; }
.nothing { padding: .6em; font-size: .6em; border: 2px dashed #9db8ae; border-radius: .35em; color: #c5d8d1; }
ol { width: min(100%, 36em); padding-left: 4em; font-size: clamp(13px, 1em, 28px); overflow-wrap: anywhere; color: #c5d8d1; }
li.changed { color: #ffd23f; }
@media (max-height: 480px) { .pile.wide:not(:only-child) { grid-template-columns: auto auto; } }
`;

const GRID = `
.grid { flex: 0 1 auto; min-width: 0; min-height: 0; width: 100%; height: 100%; margin: auto; }
svg text { text-anchor: middle; }
.chessboard .light { fill: #efdcb8; } .chessboard .dark { stroke: #b58863; }
.light { fill: #e6eaee; } .dark { stroke: #d3dae1; }
svg .changed { fill: #ffd23f; fill-opacity: .8; stroke: #b07800; stroke-width: 3; }
svg .pushed { fill: #5cc8ff; stroke: #0b6aa0; }
svg .crashed { fill: #ff8a80; stroke: #8c0000; }
.crash { fill: #ffe600; stroke: #c4161c; stroke-width: 8; stroke-linejoin: round; }
.fallen circle { fill: #ff8a80; stroke: #c4161c; stroke-width: 6; } .fallen .letter { display: none; }
.wall { fill: none; stroke: #5b3a1e; stroke-width: 10; stroke-linecap: square; }
.plane .wall { stroke: #e2683c; }
.axis { fill: #f4f1e8; }
.piece { font-size: 84px; stroke-width: 5; paint-order: stroke; stroke-linejoin: round; fill: #111; }
.plain .piece { font-weight: 700; } .cells .piece { font-family: ui-monospace, monospace; }
.piece.white { fill: #fff; stroke: #111; }
.letter { font-size: 22px; font-weight: 700; fill: #2c1b0c; }
.walker { fill: #27489c; stroke: #0d1a3d; stroke-width: 3; stroke-linejoin: round; }
.walker.mover { fill: #c4161c; stroke: #4d0709; }
.arrow { fill: none; stroke: #fff; stroke-width: 8; stroke-linecap: round; stroke-linejoin: round; }
.number { font-size: 62px; font-weight: 700; fill: #fff; }
aside { flex: none; display: grid; grid-auto-flow: column; grid-template-rows: auto auto; place-content: center; gap: 4px; }
figure { margin: 0; width: clamp(68px, 16vmin, 150px); font-size: clamp(11px, 2vmin, 16px); line-height: 1.1; text-align: center; }
figure svg, figure .grid { display: block; height: auto; }
.whole { fill: #d3dae1; stroke: #e2683c; stroke-width: 2; } .view { fill: #c4161c; } .unseen { fill: #b07800; }
@media (orientation: portrait) { aside { grid-template-rows: auto; } }
/* On a phone that lies on its side, a grid gets the whole height, and the words go beside it. */
@media (max-height: 480px) and (orientation: landscape) {
  .grids { display: grid; grid-template: auto auto auto minmax(0, 1fr) auto / minmax(0, 1fr) 34%; }
  .grids main { display: contents; } .grids #stage { grid-area: 1 / 1 / 5; margin: 2px; }
  .grids :is(header, #missing, #step, #answer) { grid-column: 2; } .grids h1 { flex-basis: 6em; } .grids #legend { font-size: .8em; }
  .grids #answer { grid-row: 4; max-width: 100%; justify-self: center; padding-block: .2em; } .grids nav { grid-area: 5 / 1 / 6 / 3; }
}
`;

export const STYLE = PAGE + PILES + GRID;

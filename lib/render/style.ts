const PAGE = `
* { box-sizing: border-box; }
body { margin: 0; height: 100vh; height: 100dvh; display: flex; flex-direction: column;
  font: clamp(15px, 2.4vmin, 28px) system-ui, sans-serif; background: #17322b; color: #f4f1e8; }
header, nav { display: flex; align-items: center; gap: 4px .6em; padding: 4px .8em; background: #0f231e; }
h1 { flex: 1; margin: 0; font-size: 1.1em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
h1 small { font-weight: normal; opacity: .75; margin-left: .4em; }
button, select { font: inherit; min-height: 44px; min-width: 44px; padding: 0 .7em; border: 0; border-radius: .35em;
  background: #f4f1e8; color: #14201c; cursor: pointer; touch-action: manipulation; }
:focus-visible { outline: 3px solid #ffd23f; outline-offset: 1px; }
#play { width: 4.4em; padding: 0; flex: none; }
#track { flex: 1; display: flex; align-items: center; gap: .6em; }
#slider { flex: 1; min-width: 0; height: 44px; margin: 0; accent-color: #ffd23f; touch-action: none; }
#count { flex: none; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
#missing { margin: 0; padding: .3em .8em; font-size: .8em; background: #6b4a00; overflow-wrap: anywhere; }
#step { flex: none; margin: 0; padding: .3em .6em 0; height: 1.7em; overflow: auto; text-align: center;
  font-size: 1.5em; line-height: 1.25; overflow-wrap: anywhere; }
#instruction { color: #ffd23f; font-family: ui-monospace, monospace; margin-right: .5em; }
main { flex: 1; min-height: 0; display: flex; gap: 6px; margin: 6px; }
#stage { flex: 1; min-width: 0; min-height: 0; display: flex; justify-content: center; gap: 6px; overflow: auto; }
#answer { flex: none; align-self: center; max-width: 40%; max-height: 100%; margin: 0; padding: .5em .8em; overflow: auto;
  white-space: pre-wrap; overflow-wrap: anywhere; border: 2px solid #ffd23f; border-radius: .35em; background: #0f231e; }
#answer::before { content: "Answer"; display: block; color: #ffd23f; font: bold .8em system-ui, sans-serif; }
@media (orientation: portrait) { main, #stage { flex-direction: column; } #answer { max-width: 100%; max-height: 32%; } }
@media (max-width: 560px) {
  nav { flex-wrap: wrap; justify-content: center; } #track { flex-basis: 100%; order: -1; }
  #step { font-size: 1.1em; height: 2.9em; }
}
@media (max-height: 480px) { header, nav { padding-block: 2px; } #step { font-size: 1.1em; } main { margin-block: 2px; } }
`;

const PILES = `
.piles { margin: auto; display: flex; align-items: flex-start; gap: .15em; }
.wrapping .piles { flex-wrap: wrap; justify-content: center; }
.loose, .pile { flex: none; padding: .12em; border-radius: .35em; }
.pile { display: grid; gap: .06em .4em; border: .1em solid #9db8ae; background: #0f231e; }
.loose.changed { background: #ffd23f; }
.pile.changed { border-color: #ffd23f; box-shadow: 0 0 0 .1em #ffd23f; background: #4a4213; }
.top { grid-column: 1 / -1; font-size: max(10px, .5em); line-height: 1; color: #ffd23f; }
.tier { display: flex; align-items: center; gap: .06em; }
.tier i { min-width: 1.3em; margin-right: .2em; font: normal max(10px, .5em) system-ui, sans-serif; text-align: right; color: #c5d8d1; }
.card { flex: none; width: 2em; height: 2.7em; display: flex; align-items: center; justify-content: center;
  border: 1px solid #14201c; border-radius: .25em; background: #fffdf6; color: #14201c;
  font-weight: 700; line-height: 1; letter-spacing: -.06em; white-space: pre; }
.tier .card { height: 1.3em; }
.dense .loose .card { height: 1.7em; } .dense .piles { gap: .05em; } .wrapping .pile { margin: .2em .4em; }
.card.long, .card.gap { width: auto; padding: 0 .3em; letter-spacing: 0; }
.card.down { color: #fff; border-color: #dfe8ff;
  background: repeating-linear-gradient(45deg, #27489c 0 .2em, #1c3577 .2em .4em); }
.card.red { color: #c4161c; }
.card.leaving { opacity: .75; border-style: dashed; text-decoration: line-through; }
.card.gap { background: #0f231e; color: #f4f1e8; font-weight: 400; }
.nothing { padding: .6em; font-size: .6em; border: 2px dashed #9db8ae; border-radius: .35em; color: #c5d8d1; }
@media (max-height: 480px) { .pile.wide { grid-template-columns: auto auto; } }
`;

const GRID = `
.grid { flex: 0 1 auto; min-width: 0; min-height: 0; width: 100%; height: 100%; margin: auto 0; align-self: center; }
svg text { text-anchor: middle; }
.chessboard .light { fill: #efdcb8; } .chessboard .dark { fill: #b58863; }
.light { fill: #e6eaee; } .dark { fill: #d3dae1; }
svg .changed { fill: #ffd23f; fill-opacity: .8; stroke: #b07800; stroke-width: 3; }
svg .pushed { fill: #5cc8ff; stroke: #0b6aa0; }
svg .crashed { fill: #ff8a80; stroke: #8c0000; }
.crash { fill: #ffe600; stroke: #c4161c; stroke-width: 8; stroke-linejoin: round; }
.fallen circle { fill: #ff8a80; stroke: #c4161c; stroke-width: 6; } .fallen .letter { display: none; }
.wall { fill: none; stroke: #5b3a1e; stroke-width: 10; stroke-linecap: square; }
.plane .wall { stroke: #e2683c; }
.axis { font-size: 40px; fill: #f4f1e8; }
.piece { font-size: 84px; stroke-width: 5; paint-order: stroke; stroke-linejoin: round; fill: #111; }
.piece.white { fill: #fff; stroke: #111; }
.letter { font-size: 22px; font-weight: 700; fill: #2c1b0c; }
.walker { fill: #27489c; stroke: #0d1a3d; stroke-width: 3; stroke-linejoin: round; }
.walker.mover { fill: #c4161c; stroke: #4d0709; }
.arrow { fill: none; stroke: #fff; stroke-width: 8; stroke-linecap: round; stroke-linejoin: round; }
.number { font-size: 40px; font-weight: 700; fill: #fff; }
.overview { flex: none; align-self: center; margin: 0; width: clamp(64px, 20vmin, 180px); font-size: 12px; text-align: center; white-space: nowrap; }
.overview svg { display: block; }
.whole { fill: #d3dae1; stroke: #e2683c; stroke-width: 2; } .view { fill: #c4161c; }
`;

export const STYLE = PAGE + PILES + GRID;

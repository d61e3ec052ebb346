export const STYLE = `
* { box-sizing: border-box; }
body { margin: 0; height: 100vh; height: 100dvh; display: flex; flex-direction: column;
  font: clamp(15px, 2.4vmin, 28px) system-ui, sans-serif; background: #17322b; color: #f4f1e8; }
header, nav { display: flex; align-items: center; gap: .6em; padding: .6em .9em; background: #0f231e; }
h1 { flex: 1; margin: 0; font-size: 1.1em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
h1 small { font-weight: normal; opacity: .75; margin-left: .4em; }
button, select { font: inherit; min-height: 2.4em; padding: 0 .8em; border: 0; border-radius: .35em;
  background: #f4f1e8; color: #14201c; cursor: pointer; }
:focus-visible { outline: 3px solid #ffd23f; outline-offset: 2px; }
#play { width: 4.4em; padding: 0; flex: none; }
#slider { flex: 1; min-width: 3em; accent-color: #ffd23f; }
#count { font-variant-numeric: tabular-nums; text-align: right; }
#step { margin: 0; padding: .5em .6em 0; min-height: 2em; text-align: center; font-size: 1.5em; overflow-wrap: anywhere; }
#instruction { color: #ffd23f; font-family: ui-monospace, monospace; margin-right: .5em; }
#stage { flex: 1; min-height: 0; display: flex; margin: 10px; overflow: auto; }
@media (max-width: 560px) { #step { font-size: 1.15em; min-height: 3em; } }

.piles { margin: auto; padding: .25em; display: flex; flex-wrap: wrap; justify-content: center;
  align-items: flex-start; gap: .2em; }
.pile { display: grid; grid-auto-rows: 1.15em; column-gap: .15em; padding: .15em .15em 1.6em; border-radius: .35em; }
.pile.changed { background: #ffd23f; }
.card { width: 2.25em; height: 2.6em; display: flex; align-items: flex-end; justify-content: center;
  border: 1px solid #14201c; border-radius: .25em; background: #fffdf6; color: #14201c;
  font-weight: 700; line-height: 1.15; letter-spacing: -.06em; box-shadow: 0 .05em .1em #0007; }
.card.long, .card.gap { width: auto; padding: 0 .2em; }
.card.down { color: #fff; border-color: #dfe8ff;
  background: repeating-linear-gradient(45deg, #27489c 0 .2em, #1c3577 .2em .4em); }
.card.red { color: #c4161c; }
.card.leaving { opacity: .75; border-style: dashed; text-decoration: line-through; }
.card.gap { background: #0f231e; color: #f4f1e8; font-weight: 400; white-space: nowrap; }
@media (max-width: 560px), (max-height: 480px) { .card { height: 2.1em; } .pile { padding-bottom: 1.1em; } }

svg { width: 100%; height: 100%; margin: auto; }
svg text { text-anchor: middle; }
.chessboard .light { fill: #efdcb8; } .chessboard .dark { fill: #b58863; }
.plane .light { fill: #e6eaee; } .plane .dark { fill: #d3dae1; }
svg .changed { fill: #ffd23f; fill-opacity: .8; stroke: #b07800; stroke-width: 3; }
.wall { fill: none; stroke: #5b3a1e; stroke-width: 10; stroke-linecap: square; }
.plane .wall { stroke: #e2683c; }
.axis { font-size: 38px; fill: #f4f1e8; }
.piece { font-size: 84px; stroke-width: 5; paint-order: stroke; stroke-linejoin: round; fill: #111; }
.piece.white { fill: #fff; stroke: #111; }
.letter { font-size: 22px; font-weight: 700; fill: #2c1b0c; }
.walker { fill: #27489c; stroke: #0d1a3d; stroke-width: 3; stroke-linejoin: round; }
.walker.alone { fill: #c4161c; stroke: #4d0709; }
.arrow { fill: none; stroke: #fff; stroke-width: 8; stroke-linecap: round; stroke-linejoin: round; }
.number { font-size: 38px; font-weight: 700; fill: #fff; }
`;

// What short runs cost beside the least that Node can do. The two commands of a row take turns.
// node lib/testing/benchmarks/overheads.mjs
import { join } from "node:path";
import { HOME, median, put, stackgrid, table, timed, workspaceWith } from "./common.mjs";

const ROUNDS = 21;
const numbers = Array.from({ length: 200 }, (_, n) => n);
const cwd = workspaceWith({
  ...Object.fromEntries(numbers.map((n) => [`data/${n}.in`, `${n}\n`])),
  ...Object.fromEntries(numbers.map((n) => [`data/${n}.ans`, `${2 * n}\n`])),
  "a.cpp": '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n << "\\n"; }',
  "loop.cjs": `const { readFileSync } = require("fs"), { spawnSync } = require("child_process");
    for (let n = 0; n < 200; n++) {
      const { stdout } = spawnSync("./a", { input: readFileSync("data/" + n + ".in") });
      if (!stdout.equals(readFileSync("data/" + n + ".ans"))) process.exit(1);
    }`,
  "empty.mjs": "",
  "flipper.txt": "2\nUU\nR\n1 1\n0\n",
});
timed(cwd, "g++", ["-O2", "-o", "a", "a.cpp"]);
const node = (...args) => timed(cwd, process.execPath, args);
const zx = join(HOME, "node_modules/zx/build/cli.js");

const PAIRS = {
  "judge on 200 tiny cases, and a loop of spawnSync": [
    () => stackgrid(cwd, "judge -d data -c a.cpp"),
    () => node("loop.cjs"),
  ],
  "run-all under zx, and an empty zx script": [
    () => node(zx, join(HOME, "scripts/run-all.mjs"), "--dir", HOME),
    () => node(zx, "empty.mjs"),
  ],
  "solve on a tiny input, and an empty Node script": [
    () => stackgrid(cwd, "solve flipper flipper.txt"),
    () => node("empty.mjs"),
  ],
};
table(
  Object.entries(PAIRS).map(([what, pair]) => {
    const rounds = Array.from({ length: ROUNDS }, () => pair.map((run) => run()));
    const failed = rounds.flat().find(({ status }) => status !== 0);
    if (failed) throw new Error(failed.stdout + failed.stderr);
    const [ours, least] = [0, 1].map((side) => median(rounds.map((round) => round[side].seconds)));
    return {
      what,
      ours: ours.toFixed(2),
      least: least.toFixed(2),
      ratio: (ours / least).toFixed(2),
    };
  }),
);

// One list of a million numbers, and a program that is wrong from three numbers on.
put(cwd, {
  "problems/list.mjs": `export default { answer: (a) => a.length,
    input: (f) => f.list(f.int("n", 1, 1e6), () => f.int("a", 1, 1e9)) };`,
  "b.cpp":
    "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << (n < 3 ? n : 0); }",
  // Nine-digit numbers take the most memory, and what `generate` draws depends on its version.
  "list.txt": `1000000\n${Array.from({ length: 1e6 }, (_, n) => 1e9 - ((n * 7919) % 9e8)).join(" ")}\n`,
  "peak.cjs": 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));',
});
console.log();
table(
  ["generate list --shape max", "solve list list.txt", "stress list list.txt -c b.cpp"].map(
    (line) => {
      const run = node("-r", "./peak.cjs", join(HOME, "scripts/stackgrid.mjs"), ...line.split(" "));
      const kilobytes = Number(run.stderr.trim().split("\n").at(-1));
      return { line, seconds: run.seconds.toFixed(1), MB: Math.round(kilobytes / 1024) };
    },
  ),
);

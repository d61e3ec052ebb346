// `stress` beside `g++ -O2` and a bash loop, on three C++ files, up to the first report.
// node lib/testing/benchmarks/shell_loop.mjs
import { ENV, median, put, stackgrid, table, timed, workspaceWith } from "./common.mjs";

const ROUNDS = 3;
const HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n";
const READ = "int n; cin >> n; vector<long long> a(n); for (auto &x : a) cin >> x;";

/** `mark` makes each file a new one. The bug is that a run may be empty. */
const mine = (mark, start = "0") => `${HEAD}// ${mark}
int main() { ${READ} long long best = ${start}, run = 0;
for (auto x : a) run = max(x, run + x), best = max(best, run); cout << best << "\\n"; }`;
const filesOf = (mark) => ({
  "mine.cpp": mine(mark),
  "brute.cpp": `${HEAD}// ${mark}
int main() { ${READ} long long best = a[0];
for (int i = 0; i < n; i++) for (int j = i + 1; j <= n; j++) best = max(best, accumulate(&a[i], a.data() + j, 0LL));
cout << best << "\\n"; }`,
  "gen.cpp": `${HEAD}// ${mark}
int main(int, char **v) { mt19937 rng(atoi(v[1])); int n = 1 + rng() % 20; cout << n << "\\n";
while (n--) cout << int(rng() % 201) - 100 << " "; cout << "\\n"; }`,
});

const LOOP = "./gen $i > in; ./mine < in > out; ./brute < in > right; cmp -s out right || break";
function shell(cwd, names, goesOn = "") {
  const builds = names.map((name) => `g++ -O2 -o ${name} ${name}.cpp; `).join("");
  const script = `${builds}SECONDS=0; for ((i = 1; ${goesOn}; i++)); do ${LOOP}; done; echo $i`;
  return timed(cwd, "bash", ["-c", script]);
}

function stress(cwd, seed, status = 1) {
  const run = stackgrid(
    cwd,
    `stress -c mine.cpp --brute brute.cpp --gen gen.cpp --seed ${seed} --json`,
  );
  if (run.status !== status) throw new Error(run.stdout + run.stderr);
  return run;
}

const ALL = ["mine", "brute", "gen"];
const times = { "Three new files, empty cache": [], "Three new files": [], "After an edit": [] };
const [cold, fresh, edited] = Object.values(times);
let cwd;
for (let round = 1; round <= ROUNDS; round++) {
  ENV.XDG_CACHE_HOME = workspaceWith({});
  for (const rounds of [cold, fresh]) {
    cwd = workspaceWith(filesOf(`${round} ${rounds === cold}`));
    rounds.push([stress(cwd, round).seconds, shell(cwd, ALL).seconds]);
  }
  put(cwd, { "mine.cpp": mine(`${round} edited`) });
  edited.push([stress(cwd, round).seconds, shell(cwd, ["mine"]).seconds]);
}
const rows = Object.entries(times).map(([what, rounds]) => {
  return [`${what}, seconds`, ...[0, 1].map((side) => median(rounds.map((round) => round[side])))];
});
put(cwd, { "mine.cpp": mine("right", "a[0]") });
const inputs = [
  JSON.parse(stress(cwd, 1, 0).stdout).runs,
  +shell(cwd, ["mine"], "SECONDS < 10").stdout,
];
table(
  [...rows, ["A right program, inputs in 10 s", ...inputs]].map(([what, ours, theirs]) => ({
    what,
    stress: +ours.toFixed(1),
    shell: +theirs.toFixed(1),
    ratio: (ours / theirs).toFixed(2),
  })),
);

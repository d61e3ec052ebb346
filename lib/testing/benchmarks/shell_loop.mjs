// `stress` beside a bash loop that runs a generator, a program and a brute force.
// node lib/testing/benchmarks/shell_loop.mjs [cpp|python|java|edit|new|cold|shrink...]
import { ENV, median, put, stackgrid, table, timed, workspaceWith } from "./common.mjs";

const ROUNDS = [1, 2, 3];
const SECONDS = 10;

// The problem is the largest sum of a run of numbers. The bug is that the run may be empty.
const HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n";
const READ = "int n; cin >> n; vector<long long> a(n); for (auto &x : a) cin >> x;";
const mineCpp = (start) => `${HEAD}int main() { ${READ} long long best = ${start}, run = 0;
for (auto x : a) run = max(x, run + x), best = max(best, run); cout << best << "\\n"; }`;
const CPP = {
  "mine.cpp": mineCpp("a[0]"),
  "brute.cpp": `${HEAD}int main() { ${READ} long long best = a[0];
for (int i = 0; i < n; i++) for (int j = i + 1; j <= n; j++) best = max(best, accumulate(&a[i], a.data() + j, 0LL));
cout << best << "\\n"; }`,
  "gen.cpp": `${HEAD}int main(int, char **v) { mt19937 rng(atoi(v[1])); int n = 1 + rng() % 20; cout << n << "\\n";
while (n--) cout << int(rng() % 201) - 100 << " "; cout << "\\n"; }`,
};
const WRONG_CPP = { ...CPP, "mine.cpp": mineCpp("0") };

const READ_PY = "n = int(input())\na = list(map(int, input().split()))\n";
const MINE_PY = `${READ_PY}best, run = a[0], 0
for x in a:
    run = max(x, run + x)
    best = max(best, run)
print(best)`;
const PYTHON = {
  "mine.py": MINE_PY,
  "brute.py": `${READ_PY}print(max(sum(a[i:j + 1]) for j in range(n) for i in range(j + 1)))`,
  "gen.py": `import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 20)
print(n)
print(*[random.randint(-100, 100) for _ in range(n)])`,
};
/** Each is an edit that makes mine.py wrong. */
const PYTHON_BUGS = [
  ["a[0], 0", "0, 0"],
  ["max(x, run + x)", "run + x if x > 0 else x"],
  ["max(x, run + x)", "run + x if run > 9 else x"],
  ["for x in a", "for x in a[:12]"],
  ["for x in a", "for x in dict.fromkeys(a)"],
];

const java = (name, body) => `public class ${name} { public static void main(String[] args) {
java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(); long[] a = new long[n];
for (int i = 0; i < n; i++) a[i] = in.nextLong(); long best = a[0], run = 0;
${body} System.out.println(best); } }`;
const JAVA = {
  "Mine.java": java("Mine", "for (long x : a) best = Math.max(best, run = Math.max(x, run + x));"),
  "Brute.java": java(
    "Brute",
    "for (int i = 0; i < n; i++, run = 0) for (int j = i; j < n; j++) best = Math.max(best, run += a[j]);",
  ),
  "gen.py": PYTHON["gen.py"],
};

// The shell gets the interpreter itself. A version manager's shim would make it far slower.
const python = timed(".", ENV.PYTHON ?? "python3", ["-c", "import sys; print(sys.executable)"]);
const IN_THE_SHELL = {
  cpp: (name) => ({ build: `g++ -O2 -o ${name} ${name}.cpp`, run: `./${name}` }),
  py: (name) => ({ build: ":", run: `'${python.stdout.trim()}' ${name}.py` }),
  java: (name) => ({ build: `javac ${name}.java`, run: `java ${name}` }),
};

/** The files are the program, the brute force and the generator. The first `builds` are compiled. */
function shell(cwd, files, { builds = 3, goesOn = "" } = {}) {
  const programs = Object.keys(files)
    .map((file) => file.split("."))
    .map(([name, extension]) => IN_THE_SHELL[extension](name));
  const [mine, brute, gen] = programs.map(({ run }) => run);
  const loop = `${gen} $i > in; ${mine} < in > out; ${brute} < in > right; cmp -s out right || break`;
  const build = programs.slice(0, builds).map(({ build }) => `${build}; `);
  // The shell's SECONDS counts whole seconds of the clock, so the loop starts as one begins.
  const start = goesOn && "SECONDS=0; while ((SECONDS < 1)); do sleep 0.01; done; SECONDS=0;";
  const script = `${build.join("")}${start} for ((i = 1; ${goesOn}; i++)); do ${loop}; done; echo $i`;
  return timed(cwd, "bash", ["-c", script]);
}

function stress(cwd, files, seed, status = 1) {
  const [mine, brute, gen] = Object.keys(files);
  const flags = `--seed ${seed} --seconds ${SECONDS} --json`;
  const run = stackgrid(cwd, `stress -c ${mine} --brute ${brute} --gen ${gen} ${flags}`);
  if (run.status !== status) throw new Error(run.stdout + run.stderr);
  return run;
}

/** A first search builds the workers, which is done once on a machine, and is not counted. */
function inputsTried(files) {
  const cwd = workspaceWith(files);
  stress(cwd, files, 0, 0);
  return [
    JSON.parse(stress(cwd, files, 1, 0).stdout).runs,
    +shell(cwd, files, { goesOn: `SECONDS < ${SECONDS}` }).stdout,
  ];
}

/** The median seconds up to the first report, for `stress` and for the shell. */
function secondsToReport(prepare, builds) {
  const rounds = ROUNDS.map((round) => {
    const cwd = prepare(round);
    return [stress(cwd, WRONG_CPP, round).seconds, shell(cwd, WRONG_CPP, { builds }).seconds];
  });
  return [0, 1].map((side) => median(rounds.map((round) => round[side])));
}

/** A folder in which both sides have run once. */
function usedWorkspace() {
  const cwd = workspaceWith(WRONG_CPP);
  stress(cwd, WRONG_CPP, 0);
  shell(cwd, WRONG_CPP);
  return cwd;
}

function afterAnEdit() {
  const cwd = usedWorkspace();
  const edit = (round) => put(cwd, { "mine.cpp": `${WRONG_CPP["mine.cpp"]}\n// ${round}` });
  return secondsToReport(edit, 1);
}

function withNewFiles() {
  usedWorkspace();
  return secondsToReport(() => workspaceWith(WRONG_CPP));
}

function withEmptyCache() {
  return secondsToReport(() => {
    ENV.XDG_CACHE_HOME = workspaceWith({});
    return workspaceWith(WRONG_CPP);
  });
}

/** The whole command is timed. The shell has no figure, since it does not shrink. */
function secondsToShrink() {
  const seconds = PYTHON_BUGS.map(([right, wrong], seed) => {
    const files = { ...PYTHON, "mine.py": MINE_PY.replace(right, wrong) };
    return stress(workspaceWith(files), files, seed).seconds;
  });
  return [median(seconds)];
}

const ROWS = {
  cpp: [`Inputs in ${SECONDS} s, all C++`, () => inputsTried(CPP)],
  python: [`Inputs in ${SECONDS} s, all Python`, () => inputsTried(PYTHON)],
  java: [`Inputs in ${SECONDS} s, Java with a Python generator`, () => inputsTried(JAVA)],
  edit: ["Seconds from an edit of C++ to the report", afterAnEdit],
  new: ["Seconds for three new C++ files", withNewFiles],
  cold: ["The same, with nothing in the cache", withEmptyCache],
  shrink: ["Seconds to find and shrink a Python failure", secondsToShrink],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
if (!names.every((name) => name in ROWS)) {
  console.error(`The rows are: ${Object.keys(ROWS).join(", ")}`);
  process.exit(2);
}
table(
  names.map((name) => {
    const [what, measure] = ROWS[name];
    const [ours, theirs] = measure();
    return {
      what,
      stress: +ours.toFixed(1),
      shell: theirs ? +theirs.toFixed(1) : "",
      ratio: theirs ? (ours / theirs).toFixed(2) : "",
    };
  }),
);

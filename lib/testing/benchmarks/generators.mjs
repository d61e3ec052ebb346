// How near `stress` comes to the least input that a contestant's own generator can print.
// node lib/testing/benchmarks/generators.mjs [NAME...]
// The generators, the bugs and the least sizes are model-written. Those marked `isHeldOut` were
// written after the shrink passes, and the passes were not changed for them.
import { median, stackgrid, table, workspaceWith } from "./common.mjs";

const CPP = "#include <bits/stdc++.h>\nusing namespace std;\n";
const C = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n";
const LIST = "n = num(); a = [num() for _ in range(n)]";
const EDGES = (m) => `edges = [(num(), num()) for _ in range(${m})]`;

/** `read` reads one test, and the program is wrong where `bug` holds. `least` is in tokens. */
const CASES = {
  "many tests": {
    "gen.py": `from random import randint
t = randint(1, 20)
print(t)
for _ in range(t):
    n = randint(1, 50)
    print(n)
    print(*[randint(1, 300) for _ in range(n)])`,
    hasCount: true,
    read: LIST,
    bug: "any(x == y for x, y in zip(a, a[1:]))",
    least: 4,
  },
  "rand() % n": {
    "gen.c": `${C}int main(int c, char **v) { srand(atoi(v[1])); int n = rand() % 100 + 1; printf("%d\\n", n);
for (int i = 0; i < n; i++) printf("%d ", rand() % 2001 - 1000); }`,
    read: LIST,
    bug: "any(x > 0 > y and z > x for x, y, z in zip(a, a[1:], a[2:]))",
    least: 4,
  },
  "helper and clock": {
    "gen.cpp": `${CPP}mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());
int rnd(int a, int b) { return a + rng() % (b - a + 1); }
int main() { int n = rnd(1, 40), q = rnd(1, 40); cout << n << " " << q << "\\n";
for (int i = 0; i < n; i++) cout << rnd(1, 1e9) << " ";
while (q--) { int l = rnd(1, n), r = rnd(l, n); cout << "\\n" << l << " " << r; } }`,
    read: `n = num(); q = num(); a = [num() for _ in range(n)]; ${EDGES("q")}`,
    bug: "any(sum(a[l - 1:r]) >= 2 ** 31 for l, r in edges)",
    least: 7,
  },
  uniform_int_distribution: {
    "gen.cpp": `${CPP}int main(int c, char **v) { mt19937_64 rng(atoi(v[1]));
auto r = [&](long long a, long long b) { return uniform_int_distribution<long long>(a, b)(rng); };
int t = r(1, 10); cout << t << "\\n";
while (t--) { int n = r(1, 30); cout << n << "\\n"; while (n--) cout << r(1, 1e18) << " "; cout << "\\n"; } }`,
    hasCount: true,
    read: LIST,
    bug: "any(x % 97 == 5 for x in a[1:])",
    least: 4,
  },
  shuffle: {
    "gen.cpp": `${CPP}int main() { random_device rd; mt19937 g(rd()); int n = g() % 60 + 1; vector<int> p(n);
iota(p.begin(), p.end(), 1); shuffle(p.begin(), p.end(), g); cout << n << "\\n"; for (int x : p) cout << x << " "; }`,
    read: LIST,
    bug: "any(x > y > z > w for x, y, z, w in zip(a, a[1:], a[2:], a[3:]))",
    least: 5,
  },
  sample: {
    "gen.py": `import random
n = random.randint(2, 80)
print(n)
print(*sorted(random.sample(range(1, 1000), n)))`,
    read: LIST,
    bug: "any(y - x == z - y for x, y, z in zip(a, a[1:], a[2:]))",
    least: 4,
  },
  "retry loop": {
    "gen.py": `import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(2, 15)
m = random.randint(1, n * (n - 1) // 2)
edges = set()
while len(edges) < m:
    u, v = random.randint(1, n), random.randint(1, n)
    if u < v: edges.add((u, v))
print(n, m)
for e in edges: print(*e)`,
    read: `n = num(); m = num(); ${EDGES("m")}`,
    bug: "any((a, d) in edges for a, b in edges for c, d in edges if b == c)",
    least: 8,
  },
  "shuffled tree": {
    "gen.cpp": `${CPP}int main(int c, char **v) { srand(atoi(v[1])); int n = 2 + rand() % 50; vector<int> p(n);
for (int i = 0; i < n; i++) p[i] = i + 1;
random_shuffle(p.begin(), p.end()); printf("%d\\n", n);
for (int i = 1; i < n; i++) printf("%d %d\\n", p[rand() % i], p[i]); }`,
    read: `n = num(); ${EDGES("n - 1")}`,
    bug: "any(sum(v in e for e in edges) >= 4 for v in range(1, n + 1))",
    least: 9,
  },
  "two arrays": {
    "gen.py": `import random
def array(n, top): return [random.randrange(top) for _ in range(n)]
n = random.randint(1, 100)
print(n)
print(*array(n, 50))
print(*array(n, 50))`,
    read: `${LIST}; b = [num() for _ in range(n)]`,
    bug: "any(x == y > 30 for x, y in zip(a, b))",
    least: 3,
  },
  "fixed count of tests": {
    "gen.py": `from random import *
seed(42)
print(3)
for _ in range(3):
    n = randint(1, 30)
    print(n)
    print(*choices(range(10), k=n))`,
    hasCount: true,
    read: LIST,
    bug: "any(x == y == z == 7 for x, y, z in zip(a, a[1:], a[2:]))",
    least: 9,
  },
  queries: {
    "gen.c": `${C}int main() { srand(time(0)); int q = 1 + rand() % 200; printf("%d\\n", q);
while (q--) if (rand() % 2) printf("1 %d\\n", rand() % 100); else printf("2 %d %d\\n", rand() % 100, rand() % 100); }`,
    read: "qs = [(num(),) if num() == 1 else (num(), num()) for _ in range(num())]",
    bug: "any(len(y) == 2 and (y[0],) in qs[:i] for i, y in enumerate(qs))",
    least: 6,
  },
  grid: {
    "gen.py": `import random
n, m = random.randint(1, 20), random.randint(1, 20)
print(n, m)
for _ in range(n): print(*[int(random.random() < 0.3) for _ in range(m)])`,
    read: "n = num(); m = num(); g = [[num() for _ in range(m)] for _ in range(n)]",
    bug: "any(g[i][j] and g[i - 1][j - 1] and not g[i - 1][j] for i in range(1, n) for j in range(1, m))",
    least: 6,
  },
  strings: {
    isHeldOut: true,
    "gen.py": `import random, string
t = random.randint(1, 30)
print(t)
for _ in range(t):
    words = ["".join(random.choice("123") for _ in range(random.randint(1, 4))) for _ in range(random.randint(1, 25))]
    print(len(words), *words)`,
    hasCount: true,
    read: LIST,
    bug: "any(str(y).startswith(str(x)) and 99 < x < y for x in a for y in a)",
    least: 4,
  },
  intervals: {
    isHeldOut: true,
    "gen.cpp": `${CPP}int main() { default_random_engine e(time(0)); uniform_int_distribution<int> len(1, 60), x(1, 1000);
int n = len(e); cout << n << "\\n"; while (n--) { int l = x(e), r = x(e); if (l > r) swap(l, r); cout << l << " " << r << "\\n"; } }`,
    read: `n = num(); ${EDGES("n")}`,
    bug: "any(b == c and a < b < d for a, b in edges for c, d in edges)",
    least: 5,
  },
  "weighted graph": {
    isHeldOut: true,
    "gen.cpp": `${CPP}int main(int, char **v) { mt19937 r(stoi(v[1])); int n = 2 + r() % 20, m = n - 1 + r() % 20;
cout << n << " " << m << "\\n"; for (int i = 2; i <= n; i++) cout << 1 + r() % (i - 1) << " " << i << " " << r() % 100 << "\\n";
for (int i = n - 1; i < m; i++) { int a, b; do a = 1 + r() % n, b = 1 + r() % n; while (a == b); cout << a << " " << b << " " << r() % 100 << "\\n"; } }`,
    read: "n = num(); es = [(num(), num(), num()) for _ in range(num())]",
    bug: "any({a, b} == {c, d} and w > x for i, (a, b, w) in enumerate(es) for c, d, x in es[i:])",
    least: 8,
  },
  permutations: {
    isHeldOut: true,
    "gen.py": `import random
t = random.randint(1, 10)
print(t)
for _ in range(t):
    p = list(range(1, random.randint(2, 40)))
    random.shuffle(p)
    print(len(p), *p)`,
    hasCount: true,
    read: LIST,
    bug: "sum(a[x - 1] == i + 1 != x for i, x in enumerate(a)) >= 4",
    least: 6,
  },
  knapsack: {
    isHeldOut: true,
    "gen.c": `${C}int between(int a, int b) { return a + rand() % (b - a + 1); }
int main(int c, char **v) { srand(atoi(v[1])); int n = between(1, 50), w = between(1, 500); printf("%d %d\\n", n, w);
while (n--) printf("%d %d\\n", between(1, w), between(1, 1000000)); }`,
    read: `n = num(); w = num(); ${EDGES("n")}`,
    bug: "any(a + c == w and b > d for i, (a, b) in enumerate(edges) for c, d in edges[:i])",
    least: 6,
  },
};

function program({ hasCount, read }, answer) {
  return `import sys
tokens = iter(sys.stdin.read().split())
def num(): return int(next(tokens))
for _ in range(${hasCount ? "num()" : "1"}):
    ${read}
    print(${answer})\n`;
}

const SEEDS = (process.env.SEEDS ?? "1 2 3").split(" ");
const picked = process.argv.slice(2);
const rows = [];
for (const [name, each] of Object.entries(CASES)) {
  if (picked.length > 0 && !picked.includes(name)) continue;
  const gen = Object.keys(each).find((key) => key.startsWith("gen."));
  const cwd = workspaceWith({
    [gen]: each[gen],
    "mine.py": program(each, `int(${each.bug})`),
    "brute.py": program(each, "0"),
  });
  const runs = SEEDS.map((seed) => {
    const flags = `-c mine.py --brute brute.py --gen ${gen} --seed ${seed} --json`;
    const { status, stdout, stderr, seconds } = stackgrid(cwd, `stress ${flags}`);
    if (status === 2) throw new Error(`${name}: ${stderr}`);
    const { input, shrinkingRuns = 0 } = JSON.parse(stdout);
    return { tokens: input?.trim().split(/\s+/).length ?? "missed", shrinkingRuns, seconds };
  });
  rows.push({
    generator: name + (each.isHeldOut ? " (held out)" : ""),
    least: each.least,
    tokens: runs.map(({ tokens }) => tokens).join(" "),
    "within 1.5 x": runs.filter(({ tokens }) => tokens <= 1.5 * each.least).length,
    "runs of the program": median(runs.map((run) => run.shrinkingRuns)),
    seconds: median(runs.map((run) => run.seconds)).toFixed(1),
  });
}
table(rows);

// Small contest problems for heuristics.mjs, each with a right, a wrong and a slow program. All are
// model-written. A slow program calls `step` in its inner loop, and is too slow past MOST_STEPS.
// Every third problem is held out: never change a heuristic for its sake.

export const MOST_STEPS = 500_000;
const N = 2000;

const range = (n, from = 0) => Array.from({ length: Math.max(0, n) }, (_, i) => from + i);
const sum = (a) => a.reduce((x, y) => x + y, 0);
const max = (a, least = -Infinity) => a.reduce((x, y) => (y > x ? y : x), least);
const sorted = (a) => a.toSorted((x, y) => x - y);
const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const count = (a, holds) => a.filter(holds).length;

function size(f, min = 1, most = N) {
  const n = f.int("n", min, most);
  f.endLine();
  return n;
}
const numbers = (min, most, options) => (f) =>
  f.list(size(f), () => f.int("a", min, most), options);
const withK = (kMin, kMax, min, most) => (f) => {
  const k = f.int("k", kMin, kMax);
  return { k, a: numbers(min, most)(f) };
};
const word = (alphabet) => (f) => f.chars("s", alphabet, [1, N]);
const permutation = (f) => f.permutation("p", size(f));
function tree(f) {
  const n = size(f, 2);
  return { n, edges: f.edges(n, n - 1, { connected: true }) };
}
const graph = (options) => (f) => {
  const n = f.int("n", 2, N);
  const m = f.int("m", options.connected ? n - 1 : 0, Math.min(2 * N, (n * (n - 1)) / 2));
  f.endLine();
  const rest = options.weighted ? () => f.int("w", 1, 1e6) : undefined;
  const { connected, directed, acyclic } = options;
  return { n, edges: f.edges(n, m, { connected, directed, acyclic, rest }) };
};
const grid = (once) => (f) => {
  const rows = f.int("rows", 1, 60);
  return f.grid("map", ".#", rows, size(f, 2, 60), { once });
};

function neighbours({ n, edges }, isDirected = false) {
  const lists = range(n + 1).map(() => []);
  for (const { u, v } of edges) {
    lists[u].push(v);
    if (!isDirected) lists[v].push(u);
  }
  return lists;
}
function distances(start, nextOf, step = () => {}) {
  const far = new Map([[start, 0]]);
  for (const [at, d] of far)
    for (const to of nextOf(at)) if ((step(), !far.has(to))) far.set(to, d + 1);
  return far;
}
function cellsOf(rows, moves = [1, -1, rows[0].length + 1, -rows[0].length - 1]) {
  const cells = rows.join("#");
  return {
    cells,
    nextOf: (at) => moves.map((by) => at + by).filter((to) => (cells[to] ?? "#") !== "#"),
  };
}
/** The same code gives the right program and, with `bug` or `step`, the other two. */
const variants = (solve) => ({
  right: (d) => solve(d, false, () => {}),
  wrong: (d) => solve(d, true, () => {}),
  slow: (d, step) => solve(d, false, step),
});

export const PROBLEMS = {
  "greatest run": {
    input: numbers(-1e9, 1e9),
    right: (a) =>
      a.reduce(
        ([best, run], x) => [Math.max(best, run + x), Math.max(0, run + x)],
        [-Infinity, 0],
      )[0],
    wrong: (a) =>
      a.reduce(
        ([best, run], x) => [Math.max(best, run + x), Math.max(0, run + x) | 0],
        [-Infinity, 0],
      )[0],
    slow(a, step) {
      let best = -Infinity;
      for (let i = 0; i < a.length; i++)
        for (let j = i, run = 0; j < a.length && run >= 0; j++, step())
          best = Math.max(best, (run += a[j]));
      return best;
    },
  },
  inversions: {
    input: numbers(1, 1e9),
    ...variants((given, bug, step) => {
      const a = [...given];
      let swaps = 0;
      for (let i = 1; i < a.length; i++)
        for (let j = i; j > 0 && a[j - 1] + (bug && j > 2 ? 1 : 0) > a[j]; j--, swaps++, step())
          [a[j - 1], a[j]] = [a[j], a[j - 1]];
      return swaps;
    }),
  },
  "next greater": {
    input: numbers(1, 1e9),
    ...variants((a, bug, step) =>
      sum(
        a.map((x, i) => {
          let j = i + 1;
          while (j < a.length && a[j] <= x && !(bug && j - i > 100)) step(j++);
          return j;
        }),
      ),
    ),
  },
  median: {
    input: numbers(1, 1e9, { distinct: true }),
    right: (a) => sorted(a)[a.length >> 1],
    wrong: (a) => a.toSorted()[a.length >> 1],
    slow(given, step) {
      for (let a = given, k = a.length >> 1; ;) {
        const less = a.filter((x) => (step(), x < a[0]));
        if (less.length === k) return a[0];
        [a, k] = less.length > k ? [less, k] : [a.filter((x) => x > a[0]), k - less.length - 1];
      }
    },
  },
  "pairs with a sum": {
    input: withK(2, 2e9, 1, 1e9),
    ...variants(({ k, a }, bug, step) => {
      const seen = new Map();
      let pairs = 0;
      for (const x of a) {
        for (let i = seen.get(k - x) ?? 0; i > 0; i--) pairs++;
        for (let i = seen.get(x) ?? 0; i > 0; i--) step();
        seen.set(x, bug ? Math.min(2, (seen.get(x) ?? 0) + 1) : (seen.get(x) ?? 0) + 1);
      }
      return pairs;
    }),
  },
  "distinct values": {
    input: numbers(-1e9, 1e9),
    right: (a) => new Set(a).size,
    wrong: (a) => new Set(a.map((x) => Math.fround(x))).size,
    slow: (a, step) =>
      a.reduce((seen, x) => (seen.some((y) => (step(), x === y)) || seen.push(x), seen), []).length,
  },
  "count primes": {
    input: numbers(1, 1e6),
    ...variants((a, bug, step) =>
      count(a, (x) => {
        let d = 2;
        for (; d * d <= x - (bug && x > 100 ? 1 : 0); d++, step()) if (x % d === 0) return false;
        return x > 1;
      }),
    ),
  },
  "gcd by subtraction": {
    input: (f) => [f.int("a", 1, 1e9), f.int("b", 1, 1e9)],
    right: ([a, b]) => String((BigInt(a) * BigInt(b)) / BigInt(gcd(a, b))),
    wrong: ([a, b]) => String((a * b) / gcd(a, b)),
    slow([a, b], step) {
      let [x, y] = [a, b];
      for (; x !== y; step()) [x, y] = x > y ? [x - y, y] : [x, y - x];
      return String((BigInt(a) * BigInt(b)) / BigInt(x));
    },
  },
  "halve to equal": {
    input: numbers(1, 1e9),
    right: (a) => sum(a.map((x) => x.toString(2).length - 1)),
    wrong: (a) =>
      sum(a.map((x) => Math.floor(Math.log(x) / Math.log(2) - (x > 4096 ? 1e-12 : -1e-12)))),
    slow(given, step) {
      const a = [...given];
      let moves = 0;
      for (let at; (at = a.findIndex((x) => (step(), x > 1))) >= 0; moves++) a[at] >>= 1;
      return moves;
    },
  },
  "range sums": {
    input(f) {
      const a = numbers(1, 1e6)(f);
      f.endLine();
      const q = f.int("q", 1, N / 2);
      f.endLine();
      return {
        a,
        ranges: f.lines(q, () => ((l) => [l, f.int("r", l, a.length)])(f.int("l", 1, a.length))),
      };
    },
    ...variants(({ a, ranges }, bug, step) =>
      ranges
        .map(([l, r]) => {
          let total = 0;
          for (let i = l - 1; i < r; i++, step())
            total += bug && i === l + 62 && r === a.length ? 0 : a[i];
          return total;
        })
        .join(" "),
    ),
  },
  "merge intervals": {
    input: (f) => f.lines(size(f), () => ((l) => [l, f.int("r", l, 1e9)])(f.int("l", 0, 1e9))),
    ...variants((spans, bug, step) => {
      let kept = [];
      for (let [l, r] of spans) {
        kept = kept.filter(([a, b]) => {
          const isApart = (step(), bug ? b <= l && a < b : b < l) || r < a;
          if (!isApart) [l, r] = [Math.min(l, a), Math.max(r, b)];
          return isApart;
        });
        kept.push([l, r]);
      }
      return kept.length;
    }),
  },
  "a queue": {
    input: (f) => f.lines(size(f), () => (f.int("type", 1, 2) === 1 ? f.int("x", 1, 1e9) : 0)),
    ...variants((moves, bug, step) => {
      const queue = [];
      return sum(
        moves.map((x) => {
          if (x) return (queue.length < (bug ? 256 : Infinity) && queue.push(x), 0);
          queue.forEach(() => step(step()));
          return queue.shift() ?? 0;
        }),
      );
    }),
  },
  "longest border": {
    input: word("abcdefghijklmnopqrstuvwxyz"),
    ...variants((s, bug, step) => {
      for (let k = s.length - (bug ? Math.ceil(s.length / 2) : 1); k > 0; k--) {
        let i = 0;
        while (i < k && s[i] === s[s.length - k + i]) step(i++);
        if (i === k) return k;
      }
      return 0;
    }),
  },
  palindromes: {
    input: word("abcdefghijklmnopqrstuvwxyz"),
    ...variants((s, bug, step) =>
      sum(
        range(2 * s.length - 1).map((centre) => {
          let [l, r] = [centre >> 1, (centre + 1) >> 1];
          for (; l >= 0 && s[l] === s[r] && !(bug && r - l > 6 && s[l] !== s[l + 1]); l--, r++)
            step();
          return r - ((centre + 1) >> 1);
        }),
      ),
    ),
  },
  "cancel brackets": {
    input: word("()"),
    right: (s) =>
      [...s].reduce(
        (left, c) => (c === ")" && left.at(-1) === "(" ? left.pop() : left.push(c), left),
        [],
      ).length,
    wrong: (s) => range(12).reduce((left) => left.replaceAll("()", ""), s).length,
    slow(given, step) {
      let s = given;
      for (; s.includes("()"); s = s.replaceAll("()", ""))
        for (let i = 0; i < s.length; i++) step();
      return s.length;
    },
  },
  "balanced depth": {
    input(f) {
      const s = f.chars("s", "()", [2, N]);
      let depth = 0;
      f.require([...s].every((c) => (depth += c === "(" ? 1 : -1) >= 0) && depth === 0, "balanced");
      return s;
    },
    ...variants((s, bug, step) =>
      sum(
        [...s].map((c, i) => {
          let [j, depth] = [i, Number(c === "(")];
          while (depth > 0) step((depth += s[++j] === "(" ? 1 : -1) > 127 && bug && (depth = 0));
          return j - i;
        }),
      ),
    ),
  },
  "digit sum": {
    input: (f) => f.bigint("x", 1, 10n ** 18n),
    right: (x) => count([...x.toString(2)], (bit) => bit === "1"),
    wrong: (x) => count([...Number(x).toString(2)], (bit) => bit === "1"),
    slow(x, step) {
      for (let i = 0n; i * i < x; i++) step();
      return count([...x.toString(2)], (bit) => bit === "1");
    },
  },
  prefixes: {
    input: (f) => f.lines(size(f, 1, 400), () => f.chars("w", "abc", [1, 20]), { distinct: true }),
    ...variants((words, bug, step) =>
      count(words, (w) =>
        words.some((other) => {
          let i = 0;
          while (i < w.length && w[i] === other[i]) step(i++);
          return i === w.length && other.length > i + (bug && i > 3 ? 1 : 0);
        }),
      ),
    ),
  },
  "cycle lengths": {
    input: permutation,
    ...variants((p, bug, step) =>
      max(
        p.map((x, i) => {
          let length = 1;
          for (let at = x; at !== i + 1; at = p[at - 1], step()) length++;
          return bug && length === p.length && length > 9 ? 0 : length;
        }),
      ),
    ),
  },
  "collect in order": {
    input: permutation,
    ...variants((p, bug, step) => {
      let rounds = 0;
      for (let next = 1; next <= p.length; rounds++)
        for (const x of p) if ((step(), x === next)) next++;
      return bug && rounds === 2 && p.length > 7 ? 1 : rounds;
    }),
  },
  "search tree depth": {
    input: permutation,
    ...variants((p, bug, step) => {
      const root = {};
      return max(
        p.map((x) => {
          let [node, depth] = [root, 0];
          for (; node.x; depth++, step())
            node = node[x < node.x && !(bug && depth > 40) ? "l" : "r"] ??= {};
          node.x = x;
          return depth;
        }),
      );
    }),
  },
  "sum of depths": {
    input: (f) => f.list(size(f, 2) - 1, (i) => f.int("parent", 1, i + 1)),
    ...variants((parents, bug, step) =>
      sum(
        parents.map((p) => {
          let depth = 1;
          for (let at = p; at > 1; at = parents[at - 2], step()) depth++;
          return bug ? depth % 1024 : depth;
        }),
      ),
    ),
  },
  "paths of two": {
    input: tree,
    ...variants((t, bug, step) =>
      sum(
        neighbours(t).map(({ length }) => {
          let pairs = 0;
          for (let i = 0; i < length; i++) for (let j = 0; j < i; j++, step()) pairs++;
          return bug ? pairs % 32768 : pairs;
        }),
      ),
    ),
  },
  diameter: {
    input: tree,
    right(t) {
      const next = neighbours(t);
      const far = (from) => [...distances(from, (at) => next[at])].at(-1);
      return far(far(1)[0])[1];
    },
    wrong(t) {
      const next = neighbours(t);
      const depths = next[1].map(
        (child) => 1 + max([...distances(child, (at) => next[at].filter((v) => v > 1)).values()]),
      );
      return sum(sorted(depths).slice(-2));
    },
    slow(t, step) {
      const next = neighbours(t);
      const leaves = range(t.n, 1).filter((v) => next[v].length === 1);
      return max(leaves.map((v) => max([...distances(v, (at) => next[at], step).values()])));
    },
  },
  components: {
    input: graph({}),
    ...variants(({ n, edges }, bug, step) => {
      const up = range(n + 1);
      const root = (v) => {
        for (; up[v] !== v; step()) v = up[v];
        return v;
      };
      for (const { u, v } of edges) up[bug && up[u] !== u ? up[u] : root(u)] = root(v);
      return new Set(range(n, 1).map(root)).size;
    }),
  },
  "shortest path": {
    input: graph({ connected: true, weighted: true }),
    ...variants(({ n, edges }, bug, step) => {
      const far = range(n + 1).map((v) => (v === 1 ? 0 : bug ? 1e9 : Infinity));
      for (let isChanged = true; isChanged;) {
        isChanged = false;
        for (const { u, v, rest } of edges) {
          step();
          const [near, other] = far[u] < far[v] ? [u, v] : [v, u];
          if (far[near] + rest < far[other]) isChanged = (far[other] = far[near] + rest) > 0;
        }
      }
      return max(far.slice(1));
    }),
  },
  "longest path": {
    input: graph({ directed: true, acyclic: true }),
    ...variants((g, bug, step) => {
      const next = neighbours(g, true);
      const known = new Map();
      const longest = (v) => {
        if (step.length === 0 && known.has(v)) return bug && known.get(v) > 2 ? 0 : known.get(v);
        known.set(
          v,
          max(
            next[v].map((to) => (step(), 1 + longest(to))),
            0,
          ),
        );
        return known.get(v);
      };
      return max(range(g.n, 1).map(longest));
    }),
  },
  "safe vertices": {
    input: graph({ directed: true }),
    ...variants((g, bug, step) => {
      const next = neighbours(g, true);
      const safe = new Set();
      for (let before = -1, round = 0; before < safe.size && !(bug && round++ > 30);) {
        before = safe.size;
        const found = range(g.n, 1).filter((v) => (step(), next[v].every((to) => safe.has(to))));
        for (const v of found) safe.add(v);
      }
      return safe.size;
    }),
  },
  triangles: {
    input: graph({}),
    ...variants((g, bug, step) => {
      const next = neighbours(g);
      const sets = next.map((list) => new Set(list));
      return sum(
        g.edges.map(({ u, v }) =>
          Math.min(
            bug ? 5 : Infinity,
            count(next[u], (w) => (step(), sets[v].has(w))),
          ),
        ),
      );
    }),
  },
  "reach a cycle": {
    input: graph({ directed: true }),
    ...variants((g, bug, step) => {
      const next = neighbours(g, true);
      // Follows the first edge of each vertex, up to the first repeat.
      return sum(
        range(g.n, 1).map((start) => {
          const path = [...distances(start, (at) => next[at].slice(0, 1), step).keys()];
          const entry = path.indexOf(next[path.at(-1)][0]);
          return bug && entry > 100 ? 0 : entry;
        }),
      );
    }),
  },
  maze: {
    input: grid("SE"),
    ...variants((rows, bug, step) => {
      const { cells, nextOf } = cellsOf(rows);
      const far = distances(cells.indexOf("S"), nextOf).get(cells.indexOf("E")) ?? -1;
      for (let i = 0; i < far * cells.length; i += 4) step();
      return bug && far > 4 * (rows.length + rows[0].length) ? -1 : far;
    }),
  },
  "count rooms": {
    input: grid(""),
    ...variants((rows, bug, step) => {
      const { cells, nextOf } = cellsOf(rows, bug ? [1, -1, rows[0].length + 1] : undefined);
      const seen = new Set();
      return count(range(cells.length), (at) => {
        if (cells[at] === "#" || seen.has(at)) return false;
        for (let i = 0; i < cells.length; i += 2) step();
        for (const cell of distances(at, nextOf).keys()) seen.add(cell);
        return true;
      });
    }),
  },
  "largest square": {
    input: grid(""),
    ...variants((rows, bug, step) =>
      max(
        rows.flatMap((row, r) =>
          [...row].map((_, c) => {
            const isOpen = (side) =>
              range(side + 1).every(
                (i) => (step(), rows[r + side]?.[c + i] === "." && rows[r + i][c + side] === "."),
              );
            let side = 0;
            while (isOpen(side) && !(bug && side > 4 && r + side === rows.length - 1)) side++;
            return side;
          }),
        ),
      ),
    ),
  },
  "many tests": {
    datasets: { counted: [1, 1000] },
    input(f) {
      const n = size(f);
      f.total("n", n, N);
      return f.list(n, () => f.int("a", 0, n));
    },
    ...variants((a, bug, step) => {
      // It clears a table of the largest size for each test.
      for (let i = 0; i < N; i++) step();
      const seen = new Set(a);
      return range(a.length + (bug && a.length > 5 ? 0 : 1)).find((x) => !seen.has(x)) ?? 0;
    }),
  },
  "round prices": {
    input: (f) => f.list(size(f), () => f.decimal("price", 0, 1000, 2)),
    right: (a) => sum(a.map((x) => Math.ceil(Math.round(x * 100) / 100))),
    wrong: (a) => sum(a.map((x) => (x < 20 ? Math.ceil(x) : Math.floor(x) + 1))),
    slow: (a, step) => sum(a.map((x) => range(1001).find((whole) => (step(), whole >= x)))),
  },
  "fill the bag": {
    input: withK(1, 1000, 1, 1000),
    right: ({ k, a }) =>
      (a.reduce((sums, x) => BigInt.asUintN(k + 1, sums | (sums << BigInt(x))), 1n) >> BigInt(k)) +
      "",
    wrong: ({ k, a }) =>
      Number(sorted(a).reduceRight((left, x) => (x <= left ? left - x : left), k) === 0) + "",
    slow({ k, a }, step) {
      const sums = new Set([0]);
      for (const x of a) for (const s of [...sums]) if ((step(), s + x <= k)) sums.add(s + x);
      return Number(sums.has(k)) + "";
    },
  },
};

export const isHeldOut = (name) => Object.keys(PROBLEMS).indexOf(name) % 3 === 2;

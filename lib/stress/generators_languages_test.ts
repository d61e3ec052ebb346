// Real generators in Python, C and C++, as contestants write them.
import { describe, expect, test } from "@jest/globals";
import { join } from "node:path";
import { times } from "../machine/collections.ts";
import { folderWith, textOf, treeOf } from "../testing/folders.ts";
import { run, script } from "../testing/processes.ts";
import { startGenerator } from "./start_generator.ts";

const BITS = "#include <bits/stdc++.h>\nusing namespace std;\n";
const C = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n";
/** The program is wrong on three numbers or more. */
const PROGRAMS = ["-c", "awk 'NR == 1 { print ($1 > 2) }'", "--brute", "echo 0"];

/** Shrinking ends by the clock, at twice `--seconds`, so that has to be ample for a busy machine. */
function stressed(files, gen, programs = PROGRAMS, seconds = "100") {
  const cwd = folderWith(files);
  const before = treeOf(cwd);
  const args = [...programs, "--gen", gen, "--seed", "1", "--seconds", seconds];
  const { status, stdout, stderr } = script("stress", [...args, "--json"], { cwd });
  expect(treeOf(cwd)).toEqual(before);
  const report = () => script("stress", args, { cwd }).stdout.replace(/\s+/g, " ");
  return { status, stderr, report, ...(stdout && JSON.parse(stdout)) };
}

const started = (name, source) => startGenerator(join(folderWith({ [name]: source }), name));

test.each([
  [
    "gen.py",
    `import random, time
from random import *
seed(time.time()); own = Random()
if __name__ == "__main__":
    n = randint(1, 40); print(n, *[own.choice([1, 2]) * int(1 + 9 * random()) for _ in range(n)])`,
  ],
  [
    "gen.c",
    `${C}int main() { srand(time(0)); int n = 1 + rand() % 40; printf("%d", n);
    while (n--) printf(" %d", 1 + rand() % 99); puts(""); }`,
  ],
  [
    "gen.cpp",
    `${BITS}#define int long long
    mt19937_64 g(random_device{}()); int n = uniform_int_distribution<int>(1, 40)(g);
    signed main() { vector<int> a(n); for (int &x : a) x = 1 + g() % 99; shuffle(a.begin(), a.end(), g);
    cout << n; for (int x : a) cout << " " << x; cout << endl; }`,
  ],
  [
    "two_passes.py",
    `import os, random
def numbers(r): return [r.randint(1, 99) for _ in range(r.randint(1, 40))]
print(len(numbers(random.Random(5))), *numbers(random.Random(5)), flush=True); os._exit(0)`,
  ],
  [
    "two_passes.cpp",
    `#include <cstdio>\n#include <cstdlib>\nint y1;
    int main() { srand(7); printf("%d", 1 + rand() % 40); srand(7);
    for (y1 = 1 + rand() % 40; y1--;) printf(" %d", 1 + rand() % 99); puts(""); }`,
  ],
  [
    "copied_engine.cpp",
    `#define _GLIBCXX_DEBUG\n${BITS}int main() { mt19937 g; g.seed(time(0));
    mt19937 copy = g; cout << 1 + copy() % 40;
    for (int n = 1 + g() % 40; n--;) cout << " " << 1 + g() % 99; cout << endl; }`,
  ],
  [
    "macros.cpp",
    `#define E 10\n#define T int\n#define kind 1\n#include <cstdio>\n#include <ctime>\n#include <random>
    int main() { std::mt19937 g(time(0)); T n = 1 + g() % 40; printf("%d", n);
    while (n--) printf(" %d", int(1 + g() % E)); puts(""); }`,
  ],
  [
    "no_argument.py",
    "import argparse, random\nargparse.ArgumentParser().parse_args()\nn = random.randint(1, 40)\nprint(n, *random.choices(range(1, 9), k=n))",
  ],
  [
    "with_a_log.py",
    "import random\nn = random.randint(1, 40)\nprint('made', n, file=open('gen.log', 'a'))\nprint(n, *random.choices(range(1, 9), k=n))",
  ],
  [
    "seed_on_input.py",
    "import random\nrandom.seed(int(input()))\nn = random.randint(1, 40)\nprint(n, *random.choices(range(1, 9), k=n))",
  ],
])("the random choices of %s are shrunk, the same way each time", (name, source) => {
  const { input, minimal, edits, foundFile, report } = stressed({ [name]: source }, name);
  expect([input, minimal, edits]).toEqual(["3 1 1 1\n", true, []]);
  const found = textOf("", foundFile);
  expect(report()).toContain(foundFile);
  expect(textOf("", foundFile)).toBe(found);
});

test.each([
  ["gen.py", "import os\nprint(3, *os.urandom(3))"],
  [
    "gen.cpp",
    '#include <cstdio>\nextern "C" void stackgrid_choose() {}\nint main() { puts("3"); }',
  ],
])("where the choices of %s cannot be set, the report says so", (name, source) => {
  const { verdict, minimal, report } = stressed({ [name]: source }, name);
  expect([verdict, minimal, report()]).toEqual([
    "WA",
    false,
    expect.stringContaining("the smallest failure of those tried"),
  ]);
});

describe("a generator that is seeded by its argument", () => {
  const SOURCES = {
    "gen.py": `import copy, random, sys
random.seed(sys.argv[1]); table = list(range(9)); random.Random(12345).shuffle(table)
twin = copy.copy(random._inst); a = list(range(9)); random.shuffle(a)
print(*table, *a, twin.randint(1, 9), random.random(), random.getrandbits(70), random.sample(range(99), 3))`,
    "gen.cpp": `${BITS}int main(int, char** v) { srand(atoi(v[1])); mt19937 g(rand()), fixed(12345), twin = g;
      vector<int> a(9); iota(a.begin(), a.end(), 0); shuffle(a.begin(), a.end(), g); for (int x : a) cout << x << " ";
      cout << fixed() << " " << twin() << " " << uniform_int_distribution<long long>(-5e17, 5e17)(g) << " "
           << uniform_real_distribution<>(0, 1)(g) << " " << default_random_engine(rand())() << endl; }`,
  };

  test.each(Object.keys(SOURCES))(
    "%s prints, records and replays what it does by hand",
    async (name) => {
      const cwd = folderWith({ [name]: SOURCES[name] });
      if (name === "gen.cpp") run("g++", [name], { cwd });
      const { generator } = await startGenerator(join(cwd, name));
      for (const seed of [7n, 123456n]) {
        const [file, ...args] = name === "gen.py" ? ["python3", name] : ["./a.out"];
        const byHand = run(file, [...args, String(seed)], { cwd }).stdout;
        const recorded = await generator.record([seed]);
        const replayed = await generator.record([seed + 1n, ...recorded.choices.slice(1)]);
        expect([(await generator.run(seed)).text, recorded.text, replayed.text]).toEqual(
          times(3, () => byHand),
        );
      }
    },
  );

  test("keeps a table from a fixed seed, whatever its choices", async () => {
    const { generator } = await started("gen.py", SOURCES["gen.py"]);
    const tableOf = ({ text }) => text.split(" ").slice(0, 9);
    expect(tableOf(await generator.record([7n, ...times(40, () => 0n)]))).toEqual(
      tableOf(await generator.run(7n)),
    );
  });
});

test("a generator that is seeded from the clock keeps its fixed table, and gives many inputs", async () => {
  const { generator } = await started(
    "gen.cpp",
    `${BITS}int main() { srand(time(0)); mt19937 table(12345); cout << table() << " " << rand() << endl; }`,
  );
  const lines = await Promise.all(
    [3n, 4n, 5n].map(async (seed) => (await generator.run(seed)).text.split(" ")),
  );
  expect(lines.map(([first]) => first)).toEqual(times(3, () => "3992670690"));
  expect(new Set(lines.map(([, second]) => second)).size).toBe(3);
});

test.each([
  [
    "gen.cpp",
    `${BITS}int main() { mt19937 g(time(0)); cout << uniform_int_distribution<int>(-2, 4)(g) << endl; }`,
  ],
  ["gen.py", "import random\nprint(random.randint(-2, 4))"],
])(
  "every choice of %s stays within its bounds, and each value is reached",
  async (name, source) => {
    const { generator } = await started(name, source);
    const printed = [];
    for (const choice of times(15, BigInt))
      printed.push(Number((await generator.record([3n, choice])).text));
    expect(printed).toEqual(times(15, (choice) => (choice % 7) - 2));
  },
);

test.each([
  ["gen.py", "import random\nprint(int(random.random() > 0))"],
  [
    "gen.cpp",
    `${BITS}int main() { mt19937 g(time(0)); cout << (uniform_real_distribution<double>(0, 1)(g) > 0) << endl; }`,
  ],
])("a random fraction in %s is never exactly 0", async (name, source) => {
  const { generator } = await started(name, source);
  expect((await generator.record([3n, 0n, 0n, 0n])).text).toBe("1\n");
});

test("choice([]) raises what Python raises", async () => {
  const source =
    "import random\ntry: random.choice([])\nexcept IndexError: print('IndexError', random.randint(0, 9))";
  expect((await (await started("gen.py", source)).generator.record([3n, 4n])).text).toBe(
    "IndexError 4\n",
  );
});

const READ = "n = int(input())\na = list(map(int, input().split()))\n";
const PYTHON = ["-c", "mine.py", "--brute", "brute.py"];
/** The program takes equal neighbours for the only repeats. */
const DISTINCT = {
  "brute.py": `${READ}print(len(set(a)))`,
  "mine.py": `${READ}print(1 + sum(x != y for x, y in zip(a, a[1:])))`,
};
const FIVE = "import random\nprint(5)\nprint(*random.choices(range(3), k=5))";
const prefixed = (text, names) =>
  Object.fromEntries(names.map((name) => [name, text + DISTINCT[name]]));

describe("named files", () => {
  const FILES = 'import sys\nsys.stdin, sys.stdout = open("a.in"), open("a.out", "w")\n';
  const WRITING = `import sys\nprint("done")\nsys.stdout = open("a.in", "w")\n${FIVE}`;

  test.each([[[]], [["mine.py"]], [["brute.py"]], [["mine.py", "brute.py"]]])(
    "a generator writes one, and %j use it",
    (names) => {
      const files = { ...DISTINCT, ...prefixed(FILES, names), "gen.py": WRITING, "a.in": "1\n1\n" };
      expect(stressed(files, "gen.py", PYTHON)).toMatchObject({
        verdict: "WA",
        expected: "2\n",
        actual: "3\n",
      });
    },
  );

  test.each(["mine.py", "brute.py"])("where the generator prints, %s is given the flag", (name) => {
    const files = { ...DISTINCT, ...prefixed(FILES, [name]), "gen.py": FIVE };
    const { stderr, notes = [] } = stressed(files, "gen.py", PYTHON);
    expect(stderr + notes.join()).toContain("add --input-file a.in");
    expect(stressed(files, "gen.py", [...PYTHON, "--input-file", "a.in"]).verdict).toBe("WA");
  });

  test.each([
    [
      "for i in range(3): print(i + 1, file=open(f'{i}.in', 'w'))",
      "wrote 3 files (0.in, 1.in, 2.in). Make it write one",
    ],
    ["import os\nexit(os.system('exit 1') and 1)", "take out that loop"],
  ])("the generator %j is told what to change", (source, advice) => {
    expect(stressed({ "gen.py": source }, "gen.py")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(advice),
    });
  });
});

describe("constants are lowered", () => {
  test.each([
    [
      "gen.c",
      `${C}#define COUNT 2000\nint main() { srand(time(0)); printf("%d\\n", COUNT);
      for (int i = 0; i < COUNT; i++) printf("%d ", rand() % 50); puts(""); }`,
      { name: "COUNT", from: 2000, to: 3, file: "gen.c", line: 4 },
    ],
    [
      "gen.py 500",
      "import random, sys\nn = int(sys.argv[1])\nprint(n)\nprint(*[random.randint(1, 4) for _ in range(n)])",
      { name: null, from: 500, to: 3, file: null, line: null },
    ],
    [
      "Gen.java",
      `public class Gen { public static void main(String[] a) { var r = new java.util.Random(Long.parseLong(a[0]));
      int n = 60; System.out.println(n); while (n-- > 0) System.out.print(r.nextInt(4) + " "); } }`,
      { name: "n", from: 60, to: 3, file: "Gen.java", line: 2 },
    ],
  ])("where the size of %s is fixed", (gen, source, edit) => {
    const { input, edits } = stressed({ ...DISTINCT, [gen.split(" ")[0]]: source }, gen, PYTHON);
    expect([input.trim().split(/\s+/).length, edits]).toEqual([4, [edit]]);
  });

  test("where the number of tests is fixed", () => {
    const source =
      "import random\ntests = 20\nprint(tests)\nfor _ in range(tests): print(*random.sample(range(9), 3))";
    const programs = [
      "-c",
      "awk 'NR > 1 { print ($1 == 7) }'",
      "--brute",
      "awk 'NR > 1 { print 0 }'",
    ];
    const { input, report } = stressed({ "gen.py": source }, "gen.py", programs);
    expect([input, report()]).toEqual([
      expect.stringMatching(/^1\n7 0 \d\n$/),
      expect.stringContaining("with tests = 20 lowered to 1 (gen.py:2)"),
    ]);
  });

  const LARGE =
    "import random\nn = 30000\nprint(n)\nprint(*[random.randint(97, 122) for _ in range(n)])";
  const cramped = (most) => `${READ}if n > ${most}: raise MemoryError\nprint(len(set(a)))`;

  test("where the brute force cannot answer, and a clean report says so", () => {
    const files = { "mine.py": DISTINCT["brute.py"], "brute.py": cramped(40), "gen.py": LARGE };
    expect(stressed(files, "gen.py", PYTHON, "1")).toMatchObject({
      verdict: "AC",
      edits: [{ name: "n", from: 30_000, to: 30 }],
      notes: expect.arrayContaining([
        expect.stringContaining("n = 30000 lowered to 30 (gen.py:2)"),
      ]),
    });
  });

  test("and if that does not help, the message says what to change", () => {
    const files = { ...DISTINCT, "brute.py": cramped(0), "gen.py": LARGE };
    expect(stressed(files, "gen.py", PYTHON)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Make the generator print inputs that are small enough"),
    });
  });
});

test.each([
  ["crashes", "assert n < 3", "AssertionError"],
  [
    "dies in a thread",
    "import threading\nthreading.Thread(target=lambda: 1 // (n < 3)).start()",
    "ZeroDivisionError",
  ],
])("an input on which the brute force %s is shrunk and kept", (_, code, exception) => {
  const gen =
    "import random\nn = random.randint(1, 40)\nprint(n)\nprint(*random.choices(range(1, 9), k=n))";
  const files = {
    "mine.py": `${READ}print(n)`,
    "brute.py": `${READ}print(n)\n${code}`,
    "gen.py": gen,
  };
  const { status, stderr } = stressed(files, "gen.py", PYTHON);
  expect([status, stderr]).toEqual([2, expect.stringContaining(exception)]);
  expect(textOf("", /Input file: (.*)/.exec(stderr)[1])).toBe("3\n1 1 1\n");
});

test.each(["a[n]", "b[0][n]"])("reading %s out of bounds fails, and is right by luck", (place) => {
  const mine = `${C}int a[4], b[9][4]; int main() { int n; scanf("%d", &n); volatile int x = ${place}; printf("%d\\n", n); }`;
  const files = { "mine.c": mine, "gen.py": "import random\nprint(random.randint(1, 4))" };
  const { verdict, report } = stressed(files, "gen.py", ["-c", "mine.c", "--brute", "cat"], "1");
  expect([verdict, report()]).toEqual([
    "RTE",
    expect.stringMatching(/Expected Actual 4 4 4 .*right answer by luck/),
  ]);
});

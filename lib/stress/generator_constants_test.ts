import { expect, test } from "@jest/globals";
import { constantsOf, describeEdits, editsOf, withValues } from "./generator_constants.ts";

const textOf = (file, code, args = "") => ({ typed: file + args, source: { file, code } });

/** The generator with all its counts lowered to 2. */
function lowered(text) {
  const counts = constantsOf(text).filter(({ kind }) => kind !== "other");
  const values = new Map(counts.map((each) => [each, 2]));
  return { ...withValues(text, values), said: describeEdits(editsOf(text, values)) };
}

test.each([
  ["g.cpp", "int n = 2000, m=5e4; f(n, m);", "int n = 2, m=2; f(n, m);"],
  ["g.cpp", "#define N (100'000)\r\nf(N);", "#define N (2)\r\nf(N);"],
  ["g.cpp", "const ll MX = (int)2e5 + 5; f(MX);", "const ll MX = (int)2 + 5; f(MX);"],
  ["g.cpp", "ll n = 1LL << 10; f(n);", "ll n = 2; f(n);"],
  ["g.c", 'puts("200"); for (i = 1; i <= 200; i++);', 'puts("2"); for (i = 1; i <= 2; i++);'],
  ["g.py", "n = 2 * 10**5  # was 7\nf(n)", "n = 2  # was 7\nf(n)"],
  ["g.py", "n, m = 1_000, int(2e5)\nf(n, m)", "n, m = 2, int(2)\nf(n, m)"],
  ["g.py", "n = 50\nprint([f() for _ in range(n)])", "n = 2\nprint([f() for _ in range(n)])"],
  ["G.java", "static final int T = 30; f(T);", "static final int T = 2; f(T);"],
])("in %s, %j is lowered", (file, code, wanted) => {
  expect(lowered(textOf(file, code)).source.code).toBe(wanted);
});

test.each([
  ["an array's size", "const int N = 100; int a[N], b[200]; a[0];"],
  ["a constant that is not used", "const int LIMIT = 100;"],
  ["a modulus", "const int MOD = 998244353; f(MOD);"],
  ["a comparison", "if (n == 100 || n <= 50) f(n);"],
  ["a loop's start", "for (int i = 2; i <= n; i++) f(i);"],
  ["a comment or a string", '/* n = 100; */ puts("n = 100;"); f(n); f(n);'],
  ["a fraction", "double p = 0.25; f(p);"],
])("%s is left alone", (_, code) => {
  expect(lowered(textOf("g.cpp", code)).source.code).toBe(code);
});

test("the edits are named, with their places", () => {
  const { typed, said } = lowered(
    textOf("gen2.cpp", "\nint n = 2000; f(n);", " {seed} 40 --max=9"),
  );
  expect([typed, said]).toEqual([
    "gen2.cpp {seed} 2 --max=2",
    "the argument 40 lowered to 2, the argument 9 lowered to 2 and n = 2000 lowered to 2 (gen2.cpp:2)",
  ]);
});

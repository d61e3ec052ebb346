// `stress` and `--draw` on the rejected submissions of 15 published packages, from the format alone.
// node lib/testing/benchmarks/packages.mjs FOLDER stress|draw [NAME...]
// FOLDER holds the packages, unpacked: those of the ECNA Judging Team, github.com/icpc/na-ecna-archive.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { median, stackgrid, table, workspaceWith } from "./common.mjs";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

/** For each package: the accepted submission that is its reference, its input, and any more keys. */
const PACKAGES = {
  alittleleftoverpizza: [
    "lop_jtb.cpp",
    `const n = f.int("n", 1, 999); f.endLine();
    f.lines(n, () => f.int("slices", 0, { S: 6, M: 8, L: 12 }[f.oneOf("size", ["S", "M", "L"])]));`,
  ],
  amusicalquestion: [
    "AMusicalQuestion_John.cpp",
    `f.int("c", 1, 1000); const n = f.int("n", 1, 1000); f.endLine();
    f.list(n, () => f.int("song", 1, 1000));`,
  ],
  apivotalquestion: [
    "apivot.c",
    `f.list(f.int("n", 1, 1e6), () => f.int("a", 1, 1e6), { distinct: true });`,
  ],
  broadband: [
    "broadband_tmt_n2k.cpp",
    `const m = f.int("m", 1, 1000), n = f.int("n", 1, 1000);
    f.int("k", 1, Math.min(Math.max(m, n), 100)); f.int("s", 1, 50); f.endLine();
    f.lines(2, (road) => f.list([m, n][road], () => f.decimal("x", 0, 1000, 4), { distinct: true }));`,
    "compare: { tolerance: 1e-5 }",
  ],
  brownianbears: [
    "brownianbears_arknave.cpp",
    `const n = f.int("n", 2, 100);
    f.require(f.int("x", 1, n) !== f.int("y", 1, n), "x is not y"); f.int("d", 1, 31);`,
  ],
  isbnconversion: [
    "isbn_jbgny.c",
    `f.chars("isbn", "0123456789-X", [10, 13]);`,
    "datasets: { counted: [1, 25] }",
  ],
  itsabouttime: [
    "about_time_finn.py",
    `const r = f.int("r", 1, 1e9), s = f.int("s", 1, 1e6), h = f.int("h", 1, 1000);
    f.require((2 * Math.PI * r) / s >= h, "a year of at least a day");`,
  ],
  leapfrogencryption: [
    "jtb_leapfrog.cpp",
    `const isPlain = f.oneOf("t", ["E", "D"]) === "E"; f.chars("key", "${LOWER}", [1, 100]); f.endLine();
    f.require(/[a-z]/i.test(f.text("text", isPlain ? ${JSON.stringify(LOWER + PRINTABLE)} : "${LOWER}", [1, 2000])), "a letter");`,
    'compare: "tokens"',
  ],
  musicalchairs: [
    "musical_john.cpp",
    `const n = f.int("n", 2, 1e4); f.endLine(); f.list(n, () => f.int("k", 2, 1e6));`,
  ],
  nucleotides: [
    "dna-bobk.cpp",
    `const { length } = f.chars("strand", "ATGC", [1, 50000]); f.endLine();
    const m = f.int("m", 1, 25000); f.endLine(); f.lines(m, () => f.int("e", f.int("s", 1, length), length));`,
  ],
  ooohisee: [
    "jtb_isee.cpp",
    `const r = f.int("r", 1, 50), c = f.int("c", 1, 50); f.endLine(); f.grid("map", "O0", r, c);`,
  ],
  peapattern: [
    "pea-sean.cpp",
    `f.bigint("n", 1, 10n ** 100n - 1n); f.bigint("m", 1, 10n ** 100n - 1n);`,
  ],
  pinnedfiles: [
    "pinnedfiles_john.cpp",
    `const p = f.int("p", 0, 100), n = p + f.int("u", p ? 0 : 1, 100 - p); f.endLine();
    f.permutation("start", n); f.endLine();
    const q = f.int("q", 0, n); f.int("v", n - q, n - q); f.endLine(); f.permutation("end", n);`,
  ],
  roadtosavings: [
    "RoadToSavings_John.cpp",
    `const n = f.int("n", 2, 100), m = f.int("m", 1, (n * (n - 1)) / 2), a = f.int("a", 1, n), b = f.int("b", 1, n);
    f.require(a !== b, "a is not b"); f.endLine();
    const roads = f.edges(n, m, { rest: () => f.int("length", 1, 100) }), reached = new Set([a]);
    for (const at of reached) for (const { u, v } of roads) if (u === at || v === at) reached.add(u + v - at);
    f.require(reached.has(b), "a path from a to b");`,
  ],
  // The fifteenth, rankproblem, has no rejected submission.
};

const [folder, mode, ...picked] = process.argv.slice(2);
const rows = [];
const found = [];
for (const [name, [solution, input, more = ""]] of Object.entries(PACKAGES)) {
  if (picked.length > 0 && !picked.includes(name)) continue;
  const submissions = resolve(folder, name, "submissions");
  const validators = resolve(folder, name, "output_validators");
  const below = (path) => readdirSync(path, { recursive: true }).map((each) => join(path, each));
  const checker =
    name === "itsabouttime" && below(validators).find((path) => /\.(cpp|cc|py)$/.test(path));
  const cwd = workspaceWith({
    "problems/p.mjs": `// stackgrid
      export default { input(f) { ${input} }, solution: ${JSON.stringify(join(submissions, "accepted", solution))},
      ${checker ? `compare: { checker: ${JSON.stringify(checker)} }` : more} };`,
  });
  const rejected = below(submissions).filter((path) =>
    /(?<!accepted)\/[^/]+\.(c|cpp|java|py)$/.test(path),
  );
  const drawn = mode === "draw" ? stackgrid(cwd, "new-case p --draw 100") : undefined;
  if (drawn?.status) throw new Error(`${name}: ${drawn.stderr}`);
  const missed = rejected.filter((path) => {
    const words = drawn ? ["judge", "p", "-j", "2"] : ["stress", "p", "--seed", "1"];
    const { status, stdout, stderr, seconds } = stackgrid(cwd, [...words, "-c", path, "--json"]);
    if (status === 2) console.error(`${path}: ${stderr}`);
    if (status === 1 && !drawn) found.push({ ...JSON.parse(stdout), seconds });
    return status !== 1;
  });
  rows.push({
    package: name,
    rejected: rejected.length,
    exposed: rejected.length - missed.length,
    ...(drawn && { "seconds to draw": drawn.seconds.toFixed(1) }),
    missed: missed.map((path) => path.slice(submissions.length + 1)).join(" "),
  });
}
table(rows);
const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
console.log(`\n${sum("exposed")} of ${sum("rejected")} exposed.`);
if (found.length > 0) {
  const tokens = median(found.map(({ input }) => input.trim().split(/\s+/).length));
  const [runs, seconds] = ["shrinkingRuns", "seconds"].map((key) =>
    median(found.map((each) => each[key])),
  );
  console.log(`Medians: ${tokens} tokens, ${runs} shrinking runs, ${seconds.toFixed(1)} s.`);
}

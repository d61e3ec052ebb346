import { expect, test } from "@jest/globals";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadCase } from "../cases/case.ts";
import { runCase } from "../cases/run_case.ts";
import { updateSnapshots } from "../cases/snapshot_file.ts";
import { times } from "../machine/collections.ts";
import { flipper } from "../problems/flipper/mod.ts";
import { which } from "../programs/command_line.ts";
import { folderWith, HOME, put, textOf, treeOf } from "../testing/folders.ts";
import { ENV, git, run, script } from "../testing/processes.ts";
import { checked } from "../testing/solving.ts";
import { joinLines } from "../text/lines.ts";
import { code, diffBlock, diffLines, prose } from "./markdown.ts";
import { reviewReport } from "./report.ts";

const SNAP = "__snapshots__/flipper.snap";
const dealOf = (n) => `${n}\n${"U".repeat(n)}\n${"L".repeat(n - 1)}\n1 1\n0\n`;
const fileOf = (name, file = "input.txt") => `cases/flipper/${name}/${file}`;
const locate = () => ({ path: "input.txt", url: "input.txt" });
const diffOf = async (before, after) => diffBlock(await diffLines(before, after));

/** A corpus in a subfolder of a repository, on a branch that has just left main. */
async function branched() {
  const root = folderWith();
  const cwd = join(root, "my corpus");
  ["answer", "input", "gone", "words", "checked"].forEach((name, i) =>
    put(cwd, { [fileOf(name)]: dealOf(i + 2), [fileOf(name, "case.json")]: '{"trace":false}' }),
  );
  put(cwd, {
    [fileOf("gone", "case.json")]: '{"why":"No longer needed","trace":false}',
    [fileOf("checked", "expected.txt")]: "Pile 1\nCard 1 is a face down 5.\n",
  });
  await checked(cwd, [], true);
  git(root, "init", "-b", "main");
  git(root, "add", ".");
  git(root, "commit", "-m", "Start");
  git(root, "checkout", "-b", "work");
  return cwd;
}

test("puts changed answers first, then the rest by how much each matters", async () => {
  const cwd = await branched();
  rmSync(join(cwd, "cases/flipper/gone"), { recursive: true });
  put(cwd, {
    [fileOf("input")]: dealOf(3).replace("UUU", "UUD"),
    [fileOf("words", "case.json")]: '{"why":"Better words","trace":true}',
    [fileOf("new")]: dealOf(9),
    [fileOf("new", "case.json")]: '{"why":"<b>Ask</b> @someone"}',
  });
  await checked(cwd, [], true);
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Work");
  put(cwd, {
    [SNAP]: textOf(cwd, SNAP).replace("face down 1.", "face up 1."),
    [fileOf("checked", "expected.txt")]: "Pile 1\nCard 1 is a face up 5.\n",
  });

  const { status, stdout } = script("review", [], { cwd });
  expect(status).toBe(0);
  expect(
    stdout
      .replace(/`[0-9a-f]{7}`/, "BASE")
      .replaceAll("```", "~~~")
      .replaceAll("`", "'"),
  ).toBe(`## Snapshot review against BASE

This compares stored snapshots and runs no case, so 'run-all' must pass too.

### Answers that changed while the input did not (1)

#### 'flipper/answer': (no description)

~~~diff
 == output
 | Pile 1
-| Card 1 is a face down 1.
+| Card 1 is a face up 1.
~~~

Its input:

~~~text
2
UU
L
1 1
0
~~~

### Changes to expected.txt (1)

'cases/flipper/checked/expected.txt' was **edited**.

~~~diff
 Pile 1
-Card 1 is a face down 5.
+Card 1 is a face up 5.
~~~

### Changed inputs (1)

#### 'flipper/input': (no description)

~~~diff
 == input
 | 3
-| UUU
+| UUD
 | LL
 | 1 1
 | 0
~~~

### Added cases (1)

- 'flipper/new': '<b>Ask</b> @someone'

~~~text
== input
| 9
| UUUUUUUUU
| LLLLLLLL
| 1 1
| 0
== output
| Pile 1
| Card 1 is a face down 8.
~~~

### Removed cases (1)

- 'flipper/gone': No longer needed

<details>
<summary>1 case changed only in trace, warnings or description</summary>

- 'flipper/words': trace, description

</details>
`);
  expect(script("review", ["HEAD"], { cwd }).stdout).not.toContain("Added cases");
});

test("leaves out what main has done since the branch left it", async () => {
  const cwd = await branched();
  git(cwd, "checkout", "main");
  git(cwd, "rm", SNAP);
  git(cwd, "commit", "-m", "Later");
  git(cwd, "checkout", "work");
  expect(script("review", [], { cwd }).stdout).toContain(
    "No snapshot and no expected.txt has changed.",
  );
  expect(script("review", ["main"], { cwd }).stdout).not.toContain("Added cases");
  expect(script("review", ["main^0"], { cwd }).stdout).toContain("Added cases (5)");
});

test("a rename does not hide a changed answer", async () => {
  const cwd = await branched();
  renameSync(join(cwd, "cases/flipper/answer"), join(cwd, "cases/flipper/other"));
  put(cwd, {
    [SNAP]: textOf(cwd, SNAP)
      .replace("flipper/answer", "flipper/other")
      .replace("face down 1.", "face up 1."),
  });
  expect(script("review", [], { cwd }).stdout).toMatch(
    /did not \(1\)\n\n#### `flipper\/other` \(was `flipper\/answer`\)/,
  );
});

test("warns that a changed problem file or program may break cases unseen", async () => {
  const cwd = await branched();
  put(cwd, { "sol/sum.py": "", "docs/notes.md": "" });
  git(cwd, "add", ".");
  put(cwd, { "problems/mine.ts": "" });
  expect(script("review", [], { cwd }).stdout).toContain(
    "** `problems/mine.ts`, `sol/sum.py` changed. An answer",
  );
});

test("a diff that can be read comes before any number that are only a hash", async () => {
  const entry = (row) => ({ why: "", parts: new Map([["output", ["| 1", row]]]) });
  const changed = (id, mark) => ({ id, before: entry(`${mark} a`), after: entry(`${mark} b`) });
  const answers = [...times(30, (i) => changed(`p/${i}`, "~")), changed("p/plain", "|")];
  const none = { expected: [], inputs: [], renamed: [], added: [], removed: [], minor: [] };
  const caveats = { commit: "abc", stale: [], moved: [], sources: [] };
  const lines = await reviewReport({ answers, ...none }, caveats, locate);
  expect(lines.find((line) => line.startsWith("#### "))).toContain("p/plain");
});

test("never runs a snapshot", async () => {
  const cwd = await branched();
  put(cwd, {
    [SNAP]: `${textOf(cwd, SNAP)}\nprocess.getBuiltinModule("fs").writeFileSync("ran", "");\n`,
  });
  git(cwd, "commit", "-am", "Code");
  git(cwd, "checkout", "main");
  expect(script("review", ["work^0"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("expected a snapshot entry"),
  });
  expect(treeOf(cwd)).not.toHaveProperty("ran");
});

test("says when there is no repository, no such BASE, or no main", async () => {
  const refusal = (cause) => ({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(script("review", [], { cwd: folderWith() })).toEqual(
    refusal("is not in a git repository"),
  );
  const cwd = await branched();
  expect(script("review", ["--", "--output=$(x)"], { cwd })).toEqual(
    refusal("unknown BASE '--output=$(x)'"),
  );
  git(cwd, "branch", "-D", "main");
  expect(script("review", [], { cwd })).toEqual(refusal("name a BASE"));
});

test("text stays text in Markdown, and a huge diff is cut with a count", async () => {
  expect(["*a*", "#12", "www.a.b", "[a](b)", ":+1:", "a\nb"].map(prose)).toEqual([
    "`*a*`",
    "`#12`",
    "`www.a.b`",
    "`[a](b)`",
    "`:+1:`",
    "`a\\x0ab`",
  ]);
  expect(code("a`` b")).toBe("``` a`` b ```");
  expect(await diffOf(["````"], ["````", "a"])).toEqual(["`````diff", " ````", "+a", "`````"]);
  const lines = (text) => Array.from({ length: 5000 }, (_, i) => text(i));
  const replaced = await diffOf(
    lines((i) => `old ${i}`),
    lines((i) => `new ${i}`),
  );
  expect(replaced.slice(12, 16)).toEqual([
    "-old 11",
    "@@ and 4,988 more lines @@",
    "+new 0",
    "+new 1",
  ]);
  const scattered = await diffOf(
    lines(String),
    lines((i) => (i % 50 ? String(i) : "new")),
  );
  expect([scattered.length, scattered.at(-1)]).toEqual([44, "… and 856 more lines of this diff."]);
});

test("an expected.txt that was only saved another way is told from an edit", async () => {
  const cwd = await branched();
  const file = fileOf("checked", "expected.txt");
  put(cwd, { [file]: Buffer.from(`\uFEFF${textOf(cwd, file)}`, "utf16le") });
  git(cwd, "commit", "-am", "Saved on Windows");
  git(cwd, "checkout", "main");
  expect(script("review", ["work^0"], { cwd }).stdout).toMatch(
    /in its encoding or line ends only\.\n$/,
  );
});

test("finds the base through master or origin/HEAD, with no shell on the PATH", async () => {
  const cwd = await branched();
  const bin = folderWith();
  symlinkSync(which("git")[0], join(bin, "git"));
  const reviewed = () =>
    run(process.execPath, [join(HOME, "scripts/review.mjs")], { cwd, env: { PATH: bin } }).stdout;
  git(cwd, "branch", "-m", "main", "master");
  expect(reviewed()).toContain("No snapshot and no expected.txt has changed.");
  git(cwd, "update-ref", "refs/remotes/origin/trunk", "master");
  git(cwd, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  git(cwd, "branch", "-D", "master");
  expect(reviewed()).toContain("No snapshot and no expected.txt has changed.");
});

test("takes BASE as text, and says so if there is no git", async () => {
  const cwd = await branched();
  const odd = `it's"$HOME"%PATH%;\`pwd\`&`;
  git(cwd, "branch", odd);
  expect(script("review", [odd], { cwd }).stdout).toContain("No snapshot and no expected.txt");
  expect(
    run(process.execPath, [join(HOME, "scripts/review.mjs")], { cwd, env: { PATH: folderWith() } }),
  ).toMatchObject({ status: 2, stderr: expect.stringContaining("git is needed") });
});

test("shows a renamed case as that alone, and warns while the snapshots are behind", async () => {
  const cwd = await branched();
  renameSync(join(cwd, "cases/flipper/checked"), join(cwd, "cases/flipper/moved"));
  put(cwd, { [fileOf("input")]: dealOf(7), "__snapshots__/a.test.js.snap": "not ours" });
  expect(script("review", [], { cwd }).stdout).toContain(
    "out of date for 3 cases (`flipper/checked`, `flipper/input`, `flipper/moved`)",
  );
  put(cwd, { [fileOf("input")]: dealOf(3) });
  await checked(cwd, [], true);
  expect(script("review", [], { cwd }).stdout).toMatch(
    /^[^\n]*\n\n[^\n]*\n\nNo stored answer changed[^\n]*\n\n### Renamed cases \(1\)\n\n- `flipper\/checked` is now `flipper\/moved`\n$/,
  );
});

test("a file of the base that git cannot read is an error, and a shallow clone is named", async () => {
  const cwd = await branched();
  put(cwd, { [SNAP]: textOf(cwd, SNAP).replace("face down 1.", "face up 1.") });
  git(cwd, "commit", "-am", "Change");
  const clone = folderWith();
  git(clone, "clone", "--depth=1", `file://${join(cwd, "..")}`, ".");
  expect(script("review", [], { cwd: clone }).stdout).toMatch(/Warning.*shallow/);
  git(clone, "remote", "remove", "origin");
  expect(script("review", [], { cwd: clone })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("shallow"),
  });
  const blob = git(cwd, "rev-parse", `main:./${SNAP}`).trim();
  rmSync(join(cwd, "../.git/objects", blob.slice(0, 2), blob.slice(2)));
  expect(script("review", [], { cwd })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(blob),
  });
});

test("stays under 1 MiB in bytes, however wide its characters", async () => {
  const entry = (sign) => ({
    why: "解".repeat(600),
    parts: new Map([["output", times(60, (i) => (i % 5 ? "解" : sign).repeat(510))]]),
  });
  const many = times(300, (i) => ({ id: `a/${i}`, before: entry("前"), after: entry("後") }));
  const changes = {
    answers: many,
    expected: [],
    inputs: many,
    renamed: [],
    added: [],
    removed: [],
    minor: many,
  };
  const report = (
    await reviewReport(changes, { commit: "abc", stale: [], moved: [], sources: [] }, locate)
  ).join("\n");
  expect(Buffer.byteLength(report)).toBeLessThan(1 << 20);
  expect(report).toContain("### Changed inputs (300)");
});

test("a move of the corpus does not hide a changed answer", async () => {
  const old = await branched();
  const cwd = `${old}2`;
  renameSync(old, cwd);
  const reviewed = () => script("review", [], { cwd }).stdout;
  expect(reviewed()).toMatch(
    /the one in `my corpus\/`\.\n\nNo snapshot and no expected.txt has changed/,
  );
  put(cwd, { [SNAP]: textOf(cwd, SNAP).replace("face down 1.", "face up 1.") });
  git(cwd, "add", "-A", "..");
  expect(
    reviewed()
      .match(/^#+ .*/gm)
      .slice(1),
  ).toEqual([
    "### Answers that changed while the input did not (1)",
    "#### `flipper/answer`: (no description)",
  ]);
});

/** Stores a case under one version of a problem's rules, and reviews the update to another. */
function reviewOfChange(rules, [from, to], input, env = {}) {
  const root = folderWith();
  const cwd = join(root, "my corpus");
  const update = (word) => {
    put(cwd, { "problems/p.mjs": `export default { ${rules.replaceAll("RULE", word)} };` });
    expect(script("run-all", ["-u"], { cwd })).toMatchObject({ status: 0 });
  };
  put(cwd, { "cases/p/a (1)/input.txt": input });
  update(from);
  git(root, "init", "-b", "main");
  git(root, "add", ".");
  git(root, "commit", "-m", "Start");
  update(to);
  return script("review", [], { cwd, env: { ...ENV, GITHUB_SHA: undefined, ...env } }).stdout;
}

test("a changed answer in a long output can be read, and a long input gets a link", () => {
  const rules = `datasets: "until-end", input: (f) => f.int("x", 1, 999), answer: (x) => x + (x RULE 300 ? " low" : " high")`;
  const input = joinLines(times(600, (i) => i + 1));
  const path = "my%20corpus/cases/p/a%20%281%29/input.txt";
  const report = reviewOfChange(rules, ["<=", "<"], input);
  expect(report).toMatch(/@@ from line 297 @@\n( .*\n){3}-\| 300 low\n\+\| 300 high\n/);
  expect(report).toContain(`[\`cases/p/a (1)/input.txt\`](${path})`);
  const env = { GITHUB_SERVER_URL: "https://h.invalid", GITHUB_REPOSITORY: "a/b", GITHUB_SHA: "c" };
  expect(reviewOfChange(rules, ["<=", "<"], input, env)).toContain(
    `(https://h.invalid/a/b/blob/c/${path})`,
  );
});

test("a change far along one long line is in view", () => {
  const rules = `input: (f) => f.int("n", 1, 9999), answer: (n) => Array.from({ length: n }, (_, i) => i === 2000 ? "RULE" : i).join(" ")`;
  expect(reviewOfChange(rules, ["old", "new"], "4000\n")).toMatch(
    /^-….* 1999 old 2001 .*…\n\+….* 1999 new 2001 .*…$/m,
  );
});

test("a changed answer comes with the first step that differs", () => {
  const rules = `datasets: "until-end", input: (f) => f.int("n", 1, 99), start: (n) => ({ n, at: 0 }),
    step: (s) => (s.n-- === 0 ? null : s.at < RULE ? (s.at++, "walks") : "bumps into the wall"),
    answer: (s) => s.at, scene: ({ at }) => ({ grid: ["........", "@".padStart(at + 1, ".").padEnd(8, ".")] })`;
  expect(reviewOfChange(rules, ["7", "6"], "2\n9\n")).toContain(
    joinLines([
      "Its trace first differs at step 7 of dataset 2:",
      "",
      "```diff",
      ...[" step 6", " walks", " ........", " ......@."],
      ...["-step 7", "-walks", "-........", "-.......@"],
      ...["+step 7", "+bumps into the wall", "+........", "+......@."],
      "```",
    ]),
  );
});

test("an output that the base stored cut is no changed answer once it is stored whole", async () => {
  const cwd = await branched();
  const input = `${"2 UU L 1 1\n".repeat(150)}0\n`;
  put(cwd, { [fileOf("long")]: input });
  const { cutEntry } = await runCase(loadCase(cwd, flipper, "long"));
  await updateSnapshots(cwd, "flipper", new Map([["flipper/long", cutEntry]]));
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Cut");
  put(cwd, { [fileOf("long", "case.json")]: '{"why":"New words"}' });
  await checked(cwd, [], true);
  const reviewed = () => script("review", ["HEAD"], { cwd }).stdout;
  expect(reviewed()).toMatch(/No stored answer changed[^]*`flipper\/long`: description/);
  put(cwd, { [SNAP]: textOf(cwd, SNAP).replace("Pile 75", "Heap 75") });
  expect(reviewed()).toMatch(/did not \(1\)[^]*only their ends are compared/);
});

// Every way to hold a program to a jury. In each, a right program passes, a wrong one fails, and a
// jury that cannot tell them apart is exit code 2.
import { expect, test } from "@jest/globals";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../testing/folders.ts";
import { startScript } from "../testing/processes.ts";

// The problem is to print the one number of the input. A folder with a run script is one program.
const PROGRAMS = { right: "cat", wrong: "echo 0", silent: "true" };

const COMPARISONS = {
  default: { flags: [] },
  tolerance: { flags: ["--tolerance", "0.01"], key: "compare: { tolerance: 0.01 }," },
  checker: { flags: ["--checker", "./check"], key: 'compare: { checker: "../check" },' },
};

/** With and without a problem file: what each kind of reference takes in the file, and in flags. */
const REFERENCES = [
  ["judge stress", "rules", { key: (isSilent) => `answer: (n) => ${isSilent ? '""' : "n"},` }],
  ["judge stress", "a solution", { key: () => 'solution: "../reference",' }],
  ["judge stress", "answer files", { key: () => "", flags: ["-d", "data"] }],
  ["judge stress", "answer files alone", { flags: ["-d", "data"] }],
  ["stress", "a brute force", { key: () => "answer: () => 0,", flags: ["--brute", "./reference"] }],
  ["stress", "a brute force alone", { flags: ["--brute", "./reference"] }],
];

const CELLS = REFERENCES.flatMap(([verbs, name, reference]) =>
  verbs
    .split(" ")
    .flatMap((verb) =>
      ["one program", "a folder"].flatMap((subject) =>
        Object.keys(COMPARISONS).map((comparison) => [verb, subject, name, comparison, reference]),
      ),
    ),
);

/** A broken jury has a checker that accepts anything, or else answers that are all empty. */
async function statusOf([verb, subject, , comparison, reference], program, isBroken = false) {
  const isSilent = isBroken && comparison !== "checker";
  const scripts = {
    reference: isSilent ? "true" : "cat",
    check: isBroken ? "true" : 'case $3 in */) exit 3;; esac; cmp -s "$2" "$3"',
    gen: "echo $(($1 % 9 + 1))",
    "s/mine/run": PROGRAMS[program],
  };
  const { key = "", flags } = COMPARISONS[comparison];
  const cwd = folderWith({
    ...Object.fromEntries(
      Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`]),
    ),
    "data/1.in": "5\n",
    "data/1.ans": isSilent ? "" : "5\n",
    "cases/p/five/input.txt": "5\n",
    "problems/p.mjs": `export default { input: (f) => f.int("n", 1, 9), ${reference.key?.(isSilent)} ${key} };`,
  });
  for (const name of Object.keys(scripts)) chmodSync(join(cwd, name), 0o755);
  const args = [
    ...(reference.key ? ["p"] : flags),
    ...(reference.flags ?? []),
    ...["-c", subject === "a folder" ? "s" : "s/mine/run"],
    ...(verb === "stress" ? ["--seed", "1", "--seconds", "0.01"] : []),
    ...(verb === "stress" && !reference.key ? ["--gen", "./gen"] : []),
  ];
  const { status, stderr } = await startScript(verb, args, { cwd }).done;
  return status === 2
    ? (/this is no pass: (the checker|every)|$/.exec(stderr)[1] ?? stderr)
    : status;
}

test.each(CELLS.map((cell) => [...cell.slice(0, 4), cell]))(
  "%s, on %s, by %s, with the %s comparison",
  async (_verb, _subject, _reference, comparison, cell) => {
    const hasChecker = comparison === "checker";
    const statuses = await Promise.all([
      statusOf(cell, "right"),
      statusOf(cell, "wrong"),
      statusOf(cell, hasChecker ? "wrong" : "silent", true),
    ]);
    expect(statuses).toEqual([0, 1, hasChecker ? "the checker" : "every"]);
  },
);

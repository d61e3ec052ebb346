/** What each script does, in the order that a new user meets them. */
export const VERBS: Record<string, string> = {
  "run-all": "Run every case and check it against its expected.txt and its snapshot",
  solve: "Print the right answer to an input",
  trace: "Show every step that leads to the answer",
  "new-case": "Add a case and its snapshot entry, or one for each test of judge data",
  "new-problem": "Start a problem of your own: one short file under problems/",
  generate: "Print a valid random input, the same for a seed on every machine",
  judge: "Run your program on the corpus or on judge data, and give each case a verdict",
  stress: "Find the smallest input on which your program goes wrong, and explain it",
  review: "Print Markdown for a pull request: how the snapshots differ from a base commit",
  export: "Write a problem's cases as NAME.in and NAME.ans, for a judge",
  bench: "Time solve on large generated inputs",
};

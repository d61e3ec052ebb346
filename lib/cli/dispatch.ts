import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { SHIPPED } from "../problems/mod.ts";
import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import { EXIT } from "./exit_codes.ts";
import { commandWords, shellCommand } from "./invocation.ts";
import { columns, indented } from "./reports/layout.ts";
import { print, warn } from "./terminal.ts";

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

function overview(self: string): string[] {
  return [
    "Reference simulators for programming-contest simulation problems.",
    "",
    `Usage: ${self} VERB ...`,
    "",
    "Verbs:",
    ...indented(columns(Object.entries(VERBS))),
    "",
    "Problems:",
    ...indented(columns(SHIPPED.map(({ name, title = "" }) => [name, title]))),
    "",
    `See ${self} VERB --help, or start with: ${self} run-all`,
  ];
}

/** Returns the URL of the verb's script. For --help, --version or an unknown verb, it prints instead. */
export function dispatch(binUrl: string): string | undefined {
  // Under zx, this script's own path comes first.
  const { argv } = process;
  const scriptAt = argv.findIndex((arg, index) => index > 0 && basename(arg) === "stackgrid.mjs");
  const at = Math.max(1, scriptAt) + 1;
  const self = shellCommand([...commandWords(), ...argv.slice(2, at)]);
  const verb = argv.at(at) ?? "--help";
  if (Object.hasOwn(VERBS, verb)) return new URL(`${verb}.mjs`, binUrl).href;

  if (["--help", "-h", "help"].includes(verb)) print(...overview(self));
  else if (verb === "--version") {
    const manifest = readFileSync(new URL("../package.json", binUrl), "utf8");
    print((JSON.parse(manifest) as { version: string }).version);
  } else {
    warn(`stackgrid: unknown verb ${quoted(verb)}; expected ${either(Object.keys(VERBS))}`);
    process.exitCode = EXIT.badInput;
  }
  return undefined;
}

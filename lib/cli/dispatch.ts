import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { SHIPPED } from "../problems/mod.ts";
import { quoted } from "../text/visible.ts";
import { either } from "../text/words.ts";
import { BAD_INPUT } from "./exit.ts";
import { commandWords, shellWord } from "./invocation.ts";
import { print, warn } from "./io.ts";
import { columns, indented } from "./reports/table.ts";
import { VERBS } from "./verbs.ts";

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

/** Answers the installed command itself, or returns the URL of the script for its verb. */
export function dispatch(binUrl: string): string | undefined {
  // Under zx, this script's own path comes first.
  const { argv } = process;
  const scriptAt = argv.findIndex((arg, index) => index > 0 && basename(arg) === "stackgrid.mjs");
  const at = Math.max(1, scriptAt) + 1;
  const self = [...commandWords(), ...argv.slice(2, at)].map((word) => shellWord(word)).join(" ");
  const verb = argv.at(at) ?? "--help";
  if (Object.hasOwn(VERBS, verb)) return new URL(`${verb}.mjs`, binUrl).href;

  if (["--help", "-h", "help"].includes(verb)) print(...overview(self));
  else if (verb === "--version") {
    const manifest = readFileSync(new URL("../package.json", binUrl), "utf8");
    print((JSON.parse(manifest) as { version: string }).version);
  } else {
    warn(`stackgrid: unknown verb ${quoted(verb)}; expected ${either(Object.keys(VERBS))}`);
    process.exitCode = BAD_INPUT;
  }
  return undefined;
}

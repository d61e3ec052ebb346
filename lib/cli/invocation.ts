import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { findWorkspace } from "../cases/workspace.ts";
import type { Problem } from "../machine/problem.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { quoteForSh } from "../system/shell.ts";

/** How a verb was called. */
export interface Invocation {
  verb: string;
  args: string[];
  /** The package's own folder, which holds the shipped corpus. */
  home: string;
  shipped: readonly Problem[];
  /** The user's own workspace, if the current folder is in one. */
  workspace?: string;
  /** A command to suggest, started as the user started this one: through npx, zx or node. */
  hint: (verb: string, ...args: string[]) => string;
  /** The program and arguments that start another verb in the same way. */
  argv: (verb: string) => string[];
}

/** A path in the home folder as the shell can abbreviate it, ready to be typed. */
export function shortPath(path: string): string {
  const home = homedir() + sep;
  const below = path.slice(home.length);
  return !IS_WINDOWS && path.startsWith(home) && shellWord(below) === below
    ? `~/${below}`
    : shellWord(path);
}

/** A word as the system's shell needs it. cmd.exe and PowerShell share only double quotes. */
export function shellWord(word: string, platform = process.platform): string {
  if (platform === "win32")
    return /^[\p{L}\p{N}_+:./\\~-]+$/u.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : quoteForSh(word);
}

/** A command as the user would type it. */
export function shellCommand(words: string[]): string {
  return words.map((word) => shellWord(word)).join(" ");
}

/** The words that the user typed to start zx, stackgrid or a script under plain Node. */
export function commandWords(): string[] {
  const { argv, env } = process;
  const folder = dirname(argv[1]);
  const name = basename(argv[1]);
  const path = relative(".", argv[1]);
  if (/\.m?js$/.test(name)) return name === "cli.js" ? ["zx"] : ["node", path];
  // npm puts a project's commands on the PATH only while it runs one.
  if (env.npm_command && basename(folder) === ".bin") return ["npx", name];
  if (env.PATH?.split(delimiter).some((entry) => resolve(entry) === folder)) return [name];
  return [path === name ? `./${name}` : path];
}

/** Which of the process's arguments names the verb. */
function placeOfVerb(script: string, verb: string): number {
  const { argv } = process;
  // stackgrid VERB
  const bin = argv.findIndex((arg) => /^stackgrid(\.mjs)?$/.test(basename(arg)));
  if (argv[bin + 1] === verb) return bin + 1;
  // node SCRIPT, or zx [FLAGS] SCRIPT
  const named = argv.findIndex((arg) => existsSync(arg) && realpathSync(arg) === script);
  if (named > 0) return named;
  // A link to stackgrid by another name, and then VERB.
  return argv[2] === verb ? 2 : 1;
}

export function invocationOf(scriptUrl: string, shipped: readonly Problem[]): Invocation {
  const script = fileURLToPath(scriptUrl);
  const verb = basename(script, ".mjs");
  const { argv } = process;
  const at = placeOfVerb(script, verb);
  const naming = (word: string, other: string): string =>
    word.replace(new RegExp(`${verb}(?=(\\.mjs)?$)`), other);
  const typed =
    at === 1
      ? commandWords()
      : [...commandWords(), ...argv.slice(2, at + 1).filter((arg) => !arg.startsWith("-"))];

  return {
    verb,
    args: argv.slice(at + 1),
    home: dirname(dirname(script)),
    shipped,
    workspace: findWorkspace(
      process.cwd(),
      shipped.map(({ name }) => name),
    ),
    hint: (other, ...args) =>
      shellCommand([...typed.with(-1, naming(typed[typed.length - 1], other)), ...args]),
    argv: (other) => [...argv.slice(0, at), naming(argv[at], other)],
  };
}

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";

/** How a verb was called. */
export interface Invocation {
  verb: string;
  args: string[];
  /** The package's own folder, which holds the shipped corpus. */
  home: string;
  /** A command to show the user, in the form that they used for this one. */
  hint: (verb: string, ...args: string[]) => string;
  /** The program and arguments that start another verb in the same way. */
  argv: (verb: string) => string[];
}

/** A word as a POSIX shell needs it. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function invocationOf(scriptUrl: string): Invocation {
  const script = fileURLToPath(scriptUrl);
  const verb = basename(script, ".mjs");
  const { argv, env } = process;
  const isScript = (arg: string): boolean => existsSync(arg) && realpathSync(arg) === script;

  // `node SCRIPT` has the script at 1; `zx SCRIPT` at 2 or later; `stackgrid VERB` has the verb at 2.
  const isBin = !isScript(argv[1]) && argv[2] === verb;
  const at = isBin ? 2 : Math.max(1, argv.findIndex(isScript));
  const named = (other: string): string =>
    isBin ? other : argv[at].replace(/[^/\\]*$/, `${other}.mjs`);
  const runner = isBin ? "stackgrid" : at === 1 ? "node" : "zx";
  const npx = env.npm_command === "exec" && runner !== "node" ? ["npx"] : [];

  return {
    verb,
    args: argv.slice(at + 1),
    home: dirname(dirname(script)),
    hint(other, ...args) {
      // Node has already made the script's path absolute.
      const name = runner === "node" ? relative(".", named(other)) : named(other);
      return [...npx, runner, name, ...args].map(shellWord).join(" ");
    },
    argv: (other) => [...argv.slice(0, at), named(other)],
  };
}

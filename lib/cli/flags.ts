import { parseArgs } from "node:util";
import { UsageError } from "../machine/errors.ts";
import { MAX_SEED } from "../machine/random.ts";
import { escaped, quoted } from "../text/visible.ts";
import { either, grouped } from "../text/words.ts";

export interface Flag<T = unknown> {
  /** As in the help: "--seed N", "-c, --command COMMAND", or "--json" for a switch. */
  form: string;
  help: string;
  /** A switch takes no value. */
  isSwitch?: boolean;
  parse: (text: string) => T;
}

export type Flags = Record<string, Flag>;
export type Values<F extends Flags> = { [Name in keyof F]?: ReturnType<F[Name]["parse"]> };

function numeric(
  form: string,
  help: string,
  expected: string,
  isValid: (text: string) => boolean,
): Flag<number> {
  const parse = (text: string): number => {
    if (isValid(text)) return Number(text);
    throw new UsageError(`${form}: expected ${expected}; found ${quoted(text)}`);
  };
  return { form, help, parse };
}

/** The kinds of flag that a script can declare. */
export const flag = {
  on: (form: string, help: string): Flag<boolean> => ({
    form,
    help,
    isSwitch: true,
    parse: () => true,
  }),
  text: (form: string, help: string): Flag<string> => ({ form, help, parse: (text) => text }),
  choice: <const T extends string>(form: string, help: string, choices: T[]): Flag<T> => ({
    form,
    help,
    parse(text) {
      const choice = choices.find((each) => each === text);
      if (choice) return choice;
      throw new UsageError(`${form}: expected ${either(choices)}; found ${quoted(text)}`);
    },
  }),
  integer: (form: string, help: string, min: number, max = 1e9): Flag<number> =>
    numeric(
      form,
      help,
      `a whole number from ${min} to ${grouped(max)}`,
      (text) => /^\d+$/.test(text) && +text >= min && +text <= max,
    ),
  seed: (help: string): Flag<number> => flag.integer("--seed N", help, 0, MAX_SEED),
  tolerance: (help: string): Flag<number> =>
    numeric(
      "--tolerance E",
      help,
      "an error from 0 to below 1, such as 1e-6",
      (text) => /^[\d.]/.test(text) && +text < 1,
    ),
  seconds: (form: string, help: string): Flag<number> =>
    numeric(
      form,
      help,
      "seconds, above 0 and up to 86,400",
      (text) => /^\d*\.?\d+$/.test(text) && +text > 0 && +text <= 86_400,
    ),
};

export function parseFlags<F extends Flags>(
  args: string[],
  flags: F,
): { operands: string[]; values: Values<F> } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { form, isSwitch }]) => {
      const short = /^-(\w),/.exec(form)?.[1];
      return [name, { type: isSwitch ? "boolean" : "string", ...(short && { short }) }] as const;
    }),
  );
  // Not strict, because its own complaints do not say what to do.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const values: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(flags, name)) throw new UsageError(`unknown flag ${escaped(rawName)}`);
    const { isSwitch } = flags[name];
    const isMissing = !value || (!inlineValue && /^--\w/.test(value));
    if (isSwitch && value !== undefined) throw new UsageError(`${rawName} takes no value`);
    if (!isSwitch && isMissing)
      throw new UsageError(`${rawName} needs a value: ${flags[name].form}`);
    if (!isSwitch && name in values) throw new UsageError(`${rawName} is given twice`);
    values[name] = flags[name].parse(value ?? "");
  }
  return { operands: positionals, values: values as Values<F> };
}

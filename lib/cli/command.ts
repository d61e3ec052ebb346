import { ProblemError, UsageError } from "../machine/errors.ts";
import { SHIPPED } from "../problems/mod.ts";
import { CannotRun } from "../programs/command_line.ts";
import { Interrupted } from "../system/interrupt.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { InputError } from "../text/input_error.ts";
import { escaped, quoted } from "../text/visible.ts";
import { catalogueFor } from "./catalogue.ts";
import { VERBS } from "./dispatch.ts";
import { EXIT } from "./exit_codes.ts";
import { flag, type Flags, parseFlags, type Values } from "./flags.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { columns } from "./reports/layout.ts";
import { OutputClosed, print, progress, warn } from "./terminal.ts";

/** What a script's arguments are, for parsing them and for --help. */
export interface Usage<F extends Flags> {
  /** Such as "PROBLEM [FILE]". Brackets make one optional, and "..." lets it repeat. */
  operands: string;
  flags: F;
  example: string[];
  /** More lines for the help. */
  details?: (call: Invocation) => string[];
  /** What the user most likely meant by operands that are wrong. */
  advice?: (call: Invocation, operands: string[]) => string | undefined;
}

const HELP = { help: flag.on("-h, --help", "show this help") };

function help<F extends Flags>(call: Invocation, usage: Usage<F>): string[] {
  const { verb, hint } = call;
  const flags = Object.values({ ...usage.flags, ...HELP });
  const problems = `PROBLEM is one of: ${catalogueFor(call).names.join(", ")}`;
  return [
    `${VERBS[verb]}.`,
    "",
    `Usage: ${hint(verb)} ${usage.operands} [FLAGS]`,
    ...(usage.operands.includes("PROBLEM") ? [problems] : []),
    "",
    ...columns(flags.map(({ form, help }) => [`  ${form}`, help])),
    ...(usage.details ? ["", ...usage.details(call)] : []),
    "",
    `Example: ${hint(verb, ...usage.example)}`,
  ];
}

function checkOperands(declared: string, operands: string[]): void {
  const names = declared.split(" ");
  const missing = names.filter((name) => !name.startsWith("[")).at(operands.length);
  if (missing) throw new UsageError(`${missing} is missing`);
  if (operands.length > names.length && !declared.includes("...")) {
    throw new UsageError(`expected only ${declared}; found ${quoted(operands[names.length])} too`);
  }
}

function parse<F extends Flags>(
  call: Invocation,
  usage: Usage<F>,
): ReturnType<typeof parseFlags<F & typeof HELP>> {
  try {
    const parsed = parseFlags(call.args, { ...usage.flags, ...HELP });
    const advice = usage.advice?.(call, parsed.operands);
    if (advice) throw new UsageError(advice);
    if (!parsed.values.help) checkOperands(usage.operands, parsed.operands);
    return parsed;
  } catch (error) {
    if (error instanceof UsageError) error.message += `\nSee: ${call.hint(call.verb, "--help")}`;
    throw error;
  }
}

/** What to tell the user, for every error that is not a bug in stackgrid. */
function explanation(error: unknown, verb: string): string | undefined {
  if (error instanceof InputError) return `${error.message}\n${error.excerpt}`;
  if (error instanceof UsageError || error instanceof CannotRun || error instanceof ProblemError)
    return `${verb}: ${error.message}`;
  if (!isSystemError(error)) return undefined;
  return `${verb}: ${escaped(error.path ?? `cannot ${error.syscall ?? "go on"}`)}: ${systemReason(error)}`;
}

/** Parses a script's arguments, answers --help, and turns errors into exit codes. `run` returns one. */
export async function command<F extends Flags>(
  scriptUrl: string,
  usage: Usage<F>,
  run: (call: Invocation, operands: string[], flags: Values<F>) => number | Promise<number>,
): Promise<void> {
  const call = invocationOf(scriptUrl, SHIPPED);
  process.exitCode = EXIT.ok;
  try {
    const { operands, values } = parse(call, usage);
    if (values.help) print(...help(call, usage));
    else process.exitCode = await run(call, operands, values);
  } catch (error) {
    if (error instanceof OutputClosed) return;
    progress("");
    if (error instanceof Interrupted) {
      process.exitCode = EXIT.interrupted;
      return;
    }
    process.exitCode = EXIT.badInput;
    const text = explanation(error, call.verb);
    if (text === undefined) throw error;
    warn(text);
  }
}

import { ProblemError, UsageError } from "../machine/errors.ts";
import { SHIPPED } from "../problems/mod.ts";
import { CannotRun } from "../programs/command_line.ts";
import { Interrupted } from "../system/interrupt.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { InputError } from "../text/input_error.ts";
import { escaped, quoted } from "../text/visible.ts";
import { ALL_WELL, BAD_INPUT, INTERRUPTED } from "./exit.ts";
import { flag, type Flags, parseFlags, type Values } from "./flags.ts";
import { type Invocation, invocationOf } from "./invocation.ts";
import { OutputClosed, print, warn } from "./io.ts";
import { catalogueFor } from "./lookup.ts";
import { columns } from "./reports/table.ts";
import { VERBS } from "./verbs.ts";

/** What a script declares. */
export interface Command<F extends Flags> {
  /** Such as "PROBLEM [FILE]". Brackets make one optional, and "..." lets it repeat. */
  operands: string;
  flags: F;
  example: string[];
  /** More lines for the help. */
  details?: (call: Invocation) => string[];
  /** Returns the exit code. */
  run: (call: Invocation, operands: string[], flags: Values<F>) => number | Promise<number>;
}

const HELP = { help: flag.on("-h, --help", "show this help") };

function help<F extends Flags>(call: Invocation, command: Command<F>): string[] {
  const { verb, hint } = call;
  const flags = Object.values({ ...command.flags, ...HELP });
  const problems = `PROBLEM is one of: ${catalogueFor(call).names.join(", ")}`;
  return [
    `${VERBS[verb]}.`,
    "",
    `Usage: ${hint(verb)} ${command.operands} [FLAGS]`,
    ...(command.operands.includes("PROBLEM") ? [problems] : []),
    "",
    ...columns(flags.map(({ form, help }) => [`  ${form}`, help])),
    ...(command.details ? ["", ...command.details(call)] : []),
    "",
    `Example: ${hint(verb, ...command.example)}`,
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
  command: Command<F>,
): ReturnType<typeof parseFlags<F & typeof HELP>> {
  try {
    const parsed = parseFlags(call.args, { ...command.flags, ...HELP });
    if (!parsed.values.help) checkOperands(command.operands, parsed.operands);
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

/** Runs a script: parses its arguments, answers --help, and turns errors into exit codes. */
export async function command<F extends Flags>(
  scriptUrl: string,
  declared: Command<F>,
): Promise<void> {
  const call = invocationOf(scriptUrl, SHIPPED);
  process.exitCode = ALL_WELL;
  try {
    const { operands, values } = parse(call, declared);
    if (values.help) print(...help(call, declared));
    else process.exitCode = await declared.run(call, operands, values);
  } catch (error) {
    if (error instanceof OutputClosed) return;
    process.exitCode = INTERRUPTED;
    if (error instanceof Interrupted) return;
    process.exitCode = BAD_INPUT;
    const text = explanation(error, call.verb);
    if (text === undefined) throw error;
    warn(text);
  }
}

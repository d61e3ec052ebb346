// What a program died of, as its runtime prints it, and what the sanitizers found, as they log it.
import { existsSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { filesBelow, isFile } from "../system/files.ts";
import { clipped, escaped } from "../text/visible.ts";
import type { CommandLine } from "./command_line.ts";
import { fileOfClass } from "./java.ts";

export interface CrashReport {
  /** Such as "heap-buffer-overflow" or "IndexError: list index out of range". */
  kind: string;
  /** The nearest `file:line` that is the program's own. */
  place?: string;
  isSanitizer: boolean;
  /** The type of an uncaught exception, without its package, as in "ZeroDivisionError". */
  exception?: string;
  /** Whether it ran out of stack or memory. */
  isOutOfRoom: boolean;
  /** Set if a sanitizer found nothing but an overflow or a bad shift, which a hash may have on purpose. */
  isArithmetic?: boolean;
}

/** How a runtime words a crash. The groups of a match, joined, are the crash's kind. */
interface Wording {
  languages: string[];
  pattern: RegExp;
  /** Set if the kind starts with the type of an exception. */
  isException?: boolean;
}

const WORDINGS: Wording[] = [
  {
    languages: ["C", "C++"],
    pattern: /(Assertion .* failed)|(Assertion failed: .*?), (?:function|file) /,
  },
  {
    languages: ["C++"],
    pattern:
      /throwing an instance of '(.*)'(?:\s+what\(\): +(.*))?|uncaught exception of type (\S+?)(?:: (.*))?$/m,
    isException: true,
  },
  {
    languages: ["Java", "Kotlin"],
    pattern: /Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)/,
    isException: true,
  },
  {
    languages: ["Python 3"],
    pattern: /^Traceback \(most recent call last\):\n(?:\s.*\n)*([A-Za-z_][\w.]*(?:: .*)?)$/m,
    isException: true,
  },
  {
    languages: ["Rust"],
    pattern:
      /panicked at '(.*)', |panicked at .*:\n(.*)|(has overflowed its stack)|^(memory allocation of \d+ bytes failed)/m,
  },
  { languages: ["Go"], pattern: /^(?:panic|fatal error): (?:runtime error: )?(.*)/m },
  {
    languages: ["JavaScript"],
    pattern: /^(\w*Error\b.*)\n(?:.*\n){0,30}?\s+at /m,
    isException: true,
  },
  {
    languages: ["JavaScript"],
    pattern: /(JavaScript heap out of memory)$|^(.+)\n(?:\(Use `node .*\n)?\nNode\.js v/m,
  },
];

/** The kinds of crash that mean too little stack or memory, whatever the program says after them. */
const OUT_OF_ROOM = new RegExp(
  `^(${[
    "RecursionError|MemoryError|StackOverflowError|OutOfMemoryError|std::bad_alloc",
    "RangeError: (Maximum call stack|Array buffer allocation)|JavaScript heap out of memory",
    "has overflowed its stack|memory allocation of|stack overflow$|(runtime: )?out of memory",
    "stack-overflow|out-of-memory|allocation-size-too-big|rss-limit-exceeded",
  ].join("|")})`,
);

const PLACES = [
  /^(?:[^:\n]*: )?(.+?):(\d+)(?::\d+: runtime error|: .*Assertion)/gm,
  /, file (.+?), line (\d+)/g,
  /^\s*#\d+ .* in .* (\S+?):(\d+)/gm,
  /^\t(.+\.go):(\d+)/gm,
  /panicked at (?:'.*', )?(.+?):(\d+):\d+/g,
  /^\s+at (?:.*\()?(?:file:\/\/)?(.+?):(\d+):\d+\)?$/gm,
];

const NOT_OWN =
  /^\/(usr|rustc|Library|Applications)\/|[\\/](include[\\/]c\+\+|lib[\\/]python[\d.]*|Lib|node_modules|src[\\/]runtime)[\\/]/;

const JVM_FRAME = /^\s+at (?!(?:java|jdk|sun|kotlin)\.)(\S+)\.[^\s.]+\((.+\.(?:java|kt)):(\d+)\)/m;

/** A JVM names a file without its folder, and Java source is compiled under the name of its class. */
function jvmFile(className: string, named: string, source?: string): string {
  if (source === undefined || !existsSync(source)) return named;
  const folder = isFile(source) ? dirname(source) : source;
  const own = isFile(source) ? [source] : filesBelow(source);
  const file = fileOfClass(
    own.filter((each) => extname(each) === extname(named)),
    className,
  );
  if (file) return file;
  if (existsSync(join(folder, named))) return join(folder, named);
  return isFile(source) ? source : named;
}

function shortPath(file: string): string {
  const near = relative(".", file);
  return near.startsWith("..") ? file : near;
}

function placeIn(text: string, source?: string): string | undefined {
  const frame = JVM_FRAME.exec(text);
  if (frame) return `${shortPath(jvmFile(frame[1], frame[2], source))}:${frame[3]}`;
  const python = [...text.matchAll(/^ {2}File "(.+)", line (\d+)/gm)].reverse();
  const places = [...python, ...PLACES.flatMap((form) => [...text.matchAll(form)])];
  // The frames of a system library name files that are not on this machine.
  const isOwn = (file: string): boolean =>
    (source !== undefined && resolve(file) === resolve(source)) ||
    (existsSync(file) && !NOT_OWN.test(file));
  // A program that was built in another folder names its file as it was seen from there.
  const own =
    places.find(([, file]) => isOwn(file)) ??
    places.find(([, file]) => !/[\\/]|^node:|^</.test(file));
  return own && `${shortPath(own[1])}:${own[2]}`;
}

function reportOf(kind: string, trace: string, source?: string): CrashReport {
  const place = placeIn(trace, source);
  return {
    kind: escaped(clipped(kind, 160)),
    place: place && escaped(place),
    isSanitizer: false,
    isOutOfRoom: OUT_OF_ROOM.test(kind),
  };
}

/** A program's own debugging lines may be long enough to stall the patterns, so they are cut. */
function tidied(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/^(.{600}).+$/gm, "$1");
}

/** A command's language is not known, so the wording of each language is tried. */
function runtimeReport(stderr: string, { language, source }: Origin): CrashReport | undefined {
  // Of a chain of Python's tracebacks, the last is the one that was not caught.
  const text = stderr.replace(/^[^]*(?=Traceback \(most recent call last\):\n)/, "");
  for (const { languages, pattern, isException } of WORDINGS) {
    if (language !== undefined && !languages.includes(language)) continue;
    const kind = pattern.exec(text)?.slice(1).filter(Boolean).join(": ");
    if (kind === undefined) continue;
    const type = isException ? /^(?:[\w$]+[.$])*((?:\w|::)+)/.exec(kind)?.[1] : undefined;
    return { ...reportOf(kind, text, source), exception: type };
  }
  return undefined;
}

/** A finding that a program often survives unharmed, as in a hash, with its trace. */
const ARITHMETIC =
  /^.*: runtime error: (signed integer overflow|(left )?shift|negation of).*\n(\s+#\d+ .*\n)*/gm;

/**
 * How the sanitizers word a finding. An abort is not one: the address sanitizer only adds a trace
 * to it.
 */
const FINDINGS = [
  /(?<!panic): runtime error: (.*)/,
  /ERROR: \w+Sanitizer: (detected memory leaks|attempting [\w-]+)/,
  /^SUMMARY: (?!Undefined)\w+Sanitizer: (?!ABRT)([\w-]+(?: race)?)/m,
  /ERROR: \w+Sanitizer: (?!ABRT)([\w-]+)/,
];

function sanitizerReport(log: string, source?: string): CrashReport | undefined {
  const kind = FINDINGS.map((pattern) => pattern.exec(log)?.[1])
    .find(Boolean)
    ?.replace(/^SEGV$/, "access to an invalid address (SEGV)")
    .replace(/^FPE$/, "division by zero (FPE)");
  return kind === undefined ? undefined : { ...reportOf(kind, log, source), isSanitizer: true };
}

/**
 * When GCC's undefined-behaviour sanitizer is combined with the address sanitizer, it logs only a
 * summary of each finding, and prints the details on standard error. This puts the details back
 * into the log.
 */
function withDetails(log: string, stderr: string): string {
  const summary = /^SUMMARY: UndefinedBehaviorSanitizer: (\S+) (.+?:\d+:\d+)\b.*\n/gm;
  return log.replace(summary, (line, kind: string, place: string) => {
    const start = `${place}: runtime error: `;
    if (log.includes(": runtime error: ")) return line;
    if (!stderr.includes(start)) return `${start}${kind.replaceAll("-", " ")}\n`;
    return /.*\n?(\s+#\d+ .*\n)*/.exec(stderr.slice(stderr.indexOf(start)))?.[0] ?? line;
  });
}

type Origin = Pick<CommandLine, "language" | "source">;

interface Evidence {
  stderr: string;
  sanitizerLog: string;
  /** Whether the program, or a thread of it, died. If not, a traceback is only something it printed. */
  hasDied: boolean;
}

/** Reports an arithmetic finding, such as an overflow, only if there is nothing more serious. */
export function crashReportOf(
  origin: Origin,
  { stderr, sanitizerLog, hasDied }: Evidence,
): CrashReport | undefined {
  if (sanitizerLog === "" && (!hasDied || stderr === "")) return undefined;
  const printed = tidied(stderr);
  const log = withDetails(tidied(sanitizerLog), printed);
  const serious = log.replace(ARITHMETIC, "");
  const arithmetic = sanitizerReport(log, origin.source);
  return (
    sanitizerReport(serious, origin.source) ??
    // After an abort, the log has the trace that leads to the program's own line.
    (hasDied ? runtimeReport(printed.replace(ARITHMETIC, "") + serious, origin) : undefined) ??
    (arithmetic && { ...arithmetic, isArithmetic: true })
  );
}

export function formatCrashReport({ kind, place }: CrashReport): string {
  return place ? `${place}: ${kind}` : kind;
}

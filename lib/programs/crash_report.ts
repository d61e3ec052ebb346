// What a crash, or a sanitizer, says of itself on standard error.
import { existsSync } from "node:fs";
import { dirname, extname, join, relative, resolve } from "node:path";
import { filesBelow, isFile } from "../system/files.ts";
import { clipped, escaped } from "../text/visible.ts";
import { fileOfClass } from "./java.ts";

export interface CrashReport {
  /** Such as "heap-buffer-overflow" or "IndexError: list index out of range". */
  kind: string;
  /** The nearest `file:line` that is the program's own. */
  place?: string;
  isSanitizer: boolean;
}

/** The kind is the groups of the first that matches. The first two are sanitizers. */
const KINDS = [
  /(?<!panic): runtime error: (.*)/,
  /ERROR: \w+Sanitizer: (?!ABRT)(SEGV|detected memory leaks|attempting [\w-]+|[\w-]+)/,
  /(Assertion .* failed)|(Assertion failed: .*?), (?:function|file) /,
  /throwing an instance of '(.*)'(?:\s+what\(\): +(.*))?/,
  /^Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)/m,
  /^Traceback \(most recent call last\):\n(?:\s.*\n)*([A-Za-z_][\w.]*(?:: .*)?)$/m,
  /panicked at '(.*)', |panicked at .*:\n(.*)|(has overflowed its stack)/,
  /^(?:panic|fatal error): (?:runtime error: )?(.*)/m,
  /^(\w*Error\b.*)\n(?:.*\n){0,30}?\s+at /m,
  /^(.+)\n(?:\(Use `node .*\n)?\nNode\.js v/m,
];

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

/** A finding that a program often survives unharmed, as in a hash, with its trace. */
const ARITHMETIC =
  /^.*: runtime error: (signed integer overflow|(left )?shift|negation of).*\n(\s+#\d+ .*\n)*/gm;

/** Of several findings, one that is mere arithmetic is the last choice. */
export function parseCrashReport(stderr: string, source?: string): CrashReport | undefined {
  if (stderr === "") return undefined;
  // A program's own chatter may have lines long enough to stall these patterns.
  const text = stderr
    .replaceAll("\r\n", "\n")
    .replace(/^(.{600}).+$/gm, "$1")
    .replace(/^[^]*\n(?=Traceback \(most)/, "");
  return findReport(text.replace(ARITHMETIC, ""), source) ?? findReport(text, source);
}

function findReport(text: string, source?: string): CrashReport | undefined {
  for (const [index, form] of KINDS.entries()) {
    const groups = form.exec(text)?.slice(1).filter(Boolean);
    if (!groups) continue;
    const place = placeIn(text, source);
    const kind = groups
      .join(": ")
      .replace(/^SEGV$/, "access to an invalid address (SEGV)")
      .replace(/^FPE$/, "division by zero (FPE)");
    return {
      kind: escaped(clipped(kind, 160)),
      place: place && escaped(place),
      isSanitizer: index < 2,
    };
  }
  return undefined;
}

export function formatCrashReport({ kind, place }: CrashReport): string {
  return place ? `${place}: ${kind}` : kind;
}

// What a crash, or a sanitizer, says of itself on standard error.
import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { clipped, escaped } from "../text/visible.ts";

export interface CrashReport {
  /** Such as "heap-buffer-overflow" or "IndexError: list index out of range". */
  kind: string;
  /** The nearest `file:line` that is the program's own. */
  place?: string;
  isSanitizer: boolean;
}

/** The kind is the groups of the first that matches. The first two are sanitizers. */
const KINDS = [
  /: runtime error: (.*)/,
  /ERROR: \w+Sanitizer: (?!ABRT)(SEGV|detected memory leaks|attempting [\w-]+|[\w-]+)/,
  /(Assertion .* failed)|(Assertion failed: .*?), (?:function|file) /,
  /throwing an instance of '(.*)'(?:\s+what\(\): +(.*))?/,
  /^Exception in thread "[^"]*" (?:java\.\w+\.)?(.*)/m,
  /^Traceback \(most recent call last\):[^]*\n([A-Za-z_][\w.]*(?:: .*)?)\s*$/,
  /panicked at '(.*)', |panicked at .*:\n(.*)|(has overflowed its stack)/,
  /^(\w*Error\b.*)\n\s+at /m,
];

const PLACES = [
  /^(?:[^:\n]*: )?(.+?):(\d+)(?::\d+: runtime error|: .*Assertion)/gm,
  /, file (.+?), line (\d+)/g,
  /^\s*#\d+ .* in .* (\S+?):(\d+)/gm,
  /^\s+at (?!(?:java|jdk|sun)\.)\S+\((\S+\.(?:java|kt)):(\d+)\)/gm,
  /panicked at (?:'.*', )?(.+?):(\d+):\d+/g,
  /^\s+at (?:.*\()?(?:file:\/\/)?(.+?):(\d+):\d+\)?$/gm,
];

const NOT_OWN =
  /^\/(usr|rustc|Library|Applications)\/|[\\/](include[\\/]c\+\+|lib[\\/]python[\d.]*|Lib|node_modules)[\\/]/;

function placeIn(text: string, source?: string): string | undefined {
  const python = [...text.matchAll(/^ {2}File "(.+)", line (\d+)/gm)].reverse();
  const places = [...python, ...PLACES.flatMap((form) => [...text.matchAll(form)])];
  // The frames of a system library name files that are not on this machine.
  const isOwn = (file: string): boolean =>
    /\.(java|kt)$/.test(file) ||
    (source !== undefined && resolve(file) === resolve(source)) ||
    (existsSync(file) && !NOT_OWN.test(file));
  // A program that was built in another folder names its file as it was seen from there.
  const own =
    places.find(([, file]) => isOwn(file)) ??
    places.find(([, file]) => !/[\\/]|^node:|^</.test(file));
  if (!own) return undefined;
  // Java source is compiled under the name of its class.
  const file = source?.endsWith(".java") ? source : own[1];
  const near = relative(".", file);
  return `${near.startsWith("..") ? file : near}:${own[2]}`;
}

export function parseCrashReport(stderr: string, source?: string): CrashReport | undefined {
  if (stderr === "") return undefined;
  // A program's own chatter may have lines long enough to stall these patterns.
  const text = stderr
    .replaceAll("\r\n", "\n")
    .replace(/^(.{600}).+$/gm, "$1")
    .replace(/^[^]*\n(?=Traceback \(most)/, "");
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

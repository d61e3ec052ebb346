import { IS_WINDOWS } from "./platform.ts";
import { ifPossible } from "./system_error.ts";

export function quoteForSh(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Quotes an argument for this system's shell: sh, or cmd.exe. */
export function quoteForShell(word: string): string {
  if (!IS_WINDOWS) return quoteForSh(word);
  // Backslashes are special only before a quote, and cmd.exe expands %NAME% even inside quotes.
  return `"${word.replace(/(\\*)("|%|$)/g, (_, slashes: string, next: string) => slashes + slashes + (next === "%" ? '"^%"' : next + next))}"`;
}

/** Splits text into words as a shell does, but expands nothing. An open quote gives undefined. */
export async function shellWords(text: string): Promise<string[] | undefined> {
  if (!/["'\\]/.test(text)) return text.match(/\S+/g) ?? [];
  const { split } = await import("shlex");
  // On Windows a backslash or an apostrophe is part of a path, so each is escaped for the library.
  const literal = (part: string): string =>
    part.startsWith('"') ? part.replaceAll("\\", "\\\\") : `\\${part}`;
  return ifPossible(() => split(IS_WINDOWS ? text.replace(/"[^"]*"|[\\']/g, literal) : text));
}

import { IS_WINDOWS } from "./platform.ts";

export function quoteForSh(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Quotes an argument for this system's shell: sh, or cmd.exe. */
export function quoteForShell(word: string): string {
  if (!IS_WINDOWS) return quoteForSh(word);
  // Backslashes are special only before a quote, and cmd.exe expands %NAME% even inside quotes.
  return `"${word.replace(/(\\*)("|%|$)/g, (_, slashes: string, next: string) => slashes + slashes + (next === "%" ? '"^%"' : next + next))}"`;
}

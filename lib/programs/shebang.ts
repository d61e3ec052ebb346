import { readFileSync } from "node:fs";
import { IS_WINDOWS } from "../system/platform.ts";
import { programName, which } from "./command_line.ts";

export function firstLineOf(file: string): string {
  return readFileSync(file, "utf8").split("\n", 1)[0];
}

/**
 * The interpreter in a source's #! line, and its arguments, if a shell would follow that line and
 * find it. A line that was written for another machine says nothing here.
 */
export function ownInterpreter(file: string): string[] {
  if (IS_WINDOWS || !file.includes("/") || which(file).length === 0) return [];
  const words = /^#!(.*)/s.exec(firstLineOf(file))?.[1].match(/[^ \t]+/g) ?? [];
  if (words.length === 0 || which(words[0] ?? "").length === 0) return [];
  const command =
    programName(words[0] ?? "") === "env" ? words.slice(words[1] === "-S" ? 2 : 1) : words;
  return which(command.at(0) ?? "").length > 0 ? command : [];
}

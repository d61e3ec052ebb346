import { readFileSync } from "node:fs";
import { IS_WINDOWS } from "../system/platform.ts";
import { ifPossible } from "../system/system_error.ts";
import { programName, which } from "./command_line.ts";

export function firstLineOf(file: string): string {
  return readFileSync(file, "utf8").split("\n", 1)[0];
}

/** The interpreter in a file's #! line and its arguments, without an `env` that is here to look it up. */
function namedInterpreter(file: string): string[] {
  const words: string[] = /^#!(.*)/s.exec(firstLineOf(file))?.[1].match(/[^ \t]+/g) ?? [];
  const isEnv = words.length > 0 && programName(words[0]) === "env" && which(words[0]).length > 0;
  return isEnv ? words.slice(words[1] === "-S" ? 2 : 1) : words;
}

/**
 * The interpreter in a source's #! line, and its arguments, if a shell would follow that line and
 * find it. A line that was written for another machine is ignored.
 */
export function ownInterpreter(file: string): string[] {
  if (IS_WINDOWS || !file.includes("/") || which(file).length === 0) return [];
  const command = namedInterpreter(file);
  return which(command.at(0) ?? "").length > 0 ? command : [];
}

/** The interpreter that a script's #! line names, if it is not on this machine. */
export function missingInterpreter(file: string): string | undefined {
  const name = ifPossible(() => namedInterpreter(file))?.find((word) => !/^-|=/.test(word));
  return name !== undefined && which(name).length === 0 ? name : undefined;
}

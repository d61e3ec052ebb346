import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { Interrupted } from "../system/interrupt.ts";
import { IS_WINDOWS } from "../system/platform.ts";
import { isSystemError, systemReason } from "../system/system_error.ts";
import { uniqueName } from "../system/temp_file.ts";
import { clipped, escaped } from "../text/visible.ts";
import { counted, either } from "../text/words.ts";
import { cacheFolder, prune } from "./cache.ts";
import { CannotRun, type CommandLine, which, isFile, parseCommandLine } from "./command_line.ts";
import { type Language, languageOf } from "./languages.ts";

const BUILD_SECONDS = 120;
const ERROR_LINES = 14;

/** Runs a compiler, and returns what it printed or throws its first errors. */
function call(tool: string, args: string[], source: string): string {
  const options = {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: BUILD_SECONDS * 1000,
    windowsHide: true,
  } as const;
  const { status, signal, stdout, stderr, error } = spawnSync(tool, args, {
    ...options,
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (status === 0) return stdout;
  if (signal === "SIGINT") throw new Interrupted();
  if (error)
    throw new CannotRun(
      escaped(
        `cannot compile ${source} with ${tool}: ${isSystemError(error) ? systemReason(error) : error.message}`,
      ),
    );
  const lines = `${stderr}${stdout}`
    .replace(/^.*[\\/]draft-\w+[\\/][^\\/]*\.java(?=:)/gm, () => source)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/^\s+at |^Node\.js v|^Picked up /.test(line));
  const shown = lines
    .slice(0, ERROR_LINES)
    .map((line) => `  ${escaped(clipped(line.replaceAll("\t", " "), 200))}`);
  const rest =
    lines.length > ERROR_LINES ? [`  … ${counted(lines.length - ERROR_LINES, "more line")}`] : [];
  throw new CannotRun([`${escaped(source)} does not compile:`, ...shown, ...rest].join("\n"));
}

/** A hash of all that goes into a build, so that the cache cannot hold a stale one. */
function keyOf(language: Language, tool: string, source: string, more: string[]): string {
  const hash = createHash("sha256");
  const { size, mtimeMs } = statSync(tool);
  const recipe = [realpathSync(tool), size, mtimeMs, resolve(source), language.flags, more];
  hash.update(JSON.stringify(recipe)).update(readFileSync(source));
  if (language.survey) hash.update(call(tool, language.survey(source), source));
  if (language.includes) {
    const list = join(cacheFolder("programs"), `list-${uniqueName()}`);
    try {
      call(tool, language.includes(source, list), source);
      for (const [, file] of readFileSync(list, "utf8").matchAll(/^([^#\s].*):$/gm))
        hash.update(readFileSync(file.replaceAll("\\ ", " ")));
    } finally {
      rmSync(list, { force: true });
    }
  }
  return hash.digest("hex").slice(0, 24);
}

function built(language: Language, path: string, more: string[], megabytes?: number): CommandLine {
  const tool = language.tools.flatMap(which).at(0);
  if (!tool)
    throw new CannotRun(
      `${escaped(path)} is ${language.name}, but ${either(language.tools)} is not on the PATH`,
    );
  const source = path.startsWith("-") ? `./${path}` : path;
  const cache = cacheFolder("programs");
  const folder = join(cache, keyOf(language, tool, source, more));
  if (existsSync(folder)) utimesSync(folder, new Date(), new Date());
  else {
    prune(cache);
    // Built aside and moved in whole, since another run may want the same program now.
    const draft = mkdtempSync(join(cache, "draft-"));
    try {
      call(
        tool,
        [...language.flags, ...language.build({ tool, source, folder: draft }), ...more],
        source,
      );
      // A file saved in the middle of the build would be stored under its old hash.
      if (join(cache, keyOf(language, tool, source, more)) !== folder)
        return built(language, path, more, megabytes);
      renameSync(draft, folder);
    } catch (error) {
      if (!isSystemError(error) || !existsSync(folder)) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  const [file, ...args] = language.run({ tool, source, folder, megabytes });
  return { text: path, file, args, shell: false, source: path };
}

/** What a shell would start by itself: a program on the PATH, or a script with its own #! line. */
function startsByItself(text: string): boolean {
  if (IS_WINDOWS) return false;
  if (!text.includes("/")) return which(text).length > 0;
  return which(text).length > 0 && readFileSync(text).subarray(0, 2).toString() === "#!";
}

/** How to start a source file, a program or a shell command. A source file is compiled now. */
export function buildCommand(
  typed: string,
  { megabytes }: { megabytes?: number } = {},
): CommandLine {
  const text = typed.trim();
  const language = languageOf(text);
  if (!language || !isFile(text) || startsByItself(text)) return parseCommandLine(text);
  return built(language, text, [], megabytes);
}

/** The same program built with sanitizers, if it is C or C++ source. */
export function buildWithSanitizers({ source }: CommandLine): CommandLine | undefined {
  const language = source === undefined ? undefined : languageOf(source);
  return source !== undefined && language?.sanitizers
    ? built(language, source, language.sanitizers)
    : undefined;
}

/** Whether this is a source file of a known language, or a folder that holds a program. */
export function isProgramSource(path: string): boolean {
  if (!existsSync(path)) return false;
  if (isFile(path)) return languageOf(path) !== undefined;
  return readdirSync(path).some(
    (name) => isFile(join(path, name)) && (name === "build" || name === "run" || languageOf(name)),
  );
}

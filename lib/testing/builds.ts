import { afterEach, beforeEach } from "@jest/globals";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { buildCommand } from "../programs/build_command.ts";
import { programOf } from "../programs/program.ts";
import { forgetSourceTexts } from "../programs/source_text.ts";
import { folderWith } from "./folders.ts";

// Each test has an empty cache of builds, and may change the environment.
const original = process.env;
beforeEach(() => {
  process.env = { ...original, XDG_CACHE_HOME: folderWith() };
});
afterEach(() => {
  process.env = original;
});

/** The path of the first of these files, in a new folder. */
export function fileAmong(files) {
  return join(folderWith(files), Object.keys(files)[0]);
}

/** Puts shell scripts at the front of the PATH, in the order given. */
export function putOnPath(scripts) {
  const texts = Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`]);
  const folder = folderWith(Object.fromEntries(texts));
  const paths = Object.keys(scripts).map((name) => join(folder, name));
  for (const path of paths) chmodSync(path, 0o755);
  process.env.PATH = [...paths.map((path) => join(path, "..")), process.env.PATH].join(delimiter);
  return folder;
}

export async function execute(command, { input = "", ...options } = {}) {
  const program = programOf(await command, new AbortController().signal);
  const execution = await program(Buffer.from(input), {
    seconds: 60,
    outputBytes: 1e6,
    ...options,
  });
  return { ...execution, stdout: execution.stdout.toString() };
}

/** Builds a program as a new command would, and runs it. It must end well. */
export async function outputOf(typed, options = {}) {
  forgetSourceTexts();
  const { stdout, stderr, crash, stopped } = await execute(buildCommand(typed, options), options);
  if (crash || stopped) throw new Error(`${crash} ${stopped}\n${stderr}`);
  return stdout;
}

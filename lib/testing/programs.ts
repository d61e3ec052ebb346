import { join } from "node:path";
import { buildSync } from "esbuild";
import { shellWord } from "../cli/invocation.ts";
import { folderWith } from "./folders.ts";

let bundled;

/** The command of a solution that is its own process: a right one, or one with a known mistake. */
export function solution(problem, mistake = undefined) {
  if (!bundled) {
    bundled = join(folderWith(), "solution.cjs");
    buildSync({
      entryPoints: [join(__dirname, "mistaken_program.ts")],
      bundle: true,
      platform: "node",
      outfile: bundled,
    });
  }
  return [process.execPath, bundled, problem, ...(mistake ? [mistake] : [])]
    .map((word) => shellWord(word))
    .join(" ");
}

/**
 * A script that reads n and then numbers, and runs awk's `code` with `n`, `first` and `sum`. It is for
 * tests that start a program many times, since Node takes ten times as long to start.
 */
export function summing(code) {
  const read = "{ for (i = 1; i <= NF; i++) if (!k++) n = $i; else sum += a[k] = $i }";
  return `#!/bin/sh\nexec awk '${read} END { first = a[2]; ${code} }'\n`;
}

/** A program that is only a function from its input to how it ends, for tests that run thousands. */
export function pretend(behave) {
  return async (input, { seconds, sink }) => {
    const result = await behave(Buffer.from(input).toString(), seconds);
    const { stdout = "", ...rest } = typeof result === "string" ? { stdout: result } : result;
    sink(Buffer.from(stdout));
    return {
      stdout: Buffer.from(stdout),
      stderr: "",
      files: [],
      threadDied: false,
      seconds: 0.001,
      wallSeconds: 0.001,
      ...rest,
    };
  };
}

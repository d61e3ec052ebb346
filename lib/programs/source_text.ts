// People edit while a search runs. Every build in one command is of the source as it was first read.
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { explainFailure } from "../system/system_error.ts";
import { escaped } from "../text/visible.ts";

const texts = new Map<string, Buffer>();

/** The bytes of a source file, as they were when this command first asked for them. */
export function sourceText(file: string): Buffer {
  const path = resolve(file);
  const text =
    texts.get(path) ??
    explainFailure(`cannot read ${escaped(relative(".", path))}`, () => readFileSync(path));
  texts.set(path, text);
  return text;
}

/** Makes the next build read its source again, as a new command would. */
export function forgetSourceTexts(): void {
  texts.clear();
}

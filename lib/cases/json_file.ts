// Adds to a JSON file of the user's, and leaves the rest of its text as it is.
import { readFileSync, writeFileSync } from "node:fs";
import { replaceFile } from "../system/files.ts";
import { decode, markedEncoding } from "../text/encoding.ts";

/** The keys and indices that lead to a value. */
export type JsonPath = (string | number)[];

/** Adds a property to the object at `path` or, with no `key`, an item to the array there. */
export function addToJsonFile(
  file: string,
  path: JsonPath,
  key: string | undefined,
  value: unknown,
): void {
  // The library's own `modify` would reformat the neighbouring line, so it only finds the place.
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only when needed
  const jsonc = require("jsonc-parser") as typeof import("jsonc-parser");
  const bytes = readFileSync(file);
  const text = decode(bytes);
  const tree = jsonc.parseTree(text);
  const parent = tree && jsonc.findNodeAtLocation(tree, path);
  if (!parent?.children) throw new TypeError(`${file} has nothing to add to at ${path.join(".")}`);

  const last = parent.children.at(-1);
  const at = last ? last.offset + last.length : parent.offset + 1;
  const lineStart = last && /\r?\n[ \t]*$/.exec(text.slice(parent.offset, last.offset))?.[0];
  const indent = lineStart ? /^[ \t]+(?=")/m.exec(text)?.[0] : undefined;
  const json = JSON.stringify(value, null, indent).replaceAll("\n", lineStart ?? "");
  const added = (last ? `,${lineStart ?? " "}` : "") + (key ? `"${key}": ${json}` : json);
  const edited =
    (markedEncoding(bytes) ? "\uFEFF" : "") + text.slice(0, at) + added + text.slice(at);
  replaceFile(file, (draft) => writeFileSync(draft, edited));
}

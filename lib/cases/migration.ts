// Entries of format version 1 that no release writes any more, but that must still pass.
import { escaped } from "../text/visible.ts";

/** A refusal used to name another problem that the input would suit. */
const OTHER_PROBLEM = /(?<=\n== error\n.*) \(this looks like [a-z-]+ input\)$/m;

/** A character that was newer than Node's Unicode tables used to be escaped. */
function withNewCharacters(entry: string): string {
  return entry.replace(/\\u\{([0-9a-f]{3,5})\}/g, (_, hex: string) =>
    escaped(String.fromCodePoint(parseInt(hex, 16))),
  );
}

/** True if a stored entry is this one, as this or an earlier release wrote it. */
export function standsFor(stored: string, entry: string): boolean {
  if (stored === entry) return true;
  const migrated = stored.replace(OTHER_PROBLEM, "");
  return withNewCharacters(migrated) === withNewCharacters(entry);
}

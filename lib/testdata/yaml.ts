// The YAML files of a Kattis package, each of which is a mapping from keys to values.

export type Mapping = Partial<Record<string, unknown>>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `refuse` gets the fault's place as ":LINE:COLUMN", or "" if that is not known. */
export async function parseMapping(
  text: string,
  refuse: (place: string, why: string) => never,
): Promise<Mapping> {
  // zx is loaded only here, since loading it takes longer than judging a small test.
  const { YAML } = await import("zx");
  let value: unknown;
  try {
    value = YAML.parse(text) ?? {};
  } catch (error) {
    const { message, linePos } = error as Error & { linePos?: { line: number; col: number }[] };
    const place = linePos ? `:${linePos[0].line}:${linePos[0].col}` : "";
    refuse(place, `not valid YAML: ${message.replace(/( at line \d|; please use).*/s, "")}`);
  }
  return isMapping(value) ? value : refuse("", 'the file must hold lines of "key: value"');
}

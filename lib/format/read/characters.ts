// Reading what `f.chars` and `f.text` ask for.
import { decode } from "../../text/encoding.ts";
import type { Scanner } from "../../text/scanner.ts";
import type { Alphabet } from "../../text/terms.ts";
import { quoted } from "../../text/visible.ts";
import { counted, grouped } from "../../text/words.ts";
import type { Characters } from "../fields.ts";

const tables = new Map<string, Alphabet<number>>();

/** Letter case carries no meaning in an alphabet that has only one, so there either is read. */
function tableOf(alphabet: string): Alphabet<number> {
  let table = tables.get(alphabet);
  if (table) return table;
  const isOneCase = !/[a-z]/.test(alphabet) || !/[A-Z]/.test(alphabet);
  const byByte = Array.from({ length: 256 }, (): number | undefined => undefined);
  for (const symbol of alphabet) {
    for (const form of isOneCase ? [symbol.toLowerCase(), symbol.toUpperCase()] : [symbol])
      byByte[form.charCodeAt(0)] = symbol.charCodeAt(0);
  }
  tables.set(alphabet, (table = { one: "", many: "", byByte }));
  return table;
}

function textOfCodes(codes: number[]): string {
  return codes.length < 4096 ? String.fromCharCode(...codes) : decode(Uint8Array.from(codes));
}

function oneOfThem({ name, alphabet }: Characters): string {
  return `a character of ${name}, from ${quoted(alphabet)}`;
}

/** The row's symbols may have spaces between them, since its length says where it ends. */
function fixedRow(scanner: Scanner, field: Characters): string {
  const { byByte } = tableOf(field.alphabet);
  const quick = scanner.wholeToken(byByte, field.min);
  if (quick) return textOfCodes(quick);
  const named = { byByte, one: oneOfThem(field), many: `characters of ${field.name}` };
  return textOfCodes(scanner.symbols(named, [], 0, field.min));
}

function checked(scanner: Scanner, field: Characters, text: string): string {
  const { name, min, max } = field;
  const { byByte } = tableOf(field.alphabet);
  const codes: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const code = byByte.at(text.charCodeAt(i));
    codes.push(code ?? scanner.refuse(oneOfThem(field), `${quoted(text[i])} in ${quoted(text)}`));
  }
  if (text.length >= min && text.length <= max) return textOfCodes(codes);
  const expected = `${name}, of ${min === max ? "" : `${grouped(min)} to `}${counted(max, "character")}`;
  return text === ""
    ? scanner.refuseNext(expected)
    : scanner.refuse(expected, grouped(text.length));
}

export function readCharacters(scanner: Scanner, field: Characters, isOnNextLine: boolean): string {
  const { name, alphabet, min, max, isText, isDistinct } = field;
  const spaces =
    isText && isOnNextLine && alphabet.includes(" ") ? scanner.lineOfSpaces(min, max) : undefined;
  if (spaces !== undefined) return spaces;
  if (min === 0 && (scanner.skipNothing(isOnNextLine) || max === 0)) return "";
  let text: string;
  if (isText) {
    const line = scanner.restOfLine();
    text = checked(scanner, field, alphabet.includes(" ") ? line : line.trim());
  } else
    text = min === max ? fixedRow(scanner, field) : checked(scanner, field, scanner.anyToken());
  if (isDistinct && new Set(text).size < text.length)
    scanner.refuse(`${name}, with no character twice`);
  return text;
}

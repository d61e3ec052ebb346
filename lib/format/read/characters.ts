// Reading what `f.chars` and `f.text` ask for.
import { decodeUtf8 } from "../../text/encoding.ts";
import type { Scanner } from "../../text/scanner.ts";
import { quoted } from "../../text/visible.ts";
import type { Alphabet } from "../../text/vocabulary.ts";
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
  return codes.length < 4096 ? String.fromCharCode(...codes) : decodeUtf8(Uint8Array.from(codes));
}

function describeField({ name, min, max }: Characters): string {
  return `${name}, of ${min === max ? "" : `${grouped(min)} to `}${counted(max, "character")}`;
}

function describeCharacter({ name, alphabet }: Characters): string {
  return `a character of ${name}, from ${quoted(alphabet)}`;
}

/** The row's symbols may have spaces between them, since its length says where it ends. */
function readRow(scanner: Scanner, field: Characters): string {
  const { byByte } = tableOf(field.alphabet);
  const quick = scanner.wholeToken(byByte, field.min);
  if (quick) return textOfCodes(quick);
  const named = { byByte, one: describeCharacter(field), many: `characters of ${field.name}` };
  return textOfCodes(scanner.symbols(named, [], 0, field.min));
}

function checkText(scanner: Scanner, field: Characters, text: string): string {
  const { min, max } = field;
  const { byByte } = tableOf(field.alphabet);
  const codes: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const code = byByte.at(text.charCodeAt(i));
    codes.push(
      code ?? scanner.refuse(describeCharacter(field), `${quoted(text[i])} in ${quoted(text)}`),
    );
  }
  if (text.length >= min && text.length <= max) return textOfCodes(codes);
  const expected = describeField(field);
  return text === ""
    ? scanner.refuseNext(expected)
    : scanner.refuse(expected, grouped(text.length));
}

export function readCharacters(scanner: Scanner, field: Characters, isOnNextLine: boolean): string {
  const { name, alphabet, min, max, isText, isDistinct } = field;
  const spaces =
    isText && isOnNextLine && alphabet.includes(" ") ? scanner.lineOfSpaces(min, max) : undefined;
  if (spaces !== undefined) return spaces;
  if (min === 0) {
    if (scanner.skipEmptyText(isOnNextLine) || max === 0) return "";
    if (!scanner.more()) scanner.refuseNext(describeField(field));
  }
  let text: string;
  if (isText) {
    const line = scanner.restOfLine();
    text = checkText(scanner, field, alphabet.includes(" ") ? line : line.trim());
  } else
    text = min === max ? readRow(scanner, field) : checkText(scanner, field, scanner.anyToken());
  if (isDistinct && new Set(text).size < text.length)
    scanner.refuse(`${name}, with no character twice`);
  return text;
}

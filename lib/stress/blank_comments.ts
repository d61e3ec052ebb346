// Just enough of a lexer for contest sources to tell their code from comments and strings.
const STRING = String.raw`"(?:\\.|[^"\\\n])*"|(?<!\d)'(?:\\.|[^'\\\n])*'`;
const PYTHON = new RegExp(String.raw`(#.*|"""[^]*?"""|'''[^]*?''')|${STRING}`, "g");
const LIKE_C = new RegExp(String.raw`(//.*|/\*[^]*?\*/)|${STRING}`, "g");

export function isPython(file: string): boolean {
  return /\.py3?$/i.test(file);
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The source with spaces in place of its comments, so that all else keeps its position. */
export function withoutComments(source: string, file: string): string {
  return source.replace(isPython(file) ? PYTHON : LIKE_C, (text, comment) =>
    comment ? blank(text) : text,
  );
}

/** The source with spaces in place of both its comments and its strings. */
export function withoutCommentsOrStrings(source: string, file: string): string {
  return source.replace(isPython(file) ? PYTHON : LIKE_C, blank);
}

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const CTRL_Z = 26;
export const SPACE = 32;
export const MINUS = 45;
export const ZERO = 48;

export function isSpace(byte: number): boolean {
  return byte <= SPACE && (byte === SPACE || byte === LF || byte === CR || byte === TAB);
}

export function isLineEnd(byte: number): boolean {
  return byte === LF || byte === CR;
}

export function lowerCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

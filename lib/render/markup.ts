/** HTML in parts. A page stores each distinct part once, and each distinct group of parts once. */
export type Markup = (string | string[])[];

export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

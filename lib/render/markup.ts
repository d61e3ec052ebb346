export function html(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function classes(...names: (string | false | undefined)[]): string {
  return `class="${names.filter(Boolean).join(" ")}"`;
}

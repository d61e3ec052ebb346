export interface TextStyle {
  width: number;
  /** Makes what changed stand out. */
  mark: (text: string) => string;
}

export const PLAIN: TextStyle = { width: 80, mark: (text) => text };

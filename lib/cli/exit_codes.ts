export const EXIT = {
  ok: 0,
  failed: 1,
  /** Bad input or usage, or a fault in a problem file. */
  badInput: 2,
  /** What a shell reports after Ctrl-C. */
  interrupted: 130,
};

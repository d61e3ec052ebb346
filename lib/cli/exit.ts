export const ALL_WELL = 0;
export const CHECK_FAILED = 1;
export const BAD_INPUT = 2;
/** What a shell reports after Ctrl-C. */
export const INTERRUPTED = 130;

/** The command cannot be carried out with these arguments or files. The message says why. */
export class UsageError extends Error {}

/** A problem cannot do what is asked of it, or is at fault itself. The message says where. */
export class ProblemError extends Error {
  override readonly name: string = "ProblemError";
  /** True if its code or its program ran out of time, and so may only be slow. */
  readonly isTimeout: boolean;

  constructor(message: string, isTimeout = false) {
    super(message);
    this.isTimeout = isTimeout;
  }
}

/** Work was stopped for its time, but that went to our own code or to other processes. */
export class OutOfTime extends ProblemError {
  constructor(message: string) {
    super(message, true);
  }
}

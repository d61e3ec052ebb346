/** The command cannot be carried out with these arguments or files. The message says why. */
export class UsageError extends Error {}

/** What a jury's code or program ran out of. "room" is stack or memory. */
export type Shortage = "time" | "room";

/** A problem cannot do what is asked of it, or is at fault itself. The message says where. */
export class ProblemError extends Error {
  override readonly name: string = "ProblemError";
  /**
   * Set if its code or its program ran out of time or room, which may only mean that it is a brute
   * force.
   */
  readonly reason: Shortage | undefined;
  /** The same for two crashes that differ only in their input: the kind of crash, and its place. */
  readonly identity: string | undefined;

  constructor(message: string, reason?: Shortage, identity?: string) {
    super(message);
    this.reason = reason;
    this.identity = identity;
  }
}

/**
 * A time limit expired, but the time went to stackgrid's own code or to other processes, not to the
 * user's.
 */
export class OutOfTime extends ProblemError {
  constructor(message: string) {
    super(message, "time");
  }
}

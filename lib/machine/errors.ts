/** The command cannot be carried out with these arguments or files. The message says why. */
export class UsageError extends Error {}

/** A problem cannot do what is asked of it, or is at fault itself. The message says where. */
export class ProblemError extends Error {
  override readonly name: string = "ProblemError";
}

export class SolutionTimeout extends ProblemError {}

/** A fault that the operator can cure. Its message is one line that names the cause and the cure. */
export class OperatorError extends Error {}

/** A fault that may pass by itself, so that a start waits and tries again. */
export class Unreachable extends OperatorError {
  constructor(
    message: string,
    /** The least time to wait, where the other side has named one. */
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

/** Words the failure of `listen` on the port that a setting names. */
export function portError(setting: string, port: number, error: unknown): OperatorError {
  const { code } = error as NodeJS.ErrnoException;
  const cause = code === "EADDRINUSE" ? "is already in use" : `cannot be listened on (${code})`;
  return new OperatorError(`${setting} ${port} ${cause}. Set ${setting} to another number.`);
}

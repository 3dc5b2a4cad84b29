/** A fault that the operator can cure. Its message is one line that names the cause and the cure. */
export class Problem extends Error {}

/** Words the failure of `listen` on the port that a setting names. */
export function portProblem(setting: string, port: number, error: unknown): Problem {
  const { code } = error as NodeJS.ErrnoException;
  const cause = code === "EADDRINUSE" ? "is already in use" : `cannot be listened on (${code})`;
  return new Problem(`${setting} ${port} ${cause}. Set ${setting} to another number.`);
}

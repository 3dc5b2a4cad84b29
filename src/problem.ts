/** A fault that the operator can cure. Its message is one line that names the cause and the cure. */
export class Problem extends Error {}

export function portProblem(setting: string, address: string, error: unknown): Problem {
  const { code } = error as NodeJS.ErrnoException;
  const cause = code === "EADDRINUSE" ? "is already in use" : `cannot be listened on (${code})`;
  return new Problem(`${setting}: ${address} ${cause}. Choose another.`);
}

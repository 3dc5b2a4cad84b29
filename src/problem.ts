/** A fault that the operator can cure. Its message is one line that names the cause and the cure. */
export class Problem extends Error {}

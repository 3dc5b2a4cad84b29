import { type DestinationStream, levels } from "pino";

const LEVEL_WIDTH = 5;

interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

interface LoggedError {
  message: string;
  stack?: string;
  cause?: LoggedError;
}

/** A person at a terminal gets plain lines. Anywhere else, the log stays as JSON. */
export function readableOn(output: Output): DestinationStream | undefined {
  if (!output.isTTY) return undefined;
  return { write: (line) => void output.write(`${readableLine(line)}\n`) };
}

/** Rewrites one line of the log. Any other text is returned as it is. */
export function readableLine(line: string): string {
  if (!line.startsWith('{"level":')) return line;
  const { level, time, msg, err, ...fields } = JSON.parse(line);
  const words = [
    // Swedish dates are in ISO order, and this gives local time.
    new Date(time).toLocaleString("sv"),
    levels.labels[level]?.toUpperCase().padEnd(LEVEL_WIDTH),
    msg,
    ...Object.entries(fields).map(([name, value]) => `${name}=${valueText(value)}`),
  ];
  const causes = causesOf(err, level >= (levels.values.error ?? 0));
  return [words.join(" "), ...causes].join("\n    ");
}

/** Text with a space or a control character in it is quoted, so that it cannot pass for more. */
function valueText(value: unknown): string {
  return typeof value === "string" && /^[!-~]+$/.test(value) ? value : JSON.stringify(value);
}

function causesOf(error: LoggedError | undefined, withStack: boolean): string[] {
  if (!error) return [];
  return [(withStack && error.stack) || error.message, ...causesOf(error.cause, withStack)];
}

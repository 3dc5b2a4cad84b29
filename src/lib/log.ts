import { type DestinationStream, type LogFn, type Logger as PinoLogger, pino } from "pino";
import type PinoPretty from "pino-pretty";
import { MINUTE } from "./clock.ts";
import { requireInstalled } from "./package.ts";

export type Logger = PinoLogger;

interface LoggedError {
  message: string;
  code?: unknown;
  stack?: string;
  cause?: LoggedError;
}

interface Output {
  isTTY?: boolean;
  write(text: string): unknown;
}

// discord.js puts whole request URLs, which hold interaction tokens, in its errors.
const TOKEN_IN_URL = /(\/(?:interactions|webhooks)\/\d+\/)[^/\s"?]+/g;

/** A terminal would obey these. pino-pretty strips them only from the text that it formats. */
const CONTROLS = /[^\P{Cc}\n]/gu;

const WARN = 40;
const ERROR = 50;
const REPEAT_PERIOD = MINUTE;

/** One JSON object a line, with no token in it. A fault that repeats is counted, not written again. */
export function createLog(level: string, botToken: string, to?: DestinationStream): Logger {
  const streamWrite = (line: string): string =>
    line.replaceAll(botToken, "[token]").replace(TOKEN_IN_URL, "$1[token]");
  const hooks = { streamWrite, logMethod: countRepeats() };
  return pino({ level, base: null, serializers: { err: describe }, hooks }, to);
}

/** Writes a fault at once. Its repeats make one more line a minute, for as long as they go on. */
function countRepeats(): (
  this: Logger,
  args: Parameters<LogFn>,
  write: LogFn,
  level: number,
) => void {
  const counts = new Map<string, number>();
  return function (args, write, level) {
    if (level < WARN) return write.apply(this, args);
    const [first, second] = args as unknown[];
    const [fields, message] = typeof first === "object" ? [first, second] : [{}, first];
    const key = toFaultKey(message, { ...fields });
    const count = counts.get(key);
    counts.set(key, count === undefined ? 0 : count + 1);
    if (count !== undefined) return;
    write.apply(this, args);
    const timer = setInterval(() => {
      const repeats = counts.get(key);
      if (repeats) {
        counts.set(key, 0);
        write.call(this, { ...fields, repeats }, String(message));
      } else {
        counts.delete(key);
        clearInterval(timer);
      }
    }, REPEAT_PERIOD).unref();
  };
}

/** One fault that strikes many games is still one fault, so the session's id is left out. */
function toFaultKey(
  message: unknown,
  { err, session: _, ...others }: Record<string, unknown>,
): string {
  const causes = err instanceof Error ? [err.message, String(err.cause)] : String(err);
  return JSON.stringify([message, causes, others]);
}

/** Leaves out an error's other fields: they carry request bodies, tokens and players' text. */
function describe(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { message: String(error) };
  const { message, stack, cause } = error;
  const code = "code" in error ? error.code : undefined;
  return { message, code, stack, cause: cause === undefined ? undefined : describe(cause) };
}

/** A person at a terminal gets plain lines. Anywhere else, the log stays as JSON. */
export function readableOn(output: Output): DestinationStream | undefined {
  if (!output.isTTY) return undefined;
  // It is loaded here, so that a bot which runs as a service never holds it in memory.
  const { prettyFactory }: typeof PinoPretty = requireInstalled("pino-pretty");
  const prettify = prettyFactory({
    colorize: false,
    singleLine: true,
    translateTime: "SYS:yyyy-mm-dd HH:MM:ss",
    customPrettifiers: {
      err: (error, _, line) =>
        listCauses(error as LoggedError, (line as { level: number }).level >= ERROR)
          .join("\n")
          .replace(CONTROLS, ""),
    },
  });
  return { write: (line) => void output.write(prettify(line.trimEnd())) };
}

function listCauses(error: LoggedError | undefined, withStack: boolean): string[] {
  if (!error) return [];
  return [(withStack && error.stack) || error.message, ...listCauses(error.cause, withStack)];
}

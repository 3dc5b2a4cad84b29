import { type DestinationStream, type Logger as PinoLogger, pino } from "pino";

export type Logger = PinoLogger;

// discord.js puts whole request URLs, which hold interaction tokens, in its errors.
const TOKEN_IN_URL = /(\/(?:interactions|webhooks)\/\d+\/)[^/\s"?]+/g;

/** One JSON object a line, with no token in it. */
export function createLog(level: string, botToken: string, to?: DestinationStream): Logger {
  const streamWrite = (line: string): string =>
    line.replaceAll(botToken, "[token]").replace(TOKEN_IN_URL, "$1[token]");
  return pino({ level, base: null, serializers: { err: describe }, hooks: { streamWrite } }, to);
}

/** Leaves out an error's other fields: they carry request bodies, tokens and players' text. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { message, stack, cause } = error;
  const code = "code" in error ? error.code : undefined;
  return { message, code, stack, cause: cause === undefined ? undefined : describe(cause) };
}

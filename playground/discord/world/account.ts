import { randomBytes } from "node:crypto";
import type { Locale } from "discord-api-types/v10";

const TOKEN_BYTES = 28;

/** A language that Discord's app offers. */
export type LocaleName = `${Locale}`;

export const DEFAULT_LOCALE: LocaleName = "en-GB";

export interface Account {
  readonly id: string;
  readonly username: string;
  readonly globalName: string | null;
  readonly bot: boolean;
  /** The language of their app, if it is not the default. */
  locale?: LocaleName;
}

export function userPayload(account: Account): object {
  return {
    id: account.id,
    username: account.username,
    global_name: account.globalName,
    discriminator: "0",
    avatar: null,
    public_flags: 0,
    flags: 0,
    primary_guild: null,
    ...(account.bot && { bot: true }),
  };
}

export function makeToken(botId: string): string {
  const secret = randomBytes(TOKEN_BYTES).toString("base64url");
  return `${Buffer.from(botId).toString("base64url")}.local.${secret}`;
}

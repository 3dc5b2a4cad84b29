import { randomBytes } from "node:crypto";

const TOKEN_BYTES = 28;

export interface Account {
  readonly id: string;
  readonly username: string;
  readonly globalName: string | null;
  readonly bot: boolean;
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

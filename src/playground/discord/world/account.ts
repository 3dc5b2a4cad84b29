import type { APIUser } from "discord-api-types/v10";

export interface Account {
  readonly id: string;
  readonly username: string;
  readonly globalName: string | null;
  readonly bot: boolean;
}

export function userPayload(account: Account): APIUser {
  return {
    id: account.id,
    username: account.username,
    global_name: account.globalName,
    discriminator: "0",
    avatar: null,
    ...(account.bot && { bot: true }),
  };
}

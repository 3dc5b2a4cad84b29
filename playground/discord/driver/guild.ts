import type { DiscordState } from "../state.ts";
import type { Account, LocaleName } from "../world/account.ts";
import { LocalGuild } from "../world/guild.ts";
import type { MemberOptions } from "../world/model.ts";
import { Player } from "./player.ts";

export interface PlayerOptions extends MemberOptions {
  /** Defaults to the player's name in lower case. */
  username?: string;
  /** Defaults to the player's name. */
  globalName?: string | null;
  bot?: boolean;
  locale?: LocaleName;
}

/** A guild as a test uses it: one to which players can be added. */
export class GuildDriver extends LocalGuild {
  readonly #state: DiscordState;

  constructor(state: DiscordState, name: string) {
    super(state, name);
    this.#state = state;
  }

  /** Adds a new account by name, or a player from elsewhere. The player has `general` open. */
  addPlayer(who: string | Player, options: PlayerOptions = {}): Player {
    const account = typeof who === "string" ? this.#register(who, options) : who.account;
    this.addMember(account, options);
    return new Player(this.#state, account, this.general);
  }

  #register(name: string, options: PlayerOptions): Account {
    const { username = name.toLowerCase(), globalName = name, bot = false, locale } = options;
    const account = { id: this.#state.ids.stable(), username, globalName, bot, locale };
    this.#state.accounts.set(account.id, account);
    return account;
  }
}

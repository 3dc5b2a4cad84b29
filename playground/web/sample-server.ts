import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Channel, Guild, LocalDiscord, Message, Player } from "../discord/index.ts";
import type { Outcome } from "./protocol.ts";

export interface TimeControl {
  /** `offset` is how many milliseconds the playground is ahead of the computer. */
  clock: { offset: number };
  nextDay(guildId: string): Promise<void>;
}

/** The one server that the page shows. */
export interface SampleServer {
  discord: LocalDiscord;
  guild: Guild;
  lounge: Channel;
  guests: Guests;
  /** The second text channel, for the daily post. */
  daily: Channel;
  time: TimeControl;
  players: readonly [Player, ...Player[]];
}

/**
 * Ids follow the order of creation, and saved scores refer to them, so add anything new at the end.
 */
export function createSampleServer(discord: LocalDiscord, time: TimeControl): SampleServer {
  const guild = discord.addGuild("Playground");
  const lounge = guild.addVoiceChannel("Lounge");
  const players = [
    guild.addPlayer("Ann", { manageServer: true }),
    guild.addPlayer("Ben"),
    guild.addPlayer("Cleo"),
  ] as const;
  const daily = guild.addTextChannel("daily");
  const { roleList, roles } = guild;
  roleList.add("Moderator", "ManageMessages");
  roleList.add("Champion");
  for (const role of [roles.bot, roles.manager]) roleList.allow(role, "ManageRoles");
  return { guests: new Guests(guild), discord, guild, lounge, daily, time, players };
}

/** The bot remembers to whom it gave the champion's role, so the server must remember that too. */
export function keepRoles({ discord, guild, players }: SampleServer, file: string): void {
  const { roleList } = guild;
  const listHeld = (): string[] =>
    roleList.all.flatMap((role) => roleList.holders(role).map(({ id }) => `${id}:${role.id}`));
  const kept = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  for (const { account } of players) {
    for (const role of roleList.all)
      if (kept.includes(`${account.id}:${role.id}`)) roleList.give(account, role);
  }
  let written = listHeld().join("\n");
  discord.events.on("guild", () => {
    const held = listHeld().join("\n");
    if (held !== written) writeFileSync(file, held);
    written = held;
  });
}

/** Adds simulated players to parties and relays. Their accounts are made when first needed, and used again. */
export class Guests {
  readonly #accounts: Player[] = [];
  readonly #sent = new WeakMap<Message, number>();

  constructor(private readonly guild: Guild) {}

  async addTo(party: Message): Promise<Outcome> {
    const number = this.#sent.get(party) ?? 0;
    this.#sent.set(party, number + 1);
    this.#accounts[number] ??= this.guild.addPlayer(`🤖 Simulated ${number + 1}`, {
      username: `simulated${number + 1}`,
    });
    const player = this.#accounts[number].in(party.channel);
    // It reads the games' art, which the page does not otherwise need to load.
    const Guest = party.buttons.some(({ customId }) => customId.startsWith("relay:"))
      ? (await import("../simulated/relay.ts")).RelayGuest
      : (await import("../simulated/guest.ts")).Guest;
    const guest = new Guest(player, party);
    const reason = await guest.join();
    if (reason) return { failed: true, reason };
    void guest.stay();
    return { failed: false };
  }
}

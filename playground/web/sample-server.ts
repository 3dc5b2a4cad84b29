import type { Channel, Guild, LocalDiscord, Player } from "../discord/index.ts";
import { Guests } from "./guests.ts";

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

import type { Channel, Guild, LocalDiscord, Player } from "../discord/index.ts";

/** The one server that the page shows. */
export interface SampleServer {
  discord: LocalDiscord;
  guild: Guild;
  lounge: Channel;
  players: readonly [Player, ...Player[]];
}

/**
 * Ids follow the order of creation, and saved scores refer to them, so add anything new at the end.
 */
export function createSampleServer(discord: LocalDiscord): SampleServer {
  const guild = discord.addGuild("Playground");
  const lounge = guild.addVoiceChannel("Lounge");
  const players = [
    guild.addPlayer("Ann", { manageServer: true }),
    guild.addPlayer("Ben"),
    guild.addPlayer("Cleo"),
  ] as const;
  return { discord, guild, lounge, players };
}

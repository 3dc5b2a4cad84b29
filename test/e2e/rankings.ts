import type { Player } from "../../playground/discord/index.ts";

/** Today's table of a game's daily, through the second list. */
export async function openDailyTable(player: Player, game: string) {
  const { message } = await player.command("leaderboard", { game });
  await player.select(message, "Daily · Today");
  return message;
}

/** One game's page of /stats. */
export async function openGameStats(asker: Player, game: string, player?: Player) {
  const { message } = await asker.command("stats", { player });
  return (await asker.select(message, game)).message;
}

import type { Player } from "../../playground/discord/index.ts";

/** The page of /play that holds the options and the language. */
export async function openOptions(player: Player) {
  const { message } = await player.command("play");
  await player.click(message, "play-menu:options");
  return message;
}

/** `change` is such as "plain:on". */
export async function setOption(player: Player, change: string) {
  await player.click(await openOptions(player), `play-menu:set:${change}`);
}

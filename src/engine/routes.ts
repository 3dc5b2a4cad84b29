import { ComponentType } from "discord.js";
import type { ClickHandler } from "../adapters/discord/command.ts";
import type { Interaction } from "../adapters/discord/request.ts";
import type { App } from "../app.ts";
import type { Game } from "../games/game.ts";
import type { Block } from "../ui/blocks.ts";
import { MOVE_ROUTE, parseMove } from "../ui/custom-id.ts";
import { CLOSE_ROUTE, CONTINUE_ROUTE } from "./links.ts";
import { runsElsewhere, surfaceOf } from "./session.ts";
import { ELSEWHERE, gameOver, notYours } from "./text.ts";

/** The buttons that every game has. */
export const SESSION_ROUTES: Readonly<Record<string, ClickHandler>> = {
  [MOVE_ROUTE]: async (interaction, app, args) => {
    const move = parseMove(args);
    if (move) await app.sessions.click(interaction, move);
  },

  [CONTINUE_ROUTE]: async (interaction, app, [gameId, owner, id]) => {
    const game = ownGame(interaction, app, gameId, owner);
    if (!game || !id) return;
    const session = await app.sessions.find("id", id);
    if (session && runsElsewhere(session, app.shards)) return interaction.tell(ELSEWHERE);
    const live = session?.players[0].id === owner;
    const resumed = live && (await app.sessions.resume(id, surfaceOf(interaction)));
    if (!resumed) await interaction.tell(gameOver(game));
  },

  [CLOSE_ROUTE]: async (interaction, app, [gameId, owner]) => {
    if (!ownGame(interaction, app, gameId, owner)) return;
    if (interaction.guildId) app.speaker.dismiss(interaction.guildId, interaction.player.id);
    await interaction.update(withoutButtons(interaction.message?.components ?? []));
  },
};

/** The game that a button names, if the button is the clicker's. A stranger is turned away. */
export function ownGame(
  interaction: Interaction,
  app: App,
  gameId: string | undefined,
  owner: string | undefined,
): Game | undefined {
  const game = app.games.find(({ id }) => id === gameId);
  if (!game || !owner) return undefined;
  return owner === interaction.player.id ? game : void interaction.tell(notYours(game));
}

function withoutButtons<T extends Block>(blocks: readonly T[]): T[] {
  return blocks
    .filter((block) => block.type !== ComponentType.ActionRow)
    .map((block) =>
      block.type === ComponentType.Container
        ? { ...block, components: withoutButtons(block.components) }
        : block,
    );
}

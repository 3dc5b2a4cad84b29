import type { Interaction } from "../adapters/discord/request.ts";
import type { App } from "../app.ts";
import type { Game, Options, Player } from "../games/game.ts";
import { type Block, button, row, text } from "../ui/blocks.ts";
import { customId } from "../ui/custom-id.ts";
import { CONTINUE_ROUTE, GameLinks } from "./links.ts";
import { newRandom, type Session, surfaceOf } from "./session.ts";

/** A player has one solo session of each game in each server. */
export function soloKey(game: Game, { scope, player }: Interaction): string {
  return `solo:${game.id}:${scope}:${player.id}`;
}

export const wantsPrivate = (options: Options): boolean => options.private === "true";

export interface Start {
  options: Options;
  /** The session that the player has agreed to give up. Any other is offered first. */
  sessionId?: string;
  /** If the player goes by another name in this game. */
  player?: Player;
}

export function startSolo(
  interaction: Interaction,
  { sessions }: App,
  game: Game,
  { options, sessionId, player = interaction.player }: Start,
): Promise<unknown> {
  return sessions.oneAtATime(player.id, async () => {
    const key = soloKey(game, interaction);
    const surface = surfaceOf(interaction, wantsPrivate(options));
    const current = await sessions.find("key", key);
    if (current && current.id !== sessionId) {
      const { messageId } = current.board;
      const clickedTwice = messageId !== undefined && messageId === interaction.message?.id;
      if (clickedTwice) return void sessions.stage.redraw(game, current, surface);
      if (!game.isBlank?.(current.state)) return void surface.send(offer(game, current, options));
    }
    if (current) await sessions.abandon(current.id, surface);

    const skipTitleScreen = interaction.message !== undefined;
    const first = game.deal({
      random: newRandom(),
      options,
      slot: "solo",
      seats: 1,
      skipTitleScreen,
    });
    const home = interaction.scope;
    const draft = { game: game.id, slot: "solo", key, players: [player], options, home } as const;
    await sessions.open(draft, first, surface);
  });
}

/** Shows a game's menu. That ends nothing: an unfinished game is offered above it. */
export async function showMenu(
  interaction: Interaction,
  app: App,
  game: Game,
  options: Options,
  menu: Block[],
): Promise<unknown> {
  const offer = await unfinishedOffer(interaction, app, game, options);
  return surfaceOf(interaction, wantsPrivate(options)).send([...offer, ...menu]);
}

/** "Continue" and "New game" for a menu, if the player has an unfinished game. Otherwise nothing. */
export async function unfinishedOffer(
  interaction: Interaction,
  { sessions }: App,
  game: Game,
  options: Options,
): Promise<Block[]> {
  const current = await sessions.find("key", soloKey(game, interaction));
  return current ? offer(game, current, options) : [];
}

function offer(game: Game, { id, players }: Session, options: Options): Block[] {
  const owner = players[0].id;
  const links = new GameLinks(game.id, owner, options, id);
  return [
    text(`You have an unfinished game of ${game.title}. A new game ends it.`),
    row(
      button(customId(CONTINUE_ROUTE, game.id, owner, id), { label: "Continue", colour: "blue" }),
      button(links.start, { label: "New game" }),
    ),
  ];
}

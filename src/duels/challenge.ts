import type { App } from "../app.ts";
import type { Interaction } from "../discord/interaction.ts";
import type { Game, Options, Player } from "../games/game.ts";
import { newMessage, newRandom } from "../sessions/session.ts";
import { wantsPrivate } from "../sessions/solo.ts";
import { DUEL } from "./duel-game.ts";
import { type Duel, invite } from "./rules.ts";

/** A game's command, run with `opponent`. */
export function challenge(interaction: Interaction, app: App, game: Game): Promise<unknown> {
  const { opponent: _, private: __, ...options } = interaction.options;
  const opponent = interaction.userOption("opponent");
  const refusal = refusalOf(interaction, opponent);
  if (refusal || !opponent) return interaction.tell(refusal ?? "Pick the opponent from the list.");
  return postChallenge(interaction, app, game, { id: opponent.id, name: opponent.name }, options);
}

function refusalOf(
  { inBotDm, options, player }: Interaction,
  opponent: ReturnType<Interaction["userOption"]>,
): string | undefined {
  if (inBotDm) return "No one else can see this DM. Start the duel in a server or a group.";
  if (wantsPrivate(options)) return "A duel cannot be private: your opponent has to see it.";
  if (opponent?.id === player.id) return "You cannot challenge yourself. Pick another member.";
  if (opponent?.bot) return "You cannot challenge a bot: bots cannot press buttons.";
  if (opponent?.absent) return "That user is not a member of this server.";
  return undefined;
}

/** Two players have one duel of a game at a time. Asking again brings it back, with no new ping. */
export function postChallenge(
  interaction: Interaction,
  { sessions }: App,
  game: Game,
  opponent: Player,
  options: Options,
): Promise<void> {
  const { player, guildId, channelId, scope: home, at } = interaction;
  const key = [DUEL, game.id, guildId ?? channelId, ...[player.id, opponent.id].sort()].join(":");
  return sessions.oneAtATime(key, async () => {
    const current = await sessions.find("key", key);
    if (current) {
      const { phase, lapsesAt } = current.state as Duel;
      if (phase === "invited" && at > lapsesAt) await sessions.abandon(current.id);
      else if (await sessions.resume(current.id, newMessage(interaction, false))) return;
    }
    const players = [player, opponent] as const;
    const carried = { ...options, game: game.id };
    await sessions.open(
      { game: DUEL, slot: "duel", key, players, options: carried, home },
      invite(game, options, newRandom(), at),
      newMessage(interaction, false, opponent.id),
    );
  });
}

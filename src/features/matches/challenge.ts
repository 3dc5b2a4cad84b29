import type { Interaction } from "../../adapters/discord/request.ts";
import type { App } from "../../app.ts";
import { newMessage, newRandom, type Session } from "../../engine/session.ts";
import { wantsPrivate } from "../../engine/solo.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import { DUEL } from "./duel-game.ts";
import { accept, type Duel, invite, OPPONENT } from "./rules.ts";

/** A game's command, run with `opponent`. */
export function challenge(interaction: Interaction, app: App, game: Game): Promise<unknown> {
  const { opponent: _, private: __, ...options } = interaction.options;
  const opponent = interaction.userOption("opponent");
  const refusal = refusalOf(interaction, opponent);
  if (refusal || !opponent) return interaction.tell(refusal ?? "Pick the opponent from the list.");
  return postChallenge(interaction, app, game, { id: opponent.id, name: opponent.name }, options);
}

function refusalOf(
  { inBotDm, repliesAreForcedPrivate, options, player }: Interaction,
  opponent: ReturnType<Interaction["userOption"]>,
): string | undefined {
  if (inBotDm) return "No one else can see this DM. Start the duel in a server or a group.";
  if (wantsPrivate(options)) return "A duel cannot be private: your opponent has to see it.";
  if (repliesAreForcedPrivate) {
    return "Your opponent would not see it: this server shows outside apps to their user alone.";
  }
  if (opponent?.id === player.id) return "You cannot challenge yourself. Pick another member.";
  if (opponent?.bot) return "You cannot challenge a bot: bots cannot press buttons.";
  if (opponent?.absent) return "That user cannot see this channel.";
  return undefined;
}

/** Two players have one duel of a game in a channel. It never leaves it: both can see it there. */
export function postChallenge(
  interaction: Interaction,
  app: App,
  game: Game,
  opponent: Player,
  options: Options,
): Promise<void> {
  const { sessions } = app;
  const { player, channelId, scope: home, at } = interaction;
  const key = [DUEL, game.id, channelId, ...[player.id, opponent.id].sort()].join(":");
  return sessions.oneAtATime(key, async () => {
    const current = await sessions.find("key", key);
    if (current) await rejoin(interaction, app, game, current);
    if (interaction.answered) return;
    const players = [player, opponent] as const;
    const carried = { ...options, game: game.id };
    await sessions.open(
      { game: DUEL, slot: "duel", key, players, options: carried, home },
      invite(game, options, newRandom(), at),
      newMessage(interaction, false, opponent.id),
    );
  });
}

/** Asking again brings a duel back, with no new ping. It gives no answer if that duel is over. */
async function rejoin(
  interaction: Interaction,
  { sessions }: App,
  game: Game,
  session: Session,
): Promise<void> {
  const { id, players } = session;
  const { phase, lapsesAt, board } = session.state as Duel;
  const seat = players.findIndex((player) => player.id === interaction.player.id);
  if (phase === "invited" && interaction.at > lapsesAt) return sessions.abandon(id);
  if (phase === "invited" && seat === OPPONENT) {
    // Both have asked for it, as when both press Rematch.
    await sessions.change(id, ({ state }) =>
      (state as Duel).phase === "invited" ? accept(game, state as Duel) : undefined,
    );
  } else if (phase === "turns" && seat !== game.turns?.seat(board) && sessions.stage.has(session)) {
    // Moving the board would take it from under the other player, with their clock running.
    return void interaction.tell("Your duel in this channel is waiting for your opponent's move.");
  }
  await sessions.resume(id, newMessage(interaction, false));
}

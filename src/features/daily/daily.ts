import type { Interaction } from "../../adapters/discord/request.ts";
import { addAttempt, addVisit, hasAttempt } from "../../adapters/store/dailies.ts";
import type { App } from "../../app.ts";
import { runsElsewhere, surfaceOf } from "../../engine/session.ts";
import { ELSEWHERE } from "../../engine/text.ts";
import type { Game, Options } from "../../games/game.ts";
import { dayOf } from "../../lib/calendar.ts";
import { DAY } from "../../lib/clock.ts";
import { attemptHash, dailyKey, dealOf } from "./keys.ts";
import { alreadyPlayed, yesterdaysOffer } from "./views.ts";

/** Today's results of this player will show in the server that the interaction came from. */
export async function noteVisit({ guildId, player }: Interaction, app: App): Promise<void> {
  const day = dayOf(app.clock.now());
  if (guildId !== null) await app.store.write((db) => addVisit(db, day, guildId, player.id));
}

/** Deals today's game, continues it, or says that it has been played. */
export function playDaily(
  interaction: Interaction,
  app: App,
  game: Game,
  style: string | undefined,
): Promise<void> {
  const { sessions, store, clock } = app;
  const { player, scope: home } = interaction;
  return sessions.oneAtATime(player.id, async () => {
    const day = dayOf(clock.now());
    const key = dailyKey(game, player.id, day);
    const surface = surfaceOf(interaction, true);
    const options: Options = style ? { style } : {};
    const random = dealOf(app, game, day);
    const first = game.deal({ random, options, slot: "daily", seats: 1, skipTitleScreen: false });
    const current = await sessions.find("key", key);
    if (current && style) {
      // Until it has begun, the same deal may be had in the other style.
      await sessions.change(current.id, ({ state }) => (game.isBlank?.(state) ? first : undefined));
    }
    if (current && runsElsewhere(current, app.shards)) return void interaction.tell(ELSEWHERE);
    if (current && (await sessions.resume(current.id, surface))) return;

    const hash = attemptHash(app, game, player.id, day);
    if (await hasAttempt(store.db, day, hash)) {
      return void surface.send(await alreadyPlayed(app, game, player.id, day));
    }
    // A private board is easily lost, and midnight must not take away the way back to it.
    const earlier = await sessions.find("key", dailyKey(game, player.id, dayOf(clock.now() - DAY)));
    if (earlier && !interaction.message && !game.isBlank?.(earlier.state)) {
      return void surface.send(yesterdaysOffer(game, earlier, style));
    }
    await sessions.open(
      { game: game.id, slot: "daily", players: [player], key, options, home, day },
      first,
      surface,
      (db) => addAttempt(db, day, hash),
    );
  });
}

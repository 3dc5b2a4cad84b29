import type { ClickHandler } from "../../adapters/discord/command.ts";
import type { Interaction } from "../../adapters/discord/request.ts";
import { findResults } from "../../adapters/store/results.ts";
import { liveSessionIdsOf } from "../../adapters/store/sessions.ts";
import type { App } from "../../app.ts";
import { sideId } from "../../engine/ending.ts";
import { type Session, surfaceOf } from "../../engine/session.ts";
import { DUEL_HOW } from "../../engine/text.ts";
import { type Link, linkId, parseLink } from "../../ui/custom-id.ts";
import { postChallenge } from "./challenge.ts";
import { DUEL, gameIn } from "./duel-game.ts";
import { type Duel, forfeit, hasBegun } from "./rules.ts";
import { CALL_OFF, FORFEIT, MY_BOARD, READY, REMATCH } from "./view.ts";

const NOT_YOURS = `That duel is someone else's. ${DUEL_HOW}`;
const OVER = `That duel is over. ${DUEL_HOW}`;
const BEGUN = "The duel has just begun, so it can no longer be called off.";
const FINISHED = "You have finished. The duel ends when your opponent does.";

export const DUEL_ROUTES: Readonly<Record<string, ClickHandler>> = {
  [DUEL]: async (interaction, app, args) => {
    const link = parseLink(args);
    if (link?.button === REMATCH) return rematch(interaction, app, link);
    if (!link || ![READY, CALL_OFF, MY_BOARD, FORFEIT].includes(link.button)) return;
    return app.sessions.oneAtATime(link.sessionId, async () => {
      const session = await app.sessions.find("id", link.sessionId);
      if (session?.game === DUEL) await pressOnRace(interaction, app, session, link);
      else void interaction.tell(OVER);
    });
  },
};

export async function catchUpDuels({ races, store, shards }: App): Promise<void> {
  await races.catchUp(await liveSessionIdsOf(store.db, shards, DUEL));
}

async function pressOnRace(
  interaction: Interaction,
  { games, races, sessions }: App,
  session: Session,
  link: Link,
): Promise<void> {
  const duel = session.state as Duel;
  const seat = session.players.findIndex(({ id }) => id === interaction.player.id);
  if (seat === -1) return void interaction.tell(NOT_YOURS);
  if (session.ended) {
    if (interaction.messageIsPrivate) return void interaction.tell(OVER);
    return void sessions.stage.encore(sessions.gameOf(session), session, surfaceOf(interaction));
  }
  if (link.button === CALL_OFF && hasBegun(duel)) return void interaction.tell(BEGUN);
  if (link.button === FORFEIT || link.button === CALL_OFF) {
    const giveUp = ({ state }: Session) => forfeit(gameIn(games, duel), state as Duel, seat);
    return sessions.change(session.id, giveUp, surfaceOf(interaction));
  }
  if (duel.phase === "ready") {
    return races.ready(interaction, session, seat, linkId(DUEL, { ...link, button: READY }));
  }
  if (duel.phase !== "racing") return;
  if (!duel.sides[seat]?.finished)
    await races.openBoard(session, seat, surfaceOf(interaction, true));
  if (!interaction.answered) void interaction.tell(FINISHED);
}

/** The duel's session is gone by now, so its results say who played. */
async function rematch(interaction: Interaction, app: App, link: Link): Promise<unknown> {
  const { game: gameId, ...options } = link.options;
  const game = app.games.find(({ id }) => id === gameId);
  const ids = [0, 1].map((seat) => sideId(link.sessionId, seat));
  const sides = await findResults(app.store.db, ids);
  if (!game || sides.length < ids.length) return interaction.tell(OVER);
  const [other, stranger] = sides.filter(({ player }) => player !== interaction.player.id);
  if (!other || stranger) return interaction.tell(NOT_YOURS);
  return postChallenge(interaction, app, game, { id: other.player, name: other.name }, options);
}

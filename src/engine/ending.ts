import { bestDailyBefore, dailyDays } from "../adapters/store/dailies.ts";
import { placeOf } from "../adapters/store/rankings.ts";
import { findBest, recordResult } from "../adapters/store/results.ts";
import type { Db, ResultRow } from "../adapters/store/schema.ts";
import type { Game, Result, SeatResult } from "../games/game.ts";
import { streakOf } from "../lib/calendar.ts";
import { dmScope } from "../lib/scope.ts";
import { count } from "../ui/text.ts";
import type { Session } from "./session.ts";

/** The id of one player's side of a duel: of their board in a race, and of their result. */
export const sideId = (duel: string, seat: number): string => `${duel}.${seat}`;

/** Records how a session ended. Returns the lines on where that leaves the player. */
export async function recordEnding(
  db: Db,
  game: Game,
  session: Session,
  result: Result,
  now: number,
): Promise<string> {
  if (session.duel) return "-# The duel's own message shows who won.";
  const row = resultRow(game, session, result, now);
  if (result.seats) {
    await recordDuel(db, session, row, result.seats);
    return "";
  }
  return session.day
    ? recordDaily(db, session, row, session.day)
    : recordSolo(db, game, session, row);
}

export function resultRow(
  game: Game,
  session: Pick<Session, "id" | "run" | "home" | "slot" | "players" | "practice" | "day">,
  result: Result,
  now: number,
): ResultRow {
  const { outcome, variant, score, picture } = result;
  const ranked = result.ranked && !session.practice;
  return {
    // Practice must not replace the score that its run holds.
    id: session.practice ? session.id : session.run,
    scope: session.home,
    game: game.id,
    slot: session.slot,
    player: session.players[0].id,
    name: session.players[0].name,
    sort: ranked ? sortOf(game, score) : null,
    at: now,
    day: session.day ?? null,
    outcome,
    variant,
    score,
    picture,
  };
}

export function sortOf(game: Game, score: number): number {
  return game.ranking.best === "lowest" ? score : 0 - score;
}

async function recordDuel(
  db: Db,
  { id, players, options, board }: Session,
  shared: ResultRow,
  seats: readonly SeatResult[],
): Promise<void> {
  for (const [seat, { id: player, name }] of players.entries()) {
    const side = seats[seat];
    if (!side || !options.game) continue;
    const scope = board.guildId ?? dmScope(player);
    const own = { id: sideId(id, seat), game: options.game, scope, player, name };
    await recordResult(db, { ...shared, ...side, ...own });
  }
}

async function recordSolo(db: Db, game: Game, session: Session, row: ResultRow): Promise<string> {
  const table = { scope: row.scope, game: row.game, variant: row.variant };
  const before = await findBest(db, table, row.player);
  await recordResult(db, row);
  const place = await placeOf(db, table, row.player);
  if (!place) return "";

  const inServer = row.scope !== dmScope(row.player);
  const personalBest = beats(row, before?.sort ?? null);
  const where = row.scope === session.board.guildId ? "this server" : "the server where it began";
  const rank = inServer ? ` · rank ${place.rank} in ${where}` : "";
  const cheer = cheerFor(personalBest, personalBest && inServer && place.rank === 1);
  return `${cheer}-# Your best: ${game.ranking.describe(place.score)}${rank}`;
}

async function recordDaily(
  db: Db,
  { board }: Session,
  row: ResultRow,
  day: string,
): Promise<string> {
  await recordResult(db, row);
  const personalBest = beats(row, await bestDailyBefore(db, row, day));
  const streak = streakOf(await dailyDays(db, row.player, day), day);
  const { game, variant, player } = row;
  const place =
    board.guildId === null
      ? undefined
      : await placeOf(db, { scope: board.guildId, game, variant, day }, player);

  const rank = place ? ` · rank ${place.rank} in this server` : "";
  const cheer = cheerFor(personalBest, place?.rank === 1 && beats(row, null), " for this daily");
  return `${cheer}-# Daily of ${day} · streak: ${count(streak, "day")}${rank}`;
}

/** A score of nothing is nobody's best. */
function beats({ sort, score }: ResultRow, best: number | null): boolean {
  return sort !== null && score > 0 && (best === null || sort < best);
}

function cheerFor(personalBest: boolean, record: boolean, recordOf = ""): string {
  const cheers = [record && `🏆 Server record${recordOf}!`, personalBest && "🎉 Personal best!"];
  const line = cheers.filter(Boolean).join(" ");
  return line && `**${line}**\n`;
}

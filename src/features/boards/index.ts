import type { Tables } from "../../db/schema.ts";
import { rootId } from "../../engine/session.ts";
import type { Sessions } from "../../engine/sessions.ts";
import type { Feature } from "../feature.ts";
import { defineTable } from "../table-spec.ts";
import { closeIdleSessions, noteUptime, OUTAGES, UPTIME } from "./idle.ts";
import { BOARD_ROUTES } from "./routes.ts";

// A deletion has the engine close the games in progress, so neither table has rows left to delete.
const SESSIONS = defineTable({
  name: "sessions",
  primaryKey: ["id"],
  server: { column: "scope", delete: () => [] },
});

const SESSION_PLAYERS = defineTable({
  name: "session_players",
  primaryKey: ["session", "player"],
  player: {
    column: "player",
    export: {
      list: "gamesInProgress",
      describe: (row, { sessions }) => exportSession(row, sessions),
    },
    delete: () => [],
  },
});

async function exportSession(
  { session: id, player }: Tables["session_players"],
  sessions: Sessions,
): Promise<object | undefined> {
  // A child session belongs to its parent, which is listed.
  const session = rootId(id) === id ? await sessions.find("id", id) : undefined;
  if (!session) return undefined;
  const { game, mode: kind, board, players } = session;
  const name = players.find((it) => it.id === player)?.name;
  return { server: board.guildId, channel: board.channelId, game, kind, name };
}

/** What every game in progress needs: its moves, Continue, and an end once it is left idle. */
export const boardsFeature: Feature = {
  tables: [SESSIONS, SESSION_PLAYERS, UPTIME, OUTAGES],
  routes: BOARD_ROUTES,
  jobs(app) {
    const startedAt = app.clock.now();
    return [
      () => noteUptime(app, startedAt),
      (signal) => closeIdleSessions(app, startedAt, signal),
    ];
  },
};

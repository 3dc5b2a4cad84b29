import { onTestFinished } from "vitest";
import { GAME_COMMANDS } from "../../commands/index.ts";
import { glimpse } from "../../examples/glimpse.ts";
import { higher } from "../../examples/higher.ts";
import { MODES } from "../../src/app/features.ts";
import { SqlSessionStore } from "../../src/engine/session-store.ts";
import { Sessions } from "../../src/engine/sessions.ts";
import { createLog } from "../../src/lib/log.ts";
import { allShards } from "../../src/lib/shards.ts";
import { UNICODE_ART } from "../../src/ui/art.ts";
import { Languages } from "../../src/ui/languages.ts";
import { HandClock } from "../support/clock.ts";
import { setup } from "../support/games.ts";
import { testStore } from "../support/store.ts";

export const GAMES = [...GAME_COMMANDS.map(({ game }) => game), higher, glimpse];
export const [ANN, BEN, CY] = ["Ann", "Ben", "Cy"].map((name, index) => ({
  id: String(index + 1),
  name,
}));
const NO_OUTAGES = {
  checkLink: async () => true,
  wasDown: () => false,
  wasDownForLong: () => false,
};
const SILENT = { join: async () => {}, note: () => undefined, play() {}, finish() {} };

let interactions = 0;

export const target = (guildId = "0") => ({
  interactionId: String(++interactions),
  address: { guildId, channelId: "9", private: false },
  token: { applicationId: "1", secret: "x", receivedAt: 0 },
  delivery: Promise.resolve("accepted" as const),
});

/** The engine and its modes over a real store, with no Discord. */
export async function startEngine({
  games = GAMES,
  shards = allShards(1),
  store = undefined,
} = {}) {
  const db = store ?? (await testStore());
  const [clock, errors, edits] = [new HandClock(), [], []];
  const edit = async (_address, _token, blocks) => {
    edits.push(JSON.stringify(blocks));
    return "accepted" as const;
  };
  const log = createLog("error", "token", { write: (line) => void errors.push(line) });
  const sessions = new Sessions({
    games,
    modes: MODES,
    store: new SqlSessionStore(db, MODES),
    sender: { isUsable: () => true, tryEdit: edit, edit },
    speaker: SILENT,
    art: { artFor: () => UNICODE_ART },
    app: () => undefined,
    outages: NO_OUTAGES,
    shards,
    clock,
    log,
    languages: new Languages(),
  });
  onTestFinished(() => sessions.close());

  const startSolo = async (game, player = ANN, options = {}, to = target()) => {
    const draft = {
      game: game.id,
      mode: "solo",
      data: {},
      key: `solo:${game.id}:${player.id}`,
      players: [player],
      options: {},
      home: "0",
    };
    return sessions.start(draft, game.deal(setup()), to, options);
  };
  const move = async (id: string, action: string, player = ANN) => {
    const { game, mode, version } = await sessions.find("id", id);
    const to = target();
    const tag = MODES.find((it) => it.id === mode)?.tag ?? game;
    const event = {
      type: "move",
      move: { tag, sessionId: id, version, action },
      playerId: player.id,
      interactionId: to.interactionId,
      at: clock.now(),
    };
    return sessions.dispatch(id, event, to);
  };
  const rows = (table: string) => db.db.selectFrom(table).selectAll().execute();
  return { sessions, store: db, clock, log, shards, errors, edits, startSolo, move, rows };
}

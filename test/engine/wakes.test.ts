import { expect, test, vi } from "vitest";
import { newParty } from "../../src/features/party/rules.ts";
import { memory } from "../../src/games/memory/index.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { msg } from "../../src/ui/translator.ts";
import { seeded } from "../support/games.ts";
import { ANN, BEN, CY, startEngine, target } from "./support.ts";

/** A party's lobby, in a server of shard 0. */
async function openLobby(options = {}) {
  const engine = await startEngine(options);
  const { sessions, clock } = engine;
  const draft = { game: memory.id, mode: "party", data: null, players: [ANN], options: {} };
  const first = { state: newParty(ANN, "full", clock.now()) };
  const { session } = await sessions.start({ ...draft, home: "0" }, first, target());
  const signal = (signal) => sessions.dispatch(session.id, { type: "signal", signal });
  for (const player of [BEN, CY]) await signal({ type: "join", player });
  const pass = async (ms: number) => {
    const limit = clock.now() + ms;
    do {
      while (sessions.pending.length > 0) await Promise.all(sessions.pending);
      await new Promise(setImmediate);
    } while (clock.step(limit));
  };
  return { ...engine, id: session.id, signal, pass };
}

test("a change made by another shard's process is shown within seconds by the one that serves it", async () => {
  const here = await openLobby({ shards: { count: 2, ids: [0] } });
  const there = await startEngine({ store: here.store, shards: { count: 2, ids: [1] } });
  here.sessions.open();
  await here.signal({ type: "start", by: ANN.id, random: seeded(1) });
  await here.pass(8 * SECOND);
  expect(here.edits.at(-1)).toMatch(/Time limit.*Cy/);

  const notice = msg("privacy.gameClosed");
  await there.sessions.dispatch(here.id, { type: "leave", playerId: CY.id, notice });
  await here.pass(2 * SECOND);
  expect(here.edits.at(-1)).toMatch(/^(?!.*Cy).*Time limit/);
  expect(there.sessions.pending).toEqual([]);
});

test("a wake that finds nothing new edits nothing", async () => {
  const { signal, pass, edits } = await openLobby();
  await signal({ type: "start", by: ANN.id, random: seeded(1) });
  await pass(10 * SECOND);
  const before = edits.length;
  await pass(MINUTE);
  expect(edits).toHaveLength(before);
});

test("a wake whose write fails is tried again", async () => {
  const { store, pass, edits, errors } = await openLobby();
  vi.spyOn(store, "write").mockRejectedValueOnce(new Error("full"));
  await pass(10 * MINUTE + 3 * SECOND);
  expect(errors).toEqual([expect.stringContaining("will be retried")]);
  expect(edits.at(-1)).toContain("lapsed");
});

test("a session that cannot be read is reported once, and is not woken again", async () => {
  const { store, pass, errors, rows } = await openLobby();
  await store.db.updateTable("sessions").set({ data: "{" }).execute();
  await pass(11 * MINUTE);
  expect([errors.length, await rows("sessions")]).toMatchObject([1, [{ wake_at: null }]]);
});

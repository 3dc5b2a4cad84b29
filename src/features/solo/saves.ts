import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { updateSome } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { ModeContext, Suspension } from "../../engine/mode.ts";
import type { Recording } from "../../engine/recording.ts";
import { extend, findRulesVersion } from "../../engine/recording.ts";
import { isRunLive } from "../../engine/session-queries.ts";
import { OPTIONS, parseRecording } from "../../engine/session-store.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import type { Step } from "../../games/rules.ts";
import type { Translator } from "../../ui/translator.ts";
import { msg } from "../../ui/translator.ts";
import { findResults, recordResult, resultRow } from "../results/record.ts";
import { keepReplay } from "../review/replays.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable, exportServer, exportTime, matchScores, OWN_SCOPE } from "../table-spec.ts";
import type { SoloSession } from "./session.ts";
import { recordSolo } from "./session.ts";

export interface SaveRow {
  /** New at every write, so an id stands for one state. */
  id: string;
  player: string;
  game: string;
  kind: "auto" | "named" | "recovered";
  /** Empty unless the player named it. */
  name: string;
  /** Unique for the player and game. A save replaces the one with its key. */
  key: string;
  run: string;
  /** The scope where the run began. */
  home: string;
  /** 1 until the run is played on past this save. */
  ranked: number;
  at: number;
  options: string;
  state: string;
  /** How the game came to this state: a `Recording`, as JSON. */
  recording: string | null;
}

/** A game's state is opaque to all but that game. */
export interface Save extends Omit<SaveRow, "options" | "state" | "ranked" | "recording"> {
  options: Options;
  state: unknown;
  recording?: Recording;
  /** True until the run is played on past this save. */
  ranked: boolean;
}

export function parseSave(row: SaveRow): Save {
  const options = OPTIONS.parse(JSON.parse(row.options));
  const recording = row.recording === null ? undefined : parseRecording(row.recording);
  return { ...row, options, recording, state: JSON.parse(row.state), ranked: row.ranked === 1 };
}

export function saveRow(save: Save): SaveRow {
  const [options, state] = [JSON.stringify(save.options), JSON.stringify(save.state)];
  const recording = save.recording ? JSON.stringify(save.recording) : null;
  return { ...save, options, state, recording, ranked: save.ranked ? 1 : 0 };
}

/** A player's saves of one game, the newest first. */
export async function listSaves(db: Db, player: string, game: string): Promise<Save[]> {
  const rows = await db
    .selectFrom("saves")
    .selectAll()
    .where((row) => row.and({ player, game }))
    .orderBy("at", "desc")
    .orderBy("key", "desc")
    .execute();
  return rows.map(parseSave);
}

export async function findSave(db: Db, id: string): Promise<Save | undefined> {
  const row = await db.selectFrom("saves").selectAll().where("id", "=", id).executeTakeFirst();
  return row && parseSave(row);
}

/** Replaces any save with the same key. */
export async function putSave(db: Db, save: Save): Promise<void> {
  const row = saveRow(save);
  await db
    .insertInto("saves")
    .values(row)
    .onConflict((conflict) => conflict.columns(["player", "game", "key"]).doUpdateSet(row))
    .execute();
}

/** The run is being played on, so its saves would now give a second try. */
export async function outdateSaves(db: Db, run: string): Promise<void> {
  await db.updateTable("saves").set({ ranked: 0 }).where("run", "=", run).execute();
}

/** Automatic and recovered saves together, for one player and game. Named ones have their own limit. */
export const MAX_UNNAMED_SAVES = 25;

/** An id stands for one state, and a session has one state at each version. */
export const autoSaveId = ({ id, version }: SoloSession): string => `${id}.${version}`;

/** Each game has an automatic save of its own, so saving one game never replaces another. */
export async function putAutoSave(
  db: Db,
  game: Game,
  session: SoloSession,
  id: string,
  now: number,
): Promise<void> {
  const key = session.data.autoSaveKey ?? `auto:${session.id}`;
  await putUnnamed(db, session, { id, kind: "auto", key, ranked: !session.data.practice, at: now });
  await dropOldSaves(db, game, session.players[0], { id, run: session.run }, now);
}

/** Keeps a game that has to go as a recovered save, unless a save holds it already. */
export function suspendSolo(
  session: SoloSession,
  { game, clock, now }: ModeContext,
): Suspension | undefined {
  if (!game.saves) return undefined;
  const { save, practice } = session.data;
  const elapsed = Math.round(clock.elapsedMs);
  const state = game.saves.suspend(session.state, elapsed);
  const event = { type: "suspend", at: now, elapsed } as const;
  const from = { from: session.state, rules: findRulesVersion(game) };
  const suspended = { ...session, state, recording: extend(session.recording, { ...from, event }) };
  return {
    notice: msg(save ? "solo.alreadySaved" : "solo.keptAsSave", { game: game.id }),
    async write(db) {
      if (save && (await findSave(db, save))) return;
      // Time on another process's clock cannot be charged, so that run ends with the score it has.
      const id = autoSaveId(session);
      const label = {
        id,
        kind: "recovered",
        key: `recovered:${id}`,
        ranked: !practice && !clock.runsElsewhere,
        at: now,
      } as const;
      await putUnnamed(db, suspended, label);
      if (clock.runsElsewhere && !practice)
        await recordSolo(db, game, suspended, game.quit(state).result, now);
    },
  };
}

/** Records the score that a ranked save has earned, before the save is outdated or dropped. */
export async function keepScore(
  db: Db,
  game: Game,
  save: Save,
  player: Player,
  at: number,
): Promise<void> {
  const filing = { id: save.run, scope: save.home, slot: "solo", player, at } as const;
  const row = resultRow(game, game.quit(save.state).result, filing);
  if (!save.ranked || row.sort === null) return;
  await recordResult(db, row);
  // If the run has ended with this score before, that ending's replay stands for it.
  const [stored] = await findResults(db, [row.id]);
  if (stored?.at === at) await keepReplay(db, save, row);
}

async function putUnnamed(
  db: Db,
  session: SoloSession,
  label: Pick<Save, "id" | "kind" | "key" | "ranked" | "at">,
): Promise<void> {
  const {
    players: [player],
    run,
    home,
    options,
    state,
    recording,
  } = session;
  await putSave(db, {
    ...label,
    name: "",
    player: player.id,
    game: session.game,
    run,
    home,
    options,
    state,
    recording,
  });
}

/**
 * Keeps a player within the limit, whenever they save or load. The oldest go, but for `inUse` and
 * those that another open game may be relying on.
 */
export async function dropOldSaves(
  db: Db,
  game: Game,
  player: Player,
  inUse: Pick<Save, "id" | "run">,
  now: number,
): Promise<void> {
  const unnamed = (await listSaves(db, player.id, game.id)).filter(({ kind }) => kind !== "named");
  for (const old of unnamed.slice(MAX_UNNAMED_SAVES)) {
    if (old.id === inUse.id || (old.run !== inUse.run && (await isRunLive(db, old.run)))) continue;
    await dropSave(db, game, player, old, now);
  }
}

export function saveName(t: Translator, { kind, name }: Pick<Save, "kind" | "name">): string {
  return kind === "named" ? name : t(`saves.kind.${kind}`);
}

declare module "../../db/schema.ts" {
  interface Tables {
    saves: SaveRow;
  }
}

export const SAVES: TableSpec = defineTable({
  name: "saves",
  primaryKey: ["id"],
  player: {
    column: "player",
    export: {
      list: "saves",
      describe: (row, { games }, t) => exportSave(t, games, parseSave(row)),
    },
  },
  // A save is its player's own, so it stays. Loading it cannot bring a score back to the server.
  deleteScores: (scores) => [
    updateSome(SAVES, sql`home = ${OWN_SCOPE}`, matchScores(scores, "home")),
  ],
});

function exportSave(t: Translator, games: readonly Game[], save: Save): object {
  const { game, kind, ranked } = save;
  const described = games.find(({ id }) => id === game)?.saves?.describe(save.state);
  const words = { name: saveName(t, save), summary: described && t(described) };
  return {
    server: exportServer(save.home, save.player),
    game,
    kind,
    ...words,
    ranked,
    at: exportTime(save.at),
  };
}

/**
 * Whether this step is the first to go beyond the point where the run was saved or loaded. Every save
 * of the run would then give a second try at gems that have been seen, whichever of them still exist.
 */
export function playsOn(game: Game, before: SoloSession, step: Step<unknown>): boolean {
  if (!game.saves || before.data.isPlayedOn) return false;
  // An ending opens the review, whose solutions could be played from the save.
  if (step.result && game.saves.canUndo?.(before.state)) return true;
  const hasScored = game.progress(step.state).score !== game.progress(before.state).score;
  return hasScored || step.timeoutMs !== undefined || !game.timer;
}

/** Naming a save copies it, so two saves can hold one moment of one run. */
export const holdsSameMoment = (one: Save, other: Save): boolean =>
  one.run === other.run && isDeepStrictEqual(one.state, other.state);

/** Leaves out each unnamed save that has a named copy, since the two are one game to the player. */
export function withoutCopies(saves: readonly Save[]): Save[] {
  const named = saves.filter(({ kind }) => kind === "named");
  return saves.filter(
    (save) => save.kind === "named" || !named.some((copy) => holdsSameMoment(copy, save)),
  );
}

/** Deletes a save. The score that it has earned is recorded first, unless its run is still being played. */
export async function dropSave(
  db: Db,
  game: Game,
  player: Player,
  save: Save,
  now: number,
): Promise<void> {
  if (!(await isRunLive(db, save.run))) await keepScore(db, game, save, player, now);
  await db.deleteFrom("saves").where("id", "=", save.id).execute();
}

import { ROWS_A_BATCH, readInBatches } from "../../db/batches.ts";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { GUEST_KEY, type ScoreTable } from "../../games/concentration/scores.ts";
import { attachedFile, text } from "../../ui/blocks.ts";
import { deferred, type Reply } from "../../ui/reply.ts";
import type { App } from "../app.ts";
import { notBlocked } from "../results/blocks.ts";
import { findPlace, namesOn } from "../results/ranks.ts";
import { isGuest, namedTable } from "../results/typed-names.ts";
import type { SavedLine } from "./score-file/write.ts";

const PLAYERS_SHOWN = 20;

/** In the leaderboard's order and with its ranks, and then those with no best. */
export async function scoreTable(db: Db, scope: string, viewer: string): Promise<ScoreTable> {
  const shown = lines(db, scope).where(notBlocked("bests.player", scope));
  const rows = await shown
    .orderBy("sort", (order) => order.asc().nullsLast())
    .orderBy("at")
    .orderBy("bests.player")
    .limit(PLAYERS_SHOWN)
    .execute();
  const names = await namesOn(db, namedTable(scope), [...rows.map(({ player }) => player), viewer]);
  const top = rows.map((row) => ({
    ...row,
    name: names.get(row.player) ?? row.name,
    isGuest: isGuest(row.player),
    rank: row.best === null ? undefined : rows.findIndex(({ best }) => best === row.best) + 1,
  }));
  if (top.some((line) => line.player === viewer)) return { top };
  const own = await shown.where("bests.player", "=", viewer).executeTakeFirst();
  const place = own && (await findPlace(db, namedTable(scope), viewer));
  return {
    top,
    own: own && { ...own, name: names.get(viewer) ?? own.name, isGuest: false, rank: place?.rank },
  };
}

/** One batch of the whole table. It goes by player, since a new best would move a line past the reader. */
export async function linesAfter(db: Db, scope: string, last?: SavedLine): Promise<SavedLine[]> {
  const rows = await lines(db, scope)
    .select(["at", "file_key"])
    .where(notBlocked("bests.player", scope))
    .where("bests.player", ">", last?.player ?? "")
    .orderBy("bests.player")
    .limit(ROWS_A_BATCH)
    .execute();
  return rows.map(({ file_key, ...line }) => ({ ...line, key: file_key ?? GUEST_KEY }));
}

function lines(db: Db, scope: string) {
  const { game, variant } = namedTable(scope);
  return db
    .selectFrom("bests")
    .leftJoin("names", (join) =>
      join.onRef("names.scope", "=", "bests.scope").onRef("names.player", "=", "bests.player"),
    )
    .select(["bests.player", "best", "latest", "played"])
    .select((row) => row.fn.coalesce("names.name", "bests.name").as("name"))
    .where((row) => row.and({ "bests.scope": scope, game, variant }));
}

export function saveScores({ t, scope }: Request, { store, worker }: App): Reply {
  return deferred(async () => {
    const batches = await readInBatches<SavedLine>((last) => linesAfter(store.db, scope, last));
    if (batches.length === 0) return { blocks: [text(t("concentration.scores.none"))] };
    const { files, count, total } = await worker.run("writeScoreFiles", batches);
    const note = text(
      t("scoreFile.saved", { count, files: files.length }),
      total > count && t("scoreFile.leftOut", { count: total - count }),
    );
    return { blocks: [note, ...files.map(({ name }) => attachedFile(name))], files };
  });
}

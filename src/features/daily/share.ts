import { ComponentType } from "discord-api-types/v10";
import { sql } from "kysely";
import { deleteSome } from "../../db/batches.ts";
import type { Db, Tables } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Player } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, button, card, GOLD, row, text } from "../../ui/blocks.ts";
import { type Content, publicMessage, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import { msg, type Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { addPicture } from "../boards/replies.ts";
import { isBlocked } from "../results/blocks.ts";
import { dailyResults } from "../results/history.ts";
import { chooseArt } from "../settings/preferences.ts";
import type { TableSpec } from "../table-spec.ts";
import { defineTable } from "../table-spec.ts";
import { TODAY_ID } from "./buttons.ts";
import { oldestSharedDay } from "./queries.ts";
import type { ResultCard } from "./result-card.ts";
import { dailyStreak, type Streak } from "./streaks.ts";
import { type DailyEntry, resultLine, streakLine } from "./views.ts";

const CARD_FILE = "daily.png";

/**
 * Posts all of a day's results so far. A player has one such post in a channel, which is updated
 * for as long as Discord allows. There is no reply if the player has no result for that day.
 */
export async function shareDay(
  request: Request,
  app: App,
  day: string,
): Promise<Reply | undefined> {
  const { t, sharedT, player, channelId, token } = request;
  const { store, publicAnswers, clock } = app;
  const results = await dailyResults(store.db, player.id, day);
  if (results.length === 0) return undefined;
  if (await isBlocked(store.db, request.scope, player.id)) return tell(t("share.blocked"));
  // The record of an older post is gone, so a press could only repeat it.
  if (day < oldestSharedDay(clock.now())) return tell(t("share.tooOld"));
  const key = { player: player.id, day, channel: channelId };
  const earlier = await findShare(store.db, key);
  const isUnchanged = earlier?.results === results.length;

  const shared: SharedDay = {
    player,
    day,
    streak: await dailyStreak(store.db, player.id, clock.now()),
    entries: app.games.map((game) => ({
      game,
      result: results.find((it) => it.game === game.id),
    })),
  };
  const art = await chooseArt(request, app);
  const blocks = sharedPost(sharedT, art, shared);
  const record = (message: string | null): Promise<void> =>
    store.write((db) => putShare(db, { ...key, message, results: results.length }));
  // The text goes first and the picture follows, so a picture that fails costs nothing else.
  const withPicture = (): Promise<Content | undefined> =>
    addPicture(request, app, blocks, async () => ({
      blocks: sharedPost(sharedT, art, shared, CARD_FILE),
      files: [
        { name: CARD_FILE, data: await app.worker.run("drawResultCard", toResultCard(shared)) },
      ],
    }));

  const address = {
    ...request.newMessageTarget(false).address,
    messageId: earlier?.message ?? undefined,
  };
  // Only an edit can tell whether the earlier post is still there.
  const edit = earlier?.message && (await publicAnswers.edit(address, { blocks }));
  if (edit === "accepted") {
    await record(earlier?.message ?? null);
    const followUp = async (): Promise<undefined> => {
      const content = await withPicture();
      if (content) await publicAnswers.edit(address, content);
    };
    return { ...tell(t(isUnchanged ? "share.nothingNew" : "share.updated")), followUp };
  }
  if (isUnchanged && edit !== "gone") return tell(t("share.nothingNew"));
  const followUp = async (): Promise<Content | undefined> => {
    // Recorded at once, so that a second press while the id is being fetched posts nothing.
    await record(null);
    await record((await publicAnswers.remember(token)) ?? null);
    return withPicture();
  };
  return { ...publicMessage(blocks), followUp };
}

type ShareRow = Tables["shares"];
type ShareKey = Pick<ShareRow, "player" | "day" | "channel">;

function findShare(db: Db, key: ShareKey): Promise<ShareRow | undefined> {
  return db
    .selectFrom("shares")
    .selectAll()
    .where((row) => row.and(key))
    .executeTakeFirst();
}

async function putShare(db: Db, share: ShareRow): Promise<void> {
  const { message, results } = share;
  await db
    .insertInto("shares")
    .values(share)
    .onConflict((conflict) =>
      conflict.columns(["player", "day", "channel"]).doUpdateSet({ message, results }),
    )
    .execute();
}

interface SharedDay {
  player: Player;
  day: string;
  streak: Streak;
  entries: readonly Pick<DailyEntry, "game" | "result">[];
}

/** It gives away nothing of any deal. `cardFile` names the picture, once that is drawn. */
function sharedPost(
  t: Translator,
  art: Art,
  { player, day, streak, entries }: SharedDay,
  cardFile?: string,
): Block[] {
  const played = entries.flatMap(({ game, result }) => (result ? { game, result } : []));
  const summary = text(
    `### ${plain(player.name)}`,
    `-# ${t("daily.heading", { day: t.day(day) })}`,
    ...played.flatMap(({ game, result }) => [resultLine(t, art, game, result), result.picture]),
    streakLine(t, art, streak),
  );
  const results = t.list(
    played.map(({ game, result }) =>
      t("share.altResult", {
        game: game.title,
        score: msg("league.stars", { count: result.stars ?? 0 }),
      }),
    ),
  );
  const media = { url: `attachment://${cardFile}` };
  const items = [{ media, description: t("share.alt", { results, streak: streak.days }) }];
  return [
    card(
      GOLD,
      summary,
      ...(cardFile ? [{ type: ComponentType.MediaGallery as const, items }] : []),
    ),
    row(button(TODAY_ID, { label: t("common.play"), colour: "blue" })),
  ];
}

function toResultCard({ entries, streak }: SharedDay): ResultCard {
  return {
    streak: streak.days,
    games: entries.map(({ game, result }) => ({
      icon: game.icon.layers,
      stars: result && (result.stars ?? 0),
    })),
  };
}

declare module "../../db/schema.ts" {
  interface Tables {
    /** The post in which a player shared that day's dailies in a channel, and how many it shows. */
    shares: {
      player: string;
      day: string;
      channel: string;
      message: string | null;
      results: number;
    };
  }
}

export const SHARES: TableSpec = defineTable({
  name: "shares",
  primaryKey: ["player", "day", "channel"],
  outlastsRestore: true,
  player: {
    column: "player",
    export: {
      list: "sharedPosts",
      describe: ({ day, channel, message }) => ({ day, channel, message }),
    },
  },
  expire: (now) => [deleteSome(SHARES, sql`day < ${oldestSharedDay(now)}`)],
});

import { ComponentType } from "discord-api-types/v10";
import type { Db, Tables } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Player } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, button, card, GOLD, row, text } from "../../ui/blocks.ts";
import { type Content, publicMessage, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { isBlocked } from "../results/blocks.ts";
import { dailyResults } from "../results/history.ts";
import { chooseArt } from "../settings/look.ts";
import { TODAY_ID } from "./keys.ts";
import type { ResultCard } from "./result-card.ts";
import { dailyStreak, type Streak } from "./streaks.ts";
import { type DailyEntry, describeResult, gaveUp, streakLine } from "./views.ts";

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
  const { store, publicAnswers } = app;
  const results = await dailyResults(store.db, player.id, day);
  if (results.length === 0) return undefined;
  if (await isBlocked(store.db, request.scope, player.id)) return tell(t("share.blocked"));
  const key = { player: player.id, day, channel: channelId };
  const earlier = await findShare(store.db, key);
  if (earlier?.results === results.length) return tell(t("share.nothingNew"));

  const shared: SharedDay = {
    player,
    day,
    streak: await dailyStreak(store.db, player.id, app.clock.now()),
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
    app.worker.run("drawResultCard", toResultCard(shared)).then(
      (data) => ({
        blocks: sharedPost(sharedT, art, shared, CARD_FILE),
        files: [{ name: CARD_FILE, data }],
      }),
      (err) => void app.log.warn({ err }, "A result card was not drawn"),
    );

  const address = {
    ...request.newMessageTarget(false).address,
    messageId: earlier?.message ?? undefined,
  };
  if (earlier?.message && (await publicAnswers.edit(address, { blocks }))) {
    await record(earlier.message);
    const followUp = async (): Promise<undefined> => {
      const content = await withPicture();
      if (content) await publicAnswers.edit(address, content);
    };
    return { ...tell(t("share.updated")), followUp };
  }
  const followUp = async (): Promise<Content | undefined> => {
    // Recorded at once, so that a second press while the id is being fetched posts nothing.
    await record(null);
    await record((await publicAnswers.remember(token)) ?? null);
    return withPicture();
  };
  return { ...publicMessage(blocks), followUp };
}

export type ShareRow = Tables["shares"];
export type ShareKey = Pick<ShareRow, "player" | "day" | "channel">;

export function findShare(db: Db, key: ShareKey): Promise<ShareRow | undefined> {
  return db
    .selectFrom("shares")
    .selectAll()
    .where((row) => row.and(key))
    .executeTakeFirst();
}

export async function putShare(db: Db, share: ShareRow): Promise<void> {
  const { message, results } = share;
  await db
    .insertInto("shares")
    .values(share)
    .onConflict((conflict) =>
      conflict.columns(["player", "day", "channel"]).doUpdateSet({ message, results }),
    )
    .execute();
}

export const CARD_FILE = "daily.png";

export interface SharedDay {
  player: Player;
  day: string;
  streak: Streak;
  entries: readonly Pick<DailyEntry, "game" | "result">[];
}

/** It gives away nothing of any deal. `cardFile` names the picture, once that is drawn. */
export function sharedPost(
  t: Translator,
  art: Art,
  { player, day, streak, entries }: SharedDay,
  cardFile?: string,
): Block[] {
  const played = entries.flatMap(({ game, result }) =>
    result
      ? {
          game,
          picture: result.picture,
          words: { game: game.title, score: describeResult(game, result) },
        }
      : [],
  );
  const summary = text(
    `### ${plain(player.name)}`,
    `-# ${t("daily.heading", { day: t.day(day) })}`,
    ...played.flatMap(({ game, picture, words }) => [
      `${art.inText(game.icon)} ${t("share.result", words)}`,
      picture,
    ]),
    streakLine(t, art, streak),
  );
  const results = t.list(played.map(({ words }) => t("share.altResult", words)));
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

export function toResultCard({ entries, streak }: SharedDay): ResultCard {
  return {
    streak: streak.days,
    games: entries.map(({ game, result }) => ({
      icon: game.icon.layers,
      score: result && !gaveUp(result) ? result.score : undefined,
      isPlayed: result !== undefined,
    })),
  };
}

import type { PublicAnswers } from "../../adapters/discord/public-answers.ts";
import type { Request } from "../../adapters/discord/request.ts";
import type { drawResultCard } from "../../adapters/pictures/result-card.ts";
import { isBlocked } from "../../adapters/store/blocks.ts";
import { dailyResults } from "../../adapters/store/dailies.ts";
import { findShare, putShare } from "../../adapters/store/shares.ts";
import { dailyStreak } from "../../adapters/store/streaks.ts";
import type { TaskRunner } from "../../adapters/worker/tasks.ts";
import type { Logger } from "../../lib/log.ts";
import type { Content, Reply } from "../../ui/reply.ts";
import { publicMessage, tell } from "../../ui/reply.ts";
import { artOf } from "../preferences/preferences.ts";
import type { DailyDeps } from "./daily.ts";
import type { SharedDay } from "./shared-post.ts";
import { CARD_FILE, resultCardOf, sharedPost } from "./shared-post.ts";

export interface ShareDeps extends DailyDeps {
  publicAnswers: Pick<PublicAnswers, "remember" | "edit">;
  worker: TaskRunner<{ drawResultCard: typeof drawResultCard }>;
  log: Logger;
}

/**
 * Posts all of a day's results so far. A player has one such post in a channel, which is updated
 * for as long as Discord allows. There is no reply if the player has no result for that day.
 */
export async function shareDay(
  request: Request,
  deps: ShareDeps,
  day: string,
): Promise<Reply | undefined> {
  const { t, sharedT, player, channelId, token } = request;
  const { store, publicAnswers } = deps;
  const results = await dailyResults(store.db, player.id, day);
  if (results.length === 0) return undefined;
  if (await isBlocked(store.db, request.scope, player.id)) return tell(t("share.blocked"));
  const key = { player: player.id, day, channel: channelId };
  const earlier = await findShare(store.db, key);
  if (earlier?.results === results.length) return tell(t("share.nothingNew"));

  const shared: SharedDay = {
    player,
    day,
    streak: await dailyStreak(store.db, player.id, deps.clock.now()),
    entries: deps.games.map((game) => ({
      game,
      result: results.find((it) => it.game === game.id),
    })),
  };
  const art = await artOf(request, deps);
  const blocks = sharedPost(sharedT, art, shared);
  const record = (message: string | null): Promise<void> =>
    store.write((db) => putShare(db, { ...key, message, results: results.length }));
  // The text goes first and the picture follows, so a picture that fails costs nothing else.
  const withPicture = (): Promise<Content | undefined> =>
    deps.worker.run("drawResultCard", resultCardOf(shared)).then(
      (data) => ({
        blocks: sharedPost(sharedT, art, shared, CARD_FILE),
        files: [{ name: CARD_FILE, data }],
      }),
      (err) => void deps.log.warn({ err }, "A result card was not drawn"),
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
